//! Teleporting an actor to a destination, or from one line to another.

use sector0_level::{Face, LinedefId, Quirks, Thing};
use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::actor::{Actor, ActorId, Opening};
use crate::damage::telefrag;
use crate::definitions::things::Flags;
use crate::physics::turned;
use crate::player::Players;
use crate::scene::Scene;

/// A player stands still for this long after a teleport.
const FROZEN_TICS: u8 = 18;
/// How far from a line one comes out of it, which is enough to be on the right side.
const CLEARANCE: Fixed = Fixed(64);

/// Says whether it went.
pub(super) fn teleport(scene: &mut Scene, players: &mut Players, id: ActorId, to: Thing) -> bool {
    let Actor { at: from, z, .. } = scene.actors[id];
    if !make_way(scene, players, id, to.at) {
        return false;
    }
    if let Some(player) = players.of(&scene.actors[id]).filter(|&it| players[it].body == id) {
        players[player].frozen_tics = FROZEN_TICS;
    }
    scene.place(id, to.at, to.angle);
    let floor = scene.actors[id].z;
    scene.spawn_fog(from, z);
    scene.spawn_fog(to.at + to.angle.unit() * Fixed::int(20), floor);
    true
}

/// One who walks straight across the `entry` line comes out facing as the destination does.
pub(super) fn teleport_silently(
    scene: &mut Scene,
    players: &mut Players,
    id: ActorId,
    entry: LinedefId,
    to: Thing,
) -> bool {
    let turn = scene.level.linedefs[entry].line.angle - to.angle + Angle::QUARTER;
    let floor = scene.level.state.sectors[scene.level.sector_at(to.at)].floor.height;
    carry_over(scene, players, id, to.at, floor, turn)
}

/// As if the two lines were joined front to front, or else front to back.
pub(super) fn teleport_to_line(
    scene: &mut Scene,
    players: &mut Players,
    id: ActorId,
    [entry, exit]: [LinedefId; 2],
    is_reversed: bool,
) -> bool {
    let level = &scene.level;
    let (from, to) = (&level.linedefs[entry].line, &level.linedefs[exit].line);
    let along = from.distance_along(scene.actors[id].at).clamp(-from.length, from.length * 2);
    let along = Fixed(
        (i64::from(along.0) * i64::from(to.length.0) / i64::from(from.length.0.max(1))) as i32,
    );
    let [front, back] = [Face::Front, Face::Back]
        .map(|face| level.sector_beside(exit, face).map(|it| level.state.sectors[it].floor.height));
    // A player who is to step down starts on the higher side, so that the view does not jump.
    let is_behind = is_reversed || front < back && scene.actors[id].player.is_some();
    let at = to.point_at(
        if is_reversed { along } else { to.length - along },
        if is_behind { -CLEARANCE } else { CLEARANCE },
    );
    let turn = to.angle - from.angle + if is_reversed { Angle::ZERO } else { Angle::HALF };
    carry_over(scene, players, id, at, front.max(back).unwrap_or_default(), turn)
}

/// Moves and turns an actor, which keeps its speed and its height above the floor.
fn carry_over(
    scene: &mut Scene,
    players: &mut Players,
    id: ActorId,
    to: Point,
    floor: Fixed,
    turn: Angle,
) -> bool {
    if !make_way(scene, players, id, to) {
        return false;
    }
    scene.set_position(id, to);
    let actor = &mut scene.actors[id];
    actor.z = floor + (actor.z - actor.opening.floor);
    actor.opening = Opening { floor, ..Opening::of(&scene.level.state.sectors[actor.sector]) };
    (actor.angle, actor.velocity) = (actor.angle + turn, turned(actor.velocity, turn));
    true
}

/// A player telefrags whoever is there; in most maps a monster has to wait.
fn make_way(scene: &mut Scene, players: &mut Players, id: ActorId, at: Point) -> bool {
    let radius = scene.actors[id].body.radius;
    if players.of(&scene.actors[id]).is_some()
        || scene.level.quirks.contains(Quirks::MONSTERS_TELEFRAG)
    {
        telefrag(scene, players, id, at);
        return true;
    }
    !scene.actors.near(&scene.level, Bounds::around(at, radius)).any(|other| {
        let it = &scene.actors[other];
        other != id && it.is(Flags::SHOOTABLE) && it.overlaps(at, radius)
    })
}
