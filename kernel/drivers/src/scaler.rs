//! Shows frames on a screen of any size whose pixels hold their own colours.
//!
//! ```text
//!   +----+-----------------+----+     Mode 13h fills a 4:3 tube, so a frame fills the largest 4:3
//!   |    | 320 x 200 boxes |    |     area. Each of its pixels becomes a box of one colour, and
//!   |    |                 |    |     the boxes differ in size by one pixel at most.
//!   +----+-----------------+----+
//! ```
//!
//! Video memory is slow to write, and far slower to read. So a copy of the frame tells which pixels
//! have changed, and a row is enlarged once, in memory, and then written to each of its lines.

use alloc::{boxed::Box, vec, vec::Vec};
use core::mem::{replace, take};
use core::ops::Range;

use sector0_platform::{DirtyRegion, Frame, HEIGHT, Palette, Screen, WIDTH};

/// The bits of a pixel that hold red, green, blue and nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelFormat(pub [u32; 4]);

impl PixelFormat {
    /// Four bytes, red first.
    pub const RGB: Self = Self([0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]);
    /// Four bytes, blue first.
    pub const BGR: Self = Self([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]);

    /// The length of a pixel.
    pub fn bytes(self) -> usize {
        let used = self.0.into_iter().fold(1, |all, mask| all | mask);
        used.ilog2() as usize / 8 + 1
    }

    /// It keeps six bits of each level, as a VGA card does, so that the colours are the same.
    fn pixel(self, colour: [u8; 3]) -> u32 {
        colour.into_iter().zip(self.0).fold(0, |pixel, (level, mask)| {
            // The level's bits, repeated, fill a field of any width from its top.
            let bits = u32::from(level & 0xFC | level >> 6) * 0x0101_0101;
            pixel | bits.unbounded_shr(mask.leading_zeros()) & mask
        })
    }
}

/// What a screen is set to.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// What each is made of.
    pub format: PixelFormat,
}

/// The screen's pixels, which can only be written.
pub trait Surface {
    /// Sets some pixels of one line, from `x` on. There is at least one, and all are on the screen.
    fn write_line(&mut self, x: usize, y: usize, pixels: &[u8]);

    /// Shows the lines that have been set, if they do not show at once.
    fn present(&mut self) {}
}

/// The engine's [`Screen`] on a [`Surface`], which must be black to begin with.
pub struct Scaler<S> {
    surface: S,
    format: PixelFormat,
    /// Where each column's boxes start on the screen, and where the last one's end.
    lefts: [usize; WIDTH + 1],
    /// The same for rows.
    tops: [usize; HEIGHT + 1],
    colours: [u32; 256],
    /// The colours have changed since the screen was drawn.
    is_stale: bool,
    shown: Box<Frame>,
    /// A line of the screen. Each pixel is stored as four bytes, so there is room for one more.
    line: Vec<u8>,
}

/// Divides `length` pixels in the middle of `whole` into `N - 1` parts.
fn edges<const N: usize>(length: usize, whole: usize) -> [usize; N] {
    core::array::from_fn(|edge| (whole - length) / 2 + edge * length / (N - 1))
}

impl<S: Surface> Scaler<S> {
    /// It shows black until it has a palette.
    pub fn new(Mode { width, height, format }: Mode, surface: S) -> Self {
        Self {
            surface,
            format,
            lefts: edges(width.min(height * 4 / 3), width),
            tops: edges(height.min(width * 3 / 4), height),
            colours: [0; 256],
            is_stale: false,
            shown: Frame::blank(),
            line: vec![0; width * format.bytes() + size_of::<u32>()],
        }
    }

    fn draw(&mut self, row: usize, columns: Range<usize>) {
        let bytes = self.format.bytes();
        let (left, mut end) = (self.lefts[columns.start], 0);
        for column in columns {
            let pixel = self.colours[usize::from(self.shown.0[row][column])].to_le_bytes();
            let box_end = (self.lefts[column + 1] - left) * bytes;
            while end < box_end {
                self.line[end..end + pixel.len()].copy_from_slice(&pixel);
                end += bytes;
            }
        }
        if end > 0 {
            for y in self.tops[row]..self.tops[row + 1] {
                self.surface.write_line(left, y, &self.line[..end]);
            }
        }
    }
}

impl<S: Surface> Screen for Scaler<S> {
    fn set_palette(&mut self, palette: &Palette) {
        self.flash_palette(palette);
        if take(&mut self.is_stale) {
            (0..HEIGHT).for_each(|row| self.draw(row, 0..WIDTH));
            self.surface.present();
        }
    }

    /// A flash comes with a frame, so the screen is drawn once for both.
    fn flash_palette(&mut self, palette: &Palette) {
        let colours = palette.map(|colour| self.format.pixel(colour));
        self.is_stale |= replace(&mut self.colours, colours) != colours;
    }

    fn show(&mut self, frame: &Frame, dirty: &DirtyRegion) -> usize {
        let (is_stale, mut count) = (take(&mut self.is_stale), 0);
        for row in 0..HEIGHT {
            let (span, new, old) = (dirty.span(row), &frame.0[row], &mut self.shown.0[row]);
            count += span.len();
            let differs = |&column: &usize| new[column] != old[column];
            let changed = match span.clone().find(differs) {
                Some(first) => first..span.rev().find(differs).unwrap_or(first) + 1,
                None => 0..0,
            };
            old[changed.clone()].copy_from_slice(&new[changed.clone()]);
            self.draw(row, if is_stale { 0..WIDTH } else { changed });
        }
        self.surface.present();
        count
    }

    /// The firmware cannot tell when that is.
    fn await_retrace(&mut self, _: u32) {}
}
