//! The level model, its readers and the node builder.
//!
//! Grid text, sector text and WAD maps all become one [`Level`]. Every id in a level is in range
//! and its tree has no cycles: readers see to that, so that nothing after them has to check.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod blocks;
mod figure;
mod grid;
mod line;
mod memory;
mod model;
mod table;
mod tree;

pub use blocks::*;
pub use figure::*;
pub use grid::*;
pub use line::*;
pub use memory::NoMemory;
pub use model::*;
pub use table::*;
pub use tree::*;
