//! What is looked up once in a level, so that play never searches the whole of it.

use alloc::vec::Vec;
use core::ops::Range;

use sector0_level::{Face, Level, Quirks, Target};
use sector0_math::sort;
use sector0_memory::{NoMemory, push};

use crate::definitions::actions::{Actions, Effect, Trigger};
use crate::definitions::basics::MUSIC_CHANGERS;

/// Pairs of a key and an index, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct MultiMap(Vec<(u32, u32)>);

impl MultiMap {
    /// Of the items that have a key.
    fn new(keys: &mut dyn Iterator<Item = Option<u32>>) -> Result<Self, NoMemory> {
        let mut pairs = Vec::new();
        for pair in keys.zip(0..).filter_map(|(key, index)| Some((key?, index))) {
            push(&mut pairs, pair)?;
        }
        sort::ascending(&mut pairs);
        Ok(Self(pairs))
    }

    /// Where a key's items are, for [`Self::at`]. The range borrows nothing.
    pub fn places(&self, key: u32) -> Range<usize> {
        self.0.partition_point(|pair| pair.0 < key)..self.0.partition_point(|pair| pair.0 <= key)
    }

    pub fn at(&self, place: usize) -> usize {
        self.0[place].1 as usize
    }

    pub fn find(&self, key: u32) -> impl Iterator<Item = usize> + '_ {
        self.places(key).map(|place| self.at(place))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lookups {
    pub sectors_by_tag: MultiMap,
    /// Empty unless some line works on other lines.
    pub lines_by_tag: MultiMap,
    /// The tags that a door lights, by the door's sector.
    pub door_lights: MultiMap,
    /// The tunes of music changers, by their sector.
    pub tunes: MultiMap,
    /// Teleport destinations, by their sector.
    pub destinations: MultiMap,
    /// The decals that have a special, by their linedef.
    pub buttons: MultiMap,
}

impl Lookups {
    pub fn new(level: &Level, actions: &Actions) -> Result<Self, NoMemory> {
        let teleports = actions.effects.iter().filter_map(|it| match it {
            Effect::Teleport(kind) | Effect::SilentTeleport(kind) => Some(*kind),
            _ => None,
        });
        let teleports: Vec<_> = teleports.collect();
        let mut destinations = level
            .things
            .iter()
            .map(|thing| teleports.contains(&thing.kind).then(|| level.sector_at(thing.at).0));
        // Most sectors have tag 0, and so it is listed only for a map that has a use for it.
        let is_tagged = |it| matches!(it, Target::Tagged | Target::TaggedThing(_));
        let (mut uses_zero, mut uses_lines, mut door_lights) = (false, false, Vec::new());
        for (id, linedef, state) in level.each_linedef().filter(|it| it.2.special != 0) {
            let Some(target) = actions.target_of(state.special) else { continue };
            uses_zero |= linedef.tag == 0 && is_tagged(target);
            uses_lines |= matches!(target, Target::TaggedLines | Target::ItselfOrTaggedLines);
            if linedef.tag != 0
                && level.quirks.contains(Quirks::DOOR_LIGHTS)
                && actions
                    .line(state.special)
                    .is_some_and(|it| it.trigger == Trigger::Door && actions.is_door(it.effect))
                && let Some(door) = level.sector_beside(id, Face::Back)
            {
                push(&mut door_lights, (door.0, linedef.tag.into()))?;
            }
        }
        sort::ascending(&mut door_lights);
        door_lights.dedup_by_key(|it| it.0);
        let mut tunes = Vec::new();
        for thing in level.things.iter().filter(|it| MUSIC_CHANGERS.contains(&it.kind)) {
            push(
                &mut tunes,
                (level.sector_at(thing.at).0, (thing.kind - MUSIC_CHANGERS.start()).into()),
            )?;
        }
        sort::ascending(&mut tunes);
        let lines = level.linedefs.iter().take_while(|_| uses_lines);
        let mut line_tags = lines.map(|it| (it.tag != 0).then_some(it.tag.into()));
        let sectors = level.state.sectors.iter();
        let mut tags = sectors.map(|it| (uses_zero || it.tag != 0).then_some(it.tag.into()));
        let mut buttons = level.decals.iter().map(|it| (it.special != 0).then_some(it.linedef.0));
        Ok(Self {
            sectors_by_tag: MultiMap::new(&mut tags)?,
            lines_by_tag: MultiMap::new(&mut line_tags)?,
            door_lights: MultiMap(door_lights),
            tunes: MultiMap(tunes),
            destinations: MultiMap::new(&mut destinations)?,
            buttons: MultiMap::new(&mut buttons)?,
        })
    }
}
