//! The edits of a grid level.

/// What a cell is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {}
