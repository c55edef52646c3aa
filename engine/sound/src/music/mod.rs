//! Music on the OPL2, the AdLib's FM chip, or on a General MIDI synthesiser.
//!
//! ```text
//!                                                 .-> midi_out -----.
//! mus, midi -> song -> event_buffer -> sequencer -+-> synth -> opl -+-> the machine's timed cues
//!                                                     ^   ^
//!                                                  bank   voice_allocation, scales (pitch, loudness)
//! ```
//!
//! A [`Song`] is its lump and a position in each track. It is checked from end to end when it is
//! read, and decoded again as it plays. A [`Bank`] gives the chip's settings for each instrument.

mod bank;
mod channel;
mod error;
mod event;
mod event_buffer;
mod midi;
mod midi_out;
mod mus;
mod opl;
mod output;
mod scales;
mod sequencer;
mod song;
mod synth;
mod track;
mod voice_allocation;

pub use bank::Bank;
pub use error::MusicError;
pub use sequencer::Sequencer;
pub use song::Song;
