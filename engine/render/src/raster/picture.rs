//! A picture with holes as the pixel loops see it.

use core::ops::Range;

use sector0_art::Post;
use sector0_level::PlayerColour;
use sector0_math::Fixed;
use sector0_platform::HEIGHT;

use super::{ColumnParams, Rows};
use crate::frustum::Frustum;
use crate::scale::Scale;

/// How a picture's solid texels are shown.
#[derive(Clone, Copy)]
pub enum Shading {
    /// Themselves, through this row of the light table.
    Lit(u8),
    /// The same, mixed with what is behind, which takes [`Raster::translucent_picture`](super::Raster::translucent_picture).
    Translucent(u8),
    /// The same as `Lit` in a player's colour, which takes [`Raster::translated_picture`](super::Raster::translated_picture).
    Translated(u8, PlayerColour),
    /// The background, darkened and jumbled from this seed, as for a spectre.
    Fuzz(u32),
}

/// How a picture that faces the screen lies across it.
#[derive(Clone)]
pub struct PictureColumns {
    pub columns: Range<usize>,
    /// The picture's column at the first of them.
    pub first: Fixed,
    pub step: Fixed,
}

impl PictureColumns {
    /// Places a picture whose left edge is `left` texels right of centre, if any of it is in view.
    #[inline]
    pub fn new(
        frustum: &Frustum,
        scale: Scale,
        left: Fixed,
        width: usize,
        mirrored: bool,
    ) -> Option<Self> {
        let width = Fixed::int(width as i32);
        let column_at = |right: Fixed| frustum.centre_x + (scale.of(right) >> 16) as i32;
        let (first, end) = (column_at(left), column_at(left + width));
        let columns = frustum.columns.start.max(first.max(0) as usize)
            ..frustum.columns.end.min(end.max(0) as usize);
        let (step, cut_off) = (scale.texel_step(), columns.start as i32 - first);
        (!columns.is_empty()).then(|| match mirrored {
            false => Self { columns, first: step * cut_off, step },
            true => Self { columns, first: width - Fixed(1) - step * cut_off, step: -step },
        })
    }

    /// Leaves out all but some columns.
    #[inline]
    pub fn narrow(&mut self, wanted: Range<usize>) {
        let start = wanted.start.clamp(self.columns.start, self.columns.end);
        self.first += self.step * (start - self.columns.start) as i32;
        self.columns = start..wanted.end.clamp(start, self.columns.end);
    }

    /// Each column of the screen, with its window and the picture's column there.
    #[inline]
    pub fn through(&self, windows: &[Rows]) -> impl Iterator<Item = (usize, Rows, usize)> {
        let mut across = self.first - self.step;
        self.columns.clone().zip(windows).map(move |(x, &window)| {
            across += self.step;
            (x, window, across.floor() as usize)
        })
    }
}

/// How a picture lies down the screen, in one or more columns.
pub struct PictureRows {
    /// Texels to a row: above 0, and under 256.
    pub step: Fixed,
    /// Screen rows to a texel, with 12 binary places. A picture's height times this is under 2^30.
    pub(super) texel_rows: i32,
    /// The screen row of the picture's top, likewise, with just under a row added to round up.
    pub(super) top_row: i32,
    /// The picture's row at screen row 0.
    pub(super) at_row_zero: Fixed,
}

impl PictureRows {
    /// For a picture whose top is that many texels above the eye.
    #[inline]
    pub fn new(horizon: i32, scale: Scale, above_eye: Fixed) -> Self {
        let step = scale.texel_step();
        let top_row = (i64::from(horizon) << 16) - scale.of(above_eye);
        let top_row = (top_row >> 4).clamp(-1 << 30, 1 << 29) as i32 + 0xFFF;
        Self { step, texel_rows: scale.0 >> 12, top_row, at_row_zero: above_eye - step * horizon }
    }

    /// The rows of the frame that a picture of that height covers, and those beside them, from
    /// which fuzz takes pixels.
    #[inline]
    pub fn reach(&self, height: usize) -> Rows {
        let ends = [self.row_of(0) - 1, self.row_of(height) + 1];
        let [top, bottom] = ends.map(|row| row.clamp(0, HEIGHT as i32) as u8);
        Rows { top, bottom }
    }

    #[inline(always)]
    fn row_of(&self, texel: usize) -> i32 {
        (self.top_row + self.texel_rows * texel as i32) >> 12
    }

    /// The rows of a window that a post covers, if any, and its texels there.
    #[inline(always)]
    pub fn place<'a>(
        &self,
        window: Rows,
        Post { top, texels }: Post<'a>,
    ) -> Option<(Rows, ColumnParams<'a>)> {
        let row_of =
            |texel| self.row_of(texel).max(window.top.into()).min(window.bottom.into()) as u8;
        let rows = Rows { top: row_of(top), bottom: row_of(top + texels.len()) };
        let at = self.at_row_zero + self.step * i32::from(rows.top) - Fixed::int(top as i32);
        (!rows.is_empty())
            .then(|| (rows, ColumnParams { texels, at: at.max(Fixed::ZERO), step: self.step }))
    }
}
