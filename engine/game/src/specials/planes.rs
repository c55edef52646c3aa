//! One step of a floor, a ceiling or a sliding door, and what it does to the actors in its way.

use sector0_level::{Face, Level, LevelState, LinedefId, MaterialId, Quirks, Sector, SectorId};
use sector0_math::{Bounds, Fixed, Point};
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, ActorId, Opening};
use crate::damage::{Damage, inflict};
use crate::definitions::actions::Surface;
use crate::definitions::things::{Flags, labels};
use crate::physics::obstacle::{find_under, straddles};
use crate::player::{Players, pickups::touch_items};
use crate::portals::bodies::opening_of;
use crate::scene::Scene;

const CRUSH_DAMAGE: i32 = 10;
const CRUSH_EVERY_TICS: u32 = 4;

/// A part of the level that can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum MovingPart {
    /// A sector's floor or ceiling. Its position is its height.
    Plane(SectorId, Surface),
    /// Its position is how far it has slid open.
    SlidingDoor(LinedefId),
}

/// How a step went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveResult {
    Moved,
    Crushing,
    Blocked,
}

impl MovingPart {
    pub(super) fn position(self, level: &mut LevelState) -> &mut Fixed {
        match self {
            Self::SlidingDoor(linedef) => &mut level.linedefs[linedef].slid,
            Self::Plane(id, Surface::Floor) => &mut level.sectors[id].floor.height,
            Self::Plane(id, Surface::Ceiling) => &mut level.sectors[id].ceiling.height,
        }
    }

    /// Where its sounds come from: the middle of its bounding box.
    pub(super) fn sound_origin(self, scene: &Scene) -> Point {
        let lines = &scene.sector_lines;
        let Bounds { min, max } = match self {
            Self::SlidingDoor(linedef) => scene.level.linedefs[linedef].line.bounds(),
            Self::Plane(sector, _) if lines.of(sector).is_empty() => lines.extent,
            Self::Plane(sector, _) => lines.bounds_of(sector),
        };
        min + (max - min) * (Fixed::ONE >> 1)
    }
}

/// Puts a part at `next`, unless somebody is in the way whom it may not crush.
pub(super) fn move_plane(
    scene: &mut Scene,
    players: &mut Players,
    part: MovingPart,
    next: Fixed,
    crushes: bool,
) -> MoveResult {
    let before = core::mem::replace(part.position(&mut scene.level.state), next);
    let is_floor = matches!(part, MovingPart::Plane(_, Surface::Floor));
    let closes = next != before && (next > before) == is_floor;
    let is_tight = match part {
        MovingPart::Plane(sector, _) => {
            change_sector(scene, players, sector, closes && crushes) && closes
        }
        MovingPart::SlidingDoor(linedef) => closes && is_in_doorway(scene, linedef),
    };
    if !is_tight {
        return MoveResult::Moved;
    }
    let stays = is_floor && scene.level.quirks.contains(Quirks::BOUNDED_PLANES);
    if crushes && !stays && matches!(part, MovingPart::Plane(..)) {
        return MoveResult::Crushing;
    }
    *part.position(&mut scene.level.state) = before;
    if let MovingPart::Plane(sector, _) = part {
        change_sector(scene, players, sector, false);
    }
    MoveResult::Blocked
}

fn is_in_doorway(scene: &Scene, linedef: LinedefId) -> bool {
    let line = &scene.level.linedefs[linedef].line;
    let near = scene.actors.near(&scene.level, Bounds::around(line.from, line.length));
    near.map(|id| &scene.actors[id])
        .any(|it| it.is(Flags::SOLID) && straddles(line, it.at, it.body.radius))
}

/// Lets the actors in a sector follow its floor and ceiling, which have just moved. Says whether
/// any that lives has too little room, and hurts it if the sector is to `crush`.
fn change_sector(scene: &mut Scene, players: &mut Players, sector: SectorId, crush: bool) -> bool {
    let (mut is_blocked, mut has_dolls) = (false, false);
    let mut near = scene.actors.cursor(&scene.level, scene.sector_lines.bounds_of(sector));
    while let Some(id) = near.next(&scene.actors) {
        has_dolls |= scene.actors[id].is_doll();
        if let Some(opening) = new_opening(scene, &scene.actors[id], sector) {
            is_blocked |= !fit_into(scene, players, id, opening, crush);
        }
    }
    if has_dolls {
        stir_dolls(scene, players, scene.sector_lines.bounds_of(sector));
    }
    is_blocked
}

