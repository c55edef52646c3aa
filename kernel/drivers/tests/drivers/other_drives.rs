//! Partition tables, drive letters and folders, on a PC of several fake disks.

use std::{
    cell::RefCell,
    io::{Cursor, Write},
    rc::Rc,
};

use fatfs::{FatType, FileSystem, FormatVolumeOptions, FsOptions};
use sector0_drivers::{
    bios::Buffer,
    block::{BlockDevice, Error, ReadOnly},
    drives::BiosDrives,
    fat::Volume,
    files::Volumes,
    int13::BiosDrive,
    partitions,
};
use sector0_handover::{BootDrive, Registers};
use sector0_platform::{DiskError, FileInfo, Files};

use crate::{
    fake_bios,
    fake_drive::{Medium, drive},
    fat::record_of,
};

const FLOPPY: BootDrive = BootDrive { volume_start: 0, track_sectors: 9, heads: 2, number: 0 };
const LBA: BootDrive = BootDrive { volume_start: 0, track_sectors: 0, heads: 0, number: 0x80 };
const CHS: BootDrive = BootDrive { track_sectors: 17, heads: 15, ..LBA };
const MARK: &str = "Games/My WADs, v1.2/mark.txt";
pub const GAP: usize = 63;

/// A volume whose file [`MARK`] holds a word.
pub fn volume(kind: FatType, word: &str) -> Vec<u8> {
    let sectors = match kind {
        FatType::Fat12 => 720,
        FatType::Fat16 => 4400,
        FatType::Fat32 => 68_000,
    };
    let mut bytes = vec![0; sectors * 512];
    let options = FormatVolumeOptions::new().fat_type(kind).bytes_per_cluster(512);
    let options =
        options.sectors_per_track(9).heads(2).volume_id(word.bytes().map(u32::from).sum());
    fatfs::format_volume(Cursor::new(&mut bytes), options).unwrap();
    let fat = FileSystem::new(Cursor::new(&mut bytes), FsOptions::new()).unwrap();
    fat.root_dir().create_dir("Games").unwrap().create_dir("My WADs, v1.2").unwrap();
    fat.root_dir().create_file(MARK).unwrap().write_all(word.as_bytes()).unwrap();
    drop(fat);
    bytes
}

pub fn small(word: &str) -> Vec<u8> {
    volume(FatType::Fat12, word)
}

fn set_row(table: &mut [u8], row: usize, [flag, kind]: [u8; 2], start: usize, sectors: usize) {
    let numbers = [start as u32, sectors as u32].map(u32::to_le_bytes);
    table[446 + 16 * row..][..16]
        .copy_from_slice(&[[flag, 0, 0, 0], [kind, 0, 0, 0], numbers[0], numbers[1]].concat());
    table[510..512].copy_from_slice(&[0x55, 0xAA]);
}

/// Primary partitions, each with its flag and type, and then logical ones.
pub fn disk(primaries: &[([u8; 2], Vec<u8>)], logicals: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = vec![0; GAP * 512];
    for (row, (kind, volume)) in primaries.iter().enumerate() {
        let start = bytes.len() / 512;
        set_row(&mut bytes, row, *kind, start, volume.len() / 512);
        bytes.extend(volume);
    }
    let (extended, mut link_at) = (bytes.len() / 512, (0, 3, 0));
    for volume in logicals {
        let ((table, row, base), start) = (link_at, bytes.len() / 512);
        set_row(&mut bytes[table * 512..], row, [0, 0x05], start - base, 1);
        bytes.resize((start + GAP) * 512, 0);
        set_row(&mut bytes[start * 512..], 0, [0, 0x06], GAP, volume.len() / 512);
        bytes.extend(volume);
        link_at = (start, 1, extended);
    }
    bytes
}

