//! The two ways back from death: raised by a healer such as the arch-vile, or respawned on the
//! hardest skill.

use sector0_math::{Angle, Bounds, Point};

use crate::actor::ActorId;
use crate::definitions::basics::TICS_PER_SECOND;
use crate::definitions::things::{Flags, REACTION_TIME, labels};
use crate::physics::position::check_position;
use crate::scene::Scene;

/// A corpse lies at least this long before it respawns.
const RESPAWN_TICS: u16 = 12 * TICS_PER_SECOND as u16;

/// Raises a corpse that a healer stands beside, if it has room to get up.
pub(super) fn raise_a_corpse(scene: &mut Scene, healer: ActorId) -> bool {
    let (at, radius) = (scene.actors[healer].at, scene.actors[healer].body.radius);
    let reach = radius + scene.speed_of(healer);
    let mut near = scene.actors.cursor(&scene.level, Bounds::around(at, reach));
    while let Some(id) = near.next(&scene.actors) {
        let it = &scene.actors[id];
        let is_at_rest = it.is(Flags::CORPSE) && it.tics_left == 0 && it.overlaps(at, reach);
        if is_at_rest
            && has_room_to_live(scene, id, it.at)
            && scene.start_sequence(id, labels::RAISE)
        {
            let (body, health) = (scene.type_of(id).body, scene.type_of(id).health);
            let actor = &mut scene.actors[id];
            // An echo comes back as a thing of its type, and no longer as a player.
            actor.player = actor.player.filter(|_| !actor.is(Flags::ECHO));
            (actor.body, actor.health, actor.target) = (body, health, None);
            actor.toggled_bits = 0;
            scene.actors[healer].angle = Angle::of(actor.at - at);
            scene.take_side_of(id, healer);
            return true;
        }
    }
    false
}

/// A tic of a corpse on the hardest skill: after a while the monster is back where it began.
pub(crate) fn nightmare_respawn(scene: &mut Scene, id: ActorId) {
    let actor = &mut scene.actors[id];
    actor.ai.count = actor.ai.count.saturating_add(1);
    let (at, z) = (actor.at, actor.z);
    if actor.is(Flags::MONSTER)
        && actor.ai.count > RESPAWN_TICS
        && let Some(index) = actor.ai.spawn_point
        && scene.tic.is_multiple_of(32)
        && scene.random.chance(5)
        && let Some(thing) = scene.level.things.get(index as usize)
        && has_room_to_live(scene, id, thing.at)
        && let Some(new) = scene.spawn_map_thing(index)
    {
        scene.actors[new].ai.reaction_time = 2 * REACTION_TIME;
        scene.remove(id);
        scene.spawn_fog(at, z);
        scene.spawn_fog(scene.actors[new].at, scene.actors[new].z);
    }
}

/// Whether a corpse could stand up at a place.
fn has_room_to_live(scene: &Scene, id: ActorId, at: Point) -> bool {
    let (level, actors, body) = (&scene.level, &scene.actors, scene.type_of(id).body);
    let is_in_way = |other: ActorId| {
        other != id && actors[other].is(Flags::SOLID) && actors[other].overlaps(at, body.radius)
    };
    !actors.near(level, Bounds::around(at, body.radius)).any(is_in_way)
        && check_position(level, actors, &actors[id], at)
            .is_ok_and(|it| it.opening.height() >= body.height)
}
