//! WAD directories, stacked so that later files override earlier ones.
//!
//! A WAD is a header, some named blobs called lumps, and a directory of them. Only directories
//! stay in memory: a lump is read from its file each time that it is asked for.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod deflated;
mod directory;
mod error;
mod library;
mod name;

pub use directory::{
    Kind, MAX_LUMPS, Space, Wad, archive_format, reserve, write, write_deflated, zeroes,
};
pub use error::{Cause, Error};
pub use library::{Library, LumpId};
pub use name::Name;
