//! The traits through which the engine reaches a machine.
//!
//! The kernel implements them over hardware, and the host tool and tests over memory. Nothing else
//! in `engine/` knows which it runs on, so all three draw the same pixels.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod audio;
mod dirty;
mod doubled;
mod files;
pub mod font;
mod frame;
mod links;
mod overlay;
pub mod path;

use alloc::{boxed::Box, rc::Weak};

use sector0_memory::Cache;

pub use audio::{
    Audio, CardKind, Cards, Chip, Cue, Format, MAX_FEED_BYTES, Silence, TICKS_PER_SECOND, Wiring,
};
pub use dirty::DirtyRegion;
pub use doubled::{BLOCK_WIDTH, DoubledBlocks, blocks_in};
pub use files::{DiskError, Drive, File, FileInfo, Files, Take, filling, is_file_name};
pub use frame::{Frame, HEIGHT, Palette, WIDTH};
pub use links::{Ethernet, LinkError, Links, MAX_BAUD, MAX_FRAME_BYTES, SerialLink};
pub use overlay::{Entry, Overlay, OverlayError, Overlays, Resident};
/// A key, named by its place on a US keyboard.
pub use pc_keyboard::KeyCode as Key;

/// Everything that the engine needs from a computer.
pub struct Machine {
    /// The boot volume.
    pub files: Box<dyn Files>,
    /// The passing of time.
    pub clock: Box<dyn Clock>,
    /// The keyboard and mouse.
    pub input: Box<dyn Input>,
    /// The display.
    pub screen: Box<dyn Screen>,
    /// The sound cards and the speaker.
    pub audio: Box<dyn Audio>,
    /// The line that carries the console.
    pub serial: Box<dyn Serial>,
    /// The ways to other players.
    pub links: Box<dyn Links>,
    /// The heap.
    pub memory: Box<dyn Memory>,
    /// The code that is read when it is needed.
    pub overlays: Box<dyn Overlays>,
    /// The power switch.
    pub power: Box<dyn Power>,
}

/// The passing of time.
pub trait Clock {
    /// Milliseconds since start-up. It never runs backwards.
    fn millis(&self) -> u64;

    /// Sleeps until something may have happened: a key, a serial byte or a tick of the clock.
    fn idle(&mut self);
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down.
    Press(Key),
    /// A key that is down repeated, which matters to menus and typing only.
    Repeat(Key),
    /// A key came up.
    Release(Key),
    /// The mouse moved, by counts of which a usual one makes 4 to the millimetre.
    Motion {
        /// To the player's right.
        right: i16,
        /// Away from the player.
        forward: i16,
    },
    /// The mouse's wheel turned, by so many notches away from the player.
    Wheel(i8),
    /// A button of the mouse went down.
    ButtonPress(Button),
    /// A button of the mouse came up.
    ButtonRelease(Button),
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Button {
    /// Every button, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];
}

/// A queue of what the player did.
pub trait Input {
    /// Takes the oldest event. Every press is followed, sooner or later, by its release.
    fn next_event(&mut self) -> Option<Event>;
}

/// A 320x200 display of 256 colours.
pub trait Screen {
    /// Changes the colours.
    fn set_palette(&mut self, palette: &Palette);

    /// Changes them without waiting for the display, at the risk of a speck of snow on an old card.
    fn flash_palette(&mut self, palette: &Palette) {
        self.set_palette(palette);
    }

    /// Copies the damaged part of the frame to the display at once, and counts the bytes.
    fn show(&mut self, frame: &Frame, dirty: &DirtyRegion) -> usize;

    /// The same for a frame in low detail, of which a display may need fewer bytes. The doubled
    /// blocks must be dirty too.
    fn show_low_detail(&mut self, frame: &Frame, dirty: &DirtyRegion, _: &DoubledBlocks) -> usize {
        self.show(frame, dirty)
    }

    /// Whether [`Self::lend_memory`] would lend the memory of the frame that was last shown.
    fn lends_memory(&self) -> bool {
        false
    }

    /// Lends video memory itself to `work`, if it is laid out as a frame. Every access to it is
    /// slow, and shows at once. Gives the bytes that `work` says it has written.
    fn lend_memory(&mut self, _work: &mut dyn FnMut(&mut Frame) -> usize) -> usize {
        0
    }

    /// Waits for the display to finish a refresh, so that a copy does not tear. If that is more
    /// than `spare_millis` away or cannot be told, it does not wait.
    fn await_retrace(&mut self, spare_millis: u32);
}

/// A byte stream that may have nobody at its far end.
pub trait Serial {
    /// Takes the oldest byte received.
    fn read(&mut self) -> Option<u8>;

    /// Sends bytes, or drops them if the line will not take them.
    fn write(&mut self, bytes: &[u8]);
}

/// The power switch.
pub trait Power {
    /// Switches off, or else tells the player that it is safe to. On a PC it does not return.
    fn switch_off(&mut self);
}

/// The heap. [`sector0_memory`] says what it does when it is full.
pub trait Memory {
    /// Names the caches to take memory back from, the first before the second.
    fn set_caches(&mut self, caches: [Weak<dyn Cache>; 2]);
}
