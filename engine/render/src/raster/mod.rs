//! The pixel loops: columns for walls and sprites, spans for floors and ceilings.
//!
//! Depth is constant down a wall's column and along a floor's row, so in both the texture advances
//! by a fixed step and the light is one table. Bounds are checked once here, for a whole column or
//! span. The loops that claim rows and cut them into spans are here too. All are assembly on x86, and
//! each has a safe twin in `portable.rs` that says what it does.

mod claim;
mod light_buffer;
mod lightmapped;
mod picture;
#[cfg(any(test, not(any(target_arch = "x86", target_arch = "x86_64"))))]
mod portable;
mod span;
mod span_maker;
mod test_floor;
#[cfg(test)]
mod tests;
mod translucent;
mod wall;
mod watched;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

use core::ops::Range;

use sector0_art::{LightRow, LightTable, MAX_SIDE, Picture};
use sector0_math::Fixed;
use sector0_platform::{Frame, WIDTH};

use crate::crosshair::Crosshair;
use crate::probe::Probe;
use crate::rows::Rows;
pub use claim::{Claim, End, claim};
pub use light_buffer::{LightBuffer, SamplePath, WORD_PIXELS};
pub use picture::{PictureColumns, PictureRows, Shading};
pub use span::{Span, SpanParams};
pub use span_maker::SpanMaker;
pub use test_floor::draw_test_floor;
pub use wall::{Mapping, WallLight, WallParams, sky_column};

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
use portable as loops;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use x86 as loops;

/// Rounding can start a column this far above its texture, which should not show the far end.
const HAIR: Fixed = Fixed::ratio(1, 64);

/// The texels of one column, and how the column loop steps through them.
#[derive(Clone, Copy)]
pub struct ColumnParams<'a> {
    /// At least one and at most 4,096. They repeat if the column runs past either end.
    pub texels: &'a [u8],
    /// The place of the first pixel.
    pub at: Fixed,
    /// From one pixel to the next: above 0, and under 256.
    pub step: Fixed,
}

impl ColumnParams<'_> {
    #[inline(always)]
    fn is_in_range(&self) -> bool {
        (1..=MAX_SIDE).contains(&self.texels.len()) && (1..1 << 24).contains(&self.step.0)
    }
}

/// The frame being drawn, and the light to draw it in.
pub struct Raster<'a> {
    frame: &'a mut Frame,
    pub light: &'a LightTable,
    /// Only for a level with a light map.
    pub light_buffer: Option<&'a mut LightBuffer>,
    /// What is told of every pixel written.
    pub probe: Option<&'a mut dyn Probe>,
}

impl<'a> Raster<'a> {
    #[inline]
    pub fn new(frame: &'a mut Frame, light: &'a LightTable) -> Self {
        Self { frame, light, light_buffer: None, probe: None }
    }

    /// Draws a crosshair over what is there.
    pub fn crosshair(&mut self, crosshair: &Crosshair) {
        crosshair.draw(self.frame);
    }

    /// Copies an area from another frame.
    #[inline(never)]
    pub fn copy(&mut self, from: &Frame, columns: Range<usize>, rows: Rows) {
        let (from, to) = (&from.0[rows.range()], &mut self.frame.0[rows.range()]);
        if columns.len() == WIDTH {
            return to.copy_from_slice(from);
        }
        for (from, to) in from.iter().zip(to) {
            to[columns.clone()].copy_from_slice(&from[columns.clone()]);
        }
    }

    /// Draws a wall in the part of each column's clip that is in a window, from column `left` on.
    #[inline(always)]
    pub fn wall(&mut self, left: usize, clips: &[Rows], window: Rows, params: &WallParams<'_>) {
        if self.probe.is_some() {
            self.report_strip(left, clips, window);
        }
        let buffer = self.light_buffer.as_deref();
        loops::wall(self.frame, (left, clips, window), params, self.light, buffer);
    }

    /// Draws a column.
    #[inline(always)]
    pub fn column(&mut self, x: usize, rows: Rows, params: ColumnParams<'_>, light_row: u8) {
        self.column_through(x, rows, params, &self.light[usize::from(light_row)]);
    }

