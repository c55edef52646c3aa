//! Actions that bring other things into the world.

use sector0_level::Quirks;
use sector0_math::{Angle, Fixed, Point};

use crate::actor::{Actor, ActorId, PlayerId};
use crate::damage::{Damage, FATAL, inflict, telefrag};
use crate::definitions::things::{Flags, Link, StateId, TypeId, labels};
use crate::movement::{Movement, limited};
use crate::physics::trace::can_see;
use crate::player::Players;
use crate::scene::Scene;

/// No more of a type are launched while this many are about.
const MOST_LAUNCHED: usize = 21;

/// Spits out a monster, already attacking, as a pain elemental does. It dies if it has no room.
pub(crate) fn launch(movement: &mut Movement<'_>, parent: ActorId, kind: TypeId, turn: Angle) {
    let scene = &mut *movement.triggers.scene;
    let about = scene.actors.table.iter().filter(|it| it.kind == kind && !it.is(Flags::GONE));
    if !scene.level.quirks.contains(Quirks::COUNTLESS_SOULS) && about.count() >= MOST_LAUNCHED {
        return;
    }
    let Actor { at, z, angle, body, target, .. } = scene.actors[parent];
    let Some(id) = scene.spawn(kind, at, angle + turn) else { return };
    scene.take_side_of(id, parent);
    let actor = &mut scene.actors[id];
    (actor.z, actor.target) = (z.max(actor.z), target);
    // It walks out of its parent, and so cannot appear behind a wall.
    let clearance = body.radius + actor.body.radius;
    match movement.try_move(id, (angle + turn).unit() * (clearance + (clearance >> 1))) {
        Ok(()) => drop(movement.triggers.scene.start_sequence(id, labels::SHOOT)),
        Err(_) => inflict(
            movement.triggers.scene,
            movement.triggers.players,
            id,
            Damage::environmental(FATAL),
        ),
    }
}

/// Puts on the target a thing that can [`follow`] it, such as the arch-vile's fire.
pub(crate) fn spawn_on_target(scene: &mut Scene, id: ActorId, kind: TypeId) {
    let Some(target) = scene.actors.live_target(id) else { return };
    let Actor { at, z, .. } = scene.actors[target];
    if let Some(new) = scene.spawn_effect(Some(kind), at, z) {
        (scene.actors[new].target, scene.actors[new].owner) = (Some(target), Some(id));
    }
}

/// Keeps such a thing before its target's face, while its owner can see that.
pub(crate) fn follow(scene: &mut Scene, id: ActorId) {
    if let (Some(target), Some(owner)) = (scene.actors.live_target(id), scene.actors[id].owner)
        && can_see(&scene.level, &scene.actors[owner], &scene.actors[target])
    {
        let Actor { at, z, angle, opening, .. } = scene.actors[target];
        scene.set_position(id, at + angle.unit() * Fixed::int(24));
        (scene.actors[id].z, scene.actors[id].opening) = (z, opening);
    }
}

/// Leaves a thing where the actor is, or up to `scatter` from there on each axis.
pub(crate) fn leave(scene: &mut Scene, id: ActorId, kind: TypeId, scatter: Fixed) {
    let [x, y, z] = [(); 3].map(|()| scene.random.around_zero(scatter));
    scene.spawn_effect(Some(kind), scene.actors[id].at + Point { x, y }, scene.actors[id].z + z);
}

/// A pair that is ahead and to the left of a direction, on the map's axes.
fn along(angle: Angle, [ahead, left, _]: [Fixed; 3]) -> Point {
    angle.unit() * ahead + (angle + Angle::QUARTER).unit() * left
}

/// Spawns a thing that faces as the actor does but for a turn, and is so far from it that way.
pub(crate) fn spawn_beside(
    scene: &mut Scene,
    id: ActorId,
    kind: TypeId,
    turn: Angle,
    offset: [Fixed; 3],
) -> Option<ActorId> {
    let Actor { at, z, angle, .. } = scene.actors[id];
    let at = Some(at + along(angle + turn, offset))
        .filter(|&it| scene.sector_lines.extent.contains(it))?;
    let new = scene.spawn(kind, at, angle + turn)?;
    scene.actors[new].z = z + offset[2];
    Some(new)
}

/// The same with a velocity. A missile belongs to the actor, or to whoever shot that.
pub(crate) fn spawn_object(
    scene: &mut Scene,
    id: ActorId,
    kind: TypeId,
    turn: Angle,
    [offset, velocity]: [[Fixed; 3]; 2],
) {
    let Some(new) = spawn_beside(scene, id, kind, turn, offset) else { return };
    let is_thrown =
        |it: ActorId| scene.type_of(it).body.flags.intersects(Flags::MISSILE | Flags::BOUNCES);
    let links = is_thrown(new).then(|| match is_thrown(id) {
        true => (scene.actors[id].owner, scene.linked(id, Link::Tracer)),
        false => (Some(id), scene.actors[id].target),
    });
    let actor = &mut scene.actors[new];
    (actor.velocity, actor.rise) = (limited(along(actor.angle, velocity)), velocity[2]);
    (actor.owner, actor.target) = links.unwrap_or_default();
}

/// Counts down the reaction time of a thing that is not a ghost, and so does not fly to its target.
/// At the end it is put there, and this gives the state in which a `cube` lands.
pub(crate) fn arrive(scene: &mut Scene, id: ActorId, cube: TypeId) -> Option<StateId> {
    let actor = &mut scene.actors[id];
    let target = actor.target.filter(|_| !actor.is(Flags::GHOST))?;
    actor.ai.reaction_time = actor.ai.reaction_time.saturating_sub(1);
    (actor.ai.reaction_time == 0).then_some(())?;
    actor.body.flags -= Flags::SOLID | Flags::SHOOTABLE | Flags::MISSILE;
    let Actor { at, angle, .. } = scene.actors[target];
    scene.place(id, at, angle);
    scene.rules.types.sequence(cube, labels::DEATH)
}

/// With that many chances in 100, brings in a monster that telefrags whoever is there, as a spawn
/// cube does. Says whether the chance came up.
pub(crate) fn hatch(
    scene: &mut Scene,
    players: &mut Players,
    id: ActorId,
    kind: TypeId,
    chance: u16,
) -> bool {
    if scene.random.below(100) >= chance.into() {
        return false;
    }
    let Actor { at, angle, .. } = scene.actors[id];
    if let Some(new) = scene.spawn(kind, at, angle) {
        scene.take_side_of(new, scene.actors[id].owner.unwrap_or(id));
        if !scene.level.quirks.contains(Quirks::HARMLESS_CUBES) {
            telefrag(scene, players, new, at);
        }
        let living = players.live().map(|(_, it)| it.body).find(|&it| scene.actors[it].health > 0);
        scene.actors[new].target = living.or(Some(players[PlayerId::FIRST].body));
        scene.start_sequence(new, labels::CHASE);
    }
    true
}
