//! A [`BlockDevice`] on the BIOS's INT 13h.
//!
//! A disk can be taken out, and not every BIOS says so. The volume's boot sector is therefore read
//! again and compared after any failure, and whenever a floppy drive has been idle.

use sector0_handover::{BootDrive, Registers, SECTOR_BYTES};

use crate::{
    bios::{BUFFER_SEGMENT, Bios, Buffer},
    block::{Access, BlockDevice, Error, VolumeId, fat_timestamp, volume_id},
};

pub(crate) const DISK_SERVICE: u8 = 0x13;
/// The longest transfer. The buffer's last sector is left for the disk address packet, and some
/// BIOSes take no more than 127.
const MAX_SECTORS: u32 = (size_of::<Buffer>() / SECTOR_BYTES) as u32 - 1;
const PACKET_AT: usize = MAX_SECTORS as usize * SECTOR_BYTES;
const TRIES: usize = 5;
const BAD_REQUEST: u8 = 0x01;
const WRITE_PROTECTED: u8 = 0x03;

/// Whether a call to the BIOS is for a floppy drive, and so may start its motor.
pub fn uses_floppy(vector: u8, request: Registers) -> bool {
    vector == DISK_SERVICE && (request.edx as u8) < 0x80
}

/// A volume on a drive that the BIOS knows.
pub struct BiosDrive<B> {
    bios: B,
    drive: BootDrive,
    volume_id: Option<VolumeId>,
    /// The disk may have been swapped since it was last identified.
    needs_swap_check: bool,
}

impl<B: Bios> BlockDevice for BiosDrive<B> {
    fn lock_to_volume(&mut self, boot_sector: &[u8; SECTOR_BYTES]) {
        (self.volume_id, self.needs_swap_check) = (Some(volume_id(boot_sector)), false);
    }

    fn request_swap_check(&mut self) {
        self.needs_swap_check = true;
    }

    /// Asks INT 1Ah, whose digits are BCD. A clock that has stopped gives the start of 1994.
    fn timestamp(&mut self) -> u32 {
        const CLOCK_SERVICE: u8 = 0x1A;
        let mut ask = |eax| {
            let answer = self.bios.call(CLOCK_SERVICE, Registers { eax, ..Registers::default() });
            let digits = [answer.ecx >> 8, answer.ecx, answer.edx >> 8, answer.edx];
            (!answer.failed()).then(|| digits.map(|pair| (pair >> 4 & 15) * 10 + (pair & 15)))
        };
        let [hour, minute, second, _] = ask(0x0200).unwrap_or_default();
        let date = ask(0x0400).filter(|date| matches!(date, [_, ..100, 1..=12, 1..=31]));
        // Old clocks never move the century on.
        let [_, year, month, day] = date.unwrap_or([19, 94, 1, 1]);
        fat_timestamp([year, month, day], [hour, minute, second])
    }

    fn floppy_track_sectors(&self) -> Option<u32> {
        let BootDrive { number, volume_start, track_sectors, .. } = self.drive;
        let is_floppy = number < 0x80 && volume_start == 0 && (1..=36).contains(&track_sectors);
        is_floppy.then_some(track_sectors.into())
    }

    fn read_some(&mut self, first: u32, most: u32) -> Result<&[u8], Error> {
        let count = self.transfer(first.saturating_add(self.drive.volume_start), most, None)?;
        Ok(&self.bios.buffer()[..count as usize * SECTOR_BYTES])
    }

    fn write(&mut self, first: u32, mut bytes: &[u8]) -> Result<(), Error> {
        let mut sector = first.saturating_add(self.drive.volume_start);
        while !bytes.is_empty() {
            let count =
                self.transfer(sector, bytes.len().div_ceil(SECTOR_BYTES) as u32, Some(bytes))?;
            bytes = bytes.get(count as usize * SECTOR_BYTES..).unwrap_or_default();
            sector = sector.saturating_add(count);
        }
        Ok(())
    }
}

