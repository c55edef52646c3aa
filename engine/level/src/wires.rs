//! What a level hangs on the values of tags: plates that write them, and parts that follow them.
//!
//! ```text
//!   button, trip line --+             +-- condition --> door, floor, ceiling, light, portal
//!   plate --------------+--> tag --+--+
//!                                  +------------------> a decal's other picture
//! ```

use sector0_math::Fixed;

use crate::SectorId;

/// The most wires in a level. Play looks at each in every tic.
pub const MAX_WIRES: usize = 512;

/// A tag, and whether its value has to be 0 or has to be anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Term {
    pub tag: u16,
    pub is_negated: bool,
}

/// Terms that must all be true. The default has none, and so always holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition([Term; Self::MAX_TERMS]);

impl Condition {
    /// The most terms.
    pub const MAX_TERMS: usize = 4;

    /// With one more term, whose tag is not 0, if there is room for it.
    pub fn and(mut self, term: Term) -> Option<Self> {
        *self.0.iter_mut().find(|free| free.tag == 0)? = term;
        Some(self)
    }

    /// Its terms, in the order written.
    pub fn terms(&self) -> impl Iterator<Item = Term> + '_ {
        self.0.iter().copied().take_while(|term| term.tag != 0)
    }

    /// Whether it has no terms.
    pub fn is_empty(&self) -> bool {
        self.0[0].tag == 0
    }

    /// Whether it holds, given the tags' values.
    pub fn holds(&self, value_of: impl Fn(u16) -> u16) -> bool {
        self.terms().all(|term| (value_of(term.tag) == 0) == term.is_negated)
    }
}

/// What a sector becomes while a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Goal {
    Floor(Fixed),
    Ceiling(Fixed),
    Light(u8),
    /// It is a door, which rises or slides.
    Open,
}

impl Goal {
    /// The change in a tic, unless the map gives another.
    pub fn usual_speed(self) -> Fixed {
        Fixed::int(if matches!(self, Self::Light(_)) { 255 } else { 4 })
    }
}

/// What a sector has to do with tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It adds the bodies that stand on it to this tag.
    Plate(u16),
    /// It goes to a goal while a condition holds, and back when not.
    #[allow(missing_docs)]
    Follows { when: Condition, goal: Goal, speed: Fixed },
}

/// A sector's tie to the tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Wire {
    pub sector: SectorId,
    pub role: Role,
}
