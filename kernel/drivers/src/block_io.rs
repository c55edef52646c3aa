//! A [`BlockDevice`] on UEFI's Block I/O, and the disks that it reaches.
//!
//! ```text
//! blocks of a CD   |               |               |
//! sectors          |   |   |   |   |   |   |   |   |
//! wanted                   [===========]               whole blocks pass through a buffer
//! ```

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use sector0_handover::SECTOR_BYTES;
use sector0_platform::Drive;

use crate::{
    block::{Access, BlockDevice, Error, NO_CLOCK, ReadOnly, VolumeId, volume_id},
    drives::{self, Drives},
    partitions,
};

const BUFFER_BYTES: usize = 64 << 10;

/// Why the firmware refused a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The medium is write-protected.
    ReadOnly,
    /// The medium has been taken out, or changed.
    Gone,
    /// The low byte of any other status.
    Status(u8),
}

/// One of the firmware's disks or partitions. Transfers are of whole blocks.
pub trait BlockIo: Clone + 'static {
    /// The length of a block.
    fn block_bytes(&self) -> usize;

    /// Whether this is `volume`, or the disk that it is on.
    fn holds(&self, volume: &Self) -> bool;

    /// Reads from `block` on.
    fn read(&mut self, block: u64, buffer: &mut [u8]) -> Result<(), Failure>;

    /// Writes from `block` on, perhaps only as far as a cache.
    fn write(&mut self, block: u64, bytes: &[u8]) -> Result<(), Failure>;

    /// Empties that cache onto the medium.
    fn flush(&mut self) -> Result<(), Failure>;

    /// As [`BlockDevice::timestamp`], if the clock works.
    fn timestamp(&mut self) -> Option<u32>;
}

/// A driver may ask for memory that is aligned as far as a page.
#[repr(align(4096))]
struct Buffer([u8; BUFFER_BYTES]);

/// A volume on such a device.
pub struct BlockIoDrive<B> {
    device: B,
    volume_start: u32,
    buffer: Box<Buffer>,
    volume_id: Option<VolumeId>,
    /// The disk may have been swapped since it was last identified.
    needs_swap_check: bool,
}

/// The whole blocks around some sectors.
struct Transfer {
    first_sector: u32,
    first_block: u64,
    bytes: usize,
    /// Where the sectors lie among those bytes.
    wanted: Range<usize>,
}

impl<B: BlockIo> BlockIoDrive<B> {
    /// The volume that starts at this sector of the device.
    pub fn new(device: B, volume_start: u32) -> Self {
        let buffer = Box::new(Buffer([0; BUFFER_BYTES]));
        Self { device, volume_start, buffer, volume_id: None, needs_swap_check: false }
    }

    /// As many of the sectors as the buffer holds.
    fn plan(&self, first: u32, most: usize) -> Result<Transfer, Error> {
        let block_bytes = self.device.block_bytes();
        if !block_bytes.is_power_of_two() || !(SECTOR_BYTES..=BUFFER_BYTES).contains(&block_bytes) {
            return Err(Error::Volume("is on a drive with an unusual size of sector"));
        }
        let start = (u64::from(self.volume_start) + u64::from(first)) * SECTOR_BYTES as u64;
        let skip = (start % block_bytes as u64) as usize;
        let end = (skip + most * SECTOR_BYTES).min(BUFFER_BYTES);
        Ok(Transfer {
            first_sector: first.saturating_add(self.volume_start),
            first_block: start / block_bytes as u64,
            bytes: end.next_multiple_of(block_bytes),
            wanted: skip..end,
        })
    }

    fn fill_buffer(&mut self, transfer: &Transfer) -> Result<(), Error> {
        let outcome = self.device.read(transfer.first_block, &mut self.buffer.0[..transfer.bytes]);
        self.judge(outcome, Access::Read, transfer)
    }

    fn judge(
        &mut self,
        outcome: Result<(), Failure>,
        access: Access,
        transfer: &Transfer,
    ) -> Result<(), Error> {
        self.needs_swap_check |= outcome.is_err();
        outcome.map_err(|failure| match failure {
            Failure::ReadOnly => Error::ReadOnly,
            Failure::Gone => Error::Swapped,
            Failure::Status(status) => {
                Error::Drive { access, sector: transfer.first_sector, status }
            }
        })
    }

