//! Why a tune or a bank of instruments is refused.

/// What is wrong with a lump. The caller knows the lump's name, and adds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MusicError {
    /// It breaks the rules of its format, or passes a limit.
    #[error("byte {offset}: {cause}")]
    At {
        /// From the start of the lump.
        offset: usize,
        /// What was found there.
        cause: &'static str,
    },
    /// It is in a format that is known by name only.
    #[error("{0} music is not supported, only MUS and MIDI of formats 0 and 1")]
    Unsupported(&'static str),
    /// The heap is full.
    #[error("not enough memory")]
    NoMemory,
}

pub(super) fn fault<T>(offset: usize, cause: &'static str) -> Result<T, MusicError> {
    Err(MusicError::At { offset, cause })
}
