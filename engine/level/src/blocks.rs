//! The block grid, which finds the walls near a place.

/// The level cut into squares, each with a list of the walls that touch it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BlockGrid {}
