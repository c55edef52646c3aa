//! Mode 13h, which the loader has set: a byte to a pixel.

use sector0_drivers::{ports::Hardware, vga};
use sector0_handover::address;
use sector0_platform::{Frame, HEIGHT, Palette, Screen, WIDTH};

use crate::arch;

pub struct Vga;

impl Vga {
    /// Sets one pixel, if it is on the screen.
    pub fn plot(&mut self, x: usize, y: usize, colour: u8) {
        if x < WIDTH && y < HEIGHT {
            // SAFETY: the address is within video memory, which no reference points to.
            unsafe { ((address::VIDEO + y * WIDTH + x) as *mut u8).write_volatile(colour) }
        }
    }
}

impl Screen for Vga {
    fn set_palette(&mut self, palette: &Palette) {
        vga::set_colours(&mut Hardware, palette);
    }

    fn show(&mut self, frame: &Frame) {
        // SAFETY: video memory is as long as a frame, and no reference points to it.
        unsafe { arch::copy_words(frame.bytes(), address::VIDEO as *mut u8) }
    }
}
