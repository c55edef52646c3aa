//! What a game's line types and sector types do. `docs/make/actions.md` describes their text.

use alloc::{string::String, string::ToString, vec::Vec};

use core::ops::Range;

use sector0_level::{Id, Table, Target};
use sector0_wad::{Library, Name};

use super::effects::{Effect, EffectId, LightPattern, Motion, Scrolled, Surface, Transfer};
use super::generalised;
use super::pictures::Pictures;
use super::types::{LineType, Lock, SectorType, Trigger};
use crate::definitions::read_lump;
use crate::definitions::things::TypeId;

/// The lump in which a game adds to the table.
pub const LUMP: Name = Name::new("ACTIONS");

/// An effect that follows the death of things of one type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Death {
    pub boss: Boss,
    pub map: Option<String>,
    pub awaits_all: bool,
    pub tag: u16,
    pub effect: EffectId,
}

/// The type of thing whose death has an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boss {
    /// That which maps place by this number.
    Numbered(u16),
    Type(TypeId),
}

/// A game's line types, sector types, switches and animations. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actions {
    pub(crate) effects: Table<EffectId, Effect>,
    pub(crate) effect_names: Vec<String>,
    pub(crate) locks: Vec<(String, Lock)>,
    /// Sorted.
    pub(crate) lines: Vec<(u16, LineType)>,
    /// Sorted.
    pub(crate) sectors: Vec<(u16, SectorType)>,
    pub(crate) deaths: Vec<Death>,
    pub(crate) pictures: Pictures,
    /// The numbers to which the game's own lump gave a meaning.
    pub(crate) own_lines: Vec<u16>,
    pub(crate) own_sectors: Vec<u16>,
    /// The places of the effects that saves of version 1 did not number.
    pub(crate) boom_effects: Range<u32>,
}

const DOOM: &str = include_str!("doom.txt");
const BOOM: &str = include_str!("boom.txt");

impl Actions {
    /// Tells each sound of a mover, a lock or a switch, as often as it occurs.
    pub(crate) fn sounds(&self, tell: &mut dyn FnMut(Name)) {
        let mut tell = |sound: Option<Name>| sound.into_iter().for_each(&mut *tell);
        for effect in self.effects.iter() {
            if let Effect::Move(it) = effect {
                let [out, back] = it.start_sounds;
                [out, back, it.slide_sound, it.hum, it.end_sound].into_iter().for_each(&mut tell);
            }
        }
        self.locks.iter().for_each(|(_, lock)| tell(lock.sound));
        self.pictures.switches.iter().for_each(|switch| tell(switch.sound));
    }

    /// Those of Doom and the engines that extend it, for a game that has no pictures.
    pub fn doom() -> Self {
        Self::built_in().expect("a test parses these texts")
    }

    fn built_in() -> Result<Self, sector0_text::Error> {
        let doom = Self::default().with(DOOM)?;
        let (first, all) = (doom.effects.len() as u32, doom.with(BOOM)?);
        let (boom_effects, (own_lines, own_sectors)) =
            (first..all.effects.len() as u32, Default::default());
        Ok(Self { boom_effects, own_lines, own_sectors, ..all })
    }

    /// Doom's, with what the library's [`LUMP`] adds. An error names the file.
    pub fn load(library: &Library) -> Result<Self, String> {
        let mut doom = Some(Self::built_in().map_err(|error| error.to_string())?);
        let counts = doom.as_ref().map(|it| it.pictures.counts()).unwrap_or_default();
        let added = read_lump(library, LUMP, |text| doom.take().unwrap_or_default().with(text))?;
        let mut actions = added.or(doom).unwrap_or_default();
        actions.pictures.read_lumps(library, counts).map_err(|error| error.to_string())?;
        actions.pictures.look_through(library).map_err(|error| error.to_string())?;
        Ok(actions)
    }

    /// The line type of that number.
    pub fn line(&self, number: u16) -> Option<LineType> {
        numbered(&self.lines, number).cloned().or_else(|| generalised::line(number, &self.locks))
    }

    /// What an id stands for.
    pub(crate) fn effect_of(&self, id: EffectId) -> Option<Effect> {
        self.effects.get(id.index()).copied().or_else(|| generalised::motion(id).map(Effect::Move))
    }

    /// What a line type does.
    pub(crate) fn line_effect(&self, number: u16) -> Option<Effect> {
        self.effect_of(self.line(number)?.effect)
    }

    /// What a line type works on, if there is such a type.
    pub fn target_of(&self, number: u16) -> Option<Target> {
        let line = self.line(number)?;
        Some(match self.effect_of(line.effect)? {
            Effect::Exit(_) | Effect::Scroll(_) | Effect::Nothing => Target::Nothing,
            Effect::Transfer(Transfer::Translucency) => Target::ItselfOrTaggedLines,
            Effect::LineTeleport { .. } => Target::TaggedLines,
            Effect::Scroller(scroller) => match scroller.moves {
                Scrolled::OwnWall => Target::Nothing,
                Scrolled::Walls | Scrolled::WallsByOffsets => Target::TaggedLines,
                _ => Target::Tagged,
            },
            _ if line.trigger == Trigger::Door => Target::SectorBehind,
            Effect::Write(_) => Target::Value,
            Effect::Teleport(thing) | Effect::SilentTeleport(thing) => Target::TaggedThing(thing),
            _ => Target::Tagged,
        })
    }

    /// Whether there is a sector type of that number.
    pub fn has_effect(&self, number: u16) -> bool {
        self.sector(number).is_some()
    }

    /// Whether some monster's death works on a tag, in any map.
    pub fn death_works_on(&self, tag: u16) -> bool {
        self.deaths.iter().any(|death| death.tag == tag)
    }

    pub(crate) fn sector(&self, number: u16) -> Option<SectorType> {
        let listed = |number| numbered(&self.sectors, number).copied();
        listed(number).or_else(|| generalised::sector(number, &listed))
    }

    pub(crate) fn motion(&self, effect: EffectId) -> Option<Motion> {
        match self.effect_of(effect)? {
            Effect::Move(motion) => Some(motion),
            _ => None,
        }
    }

    /// Whether it opens a door, which is the ceiling that goes to just under its lowest neighbour.
    pub(crate) fn is_door(&self, effect: EffectId) -> bool {
        self.motion(effect)
            .is_some_and(|it| it.surface == Surface::Ceiling && it.rises && it.out.offset.0 < 0)
    }

    pub(crate) fn light_pattern(&self, effect: EffectId) -> Option<&LightPattern> {
        match self.effects.get(effect.0 as usize)? {
            Effect::Blink(light_pattern) => Some(light_pattern),
            _ => None,
        }
    }
}

fn numbered<T>(sorted: &[(u16, T)], number: u16) -> Option<&T> {
    sorted.binary_search_by_key(&number, |entry| entry.0).ok().map(|place| &sorted[place].1)
}
