//! Sound: a stream of samples, and two chips that are played by timed cues.

/// Sound cards and the speaker.
///
/// The machine falls silent by itself when [`feed`](Self::feed) is not called for a while, as
/// during a long load. It then hushes both chips, and counts a [stall](Self::stalls).
pub trait Audio {
    /// Looks for cards, and starts those that it finds. What played before is stopped.
    fn start(&mut self, wiring: Wiring) -> Cards;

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

    /// Drops the cues that wait for a chip, and ends its notes.
    fn hush(&mut self, chip: Chip);

    /// How often the machine has hushed the chips of its own accord. The cues that were dropped
    /// then may have set any register.
    fn stalls(&self) -> u32;
}

/// The rate of the clock that times cues.
pub const TICKS_PER_SECOND: u32 = 140;

/// The most bytes that [`Audio::feed`] asks for at once.
pub const MAX_FEED_BYTES: usize = 512;

/// Where the Sound Blaster is. What is not given is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    /// Its first port, such as 0x220.
    pub port: Option<u16>,
    /// Its interrupt.
    pub irq: Option<u8>,
    /// Its 8-bit DMA channel.
    pub dma: Option<u8>,
}

/// What was found. The speaker is taken for granted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards {
    /// What the Sound Blaster plays, if one works.
    pub samples: Option<Format>,
    /// Whether there is an OPL chip: an AdLib, or the one on a Sound Blaster.
    pub has_opl: bool,
    /// Why a card that was found or named is silent, as a sentence for the player.
    pub trouble: Option<&'static str>,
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
}

impl Chip {
    /// The most cues that can wait for it.
    pub const fn capacity(self) -> usize {
        match self {
            Self::Opl => 1024,
            Self::Speaker => 256,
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
}

/// A machine with no sound at all, whose time stands still.
pub struct Silence;

impl Audio for Silence {
    fn start(&mut self, _: Wiring) -> Cards {
        Cards::default()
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
