//! Builds bootable disk images, with the loader and kernel inside.
//!
//! ```text
//! sector 0          2048
//! | boot sector, |  | boot sector, | loader | FATs | top folder | kernel, files, free space |
//! | partitions   |  | FAT header   |        |
//!                   '---- reserved sectors -'
//! ```
//!
//! The volume holds all that it needs to boot, wherever it lies. The same files always give the
//! same bytes.

pub mod boot_code;
mod volume;

use sector0_handover::{SECTOR_BYTES, boot_sector};

/// A file for the top folder of the volume.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, which may be long.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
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
    /// The file system could not be written.
    #[error("cannot write the FAT volume: {0}")]
    Volume(#[from] std::io::Error),
}

/// The most files that [`disk`] takes.
pub const MAX_FILES: usize = 1000;
/// The most bytes that [`disk`] takes, in all.
pub const MAX_BYTES: usize = 1 << 30;

/// Room for a commercial IWAD and a few PWADs that the owner copies on later.
const FREE_BYTES: usize = 32 << 20;
/// One mebibyte in, which suits the erase blocks of flash drives.
const VOLUME_START: u16 = 2048;
/// The geometry that BIOSes and emulators assume of a small disk.
const HEADS: u16 = 16;
const TRACK_SECTORS: u16 = 63;
const FIRST_HARD_DISK: u8 = 0x80;

/// A partitioned hard disk or USB stick that boots, and holds `files` in that order.
pub fn disk(files: &[Entry]) -> Result<Vec<u8>, Error> {
    if files.len() > MAX_FILES || files.iter().map(|f| f.bytes.len()).sum::<usize>() > MAX_BYTES {
        return Err(Error::TooMuch);
    }
    let start = usize::from(VOLUME_START);
    let cylinder = usize::from(HEADS * TRACK_SECTORS);
    let sectors = (start + volume::sectors_for(files, FREE_BYTES)).next_multiple_of(cylinder);

    let mut image = vec![0; sectors * SECTOR_BYTES];
    let (front, partition) = image.split_at_mut(start * SECTOR_BYTES);
    let place = volume::Place {
        start: VOLUME_START,
        drive: FIRST_HARD_DISK,
        heads: HEADS,
        track_sectors: TRACK_SECTORS,
    };
    volume::write(partition, &place, files)?;

    // Sector zero is the volume's boot sector, with a partition table and no FAT header.
    front[..SECTOR_BYTES].copy_from_slice(&partition[..SECTOR_BYTES]);
    front[boot_sector::FAT_HEADER].fill(0);
    front[440..444].copy_from_slice(&volume::serial_number(files).to_le_bytes());
    front[446..462].copy_from_slice(&partition_entry(start as u32, sectors as u32 - 1));
    Ok(image)
}

/// Whether a file that starts with these bytes (512 are enough) is an image made here.
pub fn is_ours(first_bytes: &[u8]) -> bool {
    first_bytes.get(boot_sector::MAKER) == Some(boot_sector::OUR_NAME)
        && first_bytes.get(510..512) == Some(&[0x55, 0xAA])
}

fn partition_entry(first: u32, last: u32) -> Vec<u8> {
    const ACTIVE: u8 = 0x80;
    const FAT16: u8 = 0x06;
    let chs = |sector: u32| {
        let (heads, track_sectors) = (u32::from(HEADS), u32::from(TRACK_SECTORS));
        let track = sector / track_sectors;
        let cylinder = (track / heads).min(1023);
        [track % heads, (sector % track_sectors + 1) | (cylinder >> 8 << 6), cylinder]
            .map(|field| field as u8)
    };
    let count = last - first + 1;
    [&[ACTIVE][..], &chs(first), &[FAT16], &chs(last), &first.to_le_bytes(), &count.to_le_bytes()]
        .concat()
}
