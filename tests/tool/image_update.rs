//! `sector0 image` over an image leaves out only what it can prove that it put there.

use sector0_image::Entry;

use crate::harness::{Pc, Workspace};

const HALL: &str = include_str!("../fixtures/hall.txt");
const CAVE: &str = "11111\n10001\n10001\n11111\n";
const EDITED: &str = "sector0 start 1\n# Mine\nfile hall.txt\nfile cave.txt\nmap CAVE";

fn put(folder: &Workspace, name: &str, text: &str) {
    folder.write("copy", text);
    folder.mtools("mcopy", &["-o", "copy", &format!("::{name}")]);
}

fn text_of(folder: &Workspace, name: &str) -> String {
    folder.mtools("mtype", &[&format!("::{name}")])
}

/// An image of `hall.txt` on which `cave.txt` was made, and then carried over once.
fn image_with_a_level_of_its_own() -> Workspace {
    let folder = Workspace::new();
    folder.write("hall.txt", HALL);
    folder.image(&["hall.txt"]);
    put(&folder, "cave.txt", CAVE);
    folder.image(&["hall.txt"]);
    folder
}

#[track_caller]
fn assert_refused(folder: &Workspace, arguments: &[&str], cause: &str) {
    let before = folder.read("disk.img");
    let outcome = folder.sector0(&[&["image", "-o", "disk.img"], arguments].concat());
    outcome.failed(1, &["disk.img", cause, "--fresh"]);
    assert!(folder.read("disk.img") == before);
}

#[test]
fn an_edited_start_up_file_stays_with_all_that_it_lists() {
    let folder = image_with_a_level_of_its_own();
    put(&folder, "SECTOR0.TXT", EDITED);
    for named in [&["hall.txt"][..], &[], &[]] {
        folder.image(named);
        let texts = ["SECTOR0.TXT", "hall.txt", "cave.txt"].map(|name| text_of(&folder, name));
        assert_eq!(texts, [EDITED, HALL, CAVE]);
    }

    // The tool still knows `hall.txt` for its own, and so takes a newer one.
    folder.write("hall.txt", format!("{HALL}\n"));
    folder.write("den.txt", CAVE);
    let image = folder.image(&["hall.txt", "den.txt"]);
    assert_eq!(text_of(&folder, "SECTOR0.TXT"), format!("{EDITED}\r\nfile den.txt\r\n"));
    let maps = Pc::X86_64.boot(&image).console.ask("maps");
    assert!(["HALL", "CAVE", "DEN"].iter().all(|map| maps.contains(map)), "{maps}");
}

#[test]
fn an_edit_that_cannot_be_kept_stops_the_tool() {
    let folder = image_with_a_level_of_its_own();
    put(&folder, "SECTOR0.TXT", EDITED);
    assert_refused(&folder, &["--map", "COURT"], "starts on CAVE");
    put(&folder, "SECTOR0.TXT", "sector0 start 1\nflie cave.txt\n");
    assert_refused(&folder, &[], "SECTOR0.TXT:2:1");

    for name in ["SECTOR0.DAT", "SECTOR0.BSP", "SECTOR0.SUM"] {
        folder.image(&["--fresh"]);
        put(&folder, name, "mine");
        assert_refused(&folder, &[], name);
    }
}

#[test]
fn a_changed_file_is_known_by_its_bytes_and_not_its_date() {
    let folder = image_with_a_level_of_its_own();
    let mut image = folder.read("disk.img");
    let at = image.windows(HALL.len()).rposition(|bytes| bytes == HALL.as_bytes()).unwrap();
    image[at + HALL.len() - 1] = b' ';
    folder.write("disk.img", image);
    let changed = text_of(&folder, "hall.txt");
    assert_refused(&folder, &["hall.txt"], "hall.txt");
    folder.image(&[]);
    assert_eq!(text_of(&folder, "hall.txt"), changed);
}

