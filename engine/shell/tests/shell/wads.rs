//! Other people's WADs: the oddities that play, and what the player is told.

use sector0_shell::headless::Headless;
use sector0_wad::Kind;

use crate::lumps::{patch_names, picture, texture_list};
use crate::small_game::{game, lump, map, wad};
use crate::two_rooms::{Lumps, words};
use crate::{ask, boot, shows};

/// A PWAD over the small game, whose own map is `base_map`.
fn over(base_map: &'static str, add_on: &[u8]) -> Headless {
    let engine = boot(&[("base.wad", &wad(Kind::Iwad, &game(base_map))), ("a.wad", add_on)]);
    assert_eq!(engine.problems(), [""; 0]);
    engine
}

pub fn play(add_on: &Lumps) -> Headless {
    over("MAP01", &wad(Kind::Pwad, add_on))
}

pub fn set_word(lumps: &mut Lumps, name: &str, index: usize, value: i32) {
    lump(lumps, name)[2 * index..][..2].copy_from_slice(&words(&[value]));
}

/// The pictures from both rooms, of a game that gives no warning.
#[track_caller]
fn views(mut engine: Headless) -> [String; 2] {
    let frames = ["view 30 32 180", "view -10 20 45"].map(|view| {
        ask(&mut engine, view);
        ask(&mut engine, "frame")
    });
    assert_eq!(engine.take_warnings(), [""; 0]);
    frames
}

fn with_texture(name: &'static str, texture: &[u8; 8]) -> Lumps {
    let mut lumps = map(name);
    lump(&mut lumps, "SIDEDEFS")[20..28].copy_from_slice(texture);
    lumps
}

#[test]
fn a_missing_texture_is_named_on_the_serial_line_and_for_a_while_on_screen() {
    let mut engine = play(&with_texture("MAP02", b"wfall\0\0\0"));
    let warning = "a.wad: MAP02: missing textures show as a placeholder: WFALL";
    assert_eq!(engine.exchange(b""), format!("warning: {warning}\r\nready\r\n"));
    assert!(shows(&engine, "a.wad: MAP02") && shows(&engine, "WFALL"));
    engine.run_for(9000);
    assert!(!shows(&engine, "WFALL"));
}

#[test]
fn the_faults_of_a_games_own_map_stay_off_the_screen() {
    let mut lumps = game("MAP01");
    lumps.extend(with_texture("MAP01", b"wfall\0\0\0"));
    let (game, add_on) = (wad(Kind::Iwad, &lumps), wad(Kind::Pwad, &map("MAP02")));
    let files = [("a.wad", &game[..]), ("b.wad", &add_on)];
    for mut engine in [boot(&files[..1]), boot(&files)] {
        assert!(engine.exchange(b"map MAP01\rplay\r").contains("placeholder: WFALL"));
        engine.run_for(100);
        assert!(!shows(&engine, "WFALL"));
    }
}

#[test]
fn foreign_line_types_and_thing_types_take_one_line_each() {
    let mut lumps = map("MAP02");
    for (line, action) in [999, 270, 141, 999, 242].into_iter().enumerate() {
        set_word(&mut lumps, "LINEDEFS", 7 * line + 3, action);
    }
    for kind in [32000, 2, 11, 889, 65535, 889, 14101, 5001] {
        lump(&mut lumps, "THINGS").extend(words(&[8, 8, 0, kind, 7]));
    }
    assert_eq!(
        play(&lumps).take_warnings(),
        [
            "a.wad: MAP02: unknown line types do nothing: 270, 999",
            "a.wad: MAP02: thing types that the game lacks are left out: 889, 65535",
        ]
    );
}

#[test]
fn many_faults_are_counted() {
    let mut lumps = map("MAP02");
    lump(&mut lumps, "LINEDEFS").extend(words(&[0, 1, 0, 0, 0, -1, -1]).repeat(200));
    (100..130).for_each(|kind| lump(&mut lumps, "THINGS").extend(words(&[8, 8, 0, kind, 7])));
    let mut engine = play(&lumps);
    assert!(shows(&engine, "(The console has the rest.)"));
    let warnings = engine.take_warnings();
    assert!(warnings[0].ends_with("122, 123 and 6 more"), "{warnings:?}");
    assert!(warnings[1].starts_with("a.wad: MAP02: LINEDEFS 5: the line has no front side"));
    assert_eq!(warnings[6..], ["a.wad: MAP02: and 195 more (`sector0 check` lists them)"]);
}

#[test]
fn a_map_without_its_game_says_which_it_needs() {
    for (name, base, needed) in [("E1M3", "MAP01", "Phase 1"), ("MAP07", "E1M1", "Phase 2")] {
        let add_on = wad(Kind::Pwad, &with_texture(name, b"OTHER\0\0\0"));
        for mut engine in [boot(&[("a.wad", &add_on)]), over(base, &add_on)] {
            let first = engine.take_warnings().remove(0);
            assert!(first.contains("are missing: load it with Doom") && first.contains(needed));
        }
        views(over(base, &wad(Kind::Pwad, &map(name))));
    }
}

