//! A game's line types, sector types, switches and animations: the `ACTIONS` lump.
//!
//! A line type is a trigger and an *effect*, which the text calls a `deed`. Many types share one
//! effect, as Doom's door that opens does whether it is walked over, used or shot.

mod descriptions;
mod effects;
mod generalised;
mod outcome;
mod parse;
mod parse_effects;
pub(super) mod picture_lumps;
mod pictures;
mod table;
mod types;
mod values;

pub use descriptions::SectorTypeInfo;
pub(crate) use effects::*;
pub(crate) use generalised::{is_generalised, reversed_stairs};
pub use outcome::Outcome;
pub use table::{Actions, LUMP};
pub(crate) use table::{Boss, Death};
pub(crate) use types::{Deadly, SecondEffect, SectorType};
pub use types::{LineType, Trigger};
