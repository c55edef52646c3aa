//! Choosing the rules of a Doom-format map. `docs/play/wads.md` is the manual.
//!
//! ```text
//!   the player's setting, else COMPLVL, else the newest feature in the lumps, patches and map
//! ```
//!
//! The simulation has every feature at all times. Older rules are played by taking out of the map
//! what their engine would not have understood, and by giving it that engine's [`Quirks`].

use alloc::{format, string::String};
use core::fmt;

use sector0_level::Compatibility::{self, Boom, Mbf, Vanilla};
use sector0_level::{Level, LinedefFlags, Quirks};
use sector0_wad::{Library, Name};

use super::actions::picture_lumps::{ANIMATED, SWITCHES};
use super::{Rules, options, read_lump};

const COMPLVL: Name = Name::new("COMPLVL");
/// Lumps that only a later engine reads.
const LUMPS: [(Name, Compatibility); 3] =
    [(ANIMATED, Boom), (SWITCHES, Boom), (options::LUMP, Mbf)];

/// Thing types that only a later engine has, with their names in `things/doom/mbf.txt`.
const THING_TYPES: [(u16, &str, Compatibility); 5] = [
    (5001, "pusher", Boom),
    (5002, "puller", Boom),
    (888, "dog", Mbf),
    (2016, "sceptre", Mbf),
    (2017, "bible", Mbf),
];

/// The bits that each set of rules knows, in the order of [`Compatibility::ALL`].
const SECTOR_BITS: [u16; 4] = [0x1F, 0xFFF, 0xFFF, 0x3FFF];
const LINE_BITS: [u16; 4] = [0x1FF, 0x3FF, 0x3FF, 0x33FF];
/// Those for co-op and deathmatch are Boom's, but editors set them in maps for Doom too.
const THING_BITS: [u16; 4] = [0x7F, 0x7F, 0xFF, 0xFF];

/// The rules that a map plays by, and why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    /// The rules.
    pub compatibility: Compatibility,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Reason {
    #[default]
    NothingNewer,
    Setting,
    Lump(Name),
    Patch,
    LineType(u16),
    SectorType(u16),
    ThingType(u16),
    LineFlag,
    ThingFlag,
}

impl RuleChoice {
    /// What the library says of all its maps. A `COMPLVL` that cannot be used gives a warning.
    #[cold]
    pub(super) fn of_library(library: &Library, patches: Compatibility) -> (Self, Option<String>) {
        let mut choice = Self::default();
        choice.raise(patches, Reason::Patch);
        for (name, compatibility) in LUMPS.into_iter().filter(|it| library.find(it.0).is_some()) {
            choice.raise(compatibility, Reason::Lump(name));
        }
        let declared = read_lump(library, COMPLVL, |text| {
            let word = text.trim_start_matches('\u{feff}').trim_ascii();
            let unknown = || format!("`{word:.20}` is not vanilla, boom, mbf or mbf21").into();
            Compatibility::named(word).ok_or_else(unknown)
        });
        match declared {
            Ok(Some(compatibility)) => {
                (Self { compatibility, reason: Reason::Lump(COMPLVL) }, None)
            }
            Ok(None) => (choice, None),
            Err(fault) => (choice, Some(fault)),
        }
    }

    /// Whether the player's setting made the choice.
    pub(crate) fn is_forced(self) -> bool {
        self.reason == Reason::Setting
    }

    fn raise(&mut self, compatibility: Compatibility, reason: Reason) {
        if compatibility > self.compatibility {
            *self = Self { compatibility, reason };
        }
    }
}

impl fmt::Display for RuleChoice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, ", self.compatibility)?;
        match self.reason {
            Reason::NothingNewer => out.write_str("since it uses nothing newer"),
            Reason::Setting => out.write_str("as the setting says"),
            Reason::Lump(COMPLVL) => out.write_str("as COMPLVL says"),
            Reason::Lump(name) => write!(out, "for the lump {name}"),
            Reason::Patch => out.write_str("for its DeHackEd patch"),
            Reason::LineType(number) => write!(out, "for line type {number}"),
            Reason::SectorType(number) => write!(out, "for sector type {number}"),
            Reason::ThingType(number) => write!(out, "for thing type {number}"),
            Reason::LineFlag => out.write_str("for a line's flags"),
            Reason::ThingFlag => out.write_str("for a thing's flags"),
        }
    }
}

