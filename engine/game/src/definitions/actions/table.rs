//! What a game's line types and sector types do. `docs/make/actions.md` describes their text.

use alloc::{rc::Rc, string::String, string::ToString, vec::Vec};

use sector0_level::{Table, Target, ids};
use sector0_math::Fixed;
use sector0_wad::{Library, Name};
use serde::{Deserialize, Serialize};

use super::pictures::Pictures;
use crate::definitions::basics::{Exit, Keys, Phrase};
use crate::definitions::read_lump;
use crate::definitions::things::TypeId;

/// The lump in which a game adds to the table.
pub const LUMP: Name = Name::new("ACTIONS");

ids! {
    /// Indexes a game's effects.
    EffectId;
}

/// What sets a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Crossing it, either way.
    Walk,
    /// Using its front. It works on the tagged sectors.
    Switch,
    /// Using its front. It works on the sector behind it.
    Door,
    /// Shooting it.
    Gun,
    /// Nothing: it works from the start.
    Always,
}

/// A line type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineType {
    /// What sets it off.
    pub trigger: Trigger,
    /// Whether it works more than once.
    pub repeats: bool,
    /// Whether the player sets it off.
    pub for_player: bool,
    /// Whether monsters do.
    pub for_monsters: bool,
    pub(crate) lock: Option<Lock>,
    pub(crate) effect: EffectId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    /// Any one of these opens it.
    pub keys: Keys,
    pub sound: Option<Name>,
    pub refusal: Rc<Phrase>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SectorType {
    /// Done to the sector when the level starts.
    pub effect: Option<EffectId>,
    pub hurts: u16,
    /// How many times in 256 the damage gets through a suit.
    pub leaks: u16,
    /// The health at which the level ends.
    pub ends_at: Option<u16>,
    pub is_secret: bool,
}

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

/// What a special does once it is activated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Move(Motion),
    /// Halts what would move for ever, until an effect moves it again.
    Stop(Surface),
    Light(Brightness),
    Blink(LightPattern),
    /// To a thing of this type.
    Teleport(u16),
    Exit(Exit),
    /// Texels to the left in each tic.
    Scroll(Fixed),
    Write(TagWrite),
}

/// What is done to a tag's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagWrite {
    Set,
    Clear,
    Toggle,
    /// Sets it for so many tics.
    Pulse(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Surface {
    #[default]
    Floor,
    Ceiling,
}

/// How a door, lift, floor or ceiling moves: out, and perhaps back again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    pub surface: Surface,
    pub rises: bool,
    pub out: Height,
    pub back: Option<Height>,
    /// Map units per tic.
    pub speed: Fixed,
    /// Tics before it sets out.
    pub delay: u16,
    /// Tics before it turns round.
    pub wait: u16,
    pub is_endless: bool,
    pub when_blocked: WhenBlocked,
    pub flat_change: Option<FlatChange>,
    pub spread: Spread,
    /// As it sets out, and as it turns back.
    pub start_sounds: [Option<Name>; 2],
    /// In place of both, for a sliding door.
    pub slide_sound: Option<Name>,
    /// Repeated while it moves.
    pub hum: Option<Name>,
    pub end_sound: Option<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Height {
    pub reference: HeightRef,
    pub offset: Fixed,
}

/// A height that is found by looking at a sector and its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HeightRef {
    #[default]
    Here,
    Floor,
    LowestFloor,
    HighestFloor,
    NextFloor,
    LowestCeiling,
    HighestCeiling,
    Texture,
}

/// What a mover does about somebody in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WhenBlocked {
    /// Waits until the way is clear.
    #[default]
    Stalls,
    /// Turns round, as a door does.
    Yields,
    /// Goes on, and hurts them.
    Crushes,
    /// Crushes, and slows down.
    Grinds,
}

/// How a floor changes its flat and its sector's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FlatChange {
    /// At once, from the sector before the line.
    Flat,
    /// The same, and it loses its type.
    SafeFlat,
    /// The same, with that sector's type.
    FlatAndType,
    /// On arrival, from a neighbour at that height.
    Neighbour,
}

/// Which other sectors move too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spread {
    #[default]
    Alone,
    Stairs,
    Donut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brightness {
    Exactly(u8),
    Brightest,
    Darkest,
}

/// How a light goes to and fro between its own level and that of its darkest neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LightPattern {
    /// The least and most tics for which it stays bright, and then dark.
    pub holds: [[u16; 2]; 2],
    /// The change in a tic, or 0 for all at once.
    pub fade: u8,
    /// Unless 0, each level is a few random steps of this size below the brightest.
    pub jitter: u8,
    /// With no darker neighbour, it goes black.
    pub or_black: bool,
    pub is_in_step: bool,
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
}

const DOOM: &str = include_str!("doom.txt");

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

    /// Those of Doom and Doom II, for a game that has no pictures.
    pub fn doom() -> Self {
        Self::default().with(DOOM).expect("a test parses this text")
    }

    /// Doom's, with what the library's [`LUMP`] adds. An error names the file.
    pub fn load(library: &Library) -> Result<Self, String> {
        let doom = || Self::default().with(DOOM);
        let added = read_lump(library, LUMP, |text| {
            let doom = doom()?;
            let actions = doom.clone().with(text)?;
            let own_lines = changed(&actions.lines, &doom.lines);
            Ok(Self { own_lines, own_sectors: changed(&actions.sectors, &doom.sectors), ..actions })
        })?;
        let mut actions = added.map_or_else(doom, Ok).map_err(|error| error.to_string())?;
        actions.pictures.look_through(library).map_err(|error| error.to_string())?;
        Ok(actions)
    }

    /// The line type of that number.
    pub fn line(&self, number: u16) -> Option<&LineType> {
        numbered(&self.lines, number)
    }

    /// What a line type works on, if there is such a type.
    pub fn target_of(&self, number: u16) -> Option<Target> {
        let line = self.line(number)?;
        Some(match self.effects[line.effect] {
            Effect::Exit(_) | Effect::Scroll(_) => Target::Nothing,
            _ if line.trigger == Trigger::Door => Target::SectorBehind,
            Effect::Write(_) => Target::Value,
            Effect::Teleport(thing) => Target::TaggedThing(thing),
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
        numbered(&self.sectors, number).copied()
    }

    pub(crate) fn motion(&self, effect: EffectId) -> Option<&Motion> {
        match self.effects.get(effect.0 as usize)? {
            Effect::Move(motion) => Some(motion),
            _ => None,
        }
    }

    pub(crate) fn light_pattern(&self, effect: EffectId) -> Option<&LightPattern> {
        match self.effects.get(effect.0 as usize)? {
            Effect::Blink(light_pattern) => Some(light_pattern),
            _ => None,
        }
    }
}

/// The numbers whose entries are new or different.
fn changed<T: PartialEq>(after: &[(u16, T)], before: &[(u16, T)]) -> Vec<u16> {
    let differs = |entry: &&(u16, T)| numbered(before, entry.0) != Some(&entry.1);
    after.iter().filter(differs).map(|entry| entry.0).collect()
}

fn numbered<T>(sorted: &[(u16, T)], number: u16) -> Option<&T> {
    sorted.binary_search_by_key(&number, |entry| entry.0).ok().map(|place| &sorted[place].1)
}
