//! Fixed-point numbers, binary angles and integer-built tables.
//!
//! There is no floating point here or in anything that boots: the tables are summed from their
//! series by `const fn`s. Every result is the same on the host, the 386 and x86-64.

#![no_std]

mod angle;
mod bytes;
mod fixed;
mod point;
pub mod sort;
mod tables;
pub mod wide;

pub use angle::Angle;
pub use bytes::swap_bytes;
pub use fixed::Fixed;
pub use point::{Bounds, Point};
