//! Sorting a sprite's lumps into frames and rotations.
//!
//! `TROOA2` is sprite `TROO`, frame `A`, seen from direction 2 of 1 to 8, and 0 means from all.
//! `TROOA2A8` serves as direction 8 as well, mirrored.

use alloc::vec::Vec;

use sector0_math::sort;
use sector0_wad::{Library, Space};

use crate::cache::{Cache, Source};
use crate::{Handle, Picture};

/// One frame from one direction.
#[derive(Clone, Copy)]
pub struct Rotation {
    /// Its picture.
    pub picture: Handle<Picture>,
    /// Whether left and right are swapped.
    pub mirrored: bool,
}

pub(crate) struct Sprite {
    frames: Vec<[Option<Rotation>; 8]>,
}

impl Sprite {
    pub fn gather(name: [u8; 4], library: &Library, cache: &mut Cache) -> Self {
        let mut lumps = library.starting_with(Space::Sprites, &name).to_vec();
        sort::ascending(&mut lumps);
        let mut frames = Vec::new();
        for lump in lumps {
            let [.., frame, digit, other_frame, other_digit] = library.name(lump).padded();
            for (frame, digit, mirrored) in
                [(frame, digit, false), (other_frame, other_digit, true)]
            {
                let (b'A'..=b'_', b'0'..=b'8') = (frame, digit) else { continue };
                let frame = usize::from(frame - b'A');
                frames.resize(frames.len().max(frame + 1), [None; 8]);
                let rotation =
                    Some(Rotation { picture: cache.handle(Source::Lump(lump)), mirrored });
                match digit {
                    b'0' => frames[frame] = [rotation; 8],
                    _ => frames[frame][usize::from(digit - b'1')] = rotation,
                }
            }
        }
        Self { frames }
    }

    /// With one frame, which is the same from all sides.
    pub fn still(picture: Handle<Picture>) -> Self {
        Self { frames: alloc::vec![[Some(Rotation { picture, mirrored: false }); 8]] }
    }

    #[inline]
    pub fn rotation(&self, frame: u8, direction: usize) -> Option<Rotation> {
        let rotations = self.frames.get(usize::from(frame.wrapping_sub(b'A')))?;
        rotations[direction % 8].or(rotations[0])
    }
}
