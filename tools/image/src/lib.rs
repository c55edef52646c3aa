//! Builds bootable disk images, with the loader and kernel inside.
//!
//! ```text
//! sector 0          2048
//! | boot sector, |  | boot sector, | FATs | top folder | loader, kernels, files, free space |
//! | partitions   |  | FAT header   |      |            |
//! ```
//!
//! A floppy is the volume alone, and a CD is a file system around the whole disk.
//! The volume holds all that it needs to boot, wherever it lies. The same files always give the
//! same bytes.

pub mod boot_code;
mod folders;
mod iso;
mod media;
mod reading;
mod volume;

use std::fmt;

pub use reading::{Contents, bytes_wanted, read, salvage};
use sector0_handover::boot_sector;

/// A file for the top folder of the volume.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, which may be long.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What an image is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A partitioned hard disk or USB stick, with free space.
    Disk,
    /// A floppy, with the 32-bit kernel only.
    Floppy,
    /// An ISO 9660 CD.
    Cd,
}

/// A medium and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// What the image is for.
    pub medium: Medium,
    /// Its length. By default a floppy has 1.44 MB, and a disk has 32 MB free.
    pub bytes: Option<usize>,
}

impl From<Medium> for Format {
    fn from(medium: Medium) -> Self {
        Self { medium, bytes: None }
    }
}

/// A bootable image.
pub struct Image {
    /// Every sector.
    pub bytes: Vec<u8>,
    /// What it holds.
    pub report: Report,
}

/// Where a volume's space went.
#[derive(Debug)]
pub struct Report {
    /// Each file, with its length in bytes.
    pub parts: Vec<(String, usize)>,
    /// What is left for more files.
    pub free_bytes: usize,
    /// The optional parts that there was no room for: a floppy's overlays, or the UEFI program.
    pub left_off: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, bytes) in &self.parts {
            writeln!(out, "{:7} KB  {name}", bytes.div_ceil(1024))?;
        }
        for name in &self.left_off {
            let effect = match name.as_str() {
                boot_code::UEFI_PATH => "the disk boots only from a BIOS",
                _ => "the game runs without that part",
            };
            writeln!(out, "   no room  {name}: {effect}")?;
        }
        write!(out, "{:7} KB  free", self.free_bytes / 1024)
    }
}

/// Why an image could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// FAT has no way to store the name.
    #[error(
        "{0}: a name on a FAT disk has 1 to 255 bytes, none of \\ / : * ? \" < > |, \
             no emoji, and no dot or space at the end"
    )]
    BadName(String),
    /// Two names differ in letter case at most.
    #[error("{0}: the disk already has a file of that name (FAT ignores letter case)")]
    SameName(String),
    /// The files pass [`MAX_FILES`] or [`MAX_BYTES`].
    #[error("a disk holds at most {MAX_FILES} files and {} MB", MAX_BYTES >> 20)]
    TooMuch,
    /// The files need more than the medium has.
    #[error("the files need {} KB more than {advice}\n{report}", excess_bytes.div_ceil(1024))]
    Full {
        /// By how much.
        excess_bytes: usize,
        /// What has too little, and what to do about it.
        advice: &'static str,
        /// What was to go on it.
        report: Report,
    },
    /// The medium does not come in that size.
    #[error("{0}")]
    BadSize(&'static str),
    /// The BIOS could not reach all of the files.
    #[error("a CD boots with at most 500 MB of files: leave some out, or use --media disk")]
    TooMuchForCd,
    /// The file system could not be written.
    #[error("cannot write the FAT volume: {0}")]
    Volume(#[from] std::io::Error),
}

/// The most files that [`build`] takes.
pub const MAX_FILES: usize = 1000;
/// The most bytes that [`build`] takes, in all.
pub const MAX_BYTES: usize = 1 << 30;

const FAT16_PARTITION: u8 = 0x06;

/// An image that boots, and holds `files` in that order.
pub fn build(format: impl Into<Format>, files: &[Entry]) -> Result<Image, Error> {
    if files.len() > MAX_FILES || files.iter().map(|f| f.bytes.len()).sum::<usize>() > MAX_BYTES {
        return Err(Error::TooMuch);
    }
    let Format { medium, bytes } = format.into();
    match medium {
        Medium::Disk => media::disk(files, bytes),
        Medium::Floppy => media::floppy(files, bytes),
        Medium::Cd if bytes.is_some() => Err(Error::BadSize("a CD is as large as its files")),
        Medium::Cd => media::cd(files),
    }
}

/// The sectors of a [`Medium::Disk`].
pub fn disk(files: &[Entry]) -> Result<Vec<u8>, Error> {
    Ok(build(Medium::Disk, files)?.bytes)
}

/// Whether a file that starts with these bytes (512 are enough) is an image made here.
pub fn is_ours(first_bytes: &[u8]) -> bool {
    first_bytes.get(boot_sector::MAKER) == Some(boot_sector::OUR_NAME)
        && first_bytes.get(510..512) == Some(&[0x55, 0xAA])
}
