//! Files that are read in pieces, since a WAD can be larger than memory.

use alloc::{boxed::Box, string::String, vec::Vec};

/// Why a file could not be read. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiskError {
    /// No file has that name.
    #[error("there is no such file")]
    NotFound,
    /// The read reaches past the last byte.
    #[error("the file ends too soon")]
    PastEnd,
    /// The drive or the file system failed, for the reason given.
    #[error("{0}")]
    Device(String),
}

/// A line of a directory listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileInfo {
    /// The name as its owner spelled it.
    pub name: String,
    /// The length in bytes.
    pub size: u32,
}

/// The top folder of a volume.
pub trait Files {
    /// Lists the files.
    fn list(&mut self) -> Result<Vec<FileInfo>, DiskError>;

    /// Opens a file by name, in any letter case.
    fn open(&mut self, name: &str) -> Result<Box<dyn File>, DiskError>;
}

/// An open file.
pub trait File {
    /// The length in bytes.
    fn size(&self) -> u32;

    /// Fills all of `buffer` from `offset` on.
    fn read_at(&self, offset: u32, buffer: &mut [u8]) -> Result<(), DiskError>;
}

/// Bytes in memory are a file.
impl<T: AsRef<[u8]>> File for T {
    fn size(&self) -> u32 {
        u32::try_from(self.as_ref().len()).unwrap_or(u32::MAX)
    }

    fn read_at(&self, offset: u32, buffer: &mut [u8]) -> Result<(), DiskError> {
        let bytes = self.as_ref().get(offset as usize..).and_then(|rest| rest.get(..buffer.len()));
        buffer.copy_from_slice(bytes.ok_or(DiskError::PastEnd)?);
        Ok(())
    }
}
