//! A floor or ceiling as the span loops see it.

use core::ops::Range;

use sector0_art::Flat;
use sector0_platform::HEIGHT;

use crate::light::PlaneShades;

/// Pixels side by side, in one word: 8 bits for the row, and 12 for each end.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub struct Span(u32);

impl Span {
    /// A span that has begun, and has yet to be ended.
    pub fn begun(y: usize, x: usize) -> Self {
        Self((y | x << 8) as u32)
    }

    pub fn ended_at(self, x: usize) -> Self {
        Self(self.0 | (x as u32) << 20)
    }

    /// The row and the columns.
    #[inline(always)]
    pub fn place(self) -> (usize, Range<usize>) {
        let bits = self.0 as usize;
        (bits & 0xFF, bits >> 8 & 0xFFF..bits >> 20)
    }
}

/// What the span loops need to draw a floor or ceiling in perspective.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SpanParams<'a> {
    pub flat: Option<&'a Flat>,
    /// What is drawn if there is no flat.
    pub colour: u8,
    pub shades: &'a PlaneShades,
    /// For each row, one over its distance from the horizon, with 29 binary places. The plane's
    /// height, times this, is the map units in one pixel.
    pub reciprocals: &'a [i32; HEIGHT],
    /// The eye's place on the flat, as column and row with 26 binary places. Flats repeat every 64
    /// units, so any overflow in these is harmless.
    pub eye: [i32; 2],
    pub centre_x: i32,
    pub focal: i32,
    /// The plane's distance above or below the eye, times the cosine and sine of the view.
    pub height_times: [i32; 2],
    /// That distance times the focal length, with 7 binary places.
    pub depth_at_one_row: i32,
}
