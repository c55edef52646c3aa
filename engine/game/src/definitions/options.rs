//! MBF's `OPTIONS` lump: a name and a number on each line. Only those that can decide whether a map
//! is finished count, and the rest are passed over.

use alloc::{string::String, vec::Vec};

use sector0_level::Quirks;
use sector0_text::{Lexer, lines};
use sector0_wad::{Library, Name};

use super::read_lump;

pub(super) const LUMP: Name = Name::new("OPTIONS");

/// Each option with its quirks, and whether a value of 1 gives those or takes them away.
const OPTIONS: [(&str, Quirks, bool); 13] = [
    ("monster_infighting", Quirks::NO_INFIGHTING, false),
    ("monster_friction", Quirks::PLAYER_FORCES, false),
    ("comp_telefrag", Quirks::MONSTERS_TELEFRAG.union(Quirks::HARMLESS_CUBES), true),
    ("comp_pain", Quirks::COUNTLESS_SOULS, false),
    ("comp_doorlight", Quirks::SUDDEN_DOOR_LIGHTS, true),
    ("comp_model", Quirks::DOOM_NEIGHBOURS, true),
    ("comp_floors", Quirks::BOUNDED_PLANES, false),
    ("comp_zombie", Quirks::DEATH_EXITS, true),
    ("comp_stairs", Quirks::DOOM_STAIRS, true),
    ("comp_zerotags", Quirks::TAG_ZERO, true),
    ("comp_ledgeblock", Quirks::THRUST_OFF_LEDGES, false),
    ("comp_friendlyspawn", Quirks::OWN_SIDES, false),
    ("comp_voodooscroller", Quirks::SLOW_DOLLS, true),
];

/// What the lump changes in the rules of MBF and MBF21.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The quirks that it speaks of, and those of them that it gives.
    named: Quirks,
    given: Quirks,
}

impl Options {
    /// A line that cannot be used gives a warning.
    #[cold]
    pub(super) fn load(library: &Library, warnings: &mut Vec<String>) -> Self {
        let mut options = Self::default();
        let outcome = read_lump(library, LUMP, |text| {
            let read = |line: sector0_text::Line<'_>| options.read(line.lexer());
            lines(text).map(read).fold(Ok(()), Result::and)
        });
        warnings.extend(outcome.err());
        options
    }

    fn read(&mut self, mut words: Lexer<'_>) -> Result<(), sector0_text::Error> {
        let name = words.token();
        if let Some(&(_, quirks, gives)) = OPTIONS.iter().find(|it| name.is(it.0)) {
            self.given.set(quirks, (words.number(0, 1)? == 1) == gives);
            self.named |= quirks;
        }
        Ok(())
    }

    pub(super) fn applied_to(self, quirks: Quirks, map: &[u8]) -> Quirks {
        ((quirks - self.named) | self.given).fitted_to(map)
    }
}
