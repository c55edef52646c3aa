//! The shape of each medium around its FAT volume.

use std::ops::RangeInclusive;

use fatfs::FatType;
use sector0_handover::{SECTOR_BYTES, boot_sector, overlay, program};

use crate::{
    Entry, Error, FAT16_PARTITION, Image, Report, boot_code, iso,
    volume::{self, VolumeParams},
};

/// Room for a commercial IWAD and a few PWADs that the owner copies on later.
const DISK_FREE_BYTES: usize = 32 << 20;
/// A volume much smaller than this has too few clusters to be FAT16.
const LEAST_FAT16_SECTORS: usize = 10_000;
/// A BIOS reads an emulated disk by cylinder, head and sector.
const MAX_CD_CYLINDERS: usize = 1024;
/// From the least that has room for such a volume, to the most that DOS allows one.
const DISK_BYTES: RangeInclusive<usize> = 6 << 20..=2 << 30;
const FLOPPY_CYLINDERS: usize = 80;

/// Of 1.44 MB.
const FLOPPY: VolumeParams = VolumeParams {
    fat: FatType::Fat12,
    cluster_sectors: Some(1),
    media_byte: 0xF0,
    spare_entries: 208,
    start: 0,
    drive: 0,
    heads: 2,
    track_sectors: 18,
    advice: "a floppy has: leave some out, or use --no-game or --media disk",
};

/// Every size, the usual one first: 1.44 MB, 720 KB, 1.2 MB and 2.88 MB.
const FLOPPIES: [VolumeParams; 4] = [
    FLOPPY,
    VolumeParams {
        track_sectors: 9,
        cluster_sectors: Some(2),
        media_byte: 0xF9,
        spare_entries: 96,
        ..FLOPPY
    },
    VolumeParams { track_sectors: 15, media_byte: 0xF9, ..FLOPPY },
    VolumeParams { track_sectors: 36, cluster_sectors: Some(2), ..FLOPPY },
];

/// It starts one mebibyte in, which suits the erase blocks of flash drives, and has the geometry
/// that BIOSes and emulators assume of a small disk.
const PARTITION: VolumeParams = VolumeParams {
    fat: FatType::Fat16,
    cluster_sectors: None,
    media_byte: 0xF8,
    spare_entries: 512,
    start: 2048,
    drive: 0x80,
    heads: 16,
    track_sectors: 63,
    advice: "a disk of this size has: leave some out, or give a larger --size",
};
const CYLINDER_SECTORS: usize = (PARTITION.heads * PARTITION.track_sectors) as usize;

/// Overlays are left off, the largest first, until the files fit.
pub fn floppy(files: &[Entry], size: Option<usize>) -> Result<Image, Error> {
    let size_of = |params: &VolumeParams| {
        FLOPPY_CYLINDERS * usize::from(params.heads * params.track_sectors) * SECTOR_BYTES
    };
    let params = FLOPPIES.iter().find(|params| size.is_none_or(|size| size == size_of(params)));
    let params = params.ok_or(Error::BadSize("a floppy's size is 720K, 1.2M, 1.44M or 2.88M"))?;
    let kernel =
        Entry { name: program::KERNEL_32_FILE.into(), bytes: boot_code::FLOPPY_KERNEL.to_vec() };
    let needed = [boot_code::loader_file(), kernel];
    let system = [&needed, &boot_code::overlay_files(true)[..]].concat();
    let is_optional = |file: &Entry| file.name != overlay::ESSENTIAL_FILE;
    let mut bytes = vec![0; size_of(params)];
    let report = write_what_fits(&mut bytes, params, system, is_optional, files)?;
    Ok(Image { bytes, report })
}

/// Leaves off the last of the `system` files while it is optional and the `files` do not fit.
fn write_what_fits(
    volume: &mut [u8],
    params: &VolumeParams,
    mut system: Vec<Entry>,
    is_optional: impl Fn(&Entry) -> bool,
    files: &[Entry],
) -> Result<Report, Error> {
    let mut left_off = Vec::new();
    loop {
        let written = volume::write(volume, params, &system, files);
        match (written, system.pop_if(|file| is_optional(file))) {
            (Err(Error::Full { .. }), Some(last)) => left_off.push(last.name),
            (written, _) => return Ok(Report { left_off, ..written? }),
        }
        volume.fill(0);
    }
}

