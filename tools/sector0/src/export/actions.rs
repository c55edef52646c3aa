//! Line types, sector types and tags, cut down to those that are safe in Doom.

use std::collections::{HashMap, HashSet};

use sector0_game::specials::{Actions, Trigger};
use sector0_level::{Compatibility, Labels, LinedefFlags, Target};

use super::{WorkingLevel, decals::DetachedDecal};

const LAST_LINE_TYPE: u16 = 141;
const LAST_SECTOR_TYPE: u16 = 17;
const LATER_FLAGS: LinedefFlags = LinedefFlags::PASSES_USE
    .union(LinedefFlags::BLOCKS_LAND_MONSTERS)
    .union(LinedefFlags::BLOCKS_PLAYERS);
/// One more than this stops Doom.
const MOST_SCROLLERS: usize = 64;
/// Bosses' deaths work on these.
const BOSS_TAGS: [u16; 2] = [666, 667];

/// The numbers that are not tags yet, from the least.
pub fn free_tags(
    working: &WorkingLevel,
    detached_decals: &[DetachedDecal],
) -> impl Iterator<Item = u16> + use<> {
    let mut used = HashSet::from(BOSS_TAGS);
    used.extend(working.level.linedefs.iter().map(|linedef| linedef.tag));
    used.extend(working.level.state.sectors.iter().map(|sector| sector.tag));
    used.extend(detached_decals.iter().map(|detached| detached.tag));
    (1..Labels::FIRST_TAG).filter(move |tag| !used.contains(tag))
}

pub fn restrict_to_doom(
    working: &mut WorkingLevel,
    detached_decals: &mut [DetachedDecal],
    doom: &Actions,
) {
    let mut scrollers = 0;
    let mut check = |working: &mut WorkingLevel, linedef, special: u16, tag| {
        let line = doom.line(special).filter(|_| {
            special <= LAST_LINE_TYPE
                && Compatibility::of_line_type(special) == Compatibility::Vanilla
        });
        scrollers += usize::from(line.as_ref().is_some_and(|line| line.trigger == Trigger::Always));
        let words = match line.zip(doom.target_of(special)) {
            _ if special == 0 => return 0,
            None => "Doom lacks some actions: they are left out",
            Some((_, Target::SectorBehind)) if working.level.linedefs[linedef].back.is_none() => {
                "a door with no sector behind it would stop Doom: its action is left out"
            }
            Some((_, Target::Tagged | Target::TaggedThing(_))) if tag == 0 => {
                "an action with no tag would work on every untagged sector: it is left out"
            }
            Some((line, _)) if line.trigger == Trigger::Always && scrollers > MOST_SCROLLERS => {
                "Doom scrolls at most 64 walls: the rest stand still"
            }
            _ => return special,
        };
        working.note_linedef(linedef, words).list(format!("type {special}"));
        0
    };
    for id in working.level.linedefs.ids() {
        let linedef = &working.level.linedefs[id];
        let (special, tag) = (working.level.state.linedefs[id].special, linedef.tag);
        if linedef.back.is_none() && !linedef.flags.contains(LinedefFlags::BLOCKING) {
            working.geometry().linedefs[id].flags |= LinedefFlags::BLOCKING;
            working
                .note_linedef(id, "Doom's solid walls are marked as blocking: the mark is added");
        }
        if working.level.linedefs[id].flags.intersects(LATER_FLAGS) {
            working.geometry().linedefs[id].flags -= LATER_FLAGS;
            working.note_linedef(id, "Doom lacks some flags of walls: they are left out");
        }
        working.level.state.linedefs[id].special = check(working, id, special, tag);
    }
    for detached in detached_decals {
        detached.special = check(working, detached.linedef, detached.special, detached.tag);
    }
    for id in working.level.state.sectors.ids() {
        let special = working.level.state.sectors[id].special;
        if special > LAST_SECTOR_TYPE || special != 0 && !doom.has_effect(special) {
            working.level.state.sectors[id].special = 0;
            let words = "a sector type that Doom lacks would stop it: it is left out";
            working.note_sector(id, words).list(format!("type {special}"));
        }
    }
}

/// Gives named tags small numbers, since Doom's are signed and its editors show no names.
pub fn number_tags(working: &mut WorkingLevel) {
    let (mut free, mut numbers) = (free_tags(working, &[]), HashMap::new());
    let mut renumber = |working: &mut WorkingLevel, tag, location| {
        let Some(name) = working.level.labels.tag(tag) else { return tag };
        *numbers.entry(tag).or_insert_with(|| {
            let number = free.next().unwrap_or(tag);
            let words = "Doom's tags have no names: they get numbers";
            working.notes.add(words, location).list(format!("{name} is {number}"));
            number
        })
    };
    for id in working.level.linedefs.ids() {
        let (linedef, location) = (&working.level.linedefs[id], working.linedef_location(id));
        let is_idle =
            working.level.state.linedefs[id].special == 0 && linedef.tag >= Labels::FIRST_TAG;
        working.geometry().linedefs[id].tag =
            if is_idle { 0 } else { renumber(working, linedef.tag, location) };
    }
    for (id, location) in working.level.state.sectors.ids().zip(working.sector_locations.clone()) {
        working.level.state.sectors[id].tag =
            renumber(working, working.level.state.sectors[id].tag, location);
    }
}
