//! Doom's format for pictures: a header, an offset for each column, and there for each post its row,
//! its length and its texels between two bytes of padding.

use alloc::vec::Vec;

use sector0_wad::Cause;
use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

/// The most texels across or down any picture or texture.
pub const MAX_SIDE: usize = 4096;
/// The most texels in any picture or texture.
pub const MAX_AREA: usize = 1 << 20;
/// Takes the place of a post's row at the end of a column.
const END_OF_COLUMN: u8 = 0xFF;

/// What is wrong with a picture.
#[derive(Clone, Copy)]
pub(crate) enum Damage {
    CutShort,
    Endless,
}

impl From<Damage> for Cause {
    fn from(damage: Damage) -> Self {
        Self::Damaged(match damage {
            Damage::CutShort => "the picture is cut short",
            Damage::Endless => "a column of the picture has no end",
        })
    }
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    width: U16,
    height: U16,
    left: I16,
    top: I16,
}

/// A lump whose header is sound.
pub(crate) struct Patch<'a> {
    pub bytes: &'a [u8],
    /// Where each column starts.
    pub columns: &'a [U32],
    pub height: usize,
    pub left: i32,
    pub top: i32,
}

impl<'a> Patch<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        if let [0x89, b'P', b'N', b'G', ..] = bytes {
            return Err(Cause::Damaged("it is a PNG picture: `sector0 image` converts those"));
        }
        let (header, rest) = Header::ref_from_prefix(bytes).map_err(|_| Damage::CutShort)?;
        let (width, height) = checked_size(header.width, header.height)?;
        let (columns, _) =
            <[U32]>::ref_from_prefix_with_elems(rest, width).map_err(|_| Damage::CutShort)?;
        let (left, top) = (header.left.get().into(), header.top.get().into());
        Ok(Self { bytes, columns, height, left, top })
    }

    /// Tells `post` the row, the length and the place in the lump of each post of a column, cut to
    /// the picture's height.
    #[inline(always)]
    pub fn each_post(
        &self,
        column: U32,
        mut post: impl FnMut(usize, usize, usize),
    ) -> Result<(), Damage> {
        let Self { bytes, height, .. } = *self;
        // A column may overrun its picture, but by no more than this.
        let (mut at, mut above, mut allowance) = (column.get() as usize, -1, 2 * height + 255);
        loop {
            let row = *bytes.get(at).ok_or(Damage::CutShort)?;
            if row == END_OF_COLUMN {
                return Ok(());
            }
            let (row, length) =
                (isize::from(row), usize::from(*bytes.get(at + 1).ok_or(Damage::CutShort)?));
            // A row is one byte. Taller pictures count on from the post above.
            above = if row <= above { above + row } else { row };
            at += 3;
            allowance = (allowance.checked_sub(length.max(1)))
                .filter(|_| at + length <= bytes.len())
                .ok_or(Damage::Endless)?;
            let top = above as usize;
            if length > 0 && top < height {
                post(top, length.min(height - top), at);
            }
            at += length + 1;
        }
    }
}

pub(crate) fn checked_size(width: U16, height: U16) -> Result<(usize, usize), Cause> {
    let (width, height) = (usize::from(width.get()), usize::from(height.get()));
    if width == 0 || height == 0 {
        Err(Cause::Damaged("a picture has no width or no height"))
    } else if width.max(height) > MAX_SIDE || width * height > MAX_AREA {
        Err(Cause::Damaged("a picture is over 4096 texels on a side or 1,048,576 in all"))
    } else {
        Ok((width, height))
    }
}

/// The lump of a picture whose pixels are given by rows, with its offsets to the left and up.
pub fn write_patch(pixels: &[Option<u8>], width: usize, [left, top]: [i16; 2]) -> Vec<u8> {
    const LAST_ROW: usize = END_OF_COLUMN as usize - 1;
    let header = [width as i16, (pixels.len() / width) as i16, left, top];
    let (mut patch, mut columns) =
        (Vec::from(header.map(i16::to_le_bytes).as_flattened()), Vec::new());
    for x in 0..width {
        patch.extend(((size_of::<Header>() + 4 * width + columns.len()) as u32).to_le_bytes());
        let (column, mut y, mut above) = (Vec::from_iter(pixels[x..].iter().step_by(width)), 0, 0);
        let runs = column.chunk_by(|a, b| a.is_some() == b.is_some());
        for run in runs.flat_map(|run| run.chunks(LAST_ROW)) {
            if run[0].is_some() {
                // Empty posts lead down to a row that one byte cannot give.
                while y > LAST_ROW && (above < LAST_ROW || y - above > LAST_ROW) {
                    columns.extend([LAST_ROW as u8, 0, 0, 0]);
                    above = if above < LAST_ROW { LAST_ROW } else { above + LAST_ROW };
                }
                let row = if y > LAST_ROW { y - above } else { y };
                columns.extend([row as u8, run.len() as u8, 0]);
                columns.extend(run.iter().copied().flatten().chain([&0]));
                above = y;
            }
            y += run.len();
        }
        columns.push(END_OF_COLUMN);
    }
    patch.extend(columns);
    patch
}
