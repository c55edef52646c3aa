//! Music on the OPL2, the AdLib's FM chip.
//!
//! ```text
//! mus, midi -> song -> tape -> player -> synth -> chip -> the machine's timed cues
//!                                        ^   ^
//!                                     bank   voices (who gives way), scales (pitch, loudness)
//! ```
//!
//! A [`Song`] is its lump and a place in each track. It is checked from end to end when it is read,
//! and decoded again as it plays. A [`Bank`] gives the chip's settings for each instrument.

mod bank;
mod chip;
mod error;
mod event;
mod midi;
mod mus;
mod player;
mod scales;
mod song;
mod synth;
mod tape;
mod track;
mod voices;

pub use bank::Bank;
pub use error::MusicError;
pub use player::Player;
pub use song::Song;
