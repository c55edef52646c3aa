//! Sectors of the boot volume, through INT 13h.

use sector0_handover::{BootDrive, Registers, SECTOR_BYTES};

use crate::bios::{BUFFER_SEGMENT, Bios};

/// Why the volume could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The drive failed, on every try.
    #[error("the drive cannot read sector {sector} (BIOS status {status:#x})")]
    Drive {
        /// The sector, counted from the start of the drive.
        sector: u32,
        /// The BIOS's reason.
        status: u8,
    },
    /// The sector has no cylinder, head and sector number.
    #[error("this BIOS cannot reach past cylinder 1023 of the disk")]
    OutOfReach,
    /// The file system contradicts itself, or passes a limit.
    #[error("the disk's file system {0}")]
    Volume(&'static str),
    /// The read reaches past the file's last byte.
    #[error("the file ends too soon")]
    PastEnd,
}

const DISK_SERVICE: u8 = 0x13;
/// The most that every BIOS takes at once. It leaves the buffer's last sector for the packet.
const MAX_SECTORS: u32 = 127;
const PACKET_AT: usize = MAX_SECTORS as usize * SECTOR_BYTES;
const TRIES: usize = 5;

/// The boot drive.
pub struct Drive<B> {
    bios: B,
    place: BootDrive,
}

impl<B: Bios> Drive<B> {
    /// Reads the drive in the way that worked for the boot sector.
    pub fn new(bios: B, place: BootDrive) -> Self {
        Self { bios, place }
    }

    /// The sectors to a track, if the volume is a whole floppy.
    pub fn floppy_track_sectors(&self) -> Option<u32> {
        let BootDrive { number, volume_start, track_sectors, .. } = self.place;
        let is_floppy = number < 0x80 && volume_start == 0 && (1..=36).contains(&track_sectors);
        is_floppy.then_some(track_sectors.into())
    }

    /// Fills `buffer`, whose length is whole sectors, from the volume's sector `first` on.
    pub fn read(&mut self, first: u32, mut buffer: &mut [u8]) -> Result<(), Error> {
        let mut sector = first.saturating_add(self.place.volume_start);
        while buffer.len() >= SECTOR_BYTES {
            let count = self.transfer(sector, (buffer.len() / SECTOR_BYTES) as u32)?;
            let (filled, rest) = buffer.split_at_mut(count as usize * SECTOR_BYTES);
            filled.copy_from_slice(&self.bios.buffer()[..filled.len()]);
            (sector, buffer) = (sector.saturating_add(count), rest);
        }
        Ok(())
    }

    /// Reads as many of `wanted` sectors as one call can into the BIOS's buffer, and counts them.
    /// A failure resets the drive, and from the second on it asks for one sector only.
    fn transfer(&mut self, sector: u32, wanted: u32) -> Result<u32, Error> {
        let mut status = 0;
        for failures in 0..TRIES {
            let most = if failures < 2 { wanted.min(MAX_SECTORS) } else { 1 };
            let (request, count) = match self.place.track_sectors {
                0 => (self.request_by_number(sector, most), most),
                _ => self.request_by_geometry(sector, most)?,
            };
            let answer = self.call(request);
            if !answer.failed() {
                return Ok(count);
            }
            status = (answer.eax >> 8) as u8;
            self.call(Registers::default());
        }
        Err(Error::Drive { sector, status })
    }

    fn request_by_number(&mut self, sector: u32, count: u32) -> Registers {
        let packet = [16 | count << 16, u32::from(BUFFER_SEGMENT) << 16, sector, 0];
        self.bios.buffer()[PACKET_AT..][..16]
            .copy_from_slice(packet.map(u32::to_le_bytes).as_flattened());
        Registers { eax: 0x4200, esi: PACKET_AT as u32, ..Registers::default() }
    }

    /// Stops at the end of the track, as floppy drives need.
    fn request_by_geometry(&self, sector: u32, most: u32) -> Result<(Registers, u32), Error> {
        let [track_sectors, heads] = [self.place.track_sectors, self.place.heads].map(u32::from);
        let (track, in_track) = (sector / track_sectors, sector % track_sectors);
        let (cylinder, head) = (track / heads, track % heads);
        if cylinder > 1023 {
            return Err(Error::OutOfReach);
        }
        let count = most.min(track_sectors - in_track);
        let ecx = (cylinder & 0xFF) << 8 | (cylinder >> 8) << 6 | (in_track + 1);
        Ok((Registers { eax: 0x0200 | count, ecx, edx: head << 8, ..Registers::default() }, count))
    }

    fn call(&mut self, request: Registers) -> Registers {
        let edx = request.edx | u32::from(self.place.number);
        self.bios.call(DISK_SERVICE, Registers { edx, segment: BUFFER_SEGMENT, ..request })
    }
}
