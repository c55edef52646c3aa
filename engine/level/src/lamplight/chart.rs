//! A chart: the lamplight on one flat surface, as a grid of luxels.

use alloc::vec::Vec;
use core::hint::cold_path;

use sector0_math::{Fixed, Point};

use crate::memory::{NoMemory, filled};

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
    /// For each column.
    pub(super) steepness: Vec<u8>,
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
        // Four views of one length, so that one test of the index serves them all.
        let cells = luxels.len() - columns - 1;
        let corners = [0, 1, columns, columns + 1].map(|skipped| &luxels[skipped..][..cells]);
        move |place| {
            let [mut across, mut up] = place.map(i32::cast_unsigned);
            if across > right {
                cold_path();
                across = right & !(place[0] >> 31) as u32;
            }
            if up > top {
                cold_path();
                up = top & !(place[1] >> 31) as u32;
            }
            let cell = (up >> 16) as usize * columns + (across >> 16) as usize;
            let [a, b, c, d] = corners.map(|luxels| i32::from(luxels[cell]));
            let between = |from: i32, to: i32, at: u32| {
                (from << 8) + (to - from) * i32::from((at >> 8) as u8)
            };
            between(between(a, b, across), between(c, d, across), up)
        }
    }

    /// The most that a luxel differs from its neighbours, at any height, within one luxel to the
    /// right of a place. That is in luxels from the origin, with 16 binary places.
    #[inline]
    pub fn steepness(&self, across: i32) -> u8 {
        let column = (across >> 16).max(0) as usize;
        self.steepness.get(column).or(self.steepness.last()).copied().unwrap_or(0)
    }

    pub(super) fn measure_steepness(&mut self) -> Result<(), NoMemory> {
        self.steepness = filled(0, self.columns)?;
        for (at, &luxel) in self.luxels.iter().enumerate() {
            let column = at % self.columns;
            let right = self.luxels.get(at + 1).filter(|_| column + 1 < self.columns);
            for next in right.into_iter().chain(self.luxels.get(at + self.columns)) {
                for most in &mut self.steepness[column.saturating_sub(2)..=column] {
                    *most = luxel.abs_diff(*next).max(*most);
                }
            }
        }
        Ok(())
    }
}
