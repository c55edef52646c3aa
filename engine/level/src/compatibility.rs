//! The engines that Doom-format maps are made for.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A set of rules, named after its engine. Each has all the features of those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Compatibility {
    /// Doom 1.9.
    #[default]
    Vanilla,
    /// Boom 2.02.
    Boom,
    /// Marine's Best Friend.
    Mbf,
    /// The standard of 2021 that extends it.
    Mbf21,
}

impl Compatibility {
    /// From the oldest.
    pub const ALL: [Self; 4] = [Self::Vanilla, Self::Boom, Self::Mbf, Self::Mbf21];

    /// As the `COMPLVL` lump spells it.
    pub fn word(self) -> &'static str {
        ["vanilla", "boom", "mbf", "mbf21"][self as usize]
    }

    /// The first that has a line type. A number that none has counts as Doom's.
    pub fn of_line_type(number: u16) -> Self {
        match number {
            78 | 85 | 142..=269 | 0x2F80..=0x7FFF => Self::Boom,
            271 | 272 => Self::Mbf,
            1024..=1026 => Self::Mbf21,
            _ => Self::Vanilla,
        }
    }

    /// From its word, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| word.eq_ignore_ascii_case(it.word()))
    }
}

impl fmt::Display for Compatibility {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.word())
    }
}
