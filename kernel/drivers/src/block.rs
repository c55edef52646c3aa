//! What a file system needs from a disk.

use alloc::boxed::Box;
use core::fmt;

use sector0_handover::SECTOR_BYTES;

/// The sectors of one volume: a whole floppy, or a partition. Sector 0 is the volume's boot sector,
/// and every sector has [`SECTOR_BYTES`].
///
/// A device that implements [`read_some`](Self::read_some) alone is read-only.
pub trait BlockDevice {
    /// Reads from sector `first` on into the device's own buffer: at least one sector, and no more
    /// than `most`.
    fn read_some(&mut self, first: u32, most: u32) -> Result<&[u8], Error>;

    /// Fills `buffer`, whose length is whole sectors, from sector `first` on.
    fn read(&mut self, mut first: u32, mut buffer: &mut [u8]) -> Result<(), Error> {
        while buffer.len() >= SECTOR_BYTES {
            let piece = self.read_some(first, (buffer.len() / SECTOR_BYTES) as u32)?;
            let (filled, rest) = buffer.split_at_mut(piece.len());
            filled.copy_from_slice(piece);
            (first, buffer) = (first.saturating_add((piece.len() / SECTOR_BYTES) as u32), rest);
        }
        Ok(())
    }

    /// Writes `bytes` from sector `first` on, and zeroes to the end of the last sector. They must
    /// be on the disk when it returns, since the order of writes is what makes a power cut safe.
    fn write(&mut self, _first: u32, _bytes: &[u8]) -> Result<(), Error> {
        Err(Error::ReadOnly)
    }

    /// The sectors to a track, from 1 to 36, if the volume is a whole floppy.
    fn floppy_track_sectors(&self) -> Option<u32> {
        None
    }

    /// Called on mounting. From then on, a device whose disk can be swapped must fail with
    /// [`Error::Swapped`] unless it holds the disk with this boot sector.
    fn lock_to_volume(&mut self, _boot_sector: &[u8; SECTOR_BYTES]) {}

    /// Asks for a check that the disk has not been swapped, before the next transfer.
    fn request_swap_check(&mut self) {}

    /// The firmware's date and time, for a file that is being written. The high half is a FAT date
    /// and the low half a FAT time. With no clock it is the start of 1994.
    fn timestamp(&mut self) -> u32 {
        NO_CLOCK
    }
}

pub(crate) const NO_CLOCK: u32 = fat_timestamp([94, 1, 1], [0; 3]);

/// A [`BlockDevice::timestamp`], from the last two digits of a year between 1980 and 2079.
pub const fn fat_timestamp([year, month, day]: [u32; 3], [hour, minute, second]: [u32; 3]) -> u32 {
    ((year + 20) % 100) << 25 | month << 21 | day << 16 | hour << 11 | minute << 5 | (second / 2)
}

/// A boot sector's geometry, serial number and label.
pub(crate) type VolumeId = [u8; 79];

pub(crate) fn volume_id(boot_sector: &[u8]) -> VolumeId {
    // Other systems set a flag in one of these bytes while they have the volume mounted.
    const FLAGS: [usize; 2] = [37, 65];
    core::array::from_fn(|at| if FLAGS.contains(&(at + 11)) { 0 } else { boot_sector[at + 11] })
}

/// A device that cannot be written: it has no way to pass a write on, and never gives its device
/// back. Every disk but the boot volume is reached through one.
pub struct ReadOnly(Box<dyn BlockDevice>);

impl ReadOnly {
    /// Takes a device for good.
    pub fn new(device: impl BlockDevice + 'static) -> Self {
        Self(Box::new(device))
    }
}

impl BlockDevice for ReadOnly {
    fn read_some(&mut self, first: u32, most: u32) -> Result<&[u8], Error> {
        self.0.read_some(first, most)
    }

    fn floppy_track_sectors(&self) -> Option<u32> {
        self.0.floppy_track_sectors()
    }

    fn lock_to_volume(&mut self, boot_sector: &[u8; SECTOR_BYTES]) {
        self.0.lock_to_volume(boot_sector);
    }

    fn request_swap_check(&mut self) {
        self.0.request_swap_check();
    }
}

/// Why the volume could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The drive failed, on every try.
    #[error("the drive cannot {access} sector {sector} (firmware status {status:#x})")]
    Drive {
        /// What was tried.
        access: Access,
        /// The sector, counted from the start of the drive.
        sector: u32,
        /// The firmware's reason.
        status: u8,
    },
    /// No volume has that letter.
    #[error("there is no such drive")]
    NoDrive,
    /// A floppy drive cannot read the first sector.
    #[error("the drive has no readable disk")]
    NoDisk,
    /// The sector has no cylinder, head and sector number.
    #[error("this BIOS cannot reach past cylinder 1023 of the disk")]
    OutOfReach,
    /// The file system contradicts itself, or passes a limit.
    #[error("the disk's file system {0}")]
    Volume(&'static str),
    /// The read reaches past the file's last byte.
    #[error("the file ends too soon")]
    PastEnd,
    /// There are too few free clusters, or free entries in the root directory.
    #[error("the disk is full")]
    Full,
    /// The drive says that the disk is write-protected, or that it cannot write at all.
    #[error("the disk is read-only")]
    ReadOnly,
    /// The boot sector is not the one that was mounted.
    #[error("the disk has been changed")]
    Swapped,
    /// The name is that of something which must not be replaced.
    #[error("{0}")]
    Refused(&'static str),
}

/// The direction of a transfer. The values are INT 13h's function numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// From the disk.
    Read = 2,
    /// To the disk.
    Write = 3,
}

impl fmt::Display for Access {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Read { "read" } else { "write" })
    }
}
