//! Every medium boots to the right picture, whatever the BIOS says about its drive.

use std::process::Command;

use sector0::volume::Volume;
use sector0_image::Medium;

use crate::harness::{Outcome, Pc, Screen, Workspace, freedoom};

const CD: Pc = Pc { medium: &["-device", "ide-cd,drive=boot"], ..Pc::X86_64 };

/// Boots `disk.img`, and compares the start of `map` with the host's picture of it.
#[track_caller]
fn assert_boots(pc: Pc, folder: &Workspace, files: &[&str], [map, at]: [&str; 2]) {
    let mut pc = pc.boot(&folder.path("disk.img"));
    pc.console.ask(&format!("map {map}"));
    pc.console.ask(&format!("view {}", at.replace(',', " ")));
    let shot = ["shot", "--map", map, "--at", at, "-o", "host.png"];
    folder.sector0(&[&shot, files].concat()).succeeded();
    let screen = pc.monitor.screen();
    assert!(screen == Screen::decode(&folder.read("host.png")), "{}", screen.keep_as("medium"));
}

/// Boots the built-in game from a medium, after `alter` has had its way with the image.
#[track_caller]
fn assert_game_boots(pc: Pc, medium: &str, alter: impl FnOnce(&mut Vec<u8>)) {
    let folder = Workspace::new();
    folder.image(&["--media", medium]);
    let mut image = folder.read("disk.img");
    alter(&mut image);
    folder.write("disk.img", image);
    assert_boots(pc, &folder, &[], ["COURT", "56,112,96"]);
}

#[test]
fn a_floppy_boots_a_486sx_with_4_mb() {
    assert_game_boots(Pc::FLOPPY, "floppy", |image| assert_eq!(image.len(), 1_474_560));
}

#[test]
fn a_floppy_boots_a_64_bit_pc_whose_drive_claims_another_geometry() {
    let medium = &["-device", "floppy,drive=boot,drive-type=288"];
    assert_game_boots(Pc { medium, ..Pc::X86_64 }, "floppy", |_| ());
}

#[test]
fn an_ide_disk_boots_a_64_bit_pc() {
    assert_game_boots(Pc::X86_64_IDE, "disk", |_| ());
}

#[test]
fn a_disk_boots_as_a_usb_stick() {
    let medium = &["-usb", "-device", "usb-storage,drive=boot"];
    assert_game_boots(Pc { medium, ..Pc::X86_64 }, "disk", |_| ());
}

#[test]
fn a_disk_boots_with_no_extensions_and_another_geometry() {
    let medium = &["-device", "ide-hd,drive=boot,cyls=400,heads=5,secs=17,bios-chs-trans=none"];
    assert_game_boots(Pc { medium, ..Pc::I486 }, "disk", |image| {
        // The BIOS refuses function F1h, just as an old one refuses 41h.
        let ask = image[..512].windows(2).position(|code| code == [0xB4, 0x41]).unwrap();
        image[ask + 1] = 0xF1;
    });
}

#[test]
fn a_wrong_drive_number_does_no_harm() {
    for (pc, medium, wrong) in [(Pc::I486, "disk", 0x00), (Pc::FLOPPY, "floppy", 0x80)] {
        assert_game_boots(pc, medium, |image| {
            // The first jump lands two bytes early, on `mov dl, wrong`.
            image[1] -= 2;
            image[0x58..0x5A].copy_from_slice(&[0xB2, wrong]);
        });
    }
}

#[test]
fn a_cd_carries_freedoom() {
    let (folder, wad) = (Workspace::new(), freedoom("freedoom1.wad"));
    let wad = wad.to_str().unwrap();
    folder.image(&["--media", "cd", wad]);
    assert_boots(CD, &folder, &[wad], ["E1M1", "-160,304,0"]);
}

#[test]
fn a_cd_image_boots_as_a_disk_too() {
    assert_game_boots(Pc::I486, "cd", |_| ());
}

#[test]
fn xorriso_reads_the_cd() {
    let folder = Workspace::new();
    let mut xorriso = Command::new("xorriso");
    xorriso.args(["-return_with", "WARNING", "32", "-indev"]).arg(folder.image(&["--media", "cd"]));
    let report = Outcome::of(xorriso.args(["-report_el_torito", "plain"]), "").succeeded();
    let wanted = ["BIOS  y     hd", "UEFI  y   none", "/SECTOR0.IMG"];
    assert!(wanted.iter().all(|words| report.contains(words)), "{report}");
}

#[test]
fn a_damaged_kernel_on_a_hard_disk_is_named() {
    let folder = Workspace::new();
    let path = folder.image(&[]);
    let mut image = folder.read("disk.img");
    let header = image.as_chunks::<512>().0.iter().position(|sector| sector.starts_with(b"S0P5"));
    image[512 * header.unwrap() + 150_000] ^= 1;
    folder.write("disk.img", image);
    let mut pc = Pc::I486.switch_on(&path);
    pc.console.await_line(|line| line.contains("KERNEL32.SYS is damaged"));
}

#[test]
fn a_damaged_kernel_is_named() {
    let folder = Workspace::new();
    let path = folder.image(&["--media", "floppy"]);
    let mut image = folder.read("disk.img");
    image[150_000] ^= 1;
    folder.write("disk.img", image);
    let mut pc = Pc::FLOPPY.switch_on(&path);
    pc.console.await_line(|line| line.contains("KERNEL32.SYS is damaged"));
}

#[test]
fn a_floppy_keeps_100_kb_free() {
    let image = Volume::gather(&[], None).unwrap().into_image(Medium::Floppy).unwrap();
    assert!(image.report.free_bytes >= 100 << 10, "{}", image.report);
}

#[test]
fn files_that_do_not_fit_a_floppy_leave_the_old_image() {
    let (folder, wad) = (Workspace::new(), freedoom("freedoom1.wad"));
    folder.image(&["--media", "floppy"]);
    let before = folder.read("disk.img");
    let arguments = ["image", "--media", "floppy", "-o", "disk.img", wad.to_str().unwrap()];
    folder.sector0(&arguments).failed(1, &["KB more than", "freedoom1.wad", "--media disk"]);
    assert!(folder.read("disk.img") == before);
}

#[test]
fn each_medium_may_replace_another() {
    let folder = Workspace::new();
    for medium in ["floppy", "cd", "disk", "floppy"] {
        folder.image(&["--media", medium]);
    }
    assert_eq!(folder.read("disk.img").len(), 1_474_560);
}