/// A disk with a GUID partition table. Each partition is basic data, or else EFI's.
pub fn gpt_disk(partitions: &[(bool, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = vec![0; GAP * 512];
    set_row(&mut bytes, 0, [0, 0xEE], 1, u32::MAX as usize);
    bytes[512..520].copy_from_slice(b"EFI PART");
    bytes[512 + 72..][..16].copy_from_slice([2, 0, 128, 128].map(u32::to_le_bytes).as_flattened());
    for (index, (is_data, volume)) in partitions.iter().enumerate() {
        let (start, kind) =
            (bytes.len() as u32 / 512, if *is_data { 0xEBD0_A0A2 } else { 0xC12A_7328 });
        // There are unused entries in between.
        let entry = &mut bytes[1024 + 3 * index * 128..];
        entry[..4].copy_from_slice(&u32::to_le_bytes(kind));
        entry[32..36].copy_from_slice(&start.to_le_bytes());
        bytes.extend(volume);
    }
    bytes
}

type Disks = Rc<RefCell<Vec<(BootDrive, Medium)>>>;

/// Boots from the first disk's volume at `volume_start`. No other volume may be written.
fn pc(disks: Vec<(BootDrive, Vec<u8>)>, volume_start: u32) -> (Volumes, Disks) {
    let boot = BootDrive { volume_start, ..disks[0].0 };
    let insert = |(place, bytes)| (place, Medium { bytes, ..Medium::default() });
    let disks: Disks = Rc::new(RefCell::new(disks.into_iter().map(insert).collect()));
    let shared = disks.clone();
    let bios = move || {
        let disks = shared.clone();
        fake_bios(move |vector, request: Registers, buffer: &mut Buffer| {
            let disks = &mut *disks.borrow_mut();
            let hard = disks.iter().filter(|(place, _)| place.number >= 0x80).count() as u32;
            let floppies = disks.len() as u32 - hard;
            if vector != 0x13 {
                let eax = floppies.checked_sub(1).map_or(0, |more| more << 6 | 1);
                return if vector == 0x11 { Ok(Registers { eax, ..request }) } else { Err(1) };
            }
            let found = disks.iter_mut().find(|(place, _)| place.number == request.edx as u8);
            let (place, medium) = found.ok_or(1)?;
            let (ecx, heads) = (place.track_sectors.into(), u32::from(place.heads.max(1)));
            match request.eax >> 8 {
                0x08 => Ok(Registers { ecx, edx: (heads - 1) << 8 | hard, ..request }),
                0x41 if place.track_sectors == 0 => Ok(Registers { ebx: 0xAA55, ..request }),
                _ => medium.serve(*place, request, buffer).map(|()| request),
            }
        })
    };
    let volume = Volume::mount(BiosDrive::new(bios(), boot)).unwrap();
    (Volumes::new(volume, Box::new(BiosDrives::new(bios, boot))), disks)
}

fn text(files: &mut Volumes, path: &str) -> Result<String, DiskError> {
    let file = files.open(path)?;
    let mut bytes = vec![0; file.size().min(100) as usize];
    file.read_at(0, &mut bytes).map(|()| String::from_utf8_lossy(&bytes).into())
}

/// Each drive's letter and word.
pub fn survey(files: &mut Volumes) -> String {
    let describe = |letter| {
        let word = text(files, &format!("{letter}:/{MARK}"));
        format!("{letter}={}", word.unwrap_or_else(|_| "?".into()))
    };
    let letters: Vec<_> = ('A'..='Z').map(describe).filter(|it| !it.ends_with('?')).collect();
    letters.join(" ")
}

#[test]
fn volumes_get_the_letters_that_dos_gives_by_lba_and_by_chs() {
    let first = disk(
        &[
            ([0, 0x01], small("other")),
            ([0x80, 0x0C], volume(FatType::Fat32, "active")),
            ([0, 0x11], small("hidden")),
        ],
        &[volume(FatType::Fat16, "logical1"), small("logical2")],
    );
    let second = disk(&[([0, 0x83], small("linux")), ([0, 0x04], small("main"))], &[small("last")]);
    for way in [LBA, CHS] {
        let (mut files, disks) = pc(
            vec![
                (FLOPPY, small("boot")),
                (way, first.clone()),
                (BootDrive { number: 0x81, ..way }, second.clone()),
                (BootDrive { number: 0x82, ..way }, small("whole")),
            ],
            0,
        );
        assert_eq!(text(&mut files, MARK).unwrap(), "boot");
        assert!(disks.borrow()[1..].iter().all(|it| it.1.reads == 0), "it looked too soon");
        assert_eq!(
            survey(&mut files),
            "A=boot C=active D=main E=logical1 F=logical2 G=last H=other I=hidden J=whole"
        );
        assert_eq!(files.drives()[1].megabytes, Some(34));
        assert_eq!(text(&mut files, "k:x").unwrap_err().to_string(), "there is no such drive");
        assert_eq!(files.write("C:/X.SAV", b"x"), Err(DiskError::BadName));
        files.write("X.SAV", b"x").unwrap();
        assert_eq!(text(&mut files, "a:\\x.sav").unwrap(), "x");
        assert!(disks.borrow()[1..].iter().all(|it| it.1.written.is_empty()));
    }
}

#[test]
fn the_boot_disks_other_partitions_are_read_and_its_own_letter_is_the_boot_volume() {
    let bytes = disk(&[([0x80, 0x01], small("boot"))], &[small("beside")]);
    let (mut files, disks) = pc(vec![(CHS, bytes)], GAP as u32);
    assert_eq!(survey(&mut files), "C=boot D=beside");
    assert!(files.is_boot_drive('C') && !files.is_boot_drive('D'));
    files.write("NEW", b"new").unwrap();
    assert_eq!(text(&mut files, "C:NEW").unwrap(), "new");
    assert!(disks.borrow()[0].1.written.iter().all(|it| (GAP..GAP + 720).contains(&it.0)));
}

#[test]
fn a_guid_partition_table_gives_its_fat_volumes_or_none_if_it_is_damaged() {
    let whole = gpt_disk(&[(false, small("efi")), (true, vec![1; 512]), (true, small("data"))]);
    let letters = |bytes| survey(&mut pc(vec![(FLOPPY, small("boot")), (LBA, bytes)], 0).0);
    assert_eq!(letters(whole.clone()), "A=boot C=data D=efi");
    for field in [0, 72, 84] {
        let mut damaged = whole.clone();
        damaged[512 + field..][..4].fill(0xFF);
        assert_eq!(letters(damaged), "A=boot");
    }
}

#[test]
fn a_read_only_device_passes_no_write_on() {
    let (device, medium) = drive(Medium { bytes: small("x"), ..Medium::default() }, LBA);
    let mut files = Volumes::from(Volume::mount(ReadOnly::new(device)).unwrap());
    assert_eq!(files.write("NEW", b"new"), Err(DiskError::ReadOnly));
    assert!(medium.borrow().written.is_empty());
}

#[test]
fn the_other_floppy_drive_may_be_empty_and_its_disk_may_change() {
    let (mut files, disks) =
        pc(vec![(FLOPPY, small("boot")), (BootDrive { number: 1, ..FLOPPY }, Vec::new())], 0);
    assert_eq!((files.drives().len(), disks.borrow()[1].1.reads), (2, 0));
    assert_eq!(files.list("B:"), Err(Error::NoDisk.into()));
    disks.borrow_mut()[1].1.bytes = small("one");
    let old = files.open(&format!("B:/{MARK}")).unwrap();
    disks.borrow_mut()[1].1.bytes = small("another");
    files.list("B:").unwrap();
    assert_eq!(survey(&mut files), "A=boot B=another");
    assert_eq!(old.read_at(0, &mut [0]), Err(DiskError::Swapped));
}

#[test]
fn paths_take_either_slash_any_case_and_the_names_that_dos_shows() {
    let (mut files, _) = pc(vec![(LBA, small("word"))], 0);
    for path in [MARK, "\\GAMES\\my wads, V1.2\\MARK.TXT", "games//./MYWADS~1.2/x/../mark.txt"] {
        assert_eq!(text(&mut files, path).as_deref(), Ok("word"), "{path}");
    }
    for path in ["mark.txt", "Games", "Games/mark.txt", &format!("{MARK}/x"), ""] {
        assert_eq!(text(&mut files, path), Err(DiskError::NotFound), "{path}");
    }
    let listing = files.list("games").unwrap();
    assert!(matches!(&listing[..], [it] if it.is_folder && it.name == "My WADs, v1.2"));
    assert_eq!(files.list(MARK), Err(DiskError::NoFolder));
}

#[test]
fn opening_every_file_of_a_folder_reads_it_about_once() {
    let mut bytes = volume(FatType::Fat16, "");
    let fat = FileSystem::new(Cursor::new(&mut bytes), FsOptions::new()).unwrap();
    (0..500).for_each(|it| _ = fat.root_dir().create_file(&format!("Games/{it}.WAD")).unwrap());
    drop(fat);
    let (mut files, disks) = pc(vec![(FLOPPY, small("")), (LBA, bytes)], 0);
    let listing = files.list("C:/Games").unwrap();
    let to_list = disks.borrow()[1].1.reads;
    for file in listing.iter().filter(|it| !it.is_folder).chain(&listing[1..2]) {
        files.open(&format!("C:/Games/{}", file.name)).unwrap();
    }
    assert!(listing.len() == 501 && disks.borrow()[1].1.reads <= 2 * to_list + 2);
}

#[test]
fn a_folder_that_holds_itself_ends_at_the_limit() {
    let mut bytes = small("word");
    let [outer, inner] = [b"GAMES      ", b"MYWADS~12  "].map(|name| record_of(&bytes, name));
    bytes.copy_within(outer + 26..outer + 28, inner + 26);
    let (mut files, _) = pc(vec![(LBA, bytes)], 0);
    let path = |depth: usize| "Games".to_owned() + &"/My WADs, v1.2".repeat(depth - 1);
    assert_eq!(files.list(&path(32)).unwrap().len(), 1);
    assert!(files.list(&path(33)).unwrap_err().to_string().contains("more than 32 deep"));
}

/// A disk on which every sector is a table, with a partition and a link that `next` gives.
struct Tables<F>(F, [u8; 512]);

impl<F: Fn(u32) -> u32> BlockDevice for Tables<F> {
    fn read_some(&mut self, first: u32, _: u32) -> Result<&[u8], Error> {
        set_row(&mut self.1, 0, [0, 0x06], 1000, 1);
        set_row(&mut self.1, 1, [0, 0x0F], self.0(first) as usize, 1);
        Ok(&self.1)
    }
}

#[test]
fn a_chain_of_partitions_that_loops_or_never_ends_is_cut() {
    let count = |next: fn(u32) -> u32| {
        partitions::find(&mut ReadOnly::new(Tables(next, [0; 512]))).unwrap().len()
    };
    assert_eq!(count(|_| 0), 1);
    assert_eq!(count(|table| [1, 1, 2, 0][table as usize]), 4);
    assert_eq!(count(|table| table + 1), 65);
    assert_eq!(count(|_| u32::MAX), 1);
}

/// Opens all that can be found, to a depth that a loop cannot pass, and counts the files read.
fn walk(files: &mut Volumes, folder: &str, depth: u32) -> usize {
    let listing = files.list(folder).unwrap_or_default();
    let visit = |file: FileInfo| match format!("{folder}/{}", file.name) {
        path if file.is_folder && depth > 0 => walk(files, &path, depth - 1),
        path => usize::from(text(files, &path).is_ok()),
    };
    listing.into_iter().map(visit).sum()
}

/// `SECTOR0_FUZZ=N` runs N cases.
#[test]
fn fuzzed_tables_and_folders_are_refused_or_read_and_never_written() {
    let cases = std::env::var("SECTOR0_FUZZ").ok().and_then(|text| text.parse().ok());
    let (cases, boot) = (cases.unwrap_or(400), small("boot"));
    let clean = disk(&[([0x80, 0x01], small("C"))], &[small("D"), small("E")]);
    let tables = [0, GAP + 720, 2 * (GAP + 720)].map(|sector| sector * 512 + 446);
    let records = [b"GAMES      ", b"MYWADS~12  ", b"MARK    TXT"].map(|it| record_of(&clean, it));
    let parts = [tables.map(|at| at..at + 66), records.map(|at| at - 32..at + 32)].concat();
    let parts = [&parts[..], &[GAP * 512 + 11..GAP * 512 + 40, 64 * 512..64 * 512 + 12]].concat();
    let mut files_read = 0;
    for seed in 0..cases {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), clean.clone());
        for _ in 0..random.u8(1..12) {
            let part = parts[random.usize(..parts.len())].clone();
            let values = [0, 2, 3, 0x05, 0x06, 0x10, 0xFF, random.u8(..)];
            bytes[random.usize(part)] = values[random.usize(..values.len())];
        }
        let way = if random.bool() { LBA } else { CHS };
        let (mut files, disks) = pc(vec![(FLOPPY, boot.clone()), (way, bytes)], 0);
        for drive in &files.drives()[1..] {
            files_read += walk(&mut files, &format!("{}:", drive.letter), 3) as u64;
        }
        assert!(disks.borrow()[1].1.written.is_empty(), "seed {seed}");
    }
    assert!((cases..3 * cases).contains(&files_read), "some damage must count, and some not");
}
