//! Pictures that need no file: a square of plain colour, with a line round it.

use crate::FLAT_SIDE;

/// How far in from the edge the border reaches.
const BORDER: usize = 7;

/// The palette's colours for a square as large as a flat, from the outside in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Panel {
    /// The outermost texels.
    pub line: u8,
    /// A band inside those.
    pub border: u8,
    /// The rest.
    pub face: u8,
}

impl Panel {
    /// It repeats both ways, and is the same by rows as by columns.
    pub(crate) fn texel(self, x: usize, y: usize) -> u8 {
        let inset = |at: usize| (at % FLAT_SIDE).min(!at % FLAT_SIDE);
        match inset(x).min(inset(y)) {
            0 => self.line,
            1..BORDER => self.border,
            _ => self.face,
        }
    }
}
