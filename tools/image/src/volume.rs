//! A FAT volume with the loader in its reserved sectors, out of reach of file managers.

use std::{
    collections::HashSet,
    io::{Cursor, Write},
};

use fatfs::{Date, DateTime, FatType, FileSystem, FormatVolumeOptions, FsOptions, Time};
use sector0_handover::{SECTOR_BYTES, boot_sector, program};

use crate::{Entry, Error, Report, boot_code};

/// The kind of a volume, and where it expects to find itself.
pub struct Shape {
    pub fat: FatType,
    /// FAT's code for the kind of medium.
    pub media_byte: u8,
    /// Entries of the top folder beyond those of the first files.
    pub spare_entries: usize,
    /// Its first sector on the drive.
    pub start: u16,
    /// The BIOS drive number to try if the one that the BIOS gives is wrong.
    pub drive: u8,
    pub heads: u16,
    pub track_sectors: u16,
}

const ENTRY_BYTES: usize = 32;
const LARGEST_CLUSTER: usize = 32 << 10;

/// A size of FAT16 volume that holds the loader and these files.
pub fn sectors_for(shape: &Shape, system: &[Entry], files: &[Entry]) -> usize {
    // FAT16's tables take 256 KB at most.
    let sizes = system.iter().chain(files).map(|file| file.bytes.len());
    let sizes = sizes.chain([boot_code::LOADER.stored.len()]);
    let data: usize = sizes.map(|bytes| bytes.next_multiple_of(LARGEST_CLUSTER)).sum();
    let tables = (256 << 10) + usize::from(folder_entries(shape, files)) * ENTRY_BYTES;
    (data + tables) / SECTOR_BYTES
}

/// Room in the top folder for `files`, at 13 letters to an entry, and the spare entries.
fn folder_entries(shape: &Shape, files: &[Entry]) -> u16 {
    let used: usize = files.iter().map(|file| 1 + file.name.len().min(255).div_ceil(13)).sum();
    (used + shape.spare_entries).next_multiple_of(16) as u16
}

/// A number that tells this volume from those with other contents, so that the kernel notices a swap.
fn serial_number<'a>(files: impl Iterator<Item = &'a Entry>) -> u32 {
    let parts = files.flat_map(|file| [file.name.as_bytes(), &file.bytes]);
    parts.fold(1, miniz_oxide::mz_adler32_oxide)
}

/// Fills `volume`, which must be all zeroes. The `system` files come first, and are hidden.
pub fn write(
    volume: &mut [u8],
    shape: &Shape,
    system: &[Entry],
    files: &[Entry],
) -> Result<Report, Error> {
    check_names(system.iter().chain(files))?;
    let loader_bytes = format(volume, shape, files, serial_number(system.iter().chain(files)))?;

    let options = FsOptions::new().time_provider(&FixedTime);
    let fat = FileSystem::new(Cursor::new(&mut *volume), options)?;
    let space = fat.stats()?;
    let cluster = space.cluster_size() as usize;
    let room = space.free_clusters() as usize * cluster;
    let sizes = system.iter().chain(files).map(|file| (file.name.clone(), file.bytes.len()));
    let needed: usize = sizes.clone().map(|(_, bytes)| bytes.next_multiple_of(cluster)).sum();
    let parts = [("the loader".into(), loader_bytes)].into_iter().chain(sizes).collect();
    let report = Report { parts, free_bytes: room.saturating_sub(needed) };
    if needed > room {
        return Err(Error::Full { excess_bytes: needed - room, report });
    }
    for file in system.iter().chain(files) {
        // This also finds a file whose 8.3 alias is that name, which would be overwritten.
        if fat.root_dir().open_file(&file.name).is_ok() {
            return Err(Error::SameName(file.name.clone()));
        }
        fat.root_dir().create_file(&file.name)?.write_all(&file.bytes)?;
    }
    fat.unmount()?;
    system.iter().for_each(|file| hide(volume, &file.name));
    Ok(report)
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
/// moves to the front and is told of the sectors that it has gained. Gives the loader's length.
fn format(volume: &mut [u8], shape: &Shape, files: &[Entry], serial: u32) -> Result<usize, Error> {
    let mut code = boot_code::LOADER.stored.to_vec();
    code.resize(code.len().next_multiple_of(SECTOR_BYTES), 0);
    let loader = &code[SECTOR_BYTES..];
    let loader_sectors = (loader.len() / SECTOR_BYTES) as u16;
    let sectors = (volume.len() / SECTOR_BYTES) as u32;

    let mut options = FormatVolumeOptions::new()
        .fat_type(shape.fat)
        .media(shape.media_byte)
        .max_root_dir_entries(folder_entries(shape, files))
        .heads(shape.heads)
        .sectors_per_track(shape.track_sectors)
        .drive_num(shape.drive)
        .volume_id(serial)
        .volume_label(*b"SECTOR ZERO");
    if shape.fat == FatType::Fat12 {
        options = options.bytes_per_cluster(SECTOR_BYTES as u32);
    }
    fatfs::format_volume(Cursor::new(&mut volume[loader.len()..]), options)?;
    let header = volume[loader.len()..][boot_sector::FAT_HEADER].to_vec();

    let mut put = |at: usize, bytes: &[u8]| volume[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, &code);
    put(boot_sector::MAKER.start, boot_sector::OUR_NAME);
    put(boot_sector::FAT_HEADER.start, &header);
    put(14, &(1 + loader_sectors).to_le_bytes());
    let (short_count, long_count) = u16::try_from(sectors).map_or((0, sectors), |n| (n, 0));
    put(19, &short_count.to_le_bytes());
    put(28, &u32::from(shape.start).to_le_bytes());
    put(32, &long_count.to_le_bytes());
    put(boot_sector::VOLUME_START, &shape.start.to_le_bytes());
    put(boot_sector::LOADER_SECTORS, &loader_sectors.to_le_bytes());
    put(boot_sector::LOADER_CHECKSUM, &program::checksum(loader).to_le_bytes());
    put(boot_sector::USUAL_DRIVE, &[shape.drive]);
    Ok(code.len())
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
pub struct FixedTime;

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
