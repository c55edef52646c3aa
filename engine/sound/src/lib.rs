//! Sound effects and music.

#![no_std]

extern crate alloc;

pub mod music;
