//! Images of a given size, and without the built-in game.

use crate::harness::{Pc, Workspace};

const HALL: &str = include_str!("../fixtures/hall.txt");

fn length(folder: &Workspace) -> u64 {
    folder.path("disk.img").metadata().unwrap().len()
}

fn has_game(folder: &Workspace) -> bool {
    let files = sector0_image::read(folder.read("disk.img")).unwrap().built;
    files.iter().any(|file| file.name == "SECTOR0.DAT")
}

#[test]
fn a_disk_has_the_size_asked_for_and_keeps_it() {
    let folder = Workspace::new();
    folder.write("hall.txt", HALL);
    for (size, bytes) in [("8m", 8 << 20), ("130 MB", 130 << 20)] {
        folder.image(&["--size", size]);
        let image = folder.image(&["hall.txt"]);
        assert_eq!(length(&folder), bytes);
        folder.assert_sound_volume(1 << 20);
        Pc::I486.boot(&image).console.ask("save 1");
    }
    folder.image(&["--size", "auto"]);
    assert!((32 << 20..48 << 20).contains(&length(&folder)));
    assert!(folder.mtools("mdir", &[]).contains("SAV"));
}

#[test]
fn the_smallest_disk_has_no_room_for_uefi_and_says_so() {
    let folder = Workspace::new();
    let report = folder.sector0(&["image", "--size", "6M", "-o", "disk.img"]).errors();
    assert!(report.contains("boots only from a BIOS"), "{report}");
    folder.assert_sound_volume(1 << 20);
    Pc::I486.boot(&folder.path("disk.img")).console.ask("map COURT");
}

#[test]
fn floppies_of_the_other_sizes_boot_play_and_save() {
    const DRIVE: &[&str] = &["-device", "floppy,drive=boot,drive-type=auto"];
    let folder = Workspace::new();
    for (size, kilobytes) in [("1.2M", 1200), ("2.88M", 2880)] {
        let image = folder.image(&["--media", "floppy", "--size", size]);
        assert_eq!(length(&folder), kilobytes << 10);
        let mut pc = Pc { medium: DRIVE, ..Pc::FLOPPY }.boot(&image);
        for command in ["map MAZE", "save 1", "load 1"] {
            pc.console.ask(command);
        }
        drop(pc);
        folder.assert_sound_volume(0);
    }
}

#[test]
fn a_size_that_cannot_be_is_refused_with_those_that_can() {
    let folder = Workspace::new();
    folder.write("long.txt", [HALL, &"// A long story.\n".repeat(300_000)].concat());
    let cases: [(&[&str], _, _); 7] = [
        (&["--size", "5M"], 1, "6 MB to 2 GB"),
        (&["--size", "4G"], 1, "6 MB to 2 GB"),
        (&["--size", "7M", "long.txt"], 1, "more than a disk of this size has"),
        (&["--size", "1M", "--media", "floppy"], 1, "720K, 1.2M, 1.44M or 2.88M"),
        (&["--size", "720K", "--media", "floppy"], 1, "--no-game"),
        (&["--size", "64M", "--media", "cd"], 1, "a CD"),
        (&["--size", "64"], 2, "such as 64M"),
    ];
    for (arguments, status, cause) in cases {
        folder
            .sector0(&[&["image", "-o", "disk.img"], arguments].concat())
            .failed(status, &[cause]);
    }
    assert_eq!(folder.listing(), ["long.txt"]);
}

#[test]
fn a_floppy_without_the_game_starts_on_the_files_screen_and_stays_so() {
    let folder = Workspace::new();
    folder.write("hall.txt", HALL);
    folder.image(&["--media", "floppy", "--size", "720K", "--no-game"]);
    let image = folder.image(&["hall.txt"]);
    assert_eq!((length(&folder), has_game(&folder)), (720 << 10, false));
    folder.assert_sound_volume(0);
    assert!(Pc::FLOPPY.boot(&image).console.ask("screen").starts_with("files"));

    let on_a_map = ["image", "hall.txt", "--map", "HALL", "-o", "disk.img"];
    folder.sector0(&on_a_map).failed(1, &["--map", "IWAD"]);
    folder.image(&["--size", "1.44M", "--with-game"]);
    assert_eq!((length(&folder), has_game(&folder)), (1440 << 10, true));
}

#[test]
fn without_the_built_in_game_an_iwad_plays() {
    let folder = Workspace::new();
    folder.write("game.wad", sector0_maps::FLOPPY_WAD);
    let image = folder.image(&["game.wad", "--no-game", "--map", "MAZE"]);
    assert!(!has_game(&folder));
    assert_eq!(Pc::I486.boot(&image).console.ask("screen"), "playing MAZE");
}