impl<B: Bios> BiosDrive<B> {
    /// Reads the drive in the way that worked for the boot sector.
    pub fn new(bios: B, drive: BootDrive) -> Self {
        Self { bios, drive, volume_id: None, needs_swap_check: false }
    }

    /// Transfers up to `wanted` sectors in one BIOS call, and returns how many. It writes `source`,
    /// or with none reads into the BIOS's buffer. Each failure resets the drive and retries, and
    /// after two failures it asks for one sector only.
    fn transfer(&mut self, sector: u32, wanted: u32, source: Option<&[u8]>) -> Result<u32, Error> {
        self.needs_swap_check |= self.drive.number < 0x80 && self.bios.has_been_idle();
        let mut outcome = Ok(0);
        for failures in 0..TRIES {
            let most = if failures < 2 { wanted.min(MAX_SECTORS) } else { 1 };
            outcome = self.check_for_swap().and_then(|()| self.try_once(sector, most, source));
            if !matches!(outcome, Err(Error::Drive { .. })) {
                break;
            }
            self.request_swap_check();
            self.call(Registers::default());
        }
        outcome
    }

    fn check_for_swap(&mut self) -> Result<(), Error> {
        if self.needs_swap_check && self.volume_id.is_some() {
            self.try_once(self.drive.volume_start, 1, None)?;
            if self.volume_id != Some(volume_id(self.bios.buffer())) {
                return Err(Error::Swapped);
            }
            self.needs_swap_check = false;
        }
        Ok(())
    }

    fn try_once(&mut self, sector: u32, most: u32, source: Option<&[u8]>) -> Result<u32, Error> {
        let (request, count) = match self.drive.track_sectors {
            0 => (self.lba_request(sector, most), most),
            _ => self.chs_request(sector, most)?,
        };
        let access = source.map_or(Access::Read, |bytes| {
            let room = &mut self.bios.buffer()[..count as usize * SECTOR_BYTES];
            let (filled, rest) = room.split_at_mut(bytes.len().min(room.len()));
            filled.copy_from_slice(&bytes[..filled.len()]);
            rest.fill(0);
            Access::Write
        });
        let answer = self.call(Registers { eax: request.eax | (access as u32) << 8, ..request });
        match (answer.eax >> 8) as u8 {
            _ if !answer.failed() => Ok(count),
            // This is how a BIOS refuses a run of sectors, and how some refuse any write to a CD.
            BAD_REQUEST if access == Access::Write && count > 1 => self.try_once(sector, 1, source),
            BAD_REQUEST | WRITE_PROTECTED if access == Access::Write => Err(Error::ReadOnly),
            status => Err(Error::Drive { access, sector, status }),
        }
    }

    fn lba_request(&mut self, sector: u32, count: u32) -> Registers {
        let packet = [16 | count << 16, u32::from(BUFFER_SEGMENT) << 16, sector, 0];
        self.bios.buffer()[PACKET_AT..][..16]
            .copy_from_slice(packet.map(u32::to_le_bytes).as_flattened());
        Registers { eax: 0x4000, esi: PACKET_AT as u32, ..Registers::default() }
    }

    /// Stops at the end of the track, as floppy drives need.
    fn chs_request(&self, sector: u32, most: u32) -> Result<(Registers, u32), Error> {
        let [track_sectors, heads] = [self.drive.track_sectors, self.drive.heads].map(u32::from);
        let (track, in_track) = (sector / track_sectors, sector % track_sectors);
        let (cylinder, head) = (track / heads, track % heads);
        if cylinder > 1023 {
            return Err(Error::OutOfReach);
        }
        let count = most.min(track_sectors - in_track);
        let ecx = (cylinder & 0xFF) << 8 | (cylinder >> 8) << 6 | (in_track + 1);
        Ok((Registers { eax: count, ecx, edx: head << 8, ..Registers::default() }, count))
    }

    fn call(&mut self, request: Registers) -> Registers {
        let edx = request.edx | u32::from(self.drive.number);
        self.bios.call(DISK_SERVICE, Registers { edx, segment: BUFFER_SEGMENT, ..request })
    }
}
