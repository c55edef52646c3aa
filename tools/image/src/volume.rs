//! A FAT volume that boots.
//!
//! Some versions of DOS take it that one sector is reserved, whatever the header says. So the
//! loader is a file, which the boot sector finds by its sector numbers. It is the first, and in one
//! piece, which leaves a defragmenter nothing to gain, and its attributes say that it must not be
//! moved.

use std::{
    collections::HashSet,
    io::{Cursor, Write},
    ops::Range,
};

use fatfs::{
    Date, DateTime, FatType, FileAttributes, FileSystem, FormatVolumeOptions, FsOptions, Time,
};
use sector0_handover::{SECTOR_BYTES, boot_sector, program};

use crate::{Entry, Error, Report, boot_code};

/// How a volume is formatted, and where it lies on its drive.
pub struct VolumeParams {
    pub fat: FatType,
    /// With none, it is chosen to suit the size.
    pub cluster_sectors: Option<u32>,
    /// FAT's code for the kind of medium.
    pub media_byte: u8,
    /// Entries of the root directory beyond those of the first files.
    pub spare_entries: usize,
    /// Its first sector on the drive.
    pub start: u16,
    /// The BIOS drive number to try if the one that the BIOS gives is wrong.
    pub drive: u8,
    pub heads: u16,
    pub track_sectors: u16,
    /// For [`Error::Full`].
    pub advice: &'static str,
}

pub const ENTRY_BYTES: usize = 32;
const LARGEST_CLUSTER: usize = 32 << 10;

/// A size of FAT16 volume that holds these files.
pub fn sectors_for(params: &VolumeParams, system: &[Entry], files: &[Entry]) -> usize {
    // FAT16's tables take 256 KB at most.
    let sizes = system.iter().chain(files).map(|file| file.bytes.len());
    let data: usize = sizes.map(|bytes| bytes.next_multiple_of(LARGEST_CLUSTER)).sum();
    let tables = (256 << 10) + usize::from(root_entries(params, files)) * ENTRY_BYTES;
    (data + tables) / SECTOR_BYTES
}

/// Room in the root directory for `files`, at 13 letters to an entry, and the spare entries.
fn root_entries(params: &VolumeParams, files: &[Entry]) -> u16 {
    let used: usize = files.iter().map(|file| 1 + file.name.len().min(255).div_ceil(13)).sum();
    (used + params.spare_entries).next_multiple_of(16) as u16
}

/// A number that tells this volume from those with other contents, so that the kernel notices a
/// swap.
fn serial_number<'a>(files: impl Iterator<Item = &'a Entry>) -> u32 {
    let parts = files.flat_map(|file| [file.name.as_bytes(), &file.bytes]);
    parts.fold(1, miniz_oxide::mz_adler32_oxide)
}

/// Fills `volume`, which must be all zeroes. The `system` files come first, and are hidden. The
/// first of them is the loader. One may have folders in its name.
pub fn write(
    volume: &mut [u8],
    params: &VolumeParams,
    system: &[Entry],
    files: &[Entry],
) -> Result<Report, Error> {
    check_names(system.iter().map(top_name).chain(files.iter().map(|file| &*file.name)))?;
    format(volume, params, files, serial_number(system.iter().chain(files)))?;
    write_boot_code(volume, params, &system[0].bytes);

    let options = FsOptions::new().time_provider(&FixedTime);
    let fat = FileSystem::new(Cursor::new(&mut *volume), options)?;
    let space = fat.stats()?;
    let cluster = space.cluster_size() as usize;
    let room = space.free_clusters() as usize * cluster;
    let sizes = system.iter().chain(files).map(|file| (file.name.clone(), file.bytes.len()));
    let needed: usize = sizes.clone().map(|(_, bytes)| bytes.next_multiple_of(cluster)).sum();
    let needed = needed + system.iter().flat_map(folders).count() * cluster;
    let free_bytes = room.saturating_sub(needed);
    let report = Report { parts: sizes.collect(), free_bytes, left_off: Vec::new() };
    if needed > room {
        return Err(Error::Full { excess_bytes: needed - room, advice: params.advice, report });
    }
    for file in system.iter().chain(files) {
        // This also finds a file whose 8.3 alias is that name, which would be overwritten.
        if fat.root_dir().open_file(&file.name).is_ok() {
            return Err(Error::SameName(file.name.clone()));
        }
        for folder in folders(file) {
            fat.root_dir().create_dir(folder)?;
        }
        fat.root_dir().create_file(&file.name)?.write_all(&file.bytes)?;
    }
    fat.unmount()?;
    let attributes = FileAttributes::READ_ONLY | FileAttributes::HIDDEN | FileAttributes::SYSTEM;
    system.iter().for_each(|file| add_attributes(volume, top_name(file), attributes));
    fix_dot_entries(volume, cluster);
    Ok(report)
}

