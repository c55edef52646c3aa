//! Actions and the tags that lead from them to sectors.

use alloc::vec::Vec;

use sector0_math::sort;

use super::{Findings, Flaw};
use crate::Part;

/// The type of thing that a teleport leads to.
pub const DESTINATION: u16 = 14;
/// The tags that a boss's death works on.
const BOSS_TAGS: [u16; 2] = [666, 667];

/// What an action works on.
enum Target {
    /// An exit, or a wall that scrolls.
    Nothing,
    SectorBehind,
    Tagged,
    TaggedDestination,
}

fn target_of(action: u16) -> Option<Target> {
    Some(match action {
        0 | 11 | 48 | 51 | 52 | 124 => Target::Nothing,
        1 | 26..=28 | 31..=34 | 117 | 118 => Target::SectorBehind,
        39 | 97 | 125 | 126 => Target::TaggedDestination,
        78 | 85 | 142.. => return None,
        _ => Target::Tagged,
    })
}

fn sorted(tags: impl Iterator<Item = u16>) -> impl Fn(u16) -> bool {
    let mut tags: Vec<_> = tags.filter(|&tag| tag != 0).collect();
    sort::ascending(&mut tags);
    move |tag| tags.binary_search(&tag).is_ok()
}

pub fn inspect(found: &mut Findings<'_>) {
    let level = found.level;
    let wall_links = level.walls.entries().map(|(id, wall)| (id, wall.action, wall.tag));
    let buttons = level.decals.iter().map(|decal| (decal.wall, decal.action, decal.tag));
    let links: Vec<_> = wall_links.chain(buttons).filter(|&(_, action, _)| action != 0).collect();

    let is_on_sector = sorted(level.sectors.iter().map(|sector| sector.tag));
    let destinations = level.things.iter().filter(|thing| thing.kind == DESTINATION);
    let has_destination = sorted(destinations.map(|it| level.sectors[level.sector_at(it.at)].tag));
    for &(wall, action, tag) in &links {
        let flaw = match target_of(action) {
            None => Flaw::UnknownAction(action),
            Some(Target::SectorBehind) if level.walls[wall].back.is_none() => Flaw::DoorInRock,
            Some(Target::Nothing | Target::SectorBehind) => continue,
            Some(_) if tag == 0 => Flaw::NoTag(action),
            Some(_) if !is_on_sector(tag) => Flaw::TagLeadsNowhere(tag),
            Some(Target::TaggedDestination) if !has_destination(tag) => Flaw::NoDestination(tag),
            Some(_) => continue,
        };
        found.add(flaw, Part::Wall(wall));
    }

    let is_used = sorted(links.iter().map(|&(.., tag)| tag).chain(BOSS_TAGS));
    for (id, sector) in level.sectors.entries() {
        if sector.tag != 0 && !is_used(sector.tag) {
            found.add(Flaw::TagUnused(sector.tag), Part::Sector(id));
        }
        if matches!(sector.effect, 6 | 15 | 18..) {
            found.add(Flaw::UnknownEffect(sector.effect), Part::Sector(id));
        }
    }
}
