//! Where a player of a netgame starts a life.

use sector0_level::{LinedefFlags, Thing};
use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::actor::{ActorId, PlayerId};
use crate::definitions::things::Flags;
use crate::physics::MAX_CLIMB;
use crate::physics::position::check_position;
use crate::physics::trace::{Intercept, Trace};
use crate::scene::Scene;

/// A player whose start is taken is put on one of so many rings round it, each so much wider.
const RINGS: i32 = 4;
const RING_WIDTH: i32 = 48;

/// The player's own co-op start, or else the first player's, or else any deathmatch start.
pub(crate) fn usual_start(scene: &Scene, id: PlayerId) -> Option<Thing> {
    let kinds =
        [Thing::PLAYER_START + u16::from(id.0), Thing::PLAYER_START, Thing::DEATHMATCH_START];
    kinds.iter().find_map(|&kind| scene.level.things.iter().rfind(|it| it.kind == kind)).copied()
}

/// Stands a body that is not yet solid on a free start, or else near one.
#[cold]
pub(crate) fn move_to_start(scene: &mut Scene, id: PlayerId, body: ActorId) {
    let is_deathmatch = scene.netgame.as_ref().is_some_and(|it| it.rules.is_deathmatch());
    let is_wanted = |it: &&Thing| is_deathmatch && it.kind == Thing::DEATHMATCH_START;
    let count = scene.level.things.iter().filter(is_wanted).count();
    let first = if count > 0 { scene.random.below(count as u32) as usize } else { 0 };
    let mut starts = scene.level.things.iter().filter(is_wanted).cycle().skip(first).take(count);
    let chosen = starts.clone().find(|it| is_free(scene, body, it.at)).or(starts.next());
    let Some(start) = chosen.copied().or_else(|| usual_start(scene, id)) else { return };
    scene.place(body, start.at, start.angle);
    if is_free(scene, body, start.at) {
        return;
    }
    // Those beside the start are tried first, so that nobody stands in the way of another's gun.
    let round = |step: i32| {
        let eighths = [2, 6, 3, 5, 4, 1, 7, 0][step as usize % 8];
        let way = start.angle + Angle(eighths << 29);
        start.at + way.unit() * Fixed::int(RING_WIDTH * (1 + step / 8))
    };
    let is_good = |&at: &Point| is_free(scene, body, at) && can_walk(scene, body, at);
    if let Some(at) = (0..8 * RINGS).map(round).find(is_good) {
        scene.place(body, at, start.angle);
    }
}

fn is_free(scene: &Scene, body: ActorId, at: Point) -> bool {
    let (actors, radius) = (&scene.actors, scene.actors[body].body.radius);
    let is_in_way = |id: ActorId| actors[id].is(Flags::SOLID) && actors[id].overlaps(at, radius);
    !actors.near(&scene.level, Bounds::around(at, radius)).any(is_in_way)
}

/// Whether a body fits at a point, with no wall, step or drop on the straight way there.
fn can_walk(scene: &Scene, body: ActorId, to: Point) -> bool {
    let (level, actor) = (&scene.level, &scene.actors[body]);
    let trace = Trace::between(actor.at, to);
    let is_level = |floor: Fixed| (floor - actor.z).abs() <= MAX_CLIMB;
    let stops = |it: Intercept| {
        level.linedefs[it.linedef].flags.contains(LinedefFlags::BLOCKING)
            || trace.gap_at(level, it).is_none_or(|gap| gap.height() < actor.body.height)
    };
    scene.sector_lines.extent.contains(to)
        && trace.first_line(level, &stops).is_none()
        && check_position(level, &scene.actors, actor, to)
            .is_ok_and(|it| is_level(it.opening.floor) && it.opening.height() >= actor.body.height)
}
