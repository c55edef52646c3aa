//! An ISO 9660 volume around a disk image, which El Torito has the BIOS show as a hard disk.
//!
//! ```text
//! block 0   16        17       18    19, 20   21       22        23
//! | system | volume | boot   | end | path   | root   | boot    | the disk image | run-out |
//! | area   | descr. | record |     | tables | dir.   | catalog |
//! ```
//!
//! So the same boot sector and the same FAT driver serve a CD, and nothing knows of its blocks.
//! UEFI is shown the FAT volume inside that same disk image.

use crate::FAT16_PARTITION;

const BLOCK: usize = 2048;
const PRIMARY: usize = 16;
const BOOT_RECORD: usize = 17;
const TERMINATOR: usize = 18;
const LITTLE_PATHS: usize = 19;
const BIG_PATHS: usize = 20;
const ROOT_DIRECTORY: usize = 21;
const CATALOG: usize = 22;
const DISK: usize = 23;
/// Two seconds of blanks, since drives read ahead and fail at the end of a disc.
const RUN_OUT: usize = 150;
const PATH_TABLE_BYTES: usize = 10;
const BOOTABLE: u8 = 0x88;

/// Where the disk image starts, in bytes.
pub const DISK_START: usize = DISK * BLOCK;

/// A CD that boots `disk`, whose volume starts at a whole block. Its system area is left blank.
pub fn wrap(disk: &[u8], volume_start: usize) -> Vec<u8> {
    let blocks = DISK + disk.len().div_ceil(BLOCK) + RUN_OUT;
    let mut cd = vec![0; blocks * BLOCK];
    let mut put = |block: usize, parts: &[&[u8]]| {
        let bytes = parts.concat();
        cd[block * BLOCK..][..bytes.len()].copy_from_slice(&bytes);
    };
    let (catalog, root_directory) = (CATALOG as u32, ROOT_DIRECTORY as u32);
    let system = format!("{:\0<64}", "EL TORITO SPECIFICATION");
    put(PRIMARY, &[b"\x01CD001\x01\0", &primary_volume_descriptor(blocks)]);
    put(BOOT_RECORD, &[b"\0CD001\x01", system.as_bytes(), &catalog.to_le_bytes()]);
    put(TERMINATOR, &[b"\xFFCD001\x01"]);
    put(LITTLE_PATHS, &[&[1, 0], &root_directory.to_le_bytes(), &1u16.to_le_bytes()]);
    put(BIG_PATHS, &[&[1, 0], &root_directory.to_be_bytes(), &1u16.to_be_bytes()]);
    let records = [
        directory_record("\0", ROOT_DIRECTORY, BLOCK),
        directory_record("\x01", ROOT_DIRECTORY, BLOCK),
        directory_record("BOOT.CAT;1", CATALOG, BLOCK),
        directory_record("SECTOR0.IMG;1", DISK, disk.len()),
    ];
    put(ROOT_DIRECTORY, &[&records.concat()]);
    put(CATALOG, &[&validation_entry(), &boot_entry(), &uefi_section(DISK + volume_start / BLOCK)]);
    put(DISK, &[disk]);
    cd
}

/// The primary volume descriptor, from its byte 8 on.
fn primary_volume_descriptor(blocks: usize) -> Vec<u8> {
    const CREATED: &[u8] = b"1993010100000000\0";
    const NEVER: &[u8] = b"0000000000000000\0";
    let (spare_table, one) = ([0; 4], both_endian_16(1));
    [
        format!("{:32}{:32}", "", "SECTOR_ZERO").as_bytes(),
        &[0; 8],
        &both_endian_32(blocks),
        &[0; 32],
        &one, // of so many discs,
        &one, // this is the first
        &both_endian_16(BLOCK as u16),
        &both_endian_32(PATH_TABLE_BYTES),
        &(LITTLE_PATHS as u32).to_le_bytes(),
        &spare_table,
        &(BIG_PATHS as u32).to_be_bytes(),
        &spare_table,
        &directory_record("\0", ROOT_DIRECTORY, BLOCK),
        &[b' '; 4 * 128 + 3 * 37], // no publisher, preparer and the like
        &[CREATED, CREATED, NEVER, NEVER].concat(),
        &[1], // the version of the folder records
    ]
    .concat()
}

/// An entry of the root directory. The names `\0` and `\x01` are itself and its parent.
fn directory_record(name: &str, block: usize, bytes: usize) -> Vec<u8> {
    const CREATED: [u8; 7] = [93, 1, 1, 0, 0, 0, 0];
    let flags = if block == ROOT_DIRECTORY { 2 } else { 0 };
    let length = (33 + name.len()).next_multiple_of(2);
    let mut directory_record = [
        &[length as u8, 0][..],
        &both_endian_32(block),
        &both_endian_32(bytes),
        &CREATED,
        &[flags, 0, 0],
        &both_endian_16(1),
        &[name.len() as u8],
        name.as_bytes(),
    ]
    .concat();
    directory_record.resize(length, 0);
    directory_record
}

/// The boot catalog's first entry, for x86. Its 16-bit words add up to zero.
fn validation_entry() -> Vec<u8> {
    const HEADER: u16 = 1;
    const KEY: u16 = 0xAA55;
    let mut words = [0; 16];
    (words[0], words[14], words[15]) = (HEADER, (HEADER + KEY).wrapping_neg(), KEY);
    words.map(u16::to_le_bytes).concat()
}

/// Has the BIOS load one sector, to the usual address.
fn boot_entry() -> Vec<u8> {
    const HARD_DISK: u8 = 4;
    catalog_entry([BOOTABLE, HARD_DISK, 0, 0, FAT16_PARTITION, 0, 1, 0], DISK)
}

/// A header, and the entry of a FAT volume. To UEFI a length of one sector means the rest of the disc.
fn uefi_section(volume: usize) -> Vec<u8> {
    const LAST_HEADER: u8 = 0x91;
    const UEFI: u8 = 0xEF;
    let header = catalog_entry([LAST_HEADER, UEFI, 1, 0, 0, 0, 0, 0], 0);
    [header, catalog_entry([BOOTABLE, 0, 0, 0, 0, 0, 1, 0], volume)].concat()
}

fn catalog_entry(fields: [u8; 8], block: usize) -> Vec<u8> {
    [&fields[..], &(block as u32).to_le_bytes(), &[0; 20]].concat()
}

/// ISO 9660 stores numbers in both byte orders.
fn both_endian_32(number: usize) -> Vec<u8> {
    [(number as u32).to_le_bytes(), (number as u32).to_be_bytes()].concat()
}

fn both_endian_16(number: u16) -> Vec<u8> {
    [number.to_le_bytes(), number.to_be_bytes()].concat()
}
