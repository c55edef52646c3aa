//! Writes that work, and writes that are refused.

use fatfs::FatType::{Fat12, Fat16, Fat32};
use sector0_handover::BootDrive;
use sector0_platform::{DiskError, Files};

use crate::{
    disk::FLOPPY,
    fake_drive::BY_NUMBER,
    fat::record_of,
    noise,
    volumes::{complaints, contents, crowd, mount, read, used_volume, with_fatfs},
};

#[test]
fn random_writes_read_back_here_and_elsewhere() {
    let longest = "n".repeat(195);
    let names =
        ["A", "save1.sav", "OLD.SAV", "my level 1.txt", "my level 2.txt", "ü+.a.b", &longest];
    for (kind, place) in [(Fat12, FLOPPY), (Fat16, BY_NUMBER), (Fat32, BY_NUMBER)] {
        let (mut disk, mut random) = (used_volume(kind, true), fastrand::Rng::with_seed(1));
        let mut expected = contents(&mut disk);
        let (mut files, medium) = mount(disk, place);
        for _ in 0..60 {
            let name = names[random.usize(..names.len())];
            let length = [0, 512, random.usize(..3000), random.usize(..70_000)][random.usize(..4)];
            let bytes: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            files.write(name, &bytes).unwrap();
            assert!(read(&mut files, name).unwrap() == bytes);
            expected.insert(name.into(), bytes);
        }
        let disk = &mut medium.borrow_mut().bytes;
        assert!(contents(disk) == expected);
        assert_eq!(complaints(disk), [""; 0]);
    }
}

#[test]
fn a_write_stays_in_its_partition_and_takes_the_clocks_date() {
    let place = BootDrive { volume_start: 63, track_sectors: 63, heads: 4, number: 0x80 };
    let (mut files, medium) = mount([vec![1; 63 * 512], used_volume(Fat16, true)].concat(), place);
    files.write("old.sav", b"new").unwrap();
    let mut medium = medium.borrow_mut();
    assert!(medium.written.iter().all(|&(sector, _)| sector > 63));
    assert_eq!(contents(&mut medium.bytes[63 * 512..])["OLD.SAV"], b"new");
    let fatfs::DateTime { date, time } = with_fatfs(&mut medium.bytes[63 * 512..], |top| {
        top.iter().nth(1).unwrap().unwrap().modified()
    });
    assert_eq!([date.year, date.month, date.day, time.hour, time.sec], [2026, 12, 31, 23, 58]);
}

#[test]
fn an_open_file_keeps_its_old_contents_until_it_is_closed() {
    let (mut files, _) = mount(used_volume(Fat12, true), FLOPPY);
    let (old, mut bytes) = (files.open("GAME.WAD").unwrap(), vec![0; 333 * 512]);
    files.write("GAME.WAD", b"small").unwrap();
    files.write("OTHER", &[1; 200_000]).unwrap();
    old.read_at(0, &mut bytes).unwrap();
    assert!(bytes == noise(333 * 512));
    assert_eq!(files.write("MORE", &vec![2; 400_000]), Err(DiskError::Full));
    drop(old);
    assert_eq!(files.write("MORE", &vec![2; 400_000]), Ok(()));
}

/// The error of a write that must leave the disk as it was.
fn refusal(disk: Vec<u8>, name: &str, length: usize) -> DiskError {
    let (mut files, medium) = mount(disk, FLOPPY);
    let error = files.write(name, &vec![1; length]).unwrap_err();
    assert!(medium.borrow().written.is_empty());
    error
}

#[test]
fn a_full_disk_or_folder_changes_nothing() {
    let mut disk = used_volume(Fat12, true);
    let fat = fatfs::FileSystem::new(std::io::Cursor::new(disk.clone()), fatfs::FsOptions::new());
    let free = fat.unwrap().stats().unwrap().free_clusters() as usize * 512;
    assert_eq!(refusal(disk.clone(), "OLD.SAV", free + 1), DiskError::Full);
    assert_eq!(mount(disk.clone(), FLOPPY).0.write("OLD.SAV", &vec![1; free]), Ok(()));
    crowd(&mut disk, 48);
    assert_eq!(refusal(disk, "NEW.SAV", 1), DiskError::Full);
}

