//! The power fails after each sector of a write in turn.

use fatfs::FatType::{self, Fat12, Fat16, Fat32};
use sector0_handover::BootDrive;
use sector0_platform::Files;

use crate::{
    disk::FLOPPY,
    fake_drive::BY_NUMBER,
    noise,
    volumes::{complaints, contents, crowd, mount, put, read, used_volume, with_fatfs},
};

/// All that `fsck.fat` may find between a cut and the next write.
const LEFTOVERS: [&str; 2] = ["Reclaimed ", "FATs differ but appear to be intact"];
const LONG: &str = "A level whose name needs several records, für sure.txt";

/// Shows `judge` the disk as each sector of a write leaves it, and before the first.
fn each_cut(
    mut disk: Vec<u8>,
    place: BootDrive,
    (name, new): (&str, &[u8]),
    mut judge: impl FnMut(&mut Vec<u8>),
) {
    let (mut files, medium) = mount(disk.clone(), place);
    files.write(name, new).unwrap();
    judge(&mut disk);
    for (sector, bytes) in &medium.borrow().written {
        disk[sector * 512..][..512].copy_from_slice(bytes);
        judge(&mut disk);
    }
}

fn assert_survives(mut disk: Vec<u8>, place: BootDrive, name: &str, length: usize) {
    let new: Vec<u8> = noise(length).iter().map(|byte| !byte).collect();
    let before = contents(&mut disk);
    let mut after = before.clone();
    after.insert(name.into(), new.clone());
    let (mut is_new, mut cut) = (false, 0);
    each_cut(disk, place, (name, &new), |disk| {
        let found = contents(disk);
        assert!(found == after || (found == before && !is_new), "{name}, cut {cut}");
        is_new = found == after;
        for line in complaints(disk) {
            assert!(LEFTOVERS.iter().any(|known| line.starts_with(known)), "cut {cut}: {line}");
        }

        let (mut files, medium) = mount(disk.clone(), place);
        assert!(read(&mut files, name).as_ref() == found.get(name), "{name}, cut {cut}");
        files.write("LAST.TXT", b"last").unwrap();
        let mended = &mut medium.borrow_mut().bytes;
        assert_eq!(complaints(mended), [""; 0], "{name}, after cut {cut}");
        assert!(contents(mended) == found, "{name}, after cut {cut}");
        cut += 1;
    });
    assert!(is_new);
}

fn assert_every_change_survives(kind: FatType, old_straddles: bool, place: BootDrive) {
    let changes =
        [("NEW.SAV", 5000), (LONG, 700), ("OLD.SAV", 6000), ("OLD.SAV", 1), ("OLD.SAV", 0)];
    for (name, length) in changes {
        assert_survives(used_volume(kind, old_straddles), place, name, length);
    }
}

#[test]
fn fat12_survives_with_an_entry_in_two_sectors() {
    // Cluster 341 is the high half of byte 511 and all of byte 512.
    for old_straddles in [false, true] {
        assert_eq!(used_volume(Fat12, old_straddles)[512 + 512] != 0, old_straddles);
        assert_every_change_survives(Fat12, old_straddles, FLOPPY);
    }
}

#[test]
fn fat16_survives() {
    assert_every_change_survives(Fat16, true, BY_NUMBER);
}

#[test]
fn fat32_survives_a_replacement_and_a_top_folder_that_grows() {
    let mut disk = used_volume(Fat32, true);
    crowd(&mut disk, 16);
    assert_survives(disk.clone(), BY_NUMBER, "OLD.SAV", 600);
    assert_survives(disk, BY_NUMBER, LONG, 600);
}

#[test]
fn a_crowded_top_folder_survives() {
    // A long name must pass over the end of a sector, and a full folder still takes a replacement.
    for (records, name) in [(14, LONG), (47, "NEW.SAV"), (48, "OLD.SAV")] {
        let mut disk = used_volume(Fat12, true);
        crowd(&mut disk, records);
        assert_survives(disk, FLOPPY, name, 600);
    }
}

#[test]
fn a_repair_survives_a_second_cut() {
    for old_straddles in [false, true] {
        each_cut(used_volume(Fat12, old_straddles), FLOPPY, ("OLD.SAV", &[7; 3600]), |disk| {
            let expected = contents(disk);
            if complaints(disk).is_empty() {
                return;
            }
            each_cut(disk.clone(), FLOPPY, ("LAST.TXT", b"last"), |disk| {
                let (mut files, medium) = mount(disk.clone(), FLOPPY);
                files.write("LAST.TXT", b"last").unwrap();
                let mended = &mut medium.borrow_mut().bytes;
                assert_eq!(complaints(mended), [""; 0]);
                assert!(contents(mended) == expected);
            });
        });
    }
}

#[test]
fn a_repair_spares_what_another_system_has_stored_since() {
    each_cut(used_volume(Fat16, true), BY_NUMBER, ("OLD.SAV", &[7; 3000]), |disk| {
        let mut disk = disk.clone();
        with_fatfs(&mut disk, |top| put(&top.create_dir("DIR").unwrap(), "THEIRS", &noise(9000)));
        let (mut files, medium) = mount(disk, BY_NUMBER);
        files.write("NEW.SAV", &[9; 20_000]).unwrap();
        with_fatfs(&mut medium.borrow_mut().bytes, |top| {
            let mut theirs = Vec::new();
            std::io::copy(&mut top.open_file("DIR/THEIRS").unwrap(), &mut theirs).unwrap();
            assert!(theirs == noise(9000));
        });
    });
}

#[test]
fn a_repair_spares_lost_clusters_that_are_not_ours() {
    let mut disk = used_volume(Fat16, true);
    let record = crate::fat::record_of(&disk, b"GAME    WAD");
    disk[record - 32] = 0xE5;
    disk[record] = 0xE5;
    let theirs = complaints(&disk);
    assert!(theirs[0].starts_with("Reclaimed 333 "), "{theirs:?}");
    each_cut(disk, BY_NUMBER, ("OLD.SAV", &[7; 600]), |disk| {
        let (mut files, medium) = mount(disk.clone(), BY_NUMBER);
        files.write("LAST.TXT", b"last").unwrap();
        assert_eq!(complaints(&medium.borrow().bytes), theirs);
    });
}
