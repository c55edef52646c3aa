//! What songs of either format are made of, in MIDI's terms.

pub const CHANNELS: usize = 16;
/// The channel on which each key is a different drum.
pub const DRUMS: u8 = 9;

/// The numbers of the controllers that are heeded.
pub mod control {
    pub const MODULATION: u8 = 1;
    pub const DATA: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const EXPRESSION: u8 = 11;
    pub const DATA_FINE: u8 = 38;
    pub const PEDAL: u8 = 64;
    pub const NRPN_LOW: u8 = 98;
    pub const NRPN_HIGH: u8 = 99;
    pub const RPN_LOW: u8 = 100;
    pub const RPN_HIGH: u8 = 101;
    pub const SOUND_OFF: u8 = 120;
    pub const RESET: u8 = 121;
    /// The four above it change the mode, and end all notes as well.
    pub const NOTES_OFF: u8 = 123;
}

/// Channels are below [`CHANNELS`], and the other `u8` fields are below 128.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A key goes down, or comes up if `velocity` is 0.
    Note {
        channel: u8,
        key: u8,
        velocity: u8,
    },
    Control {
        channel: u8,
        number: u8,
        value: u8,
    },
    Program {
        channel: u8,
        program: u8,
    },
    /// The wheel, from -8192 to 8191.
    Bend {
        channel: u8,
        wheel: i16,
    },
    /// Nothing to hear. It is handed on so that the sequencer can count the work of reading it.
    Other,
    End,
}