/// The first rules that know all these bits. Bits that none knows are an old editor's rubbish.
fn first_with(bits: u16, known: &[u16; 4]) -> Compatibility {
    let place = known.iter().position(|known| bits & !known == 0);
    place.map_or(Vanilla, |place| Compatibility::ALL[place])
}

impl Rules {
    /// Chooses the rules of a map that has just been read, and fits it to them. A text map has no
    /// such choice.
    #[cold]
    pub fn adapt(&self, level: &mut Level, setting: Option<Compatibility>) -> Option<RuleChoice> {
        if !level.quirks.are_of_doom_map() {
            if level.state.linedefs.iter().any(|it| self.line_type_needs(it.special) > Vanilla) {
                level.set_quirks(Quirks::OF_BOOM_LINES);
            }
            return None;
        }
        let choice = match setting {
            Some(compatibility) => RuleChoice { compatibility, reason: Reason::Setting },
            None if self.rule_choice.reason == Reason::Lump(COMPLVL) => self.rule_choice,
            None => self.choose_by_contents(level),
        };
        let chosen = choice.compatibility;
        // A map that chose its own rules has nothing newer in it.
        if setting.is_some() || choice.reason == Reason::Lump(COMPLVL) {
            self.take_out_newer(level, chosen);
        }
        let quirks = Quirks::of(chosen, level.name.as_bytes());
        level.set_quirks(if chosen < Mbf {
            quirks
        } else {
            self.options.applied_to(quirks, level.name.as_bytes())
        });
        Some(choice)
    }

    /// Takes out the types and flags that some rules do not know.
    #[cold]
    pub(crate) fn take_out_newer(&self, level: &mut Level, chosen: Compatibility) {
        let known = chosen as usize;
        for line in level.state.linedefs.iter_mut() {
            if self.line_type_needs(line.special) > chosen {
                line.special = 0;
            }
        }
        for sector in level.state.sectors.iter_mut() {
            if self.sector_type_needs(sector.special) > chosen {
                sector.special &= if chosen == Vanilla { 0 } else { SECTOR_BITS[known] };
            }
        }
        let is_known = |kind| self.thing_type_needs(kind) <= chosen;
        level.keep_flags(LINE_BITS[known] | LinedefFlags::SLIDING.bits(), &|it| {
            if is_known(it.kind) { THING_BITS[known] } else { 0 }
        });
    }

    fn choose_by_contents(&self, level: &Level) -> RuleChoice {
        let mut choice = self.rule_choice;
        for number in level.state.linedefs.iter().map(|it| it.special).filter(|&it| it != 0) {
            choice.raise(self.line_type_needs(number), Reason::LineType(number));
        }
        for number in level.state.sectors.iter().map(|it| it.special).filter(|&it| it != 0) {
            choice.raise(self.sector_type_needs(number), Reason::SectorType(number));
        }
        for kind in level.things.iter().map(|it| it.kind) {
            choice.raise(self.thing_type_needs(kind), Reason::ThingType(kind));
        }
        let line_bits = level.linedefs.iter().fold(0, |bits, it| bits | it.flags.bits());
        choice.raise(first_with(line_bits, &LINE_BITS), Reason::LineFlag);
        let thing_bits = level.things.iter().fold(0, |bits, it| bits | it.flags.bits());
        choice.raise(first_with(thing_bits, &THING_BITS), Reason::ThingFlag);
        choice
    }

    /// A type that the game defines for itself works under any rules.
    fn line_type_needs(&self, number: u16) -> Compatibility {
        let needed = Compatibility::of_line_type(number);
        if needed > Vanilla && self.actions.own_lines.contains(&number) { Vanilla } else { needed }
    }

    /// The same holds for a number that a game or a patch has given to a type of its own.
    fn thing_type_needs(&self, number: u16) -> Compatibility {
        let is_it =
            |name| self.types.numbered(number).is_some_and(|it| self.types.types[it].name == name);
        let later = THING_TYPES.iter().find(|it| it.0 == number && is_it(it.1));
        later.filter(|_| !self.has_own_types).map_or(Vanilla, |it| it.2)
    }

    fn sector_type_needs(&self, number: u16) -> Compatibility {
        let is_own = self.actions.own_sectors.contains(&number);
        if is_own { Vanilla } else { first_with(number, &SECTOR_BITS) }
    }
}