/// The name that the top folder has for a file: its own, or its first folder's.
fn top_name(file: &Entry) -> &str {
    file.name.split_once('/').map_or(&file.name, |(folder, _)| folder)
}

/// The folders that lead to a file, the outermost first.
fn folders(file: &Entry) -> impl Iterator<Item = &str> {
    file.name.match_indices('/').map(|(at, _)| &file.name[..at])
}

fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let forbidden = |c: char| c.is_control() || c > '\u{FFFD}' || "\\/:*?\"<>|".contains(c);
    let mut seen = HashSet::new();
    for name in names {
        if !(1..=255).contains(&name.len())
            || name.contains(forbidden)
            || name.ends_with(['.', ' '])
        {
            return Err(Error::BadName(name.into()));
        }
        if !seen.insert(name.to_uppercase()) {
            return Err(Error::SameName(name.into()));
        }
    }
    Ok(())
}

fn format(
    volume: &mut [u8],
    params: &VolumeParams,
    files: &[Entry],
    serial: u32,
) -> Result<(), Error> {
    let mut options = FormatVolumeOptions::new()
        .fat_type(params.fat)
        .media(params.media_byte)
        .max_root_dir_entries(root_entries(params, files))
        .heads(params.heads)
        .sectors_per_track(params.track_sectors)
        .drive_num(params.drive)
        .volume_id(serial)
        .volume_label(*b"SECTOR ZERO");
    if let Some(sectors) = params.cluster_sectors {
        options = options.bytes_per_cluster(sectors * SECTOR_BYTES as u32);
    }
    Ok(fatfs::format_volume(Cursor::new(volume), options)?)
}

/// The bytes of the root directory, which the first cluster follows.
pub fn root_directory(header: &[u8]) -> Range<usize> {
    let field = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (reserved, tables, entries, table_sectors) = (field(14), header[16], field(17), field(22));
    let start = (reserved + usize::from(tables) * table_sectors) * SECTOR_BYTES;
    start..start + entries * ENTRY_BYTES
}

/// Writes our boot code around the BIOS parameter block, with the sector numbers of the loader,
/// which lies in the first clusters.
fn write_boot_code(volume: &mut [u8], params: &VolumeParams, loader: &[u8]) {
    const HIDDEN_SECTORS: usize = 28;
    let header = volume[boot_sector::FAT_HEADER].to_vec();
    let loader_start = (root_directory(volume).end / SECTOR_BYTES) as u16;
    let loader_end = loader_start + (loader.len() / SECTOR_BYTES) as u16;

    let mut put = |at: usize, bytes: &[u8]| volume[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, boot_code::boot_sector());
    put(boot_sector::MAKER.start, boot_sector::OUR_NAME);
    put(boot_sector::FAT_HEADER.start, &header);
    put(HIDDEN_SECTORS, &u32::from(params.start).to_le_bytes());
    put(boot_sector::VOLUME_START, &params.start.to_le_bytes());
    put(boot_sector::LOADER_START, &loader_start.to_le_bytes());
    put(boot_sector::LOADER_END, &loader_end.to_le_bytes());
    put(boot_sector::LOADER_CHECKSUM, &program::checksum(loader).to_le_bytes());
    put(boot_sector::USUAL_DRIVE, &[params.drive]);
}

/// Adds attributes to an entry of the root directory, by its 8.3 name, which `fatfs` cannot do.
pub fn add_attributes(volume: &mut [u8], name: &str, attributes: FileAttributes) {
    let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
    let stored = format!("{stem:8}{extension:3}");
    let folder = root_directory(volume);
    let mut entries = volume[folder].chunks_exact_mut(ENTRY_BYTES);
    let entry = entries.find(|entry| entry.starts_with(stored.as_bytes()));
    entry.expect("the file was just written")[11] |= attributes.bits();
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

/// A folder must start with `.` and `..`, but `fatfs` puts a long name before each. Such a folder
/// is known by the `.`, which gives the number of the very cluster that it is in.
pub fn fix_dot_entries(volume: &mut [u8], cluster_bytes: usize) {
    const LONG_NAME: u8 = 0x0F;
    const DELETED: u8 = 0xE5;
    let start = root_directory(volume).end;
    for (number, cluster) in (2..=u16::MAX).zip(volume[start..].chunks_exact_mut(cluster_bytes)) {
        if let [first, dot, third, dot_dot, ..] = cluster.as_chunks_mut::<ENTRY_BYTES>().0
            && [first[11], third[11]] == [LONG_NAME; 2]
            && dot.starts_with(b".          ")
            && dot[26..28] == number.to_le_bytes()
        {
            (*first, *dot) = (*dot, *dot_dot);
            (third[0], dot_dot[0]) = (DELETED, DELETED);
        }
    }
}
