//! Mode 13h, which the loader has set: a byte to a pixel, and a DAC of six bits to a colour.

use sector0_drivers::ports::{Hardware, Ports, wait_until};
use sector0_handover::address;
use sector0_platform::{Frame, HEIGHT, Palette, Screen, WIDTH};

use crate::arch;

const DAC_INDEX_PORT: u16 = 0x3C8;
const DAC_DATA_PORT: u16 = 0x3C9;
const STATUS_PORT: u16 = 0x3DA;
const IN_RETRACE: u8 = 0x08;

pub struct Vga;

impl Vga {
    /// Sets the first colours of the palette. It waits for retrace, or old cards would show snow.
    pub fn set_colours(&mut self, colours: &[[u8; 3]]) {
        wait_until(|| Hardware.read(STATUS_PORT) & IN_RETRACE != 0);
        Hardware.write(DAC_INDEX_PORT, 0);
        for level in colours.as_flattened() {
            Hardware.write(DAC_DATA_PORT, level >> 2);
        }
    }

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
        self.set_colours(palette);
    }

    fn show(&mut self, frame: &Frame) {
        // SAFETY: video memory is as long as a frame, and no reference points to it.
        unsafe { arch::copy_words(frame.bytes(), address::VIDEO as *mut u8) }
    }
}
