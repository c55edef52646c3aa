//! Tags whose values are read and never written, or written and never read.

use alloc::vec::Vec;

use super::links::sorted;
use super::{Findings, Flaw, Stock, Target};
use crate::{Part, Role, Wire};

pub fn inspect(found: &mut Findings<'_>, stock: &dyn Stock) {
    let level = found.level;
    let (mut writers, mut readers) = (Vec::new(), Vec::new());
    let walls = level.walls.entries().map(|(id, wall)| (id, wall.action, wall.tag));
    let decals = level.decals.iter().map(|decal| (decal.wall, decal.action, decal.tag));
    for (wall, action, tag) in walls.chain(decals) {
        if tag != 0 && stock.target_of(action) == Some(Target::Value) {
            writers.push((tag, Part::Wall(wall)));
        }
    }
    for &Wire { sector, role } in &level.wires {
        match role {
            Role::Plate(tag) => writers.push((tag, Part::Sector(sector))),
            Role::Follows { when, .. } => {
                readers.extend(when.terms().map(|term| (term.tag, Part::Sector(sector))));
            }
        }
    }
    for portal in &level.portals {
        readers.extend(portal.when.terms().map(|it| (it.tag, Part::Wall(portal.mouths[0].wall))));
    }
    let indicators = level.decals.iter().filter(|decal| decal.on.is_some());
    readers.extend(indicators.map(|decal| (decal.tag, Part::Wall(decal.wall))));

    let [is_written, is_read] = [&writers, &readers].map(|it| sorted(it.iter().map(|it| it.0)));
    for &(tag, part) in readers.iter().filter(|it| !is_written(it.0) && !stock.death_works_on(it.0))
    {
        found.add(Flaw::TagUnwritten(tag), part);
    }
    for &(tag, part) in writers.iter().filter(|it| !is_read(it.0)) {
        found.add(Flaw::TagUnread(tag), part);
    }
}