    /// Draws a column through a table of its own in place of the light.
    #[inline(always)]
    pub fn column_through(
        &mut self,
        x: usize,
        rows: Rows,
        params: ColumnParams<'_>,
        table: &LightRow,
    ) {
        if self.probe.is_some() {
            self.report_column(x, rows);
        }
        loops::column(self.frame, x, rows, params, table);
    }

    /// Draws a picture through a window for each column that it is spread over.
    pub fn picture(
        &mut self,
        picture: &Picture,
        down: &PictureRows,
        across: &PictureColumns,
        windows: &[Rows],
        shading: Shading,
    ) {
        if self.probe.is_some() {
            self.report_picture(picture, down, across, windows);
        }
        match shading {
            Shading::Lit(row) | Shading::Translucent(row) | Shading::Translated(row, _) => {
                loops::picture(
                    self.frame,
                    picture,
                    down,
                    across,
                    windows,
                    &self.light[usize::from(row)],
                );
            }
            Shading::Fuzz(seed) => {
                for (x, window, column) in across.through(windows) {
                    for (rows, _) in
                        picture.column(column).filter_map(|post| down.place(window, post))
                    {
                        self.fuzz_column(x, rows, window, seed);
                    }
                }
            }
        }
    }

    /// The same with each texel put through a table before it is lit.
    #[inline(never)]
    pub fn translated_picture(
        &mut self,
        picture: &Picture,
        (down, across): (&PictureRows, &PictureColumns),
        windows: &[Rows],
        light_row: u8,
        translation: &[u8; 256],
    ) {
        if self.probe.is_some() {
            self.report_picture(picture, down, across, windows);
        }
        let light = &self.light[usize::from(light_row)].0;
        let both = LightRow(translation.map(|colour| light[usize::from(colour)]));
        loops::picture(self.frame, picture, down, across, windows, &both);
    }

    /// Fills a column with one colour.
    #[inline(always)]
    pub fn plain_column(&mut self, x: usize, rows: Rows, colour: u8, light_row: u8) {
        if self.probe.is_some() {
            self.report_column(x, rows);
        }
        let lit = self.lit(colour, light_row);
        fill_column(self.frame, x, rows, lit);
    }

    /// Darkens a column, taking each pixel from the row above or below in an uneven pattern.
    /// Nothing is taken from outside the window, where the status bar may be.
    #[inline(never)]
    fn fuzz_column(&mut self, x: usize, rows: Rows, window: Rows, seed: u32) {
        const FUZZ_ROW: usize = 6;
        let mut pattern = (x as u32).wrapping_add(seed).wrapping_mul(0x9E37_79B9);
        let (shade, lines) = (&self.light[FUZZ_ROW].0, &mut self.frame.0);
        let mut above = lines[usize::from(rows.top.saturating_sub(1).max(window.top))][x];
        let last = usize::from(rows.bottom) - 1;
        let below_last = lines[usize::from(rows.bottom.min(window.bottom - 1))][x];
        let mut stir = |below: u8| {
            pattern = pattern.rotate_left(1);
            above = shade[usize::from(if pattern & 1 == 0 { above } else { below })];
            above
        };
        for y in usize::from(rows.top)..last {
            lines[y][x] = stir(lines[y + 1][x]);
        }
        lines[last][x] = stir(below_last);
    }

    /// Draws spans of a plane.
    #[inline(always)]
    pub fn spans(&mut self, spans: &[Span], params: &SpanParams<'_>) {
        if self.probe.is_some() {
            self.report_spans(spans, params);
        }
        loops::spans(self.frame, spans, params, self.light, None);
    }

    #[inline]
    fn lit(&self, colour: u8, light_row: u8) -> u8 {
        self.light[usize::from(light_row)].0[usize::from(colour)]
    }
}

fn fill_column(frame: &mut Frame, x: usize, rows: Rows, colour: u8) {
    frame.0[rows.range()].iter_mut().for_each(|row| row[x] = colour);
}
