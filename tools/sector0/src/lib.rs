//! The host's side of Sector Zero. Commands start from the same [`volume::Volume`]:
//!
//! ```text
//!                    +-> engine, on the host -> frame -> PNG      shot, compare
//! FILE... -> volume -+
//!                    +-> level -> problems, or a PWAD             check, export
//!                    +-> disk image -+-> file                     image
//!                                    +-> QEMU                     run, edit, test
//! ```
//!
//! `extract` alone goes the other way, from an image to files.

pub mod archive;
mod atomic_write;
pub mod check;
pub mod convert;
mod digests;
pub mod editing;
pub mod export;
pub mod extract;
mod host_audio;
pub mod hub;
pub mod image_options;
pub mod image_update;
mod in_use;
pub mod network;
pub mod output;
pub mod ovmf;
pub mod picture;
pub mod qemu;
pub mod remote;
pub mod save_folder;
mod terminal;
pub mod testing;
pub mod viewer;
pub mod volume;
pub mod write_back;
