//! Palettes, textures, flats and sprites, behind a bounded cache.

#![no_std]
