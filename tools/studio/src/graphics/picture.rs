//! Finished pictures in palette indices, and their WAD encodings.

use super::palette::{Colour, nearest};

/// What one sample of a picture shows.
#[derive(Clone, Copy)]
pub struct Fragment {
    /// Its colour.
    pub colour: Colour,
    /// Whether it gives light.
    pub shines: bool,
}

/// A picture with holes.
#[derive(Clone)]
pub struct Picture {
    /// Columns.
    pub width: usize,
    /// Rows: at most 254, which is what a patch can address.
    pub height: usize,
    /// Palette indices, row by row; `None` is see-through.
    pub pixels: Vec<Option<u8>>,
    /// The column and row that stand on a thing's position.
    pub anchor: (i16, i16),
}

impl Picture {
    /// Averages `fineness` x `fineness` samples for each pixel. `sample` takes a sample's column
    /// and row. A pixel that is less than half covered is a hole.
    pub fn develop(
        (width, height): (usize, usize),
        fineness: usize,
        sample: impl Fn(usize, usize) -> Option<Fragment>,
    ) -> Self {
        let pixel = |n: usize| {
            let (left, top) = (n % width * fineness, n / width * fineness);
            let (mut sum, mut covered, mut shining) = (Colour::ZERO, 0, 0);
            for k in 0..fineness * fineness {
                if let Some(fragment) = sample(left + k % fineness, top + k / fineness) {
                    sum += fragment.colour;
                    covered += 1;
                    shining += usize::from(fragment.shines);
                }
            }
            (covered * 2 >= fineness * fineness)
                .then(|| nearest(sum / covered as f32, shining * 2 >= covered))
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect(), anchor: (0, 0) }
    }

    /// Without the empty rows and columns round it. The anchor stays on the same spot.
    pub fn trimmed(&self) -> Self {
        let solid = || (0..self.pixels.len()).filter(|&n| self.pixels[n].is_some());
        let span = |of: &dyn Fn(usize) -> usize| {
            solid().map(of).min().unwrap_or(0)..solid().map(of).max().unwrap_or(0) + 1
        };
        let (columns, rows) = (span(&|n| n % self.width), span(&|n| n / self.width));
        let kept = rows.clone().flat_map(|y| &self.pixels[y * self.width..][columns.clone()]);
        Self {
            width: columns.len(),
            height: rows.len(),
            pixels: kept.copied().collect(),
            anchor: (self.anchor.0 - columns.start as i16, self.anchor.1 - rows.start as i16),
        }
    }

    /// With empty columns that put the anchor in the middle, where mirroring does not move it.
    pub fn centred(&self) -> Self {
        let half = self.anchor.0.max(self.width as i16 - self.anchor.0);
        let (width, anchor) = (2 * half as usize, (half, self.anchor.1));
        let mut wider = Self { width, pixels: vec![None; width * self.height], anchor, ..*self };
        wider.stamp(self, anchor.0, anchor.1);
        wider
    }

    /// Without what `other` would cover, if their anchors were on the same spot.
    pub fn behind(mut self, other: &Self) -> Self {
        let mut cover = Self { pixels: vec![None; self.pixels.len()], ..self };
        cover.stamp(other, self.anchor.0, self.anchor.1);
        for (pixel, cover) in self.pixels.iter_mut().zip(cover.pixels) {
            *pixel = pixel.filter(|_| cover.is_none());
        }
        self.trimmed()
    }

    /// Draws `other` over this picture, with its anchor at (`x`, `y`).
    pub fn stamp(&mut self, other: &Self, x: i16, y: i16) {
        for (n, pixel) in other.pixels.iter().enumerate().filter(|(_, pixel)| pixel.is_some()) {
            let column = (n % other.width).wrapping_add_signed((x - other.anchor.0).into());
            let row = (n / other.width).wrapping_add_signed((y - other.anchor.1).into());
            if column < self.width && row < self.height {
                self.pixels[row * self.width + column] = *pixel;
            }
        }
    }

    /// As a flat: bare rows.
    pub fn to_flat(&self) -> Vec<u8> {
        self.pixels.iter().map(|pixel| pixel.unwrap_or(0)).collect()
    }

    /// As a patch that Doom itself could draw.
    pub fn to_patch(&self) -> Vec<u8> {
        assert!(self.height < 255, "a patch cannot be {} rows high", self.height);
        sector0_art::write_patch(&self.pixels, self.width, self.anchor.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_splits_a_column_into_posts() {
        let pixels = vec![Some(7), None, Some(8), Some(9)];
        let patch = Picture { width: 1, height: 4, pixels, anchor: (1, 2) }.to_patch();
        assert_eq!(patch[..12], [1, 0, 4, 0, 1, 0, 2, 0, 12, 0, 0, 0]);
        assert_eq!(patch[12..], [0, 1, 0, 7, 0, 2, 2, 0, 8, 9, 0, 0xff]);
    }
}
