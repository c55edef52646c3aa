//! The PC's other volumes, lettered as DOS would.

use alloc::vec::Vec;

use sector0_handover::{BootDrive, Registers, SECTOR_BYTES};
use sector0_platform::Drive;

use crate::{
    bios::Bios,
    block::{BlockDevice, Error, ReadOnly},
    int13::{BiosDrive, DISK_SERVICE},
    partitions::{self, Partition, Turn},
    u16_at,
};

const EQUIPMENT_SERVICE: u8 = 0x11;
const FIRST_HARD_DISK: u8 = 0x80;
const MAX_HARD_DISKS: u8 = 16;
const MEGABYTE_SECTORS: u32 = (1 << 20) / SECTOR_BYTES as u32;

/// The volumes that the firmware can reach. They are only ever read.
pub trait Drives {
    /// In the order of their letters, the boot volume among them. No floppy drive is started.
    fn list(&mut self) -> Vec<Drive>;

    /// One of those.
    fn open(&mut self, letter: char) -> Result<ReadOnly, Error>;
}

/// Gives `take` each partition of these hard disks as a drive, from C on, with its disk and its first
/// sector. None is marked as the boot volume.
pub(crate) fn letter<'a, D>(
    disks: &'a [(D, Vec<Partition>)],
    mut take: impl FnMut(Drive, &'a D, u32),
) {
    let mut letters = 'C'..='Z';
    for turn in Turn::ALL {
        for (disk, partitions) in disks {
            for (it, letter) in partitions.iter().filter(|it| it.turn == turn).zip(&mut letters) {
                let megabytes = Some(it.sectors.div_ceil(MEGABYTE_SECTORS));
                take(Drive { letter, megabytes, is_boot: false }, disk, it.start);
            }
        }
    }
}

/// The floppy drives and hard disks of a BIOS. It is first asked when they are needed.
pub struct BiosDrives<F> {
    bios: F,
    boot: BootDrive,
    found: Option<Vec<(Drive, BootDrive)>>,
}

impl<B: Bios + 'static, F: Fn() -> B> Drives for BiosDrives<F> {
    fn list(&mut self) -> Vec<Drive> {
        self.found().iter().map(|&(drive, _)| drive).collect()
    }

    fn open(&mut self, letter: char) -> Result<ReadOnly, Error> {
        let found = self.found().iter().find(|(drive, _)| drive.letter == letter);
        let &(_, mut place) = found.ok_or(Error::NoDrive)?;
        if place.number < FIRST_HARD_DISK {
            // A drive takes disks of several sizes, so only the disk knows its geometry.
            let mut header = [0; SECTOR_BYTES];
            self.device(place).read(0, &mut header).or(Err(Error::NoDisk))?;
            place.track_sectors = u16_at(&header, 24).clamp(1, 63);
            place.heads = u16_at(&header, 26).clamp(1, 255);
        }
        Ok(self.device(place))
    }
}

impl<B: Bios + 'static, F: Fn() -> B> BiosDrives<F> {
    /// Each device gets a BIOS of its own from `bios`.
    pub fn new(bios: F, boot: BootDrive) -> Self {
        Self { bios, boot, found: None }
    }

    fn device(&self, place: BootDrive) -> ReadOnly {
        ReadOnly::new(BiosDrive::new((self.bios)(), place))
    }

    fn found(&mut self) -> &[(Drive, BootDrive)] {
        let found = self.found.take().unwrap_or_else(|| self.look());
        self.found.insert(found)
    }

    fn look(&self) -> Vec<(Drive, BootDrive)> {
        let mut found = Vec::new();
        let equipment = (self.bios)().call(EQUIPMENT_SERVICE, Registers::default()).eax as u8;
        let floppy_drives = (equipment & 1) * ((equipment >> 6) + 1);
        for (number, letter) in [(0, 'A'), (1, 'B')] {
            let is_boot = number == self.boot.number;
            if is_boot || number < floppy_drives {
                let place = BootDrive { volume_start: 0, track_sectors: 1, heads: 1, number };
                found.push((Drive { letter, megabytes: None, is_boot }, place));
            }
        }
        let count = self.ask(0x08, FIRST_HARD_DISK).map_or(0, |answer| answer.edx as u8);
        let numbers = FIRST_HARD_DISK..FIRST_HARD_DISK + count.min(MAX_HARD_DISKS);
        let disks: Vec<_> = numbers.filter_map(|number| self.read_table(number)).collect();
        letter(&disks, |drive, disk, start| {
            let is_boot = (disk.number, start) == (self.boot.number, self.boot.volume_start);
            found.push((Drive { is_boot, ..drive }, BootDrive { volume_start: start, ..*disk }));
        });
        found
    }

    /// Gives the first way of reading a hard disk that works, with the disk's partitions.
    fn read_table(&self, number: u8) -> Option<(BootDrive, Vec<Partition>)> {
        let by_number = BootDrive { volume_start: 0, track_sectors: 0, heads: 0, number };
        let has_extensions = self.ask(0x41, number).is_some_and(|it| it.ebx as u16 == 0xAA55);
        let by_geometry = self.ask(0x08, number).map(|answer| BootDrive {
            track_sectors: answer.ecx as u16 & 0x3F,
            heads: (answer.edx as u16 >> 8) + 1,
            ..by_number
        });
        let as_booted = BootDrive { volume_start: 0, ..self.boot };
        let ways = [
            Some(as_booted).filter(|it| it.number == number),
            has_extensions.then_some(by_number),
            by_geometry,
        ];
        let read = |way| Some((way, partitions::find(&mut self.device(way)).ok()?));
        ways.into_iter().flatten().find_map(read)
    }

    /// Calls one of INT 13h's functions that describe a drive.
    fn ask(&self, function: u8, number: u8) -> Option<Registers> {
        let (eax, edx) = (u32::from(function) << 8, number.into());
        let request = Registers { eax, ebx: 0x55AA, edx, ..Registers::default() };
        Some((self.bios)().call(DISK_SERVICE, request)).filter(|answer| !answer.failed())
    }
}
