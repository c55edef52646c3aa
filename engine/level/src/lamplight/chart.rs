//! A chart: the lamplight on one flat surface, as a grid of luxels.

use alloc::vec::Vec;

use sector0_math::{Fixed, Point};

/// Luxels are two to this power map units apart.
pub const LUXEL_BITS: u32 = 4;
pub(super) const LUXEL: Fixed = Fixed::int(1 << LUXEL_BITS);
/// A luxel of this value takes any surface to full brightness. Each 4 are a row of the light table.
pub const FULL_LUXEL: u8 = 127;

/// A place on a floor's or ceiling's chart is its place on the map. On a wall's it is the distance
/// from the side's left end, and the height.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    /// The place of the first luxel.
    pub origin: Point,
    /// Each is at least 2.
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// Row by row, once it has been traced.
    pub(super) luxels: Vec<u8>,
}

impl Chart {
    /// The light at a place, between the four nearest luxels and with 16 binary places. Beyond its
    /// edge a chart goes on as it ends.
    pub fn at(&self, place: Point) -> i32 {
        let [across, up] = [place.x - self.origin.x, place.y - self.origin.y];
        self.sampler()([across.0 >> LUXEL_BITS, up.0 >> LUXEL_BITS])
    }

    /// The same for many places, each in luxels from the origin with 16 binary places.
    #[inline(always)]
    pub fn sampler(&self) -> impl Fn([i32; 2]) -> i32 + '_ {
        let (luxels, columns) = (&self.luxels[..], self.columns);
        let [right, top] = [columns, self.rows].map(|count| (((count as u32) - 1) << 16) - 1);
        let within = |at: i32, last: u32| match at as u32 {
            inside if inside <= last => inside,
            _ => last & !(at >> 31) as u32,
        };
        move |[across, up]| {
            let (across, up) = (within(across, right), within(up, top));
            let first = (up >> 16) as usize * columns + (across >> 16) as usize;
            let Some(&[a, b, .., c, d]) = luxels.get(first..first + columns + 2) else { return 0 };
            let between = |from: i32, to: i32, at: u32| {
                (from << 8) + (to - from) * i32::from((at >> 8) as u8)
            };
            between(between(a.into(), b.into(), across), between(c.into(), d.into(), across), up)
        }
    }
}
