//! What compiled Rust expects of a C library.
//!
//! Stable Rust has no bare-metal target for a 386, so the loader and the 32-bit kernel are built
//! as if for Linux, and link this in the C library's place.

#![no_std]
#![allow(unsafe_code)]

#[cfg(target_arch = "x86")]
core::arch::global_asm!(include_str!("memory.s"), options(att_syntax));
