//! Sound effects and music.

#![no_std]

extern crate alloc;

mod beeper;
mod hearing;
mod mixer;
pub mod music;
mod sample;

pub use beeper::Beeper;
pub use hearing::{Listener, Source};
pub use mixer::{FULL_VOLUME, Mixer, VOICES};
pub use sample::{Error, MAX_LUMP_BYTES, SILENCE, Sample};
