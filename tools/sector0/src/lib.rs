//! The host's side of Sector Zero. Every command starts from the same [`volume::Volume`]:
//!
//! ```text
//!                    +-> engine, on the host -> frame -> PNG      shot, compare
//! FILE... -> volume -+
//!                    +-> disk image -+-> file                     image
//!                                    +-> QEMU                     run
//! ```

pub mod carry;
pub mod check;
pub mod output;
pub mod picture;
pub mod qemu;
pub mod store;
mod terminal;
pub mod viewer;
pub mod volume;