    fn check_for_swap(&mut self) -> Result<(), Error> {
        if self.needs_swap_check && self.volume_id.is_some() {
            let header = self.plan(0, 1)?;
            self.fill_buffer(&header)?;
            if self.volume_id != Some(volume_id(&self.buffer.0[header.wanted])) {
                return Err(Error::Swapped);
            }
            self.needs_swap_check = false;
        }
        Ok(())
    }
}

impl<B: BlockIo> BlockDevice for BlockIoDrive<B> {
    fn read_some(&mut self, first: u32, most: u32) -> Result<&[u8], Error> {
        self.check_for_swap()?;
        let transfer = self.plan(first, most as usize)?;
        self.fill_buffer(&transfer)?;
        Ok(&self.buffer.0[transfer.wanted])
    }

    fn write(&mut self, mut first: u32, mut bytes: &[u8]) -> Result<(), Error> {
        self.check_for_swap()?;
        while !bytes.is_empty() {
            let transfer = self.plan(first, bytes.len().div_ceil(SECTOR_BYTES))?;
            if transfer.wanted.len() < transfer.bytes {
                self.fill_buffer(&transfer)?;
            }
            let (part, rest) = bytes.split_at(bytes.len().min(transfer.wanted.len()));
            let room = &mut self.buffer.0[transfer.wanted.clone()];
            room[..part.len()].copy_from_slice(part);
            room[part.len()..].fill(0);
            let outcome = self
                .device
                .write(transfer.first_block, &self.buffer.0[..transfer.bytes])
                .and_then(|()| if rest.is_empty() { self.device.flush() } else { Ok(()) });
            self.judge(outcome, Access::Write, &transfer)?;
            (first, bytes) = (first + (transfer.wanted.len() / SECTOR_BYTES) as u32, rest);
        }
        Ok(())
    }

    fn lock_to_volume(&mut self, boot_sector: &[u8; SECTOR_BYTES]) {
        (self.volume_id, self.needs_swap_check) = (Some(volume_id(boot_sector)), false);
    }

    fn request_swap_check(&mut self) {
        self.needs_swap_check = true;
    }

    fn timestamp(&mut self) -> u32 {
        self.device.timestamp().unwrap_or(NO_CLOCK)
    }
}

/// The firmware's disks, the boot disk first as under a BIOS. It is first asked when they are needed.
pub struct BlockIoDrives<B, F> {
    boot_volume: B,
    disks: F,
    /// Each with its disk and its first sector.
    found: Option<Vec<(Drive, B, u32)>>,
}

impl<B: BlockIo, F: Fn() -> Vec<B>> BlockIoDrives<B, F> {
    /// `disks` lists the whole disks.
    pub fn new(boot_volume: B, disks: F) -> Self {
        Self { boot_volume, disks, found: None }
    }

    fn found(&mut self) -> &[(Drive, B, u32)] {
        let found = self.found.take().unwrap_or_else(|| self.look());
        self.found.insert(found)
    }

    fn look(&self) -> Vec<(Drive, B, u32)> {
        let is_boot_disk = |disk: &B| disk.holds(&self.boot_volume);
        let mut disks = (self.disks)();
        // A table counts in its disk's blocks. Only our own CD has one that counts in sectors.
        disks.retain(|disk| disk.block_bytes() == SECTOR_BYTES || is_boot_disk(disk));
        disks.sort_by_key(|disk| !is_boot_disk(disk));
        let table = |disk: B| Some((disk.clone(), partitions::find(&mut reader(&disk, 0)).ok()?));
        let tables: Vec<_> = disks.into_iter().filter_map(table).collect();

        let id = |device, start| reader(device, start).read_some(0, 1).map(volume_id).ok();
        let (boot_id, mut found) = (id(&self.boot_volume, 0), Vec::new());
        drives::letter(&tables, |drive, disk, start| {
            let is_boot = is_boot_disk(disk) && id(disk, start) == boot_id;
            found.push((Drive { is_boot, ..drive }, disk.clone(), start));
        });
        found
    }
}

fn reader(device: &impl BlockIo, volume_start: u32) -> ReadOnly {
    ReadOnly::new(BlockIoDrive::new(device.clone(), volume_start))
}

impl<B: BlockIo, F: Fn() -> Vec<B>> Drives for BlockIoDrives<B, F> {
    fn list(&mut self) -> Vec<Drive> {
        self.found().iter().map(|&(drive, ..)| drive).collect()
    }

    fn open(&mut self, letter: char) -> Result<ReadOnly, Error> {
        let found = self.found().iter().find(|(drive, ..)| drive.letter == letter);
        found.map(|(_, disk, start)| reader(disk, *start)).ok_or(Error::NoDrive)
    }
}
