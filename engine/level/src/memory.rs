//! Allocation that a file's contents cannot turn into a crash.

use alloc::{collections::TryReserveError, vec::Vec};

/// The heap has no room for the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough memory for this map")]
pub struct NoMemory;

impl From<TryReserveError> for NoMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// An empty vector with room for `count` items.
pub fn with_room<T>(count: usize) -> Result<Vec<T>, NoMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(count)?;
    Ok(items)
}

/// `count` copies of an item.
pub fn filled<T: Clone>(item: T, count: usize) -> Result<Vec<T>, NoMemory> {
    let mut items = with_room(count)?;
    items.resize(count, item);
    Ok(items)
}

/// A copy of some items.
pub fn copied<T: Clone>(items: &[T]) -> Result<Vec<T>, NoMemory> {
    let mut copy = with_room(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Appends an item.
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), NoMemory> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}
