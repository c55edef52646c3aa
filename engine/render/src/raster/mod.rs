//! The pixel loops: columns for walls and sprites, spans for floors and ceilings.
//!
//! Depth is constant down a wall's column and along a floor's row, so in both the texture advances
//! by a fixed step and the light is one table. Bounds are checked once here, for a whole column or
//! span. The loops themselves are assembly on x86, and each has a safe twin that says what it does.

mod ground;
#[cfg(any(test, not(any(target_arch = "x86", target_arch = "x86_64"))))]
mod portable;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

use core::ops::Range;

use sector0_art::{LightTable, MAX_SIDE, Texture};
use sector0_math::Fixed;
use sector0_platform::{Frame, HEIGHT};

use crate::light::Shades;
use crate::projection::Projection;
pub use ground::{Covering, Ground, Span};

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
use portable as loops;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use x86 as loops;

/// Rounding can start a column this far above its texture, which should not show the far end.
const HAIR: Fixed = Fixed::ratio(1, 64);

/// The rows of one column from `top` to just before `bottom`, which is not above it.
#[derive(Clone, Copy, Debug, Default, Eq)]
#[repr(C, align(2))]
pub struct Rows {
    pub top: u8,
    pub bottom: u8,
}

/// As one word, since runs of equal columns are searched for.
impl PartialEq for Rows {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        u16::from_le_bytes([self.top, self.bottom]) == u16::from_le_bytes([other.top, other.bottom])
    }
}

impl Rows {
    pub const NONE: Self = Self { top: 0, bottom: 0 };
    pub const ALL: Self = Self { top: 0, bottom: HEIGHT as u8 };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.top >= self.bottom
    }

    /// Whether there are some rows, and the frame has them all.
    #[inline(always)]
    fn is_in_frame(self) -> bool {
        !self.is_empty() && usize::from(self.bottom) <= HEIGHT
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }
}

/// A walk down a column of texels.
#[derive(Clone, Copy)]
pub struct Descent<'a> {
    /// At least one and at most 4,096. They repeat if the column runs past either end.
    pub texels: &'a [u8],
    /// The place of the first pixel.
    pub at: Fixed,
    /// From one pixel to the next: above 0, and under 256.
    pub step: Fixed,
}

impl Descent<'_> {
    #[inline(always)]
    fn is_in_range(&self) -> bool {
        (1..=MAX_SIDE).contains(&self.texels.len()) && (1..1 << 24).contains(&self.step.0)
    }
}

/// A texture on a wall.
#[derive(Clone, Copy)]
pub struct Mapping<'a> {
    pub texture: &'a Texture,
    pub shades: &'a Shades,
    /// At the first column.
    pub projection: Projection,
    /// The texture's row that is level with the eye.
    pub at_horizon: Fixed,
    /// The screen's.
    pub horizon: i32,
}

/// The frame being drawn, and the light to draw it in.
pub struct Raster<'a> {
    frame: &'a mut Frame,
    pub light: &'a LightTable,
}

impl<'a> Raster<'a> {
    pub fn new(frame: &'a mut Frame, light: &'a LightTable) -> Self {
        Self { frame, light }
    }

    /// Draws a column.
    #[inline(always)]
    pub fn column(&mut self, x: usize, rows: Rows, descent: Descent<'_>, light_row: u8) {
        loops::column(self.frame, x, rows, descent, &self.light[usize::from(light_row)]);
    }

    /// Draws each column's share of a wall, from column `left` on.
    #[inline(always)]
    pub fn wall(&mut self, left: usize, shares: &[Rows], mapping: &Mapping<'_>) {
        loops::wall(self.frame, left, shares, mapping, self.light);
    }

    /// Fills a column with one colour.
    pub fn plain_column(&mut self, x: usize, rows: Rows, colour: u8, light_row: u8) {
        let lit = self.lit(colour, light_row);
        self.frame.0[rows.range()].iter_mut().for_each(|row| row[x] = lit);
    }

    /// Darkens a column, taking each pixel from the row above or below in an uneven pattern.
    pub fn shadow_column(&mut self, x: usize, rows: Rows, seed: u32) {
        const SHADOW_ROW: u8 = 6;
        let mut pattern = (x as u32).wrapping_add(seed).wrapping_mul(0x9E37_79B9);
        for y in rows.range() {
            pattern = pattern.rotate_left(1);
            let from = if pattern & 1 == 0 { y.saturating_sub(1) } else { (y + 1).min(HEIGHT - 1) };
            self.frame.0[y][x] = self.lit(self.frame.0[from][x], SHADOW_ROW);
        }
    }

    /// Draws spans of a plane. Gives a row of the light table that a long one had no copy for.
    #[inline(always)]
    pub fn spans(&mut self, spans: &[Span], ground: &Ground<'_>) -> Option<u8> {
        loops::spans(self.frame, spans, ground, self.light)
    }

    #[inline]
    fn lit(&self, colour: u8, light_row: u8) -> u8 {
        self.light[usize::from(light_row)].0[usize::from(colour)]
    }
}
