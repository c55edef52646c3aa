//! Sound effects and music.

#![no_std]

extern crate alloc;

mod beeper;
mod mixer;
pub mod music;
mod sample;
mod spatial;

pub use beeper::Beeper;
pub use mixer::{FULL_VOLUME, Mixer, VOICES};
pub use sample::{Error, MAX_LUMP_BYTES, SILENCE, Sample, write_effect};
pub use spatial::{Listener, Source};
