use std::collections::BTreeSet;

use sector0_platform::Key;
use sector0_shell::headless::Headless;

use crate::{ask, boot, in_field, place};

const CRYPT: &str = "sector0 grid 1\ncrawl\nlegend\nO pit GRID2\nmap\n#.###.#\n>..O..+.\n#.#..##";

fn in_crypt() -> Headless {
    boot(&[("crypt.txt", CRYPT.as_bytes())])
}

fn press(engine: &mut Headless, key: Key) -> [i32; 4] {
    engine.tap(key);
    engine.run_for(500);
    place(engine)
}

#[test]
fn a_map_starts_in_crawler_mode_and_a_key_leaves_it() {
    let mut engine = in_crypt();
    assert_eq!(press(&mut engine, Key::W), [160, 160, 0, 0]);
    assert_eq!(press(&mut engine, Key::ArrowLeft), [160, 160, 0, 90]);
    engine.tap(Key::G);
    assert_eq!(press(&mut engine, Key::ArrowLeft), [160, 160, 0, 92]);
}

#[test]
fn only_grid_maps_can_be_crawled() {
    let mut engine = in_field();
    assert_eq!(engine.command("crawl on").unwrap_err(), "only grid maps can be crawled");
    ask(&mut engine, "map maze");
    ask(&mut engine, "crawl on");
    ask(&mut engine, "play");
    assert_eq!(press(&mut engine, Key::W), [160, 96, 0, 0]);
}

#[test]
fn a_crawl_replays_exactly() {
    let mut engine = in_crypt();
    ask(&mut engine, "record crawl");
    for key in [Key::W, Key::ArrowRight] {
        press(&mut engine, key);
    }
    assert_eq!(press(&mut engine, Key::W), [160, 96, 0, 270]);
    let checksum = ask(&mut engine, "checksum");
    ask(&mut engine, "stop");
    assert!(ask(&mut engine, "timedemo crawl").ends_with(&checksum));
}

#[test]
fn walls_floor_and_pits_have_their_own_hues_and_darken_with_distance() {
    let mut engine = in_crypt();
    ask(&mut engine, "view 224 160 0");
    let colour = |x: usize, y: usize| engine.palette()[usize::from(engine.frame().0[y][x])];
    let strongest = |x, y| (0..3).max_by_key(|&channel| colour(x, y)[channel]).unwrap();
    assert_eq!([strongest(160, 185), strongest(140, 150), strongest(20, 100)], [0, 1, 2]);
    assert!(colour(95, 100)[2] < colour(20, 100)[2]);
}

#[test]
fn switching_off_brings_back_the_same_picture() {
    let mut engine = in_crypt();
    let pictures = ["off", "on", "off", "on"].map(|state| {
        ask(&mut engine, &format!("crawl {state}"));
        ask(&mut engine, "view 96 160 0");
        ask(&mut engine, "frame")
    });
    assert_eq!(pictures[..2], pictures[2..]);
    assert_eq!(BTreeSet::from(pictures).len(), 2);
}

#[test]
fn a_textured_crawl_keeps_its_own_walls() {
    let shows_material = |look: &str| {
        let pictures = ["GRID2", "GRID3"].map(|material| {
            let text = CRYPT.replace("crawl", look).replace("GRID2", material);
            let mut engine = boot(&[("crypt.txt", text.as_bytes())]);
            ask(&mut engine, "view 224 160 0");
            ask(&mut engine, "frame")
        });
        pictures[0] != pictures[1]
    };
    assert!(shows_material("crawl textured") && !shows_material("crawl"));
}
