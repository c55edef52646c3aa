//! Lamps, and the light maps that are traced from them.

use alloc::vec::Vec;

use sector0_math::{Fixed, Point};

/// The most lamps in a level.
pub const MAX_LAMPS: usize = 256;

/// A point light that casts shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lamp {
    /// Where it is.
    pub at: Point,
    /// How far above the floor.
    pub height: Fixed,
    /// The distance in map units at which its light ends.
    pub reach: u16,
    /// What it adds to a sector's light, at its brightest.
    pub light: u8,
}

impl Lamp {
    /// The greatest reach.
    pub const MAX_REACH: u16 = 1024;

    /// One that is given nothing but its place.
    pub fn usual(at: Point) -> Self {
        Self { at, height: Fixed::int(48), reach: 256, light: 160 }
    }
}

/// The light that a level has beyond that of its sectors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lighting {
    /// Whether the map asks for light maps. If not, its lamps are dark.
    pub is_mapped: bool,
    /// Its lamps.
    pub lamps: Vec<Lamp>,
}
