//! Sound: a stream of samples, and chips that are played by timed cues.

/// Sound cards and the speaker.
///
/// The machine falls silent by itself when [`feed`](Self::feed) is not called for a while, as
/// during a long load. It then hushes the chips and counts a [stall](Self::stalls), or else stops
/// its [time](Self::now).
pub trait Audio {
    /// Looks for cards, and starts those that it finds. What played before is stopped.
    fn start(&mut self, wiring: Wiring) -> Cards;

    /// Looks for an MPU-401 at `port`, and says whether [`Chip::Midi`] can now be played.
    fn start_midi(&mut self, _port: u16) -> bool {
        false
    }

    /// Asks `mix` for the samples that keep the card a short way ahead of what it plays. It must be
    /// called in every turn of the main loop, even with no card.
    ///
    /// `mix` is called any number of times, for a multiple of 4 bytes up to [`MAX_FEED_BYTES`].
    /// Samples are unsigned, and in stereo the left comes first. It either writes them all, or
    /// writes none and returns false, which stands for silence.
    fn feed(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool);

    /// The time, in ticks of which there are [`TICKS_PER_SECOND`].
    fn now(&self) -> u32;

    /// Has `cue` played at `tick`, or soon if that has passed, but never before an earlier cue for
    /// the same chip. Returns false, and drops it, if [`Chip::capacity`] cues wait already.
    fn cue(&mut self, tick: u32, cue: Cue) -> bool;

    /// Drops the cues that wait for a chip, and ends its notes. MIDI's controllers are reset too.
    fn hush(&mut self, chip: Chip);

    /// How often the machine has hushed the chips of its own accord. The cues that were dropped
    /// then may have set any register.
    fn stalls(&self) -> u32;
}

/// The rate of the clock that times cues.
pub const TICKS_PER_SECOND: u32 = 140;

/// The most bytes that [`Audio::feed`] asks for at once.
pub const MAX_FEED_BYTES: usize = 512;

/// Where the cards are. What is not given of the Sound Blaster is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    /// Its first port, such as 0x220.
    pub port: Option<u16>,
    /// Its interrupt.
    pub irq: Option<u8>,
    /// Its 8-bit DMA channel.
    pub dma: Option<u8>,
    /// The first port of the MPU-401.
    pub midi_port: Option<u16>,
}

/// What was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards {
    /// What sort of sound the machine has.
    pub kind: CardKind,
    /// What the card for samples plays, if one works.
    pub samples: Option<Format>,
    /// Whether there is an OPL chip: an AdLib, a Sound Blaster's, or one in software.
    pub has_opl: bool,
    /// Why a card that was found or named is silent, as a sentence for the player.
    pub trouble: Option<&'static str>,
}

/// The sorts of sound hardware.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardKind {
    /// The speaker, and perhaps a Sound Blaster or an AdLib.
    #[default]
    Isa,
    /// Intel High Definition Audio.
    Hda,
    /// Intel AC'97.
    Ac97,
    /// Not even the speaker.
    Absent,
}

/// A stream of 8-bit samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Samples a second for each ear: near 22,050, as the card's clock allows.
    pub rate: u32,
    /// Whether left and right alternate.
    pub is_stereo: bool,
}

/// A device that is played by cues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// The FM synthesiser.
    Opl,
    /// The PC's own speaker.
    Speaker,
    /// The synthesiser behind a MIDI port.
    Midi,
}

impl Chip {
    /// The most cues that can wait for it.
    pub const fn capacity(self) -> usize {
        match self {
            Self::Opl => 1024,
            Self::Speaker => 256,
            Self::Midi => 512,
        }
    }
}

/// One order to a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A write to the OPL.
    Opl {
        /// Which register.
        register: u8,
        /// What it is set to.
        value: u8,
    },
    /// A square wave of 1,193,182 Hz divided by this on the speaker, or none for 0.
    Tone(u16),
    /// A byte for the MIDI port.
    Midi(u8),
}

impl Cue {
    /// The chip that it is for.
    pub const fn chip(self) -> Chip {
        match self {
            Self::Opl { .. } => Chip::Opl,
            Self::Tone(_) => Chip::Speaker,
            Self::Midi(_) => Chip::Midi,
        }
    }
}

/// A machine with no sound at all, whose time stands still.
pub struct Silence;

impl Audio for Silence {
    fn start(&mut self, _: Wiring) -> Cards {
        Cards { kind: CardKind::Absent, ..Cards::default() }
    }

    fn feed(&mut self, _: &mut dyn FnMut(&mut [u8]) -> bool) {}

    fn now(&self) -> u32 {
        0
    }

    fn cue(&mut self, _: u32, _: Cue) -> bool {
        true
    }

    fn hush(&mut self, _: Chip) {}

    fn stalls(&self) -> u32 {
        0
    }
}