/// A doll at rest picks up what it touches only when a sector moves there.
#[cold]
fn stir_dolls(scene: &mut Scene, players: &mut Players, area: Bounds) {
    for id in scene.actors.table.ids() {
        let actor = &scene.actors[id];
        if actor.is_doll() && actor.footprint().touches(&area) {
            let at = actor.at;
            touch_items(scene, players, id, at);
        }
    }
}

/// The opening of an actor that is at least partly in the sector.
fn new_opening(scene: &Scene, actor: &Actor, sector: SectorId) -> Option<Opening> {
    let (level, bounds) = (&scene.level, scene.sector_lines.bounds_of(sector));
    let moved = Opening::of(&level.state.sectors[sector]);
    // The rest go by their centres alone, as they did when they were placed.
    let is_wide = || {
        actor.is(Flags::SHOOTABLE | Flags::CORPSE | Flags::CARRIED) || is_wide_item(scene, actor)
    };
    if !actor.footprint().touches(&bounds) || !is_wide() {
        return (actor.sector == sector).then_some(moved);
    }
    touches_sector(scene, actor, sector).then(|| opening_of(level, actor).intersect(moved))
}

/// Whether any part of an actor is over a sector.
pub(super) fn touches_sector(scene: &Scene, actor: &Actor, sector: SectorId) -> bool {
    let mut touches = actor.sector == sector;
    if !touches && actor.footprint().touches(&scene.sector_lines.bounds_of(sector)) {
        sectors_under(&scene.level, actor, &mut |it| touches |= it == sector);
    }
    touches
}

/// Tells each sector that an actor is over, some more than once.
pub(super) fn sectors_under(level: &Level, actor: &Actor, tell: &mut dyn FnMut(SectorId)) {
    tell(actor.sector);
    find_under(level, actor.at, actor.body.radius, &mut |linedef| {
        let beside = [Face::Front, Face::Back].map(|face| level.sector_beside(linedef, face));
        beside.into_iter().flatten().for_each(&mut *tell);
        false
    });
}

pub(super) fn set_flat_and_type(
    sector: &mut Sector,
    surface: Surface,
    (flat, special): (MaterialId, u16),
) {
    let plane = if surface == Surface::Floor { &mut sector.floor } else { &mut sector.ceiling };
    (plane.material, sector.special) = (flat, special);
}

/// Doom does not look at the floors round an item that overlaps something solid.
#[inline(never)]
fn is_wide_item(Scene { level, actors, .. }: &Scene, item: &Actor) -> bool {
    let is_in_way = |it: &Actor| it.is(Flags::SOLID) && it.overlaps(item.at, item.body.radius);
    item.is(Flags::PICKUP)
        && level.quirks.contains(Quirks::WIDE_ITEMS)
        && !actors.near(level, item.footprint()).any(|id| is_in_way(&actors[id]))
}

/// False if it lives and does not fit. A corpse is crushed to gibs, and a dropped item vanishes.
fn fit_into(
    scene: &mut Scene,
    players: &mut Players,
    id: ActorId,
    opening: Opening,
    crush: bool,
) -> bool {
    let actor = &mut scene.actors[id];
    let (stood, highest) = (actor.z <= actor.opening.floor, opening.ceiling - actor.body.height);
    actor.z = match () {
        _ if actor.is(Flags::HANGING) => highest,
        _ if stood && !actor.is(Flags::MISSILE) => opening.floor,
        _ => actor.z.min(highest).max(opening.floor),
    };
    actor.opening = opening;
    if opening.height() >= actor.body.height {
        return true;
    }
    if actor.is(Flags::CORPSE) && actor.tics_left == 0 && scene.start_sequence(id, labels::CRUSHED)
    {
        let body = &mut scene.actors[id].body;
        (body.height, body.flags) = (Fixed::ZERO, body.flags - Flags::SOLID);
    }
    let actor = &scene.actors[id];
    let (at, waist) = (actor.at, actor.waist());
    let is_barrel = scene.level.quirks.contains(Quirks::CRUSHED_BARRELS)
        && actor.body.flags.contains(Flags::CORPSE | Flags::BLOODLESS)
        && !actor.is(Flags::MONSTER);
    if actor.is(Flags::DROPPED) || is_barrel {
        scene.remove(id);
    } else if actor.is(Flags::SHOOTABLE) {
        if crush && scene.tic.is_multiple_of(CRUSH_EVERY_TICS) {
            inflict(scene, players, id, Damage::environmental(CRUSH_DAMAGE));
            scene.spawn_effect(scene.rules.types.blood, at, waist);
        }
        return false;
    }
    true
}