#[test]
fn names_that_are_bad_or_taken_change_nothing() {
    let mut disk = used_volume(Fat12, true);
    with_fatfs(&mut disk, |top| {
        top.create_dir("my folder").unwrap();
        top.create_file("a long name.txt").unwrap();
    });
    let record = record_of(&disk, b"GAME    WAD");
    disk[record + 11] = 0x07;
    for name in ["", "a/b", "a.", ".a", "a\n", &"n".repeat(196)] {
        assert_eq!(refusal(disk.clone(), name, 1), DiskError::BadName);
    }
    for (name, cause) in
        [("My Folder", "folder"), ("alongn~1.txt", "another"), ("game.wad", "read-only")]
    {
        assert!(refusal(disk.clone(), name, 1).to_string().contains(cause), "{name}");
    }
}

#[test]
fn a_protected_disk_is_named_as_such() {
    let (mut files, medium) = mount(used_volume(Fat12, true), FLOPPY);
    medium.borrow_mut().is_protected = true;
    assert_eq!(files.write("OLD.SAV", b"new"), Err(DiskError::ReadOnly));
    assert_eq!(read(&mut files, "OLD.SAV"), Some(noise(4500)));
    medium.borrow_mut().is_protected = false;
    assert_eq!(files.write("OLD.SAV", b"new"), Ok(()));
}

#[test]
fn another_disk_is_neither_written_nor_read() {
    const SERIAL_NUMBER: usize = 39;
    for is_reported in [false, true] {
        let (mut files, medium) = mount(used_volume(Fat12, true), FLOPPY);
        let game = files.open("GAME.WAD").unwrap();
        let swap = || {
            let mut medium = medium.borrow_mut();
            medium.bytes[SERIAL_NUMBER] ^= 1;
            medium.reports_change = is_reported;
        };
        swap();
        if !is_reported {
            assert_eq!(files.write("OLD.SAV", b"new"), Err(DiskError::Swapped));
        }
        assert_eq!(game.read_at(90_000, &mut [0; 9]), Err(DiskError::Swapped));
        assert_eq!(files.write("OLD.SAV", b"new"), Err(DiskError::Swapped));
        assert!(medium.borrow().written.is_empty());
        swap();
        assert_eq!(game.read_at(90_000, &mut [0; 9]), Ok(()));
        assert_eq!(files.write("OLD.SAV", b"new"), Ok(()));
    }
}

#[test]
fn a_disk_that_was_changed_elsewhere_is_read_afresh() {
    let (mut files, medium) = mount(used_volume(Fat12, true), FLOPPY);
    files.write("ONE", b"1").unwrap();
    with_fatfs(&mut medium.borrow_mut().bytes, |top| crate::volumes::put(top, "THEIRS", b"2"));
    files.write("THREE", b"3").unwrap();
    let found = contents(&mut medium.borrow_mut().bytes);
    assert_eq!(["ONE", "THEIRS", "THREE"].map(|name| found[name][0]), *b"123");
}

#[test]
fn a_drive_that_fails_midway_is_reported_truly() {
    for limit in 0..14 {
        let (mut files, medium) = mount(used_volume(Fat12, true), FLOPPY);
        medium.borrow_mut().write_limit = Some(limit);
        let expected = files.write("OLD.SAV", &[1; 900]).map_or(noise(4500), |()| vec![1; 900]);
        assert!(read(&mut files, "OLD.SAV") == Some(expected), "{limit}");
        medium.borrow_mut().write_limit = None;
        files.write("NEW.SAV", b"new").unwrap();
        assert_eq!(complaints(&medium.borrow().bytes), [""; 0]);
    }
}

#[test]
fn no_damage_makes_a_write_panic() {
    let clean = used_volume(Fat12, true);
    let (folder, mut written) = (record_of(&clean, b"GAME    WAD"), 0);
    for seed in 0..500 {
        let (mut disk, mut random) = (clean.clone(), fastrand::Rng::with_seed(seed));
        disk[folder + 13] = 0xD1;
        for _ in 0..random.u8(1..12) {
            let part = [512..1100, folder..folder + 256][random.usize(..2)].clone();
            disk[random.usize(part)] = [0, 0x10, 0xFF, random.u8(..)][random.usize(..4)];
        }
        let (mut files, _) = mount(disk, FLOPPY);
        written +=
            usize::from(files.write(["OLD.SAV", "new file"][seed as usize % 2], &[1; 900]).is_ok());
    }
    assert!((250..500).contains(&written), "{written}");
}
