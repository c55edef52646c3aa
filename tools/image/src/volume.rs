//! A FAT16 volume with the loader in its reserved sectors, out of reach of file managers.

use std::{
    collections::HashSet,
    io::{Cursor, Write},
};

use fatfs::{Date, DateTime, FatType, FileSystem, FormatVolumeOptions, FsOptions, Time};
use sector0_handover::{SECTOR_BYTES, boot_sector, program};

use crate::{Entry, Error, boot_code};

/// Where a volume expects to find itself.
pub struct Place {
    /// Its first sector on the drive.
    pub start: u16,
    /// The BIOS drive number to try if the one that the BIOS gives is wrong.
    pub drive: u8,
    pub heads: u16,
    pub track_sectors: u16,
}

const ENTRY_BYTES: usize = 32;
const LARGEST_CLUSTER: usize = 32 << 10;

/// A size that holds the system, `files` and `free_bytes` more.
pub fn sectors_for(files: &[Entry], free_bytes: usize) -> usize {
    // FAT16's tables take 256 KB at most.
    let system = boot_code::ALL.iter().map(|binary| binary.flatten().1.len());
    let sizes = system.chain(files.iter().map(|file| file.bytes.len()));
    let data: usize = sizes.map(|bytes| bytes.next_multiple_of(LARGEST_CLUSTER)).sum();
    let tables = (256 << 10) + usize::from(folder_entries(files)) * ENTRY_BYTES;
    (data + tables + free_bytes) / SECTOR_BYTES
}

/// Room in the top folder for `files`, at 13 letters to an entry, and 512 entries more.
fn folder_entries(files: &[Entry]) -> u16 {
    let used: usize = files.iter().map(|file| 1 + file.name.len().min(255).div_ceil(13)).sum();
    (used + 512).next_multiple_of(16) as u16
}

/// A number that tells this volume from those with other files.
pub fn serial_number(files: &[Entry]) -> u32 {
    let facts =
        files.iter().flat_map(|f| f.name.bytes().chain((f.bytes.len() as u32).to_le_bytes()));
    facts.fold(0x5EC7_0200, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Fills `volume`, which must be all zeroes.
pub fn write(volume: &mut [u8], place: &Place, files: &[Entry]) -> Result<(), Error> {
    let system = [
        (program::KERNEL_32_FILE, boot_code::KERNEL_I486),
        (program::LONG_MODE_FILE, boot_code::LONG_MODE),
        (program::KERNEL_64_FILE, boot_code::KERNEL_X86_64),
    ]
    .map(|(name, binary)| Entry { name: name.into(), bytes: binary.program_file() });
    check_names(system.iter().chain(files))?;
    format(volume, place, files)?;

    let options = FsOptions::new().time_provider(&FixedTime);
    let fat = FileSystem::new(Cursor::new(&mut *volume), options)?;
    for file in system.iter().chain(files) {
        // This also finds a file whose 8.3 alias is that name, which would be overwritten.
        if fat.root_dir().open_file(&file.name).is_ok() {
            return Err(Error::SameName(file.name.clone()));
        }
        fat.root_dir().create_file(&file.name)?.write_all(&file.bytes)?;
    }
    fat.unmount()?;
    system.iter().for_each(|file| hide(volume, &file.name));
    Ok(())
}

fn check_names<'a>(files: impl Iterator<Item = &'a Entry>) -> Result<(), Error> {
    let forbidden = |c: char| c.is_control() || c > '\u{FFFD}' || "\\/:*?\"<>|".contains(c);
    let mut seen = HashSet::new();
    for Entry { name, .. } in files {
        if !(1..=255).contains(&name.len())
            || name.contains(forbidden)
            || name.ends_with(['.', ' '])
        {
            return Err(Error::BadName(name.clone()));
        }
        if !seen.insert(name.to_uppercase()) {
            return Err(Error::SameName(name.clone()));
        }
    }
    Ok(())
}

/// `fatfs` reserves one sector only. So it formats the space after the loader, and the header then
/// moves to the front and is told of the sectors that it has gained.
fn format(volume: &mut [u8], place: &Place, files: &[Entry]) -> Result<(), Error> {
    let (_, mut code) = boot_code::LOADER.flatten();
    code.resize(code.len().next_multiple_of(SECTOR_BYTES), 0);
    let loader = &code[SECTOR_BYTES..];
    let loader_sectors = (loader.len() / SECTOR_BYTES) as u16;
    let sectors = (volume.len() / SECTOR_BYTES) as u32;

    let options = FormatVolumeOptions::new()
        .fat_type(FatType::Fat16)
        .max_root_dir_entries(folder_entries(files))
        .heads(place.heads)
        .sectors_per_track(place.track_sectors)
        .drive_num(place.drive)
        .volume_id(serial_number(files))
        .volume_label(*b"SECTOR ZERO");
    fatfs::format_volume(Cursor::new(&mut volume[loader.len()..]), options)?;
    let header = volume[loader.len()..][boot_sector::FAT_HEADER].to_vec();

    let mut put = |at: usize, bytes: &[u8]| volume[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, &code);
    put(boot_sector::MAKER.start, boot_sector::OUR_NAME);
    put(boot_sector::FAT_HEADER.start, &header);
    put(14, &(1 + loader_sectors).to_le_bytes());
    let (short_count, long_count) = u16::try_from(sectors).map_or((0, sectors), |n| (n, 0));
    put(19, &short_count.to_le_bytes());
    put(28, &u32::from(place.start).to_le_bytes());
    put(32, &long_count.to_le_bytes());
    put(boot_sector::VOLUME_START, &place.start.to_le_bytes());
    put(boot_sector::LOADER_SECTORS, &loader_sectors.to_le_bytes());
    put(boot_sector::LOADER_CHECKSUM, &program::checksum(loader).to_le_bytes());
    put(boot_sector::USUAL_DRIVE, &[place.drive]);
    Ok(())
}

/// Marks a file with an 8.3 name read-only, hidden and system, which `fatfs` cannot do.
fn hide(volume: &mut [u8], name: &str) {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let stored = format!("{stem:8}{extension:3}");
    let reserved = usize::from(u16::from_le_bytes([volume[14], volume[15]])) * SECTOR_BYTES;
    let mut entries = volume[reserved..].chunks_exact_mut(ENTRY_BYTES);
    let entry = entries.find(|entry| entry.starts_with(stored.as_bytes()));
    entry.expect("the file was just written")[11] = 0x07;
}

/// Stamps every file alike, so that images are reproducible.
#[derive(Debug)]
struct FixedTime;

impl fatfs::TimeProvider for FixedTime {
    fn get_current_date(&self) -> Date {
        Date { year: 1993, month: 1, day: 1 }
    }

    fn get_current_date_time(&self) -> DateTime {
        DateTime {
            date: self.get_current_date(),
            time: Time { hour: 0, min: 0, sec: 0, millis: 0 },
        }
    }
}
