//! A chasing monster's steps, and its choice of direction.

use sector0_math::{Angle, Fixed, Point};

use super::friends::FRIEND_DISTANCE;
use crate::actor::{ActorId, MoveDir};
use crate::definitions::things::Flags;
use crate::movement::Movement;
use crate::physics::position::Blocked;
use crate::physics::{FLOAT_SPEED, MAX_CLIMB};
use crate::portals::lines::way_by_portal;

/// Takes a step, floats towards the height that the step needs, or opens the door in the way.
pub(super) fn try_walk(movement: &mut Movement<'_>, id: ActorId, dir: MoveDir) -> bool {
    let (friction, speed) =
        (movement.triggers.friction_under(id), movement.triggers.scene.speed_of(id));
    let way = dir.angle().unit() * friction.step_of(speed);
    let outcome = movement.try_move(id, way);
    let actor = &mut movement.triggers.scene.actors[id];
    match outcome {
        Ok(()) if !actor.is(Flags::FLOATING) && actor.z - actor.opening.floor <= MAX_CLIMB => {
            actor.z = actor.opening.floor;
        }
        Ok(()) => {}
        Err(Blocked::Height { floor })
            if actor.is(Flags::FLOATING) && !actor.is(Flags::KEEPS_HEIGHT) =>
        {
            actor.z += if actor.z < floor { FLOAT_SPEED } else { -FLOAT_SPEED };
        }
        Err(Blocked::Wall | Blocked::Height { .. }) => {
            let to = actor.at + way;
            return movement.triggers.use_line_in_way(id, to);
        }
        Err(Blocked::Actor(_) | Blocked::Dropoff) => return false,
    }
    true
}

/// Tries the diagonal towards the target, which makes the walk zigzag, then the directions beside
/// that, the old one, and the rest. It turns back only if it must.
#[inline(never)]
pub(super) fn new_chase_dir(movement: &mut Movement<'_>, id: ActorId, target: ActorId) {
    let scene = &mut *movement.triggers.scene;
    let (actor, target) = (&scene.actors[id], &scene.actors[target]);
    let (by_portal, old) = (way_by_portal(&scene.level, actor, target), actor.ai.move_dir);
    let keeps = if actor.is(Flags::FRIEND) && target.is_friendly() {
        FRIEND_DISTANCE
    } else {
        scene.type_of(id).keeps
    };
    let is_too_near = actor.distance_to(target.at).floor() < keeps.into();
    let apart =
        by_portal.unwrap_or(if is_too_near { actor.at - target.at } else { target.at - actor.at });
    let sign = |length: Fixed| if length.abs() > Fixed::int(10) { length.0.signum() } else { 0 };
    let best = MoveDir::nearest(Angle::of(Point::int(sign(apart.x), sign(apart.y))));
    let sense = if scene.random.chance(128) { 1 } else { 7 };
    let aside = |eighths: u8| Some(MoveDir((best.0 + eighths * sense) % 8));
    let back = old.map(|dir| MoveDir((dir.0 % 8 + 4) % 8));
    let forwards =
        [aside(0), aside(1), aside(7), old, aside(2), aside(6), aside(3), aside(5), aside(4)];
    let mut tried = 0u8;
    let mut choices = forwards.into_iter().filter(|&it| it != back).chain([back]).flatten();
    let has_moved = choices.any(|dir| {
        let is_new = tried >> (dir.0 % 8) & 1 == 0;
        tried |= 1 << (dir.0 % 8);
        // It is set first, so that a portal which the step goes through can turn it.
        movement.triggers.scene.actors[id].ai.move_dir = Some(dir);
        is_new && try_walk(movement, id, dir)
    });
    let scene = &mut *movement.triggers.scene;
    let ai = &mut scene.actors[id].ai;
    // A mouth is narrow, so the way to one is thought over sooner.
    let most = if by_portal.is_some() { 4 } else { 16 };
    ai.move_count = if has_moved { scene.random.below(most) as u8 } else { 0 };
    ai.move_dir = ai.move_dir.filter(|_| has_moved);
}