#[test]
fn hidden_and_dot_named_files_stay_as_they_are_on_every_medium() {
    let folder = Workspace::new();
    folder.image(&[]);
    folder.mtools("mmd", &["::.Trashes", "::.Trashes/501", "::System Volume Information"]);
    let names = [".notes", "a secret.txt", ".Trashes/501/old.txt", "System Volume Information/a"];
    names.iter().for_each(|name| put(&folder, name, name));
    folder.mtools("mattrib", &["+h", "::a secret.txt", "::System Volume Information"]);
    for medium in ["floppy", "cd", "disk"] {
        folder.image(&["--media", medium]);
    }
    assert_eq!(names.map(|name| text_of(&folder, name)), names);
    folder.assert_sound_volume(1 << 20);
    let shown = folder.mtools("mdir", &["-b"]);
    assert!(shown.contains(".notes") && !shown.contains("secret") && !shown.contains("Volume"));

    let list = folder.sector0(&["extract", "disk.img", "-o", "out"]).succeeded();
    assert_eq!(folder.read("out/a secret.txt"), b"a secret.txt");
    assert!(list.contains(".notes  (a dot file: not copied)"), "{list}");

    put(&folder, ".Trashes/large", &"x".repeat(2 << 20));
    assert_refused(&folder, &["--media", "floppy"], ".Trashes");
}

#[test]
fn folders_are_kept_and_their_maps_still_open() {
    let folder = Workspace::new();
    folder.image(&[]);
    folder.mtools("mmd", &["::My maps", "::My maps/old"]);
    put(&folder, "My maps/old/hall.txt", HALL);
    let image = folder.image(&[]);
    folder.assert_sound_volume(1 << 20);
    let mut pc = crate::harness::Pc::X86_64.boot(&image);
    pc.console.ask("open \"my maps/old/hall.txt\"");
    assert_eq!(pc.console.ask("screen"), "paused HALL");
}

#[test]
fn an_old_uefi_program_is_replaced_and_all_else_in_its_folder_is_kept() {
    const PROGRAM: &str = "EFI/BOOT/BOOTX64.EFI";
    let folder = Workspace::new();
    let program = || {
        folder.mtools("mcopy", &["-n", &format!("::{PROGRAM}"), "program"]);
        folder.read("program")
    };
    folder.image(&[]);
    let ours = program();
    folder.mtools("mdel", &[&format!("::{PROGRAM}")]);
    put(&folder, PROGRAM, &String::from_utf8_lossy(&ours));
    put(&folder, "EFI/notes.txt", "mine");
    folder.image(&[]);
    assert!(program() == ours);
    assert_eq!(text_of(&folder, "EFI/notes.txt"), "mine");
    assert!(!folder.mtools("mdir", &["-b"]).contains("EFI"));

    folder.mtools("mdel", &[&format!("::{PROGRAM}")]);
    put(&folder, PROGRAM, "another loader");
    folder.image(&[]);
    assert_eq!(program(), b"another loader");
    folder.assert_sound_volume(1 << 20);
}

#[test]
fn an_image_without_digests_loses_nothing() {
    let folder = Workspace::new();
    let start = "sector0 start 1\r\nfile hall.txt\r\nfile cave.txt\r\n";
    let files =
        [("SECTOR0.DAT", "old"), ("hall.txt", HALL), ("cave.txt", CAVE), ("SECTOR0.TXT", start)];
    let files = files.map(|(name, text)| Entry { name: name.into(), bytes: text.into() });
    let old = sector0_image::disk(&files).unwrap();

    let newer = format!("{HALL}\n");
    folder.write("disk.img", &old);
    folder.write("hall.txt", &newer);
    folder.image(&["hall.txt"]);
    let texts = ["hall.txt", "hall.txt.bak", "cave.txt"].map(|name| text_of(&folder, name));
    assert_eq!(texts, [&newer, HALL, CAVE]);

    folder.write("disk.img", &old);
    put(&folder, "SECTOR0.TXT", EDITED);
    folder.image(&[]);
    let texts = ["SECTOR0.TXT", "hall.txt", "cave.txt"].map(|name| text_of(&folder, name));
    assert_eq!(texts, [EDITED, HALL, CAVE]);
}
