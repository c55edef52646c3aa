//! The simulation: 35 tics a second over any level.
//!
//! A [`World`] is plain data addressed by typed indices, and play changes it only through
//! [`World::tick`], one [`Command`] at a time. It reads no clock and no file, so the same level and
//! commands give the same world on every machine.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod actor;
mod command;
mod doors;
mod lists;
mod motion;
mod obstacle;
mod player;
pub mod things;
mod world;

pub use actor::{Actor, ActorId, Room};
pub use command::{Buttons, Command};
pub use player::{EYE_HEIGHT, Player};
pub use world::{SetupError, World};

/// How often the world moves.
pub const TICS_PER_SECOND: u32 = 35;