#[test]
fn archives_and_other_map_formats_are_refused_by_name() {
    let hexen = wad(Kind::Pwad, &[map("MAP01"), vec![("BEHAVIOR", vec![0])]].concat());
    let udmf = wad(Kind::Pwad, &vec![("MAP01", vec![]), ("TEXTMAP", vec![0]), ("ENDMAP", vec![])]);
    for (name, bytes, format) in [
        ("a.pk3", &b"PK\x03\x04\x14\0"[..], "a zip archive"),
        ("a.wad", b"PK\x03\x04\x14\0", "a zip archive"),
        ("a.7z", b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
        ("a.rar", b"Rar!\x1A\x07", "a RAR archive"),
        ("a.wad", &hexen, "Hexen format"),
        ("a.wad", &udmf, "UDMF format"),
    ] {
        let problems = boot(&[(name, bytes)]).problems().concat();
        assert!(problems.starts_with(name) && problems.contains(format), "{problems}");
    }
}

#[test]
fn a_lower_case_directory_changes_nothing() {
    let lumps = game("MAP01");
    let mut bytes = wad(Kind::Iwad, &lumps);
    let directory = bytes.len() - 16 * lumps.len();
    bytes[directory..].chunks_mut(16).for_each(|entry| entry[8..].make_ascii_lowercase());
    assert_eq!(views(boot(&[("a.wad", &bytes)])), views(play(&vec![])));
}

#[test]
fn stray_lumps_and_any_reject_change_nothing() {
    let plain = views(play(&map("MAP02")));
    for extra in [("REJECT", vec![]), ("REJECT", vec![0xFF]), ("NOTES", vec![1; 9])] {
        for place in 1..=map("MAP02").len() {
            let mut lumps = map("MAP02");
            lumps.insert(place, extra.clone());
            let mut engine = play(&lumps);
            assert_eq!(ask(&mut engine, "maps"), "MAP01 MAP02", "{} at {place}", extra.0);
            assert_eq!(views(engine), plain);
        }
    }
}

#[test]
fn indices_above_32767_are_not_negative() {
    const SKIPPED: usize = 40_000;
    let mut lumps = map("MAP02");
    for (name, each) in [("VERTEXES", 4), ("SIDEDEFS", 30), ("SECTORS", 26)] {
        let records = lump(&mut lumps, name);
        *records = [records[..each].repeat(SKIPPED), records.clone()].concat();
    }
    let indices: [(_, usize, &[usize]); 3] =
        [("LINEDEFS", 14, &[0, 2, 10, 12]), ("SEGS", 12, &[0, 2]), ("SIDEDEFS", 30, &[28])];
    for (name, each, fields) in indices {
        for record in lump(&mut lumps, name).chunks_mut(each) {
            for &at in fields {
                let index = u16::from_le_bytes([record[at], record[at + 1]]);
                record[at..at + 2]
                    .copy_from_slice(&index.saturating_add(SKIPPED as u16).to_le_bytes());
            }
        }
    }
    assert_eq!(views(play(&lumps)), views(play(&map("MAP02"))));
}

#[test]
fn every_range_of_flats_and_sprites_joins_the_games() {
    let (flat, sprite) = (("FLAT2", vec![99; 4096]), ("LAMPA0", picture(9, 9, &[(0, &[7; 9])])));
    let mut merged = game("MAP01");
    let mut add_on = Lumps::new();
    for (start, (name, bytes), end) in [
        ("FF_START", ("UNUSED", vec![1]), "FF_END"),
        ("SS_START", ("NONEA0", vec![1]), "S_END"),
        ("FF_START", flat, "F_END"),
        ("SS_START", sprite, "SS_END"),
    ] {
        merged.iter_mut().filter(|own| own.0 == name).for_each(|own| own.1 = bytes.clone());
        add_on.extend([(start, vec![]), (name, bytes), (end, vec![])]);
    }
    let seen = views(play(&add_on));
    assert_eq!(seen, views(boot(&[("a.wad", &wad(Kind::Iwad, &merged))])));
    assert_ne!(seen, views(play(&vec![])));
}

#[test]
fn a_texture_of_any_size_tiles_as_a_larger_copy_of_it_would() {
    let tiled = |[width, height]: [i16; 2], copies: i16| {
        let texels: Vec<u8> = (1..=height.min(200) as u8).collect();
        let corners = (0..copies).flat_map(|x| (0..copies).map(move |y| [x * width, y * height]));
        let patches: Vec<_> =
            corners.flat_map(|[x, y]| [[x, y, 0], [x, y + height / 2, 1]]).collect();
        let size = [width * copies, height * copies];
        let mut lumps = map("MAP02");
        // A tall room shows every row, and a grille would not tile.
        set_word(&mut lumps, "SECTORS", 1, 700);
        lump(&mut lumps, "SIDEDEFS")[80] = b'-';
        lumps.extend([
            ("PNAMES", patch_names(&["rows", "mark"])),
            ("TEXTURE1", texture_list("STONE", size, &patches)),
            ("ROWS", picture(width as u16, height as u16, &[(0, &texels)])),
            ("MARK", picture(1, 1, &[(0, &[255])])),
        ]);
        views(play(&lumps))
    };
    for size in [[24, 72], [7, 5], [100, 300], [64, 512]] {
        assert_eq!(tiled(size, 1), tiled(size, 2), "{size:?}");
    }
}