pub fn disk(files: &[Entry], size: Option<usize>) -> Result<Image, Error> {
    if size.is_some_and(|size| !DISK_BYTES.contains(&size)) {
        return Err(Error::BadSize(
            "a disk's size is from 6 MB to 2 GB, the most that FAT16 holds",
        ));
    }
    partitioned(files, size, DISK_FREE_BYTES)
}

pub fn cd(files: &[Entry]) -> Result<Image, Error> {
    let disk = partitioned(files, None, 0)?;
    if disk.bytes.len() > MAX_CD_CYLINDERS * CYLINDER_SECTORS * SECTOR_BYTES {
        return Err(Error::TooMuchForCd);
    }
    // A sector zero in the system area marks the image as ours, and lets it boot as a disk too.
    let mut bytes = iso::wrap(&disk.bytes, usize::from(PARTITION.start) * SECTOR_BYTES);
    let shift = iso::DISK_START / SECTOR_BYTES;
    let (start, end) = (shift as u16 + PARTITION.start, shift + disk.bytes.len() / SECTOR_BYTES);
    write_sector_zero(&mut bytes, start, end);
    Ok(Image { bytes, report: Report { free_bytes: 0, ..disk.report } })
}

/// With no `size`, it is large enough to have `free_bytes`. The partition ends with a cylinder.
/// The UEFI program is left off if the files would not fit beside it.
fn partitioned(files: &[Entry], size: Option<usize>, free_bytes: usize) -> Result<Image, Error> {
    let system = [
        boot_code::loader_file(),
        boot_code::KERNEL_I486.program_file(program::KERNEL_32_FILE),
        boot_code::LONG_MODE.program_file(program::LONG_MODE_FILE),
        boot_code::KERNEL_X86_64.program_file(program::KERNEL_64_FILE),
    ];
    let uefi = [boot_code::UEFI.program_file(boot_code::UEFI_PATH)];
    let system = [&system[..], &boot_code::overlay_files(false), &uefi].concat();
    let start = usize::from(PARTITION.start);
    let needed = volume::sectors_for(&PARTITION, &system, files) + free_bytes / SECTOR_BYTES;
    let usual = (start + needed.max(LEAST_FAT16_SECTORS)).next_multiple_of(CYLINDER_SECTORS);
    let mut bytes = vec![0; size.unwrap_or(usual * SECTOR_BYTES)];
    let sectors = bytes.len() / SECTOR_BYTES / CYLINDER_SECTORS * CYLINDER_SECTORS;
    let volume = &mut bytes[start * SECTOR_BYTES..sectors * SECTOR_BYTES];
    let is_optional = |file: &Entry| file.name == boot_code::UEFI_PATH;
    let report = write_what_fits(volume, &PARTITION, system, is_optional, files)?;
    write_sector_zero(&mut bytes, PARTITION.start, sectors);
    Ok(Image { bytes, report })
}

/// Sector zero is the boot sector of the volume that lies from sector `start` to `end`, with a
/// partition table and no FAT header. The volume's serial number serves as the disk's.
fn write_sector_zero(image: &mut [u8], start: u16, end: usize) {
    let volume = usize::from(start) * SECTOR_BYTES;
    image.copy_within(volume..volume + SECTOR_BYTES, 0);
    image.copy_within(39..43, 440);
    image[boot_sector::FAT_HEADER].fill(0);
    image[boot_sector::VOLUME_START..][..2].copy_from_slice(&start.to_le_bytes());
    image[446..462].copy_from_slice(&partition_entry(start.into(), end as u32 - 1));
}

fn partition_entry(first: u32, last: u32) -> Vec<u8> {
    const ACTIVE: u8 = 0x80;
    let chs = |sector: u32| {
        let [heads, track_sectors] = [PARTITION.heads, PARTITION.track_sectors].map(u32::from);
        let track = sector / track_sectors;
        let cylinder = (track / heads).min(1023);
        [track % heads, (sector % track_sectors + 1) | (cylinder >> 8 << 6), cylinder]
            .map(|field| field as u8)
    };
    let extent = [first, last - first + 1].map(u32::to_le_bytes).concat();
    [&[ACTIVE][..], &chs(first), &[FAT16_PARTITION], &chs(last), &extent].concat()
}
