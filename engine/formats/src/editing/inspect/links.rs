//! Actions and the tags that lead from them to sectors.

use sector0_level::Target;
use sector0_math::sort;
use sector0_memory::{NoMemory, collect};

use super::{Findings, GameResources, Lint};
use crate::origins::Part;

pub fn sorted<T: Ord + Copy>(
    items: impl Iterator<Item = T>,
) -> Result<impl Fn(T) -> bool, NoMemory> {
    let mut items = collect(items)?;
    sort::ascending(&mut items);
    Ok(move |item| items.binary_search(&item).is_ok())
}

pub fn inspect(found: &mut Findings<'_>, resources: &dyn GameResources) -> Result<(), NoMemory> {
    let level = found.level;
    let linedef_links =
        level.each_linedef().map(|(id, linedef, state)| (id, state.special, linedef.tag));
    let buttons = level.decals.iter().map(|decal| (decal.linedef, decal.special, decal.tag));
    let links = collect(linedef_links.chain(buttons).filter(|&(_, special, _)| special != 0))?;

    let is_on_sector = sorted(level.state.sectors.iter().map(|sector| sector.tag))?;
    let things =
        level.things.iter().map(|it| (level.state.sectors[level.sector_near(it.at)].tag, it.kind));
    let has_thing = sorted(things)?;
    for &(linedef, special, tag) in &links {
        let lint = match resources.target_of(special) {
            None => Lint::UnknownAction(special),
            Some(Target::SectorBehind) if level.linedefs[linedef].back.is_none() => {
                Lint::DoorInRock
            }
            Some(Target::Nothing | Target::SectorBehind) => continue,
            Some(Target::ItselfOrTaggedLines) => continue,
            Some(_) if tag == 0 => Lint::NoTag(special),
            Some(Target::Value | Target::TaggedLines) => continue,
            Some(_) if !is_on_sector(tag) => Lint::TagLeadsNowhere(tag),
            Some(Target::TaggedThing(kind)) if !has_thing((tag, kind)) => Lint::NoDestination(tag),
            Some(_) => continue,
        };
        found.add(lint, Part::Linedef(linedef));
    }

    let works_on_sectors = |it: &&(_, u16, _)| resources.target_of(it.1) != Some(Target::Value);
    let is_used = sorted(links.iter().filter(works_on_sectors).map(|&(.., tag)| tag))?;
    for (id, sector) in level.state.sectors.entries() {
        if sector.tag != 0 && !is_used(sector.tag) && !resources.death_works_on(sector.tag) {
            found.add(Lint::TagUnused(sector.tag), Part::Sector(id));
        }
        if sector.special != 0 && !resources.has_effect(sector.special) {
            found.add(Lint::UnknownEffect(sector.special), Part::Sector(id));
        }
    }
    Ok(())
}
