//! Playing together. Every machine runs the same world, so all that they exchange is each
//! player's [`Input`] for each tic. `docs/develop/network.md` has the protocol.
//!
//! ```text
//!   lobby        finding a host, and taking a seat; terms: what both sides must have
//!   lockstep     inputs, the delay, checksums, and players who go
//!   packet       the bytes of all that
//!   link         anything that carries packets, and may lose them
//!   null_modem   a link over a serial port
//!   lan          a link over Ethernet, by UDP; link_local: an address when there is no DHCP
//! ```
//!
//! It reads no clock and knows no hardware: the caller gives the time, and the devices are traits
//! of `sector0_platform`. Nothing that arrives is trusted, and nothing here grows with it.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod input;
mod lan;
mod link;
mod link_local;
mod lobby;
mod lockstep;
mod null_modem;
mod packet;
mod terms;

pub use input::{Input, Signal};
pub use lan::{Lan, PORT};
pub use link::{Address, Link, MAX_PACKET_BYTES, Packet};
pub use lobby::{Guest, Host, Offer};
pub use lockstep::{LOADING_MILLIS, Lockstep, OutOfStep, SILENCE_MILLIS, Tic};
pub use null_modem::NullModem;
pub use packet::Version;
pub use terms::{FileSum, MAX_FILES, Mismatch, SavedGame, Terms};
