//! What Boom's lines and lumps do to the picture and the music. Play is compared in `engine/game/tests/ports`.

use sector0_platform::{Frame, HEIGHT, WIDTH};
use sector0_render::Method;
use sector0_shell::headless::Headless;
use sector0_wad::Kind;

use crate::lumps::texture_list;
use crate::small_game::{game, lump, wad};
use crate::sound::{self, BLASTER, octave, tune};
use crate::two_rooms::{Lumps, words};
use crate::wads::set_word;
use crate::{ask, boot};

/// From the room's west end, and from the bottom of the pool.
const SHORE: &str = "view 48 192 0";
const UNDER: &str = "view 160 192 0";
const WATER: &str = "action=242 tag=pool lower=WATERMAP";

/// The manual's room with a pool.
pub fn pool() -> &'static str {
    let page = include_str!("../../../../docs/make/boom.md");
    page.split("```text\n").nth(1).and_then(|it| it.split("```").next()).unwrap()
}

/// The same with a sky and a grille, and other options on the control sector's line.
fn playing(control: &str, grille: &str) -> Headless {
    let extras = format!(
        "sector room\n tag room\n ceiling 88 sky\n wall 100,150 100,230 middle=GRID3 back.middle=GRID3 {grille}\n"
    );
    let text = pool()
        .replace(WATER, control)
        .replace("sector room\n", &extras)
        .replace("floor -12", "floor -12\n light 64");
    let mut engine = boot(&[(
        "pool.txt",
        text.replace("sector pool\n", "sector pool\n ceiling 88 sky\n").as_bytes(),
    )]);
    assert_eq!(engine.take_warnings(), [""; 0]);
    engine
}

fn picture(engine: &mut Headless, method: Method, view: &str) -> Frame {
    ask(engine, &format!("renderer {}", method.name()));
    ask(engine, view);
    Frame(engine.frame().0)
}

/// The pixels that differ, in a thousand.
fn unlike(one: &Frame, other: &Frame) -> usize {
    let pixels = one.0.as_flattened().iter().zip(other.0.as_flattened());
    pixels.filter(|(one, other)| one != other).count() * 1000 / (WIDTH * HEIGHT)
}

#[test]
fn each_transfer_shows_and_the_renderers_agree_on_it() {
    for (control, grille, view) in [
        (WATER, "", "view 48 100 20"),
        (WATER, "", UNDER),
        ("action=213 tag=pool", "", UNDER),
        ("action=251 tag=pool", "", UNDER),
        ("action=271 tag=room upper=GRID2", "", UNDER),
        ("action=272 tag=room upper=GRID2 offset=0,30", "", UNDER),
        ("", "action=260", SHORE),
    ] {
        let (mut plain, mut changed) = (playing("", ""), playing(control, grille));
        [&mut plain, &mut changed].into_iter().for_each(|it| _ = ask(it, "step 3"));
        let bsp = picture(&mut changed, Method::Bsp, view);
        let shown = unlike(&bsp, &picture(&mut plain, Method::Bsp, view));
        assert!(shown > 20, "{control}{grille} changes {shown}");
        for method in Method::ALL.into_iter().filter(|&it| it != Method::Wire) {
            let apart = unlike(&bsp, &picture(&mut changed, method, view));
            assert!(apart <= shown / 4, "{control}{grille}: {method:?} is {apart} off, of {shown}");
        }
    }
}

#[test]
fn a_scrolled_flat_is_where_it_was_saved() {
    let mut engine = playing("action=253 tag=pool", "");
    let first = picture(&mut engine, Method::Bsp, UNDER);
    for command in ["step 7", "save 1"] {
        ask(&mut engine, command);
    }
    let saved = picture(&mut engine, Method::Bsp, UNDER);
    for command in ["step 7", "load 1"] {
        ask(&mut engine, command);
    }
    assert!(saved == picture(&mut engine, Method::Bsp, UNDER) && saved != first);
}

/// An animation of `STONE` and `OTHER`, or the same two as a switch, each with its end mark.
pub fn picture_lumps() -> Lumps {
    let name = |it: &str| format!("{it:\0<9}").into_bytes();
    let animated = [vec![1], name("OTHER"), name("STONE"), vec![4, 0, 0, 0, 255]].concat();
    let switches = [name("STONE"), name("OTHER"), words(&[1]), vec![0; 20]].concat();
    vec![("ANIMATED", animated), ("SWITCHES", switches)]
}

fn with_lump(extra: (&'static str, Vec<u8>)) -> Headless {
    let mut lumps = game("MAP01");
    let stone = lumps.iter().position(|it| it.0 == "TEXTURE2").unwrap();
    let [own, other] = [("STONE", 0), ("OTHER", 7)]
        .map(|(name, y)| texture_list(name, [16, 72], &[[0, 0, 0], [0, y, 0]]));
    // One list of two textures: its count, their offsets, and their records.
    let offsets = [2, 12, 12 + own.len() as u32 - 8].map(u32::to_le_bytes).concat();
    lumps[stone].1 = [&offsets, &own[8..], &other[8..]].concat();
    // The north-east wall is a switch that sets a light.
    set_word(&mut lumps, "LINEDEFS", 10, 138);
    lump(&mut lumps, "THINGS").truncate(10);
    lumps.push(extra);
    boot(&[("a.wad", &wad(Kind::Iwad, &lumps))])
}

#[test]
fn animated_and_switches_take_the_place_of_dooms_lists() {
    let [animated, switches] = picture_lumps().try_into().unwrap();
    let changes = |extra, command| {
        let mut engine = with_lump(extra);
        ask(&mut engine, "map MAP01");
        let before = picture(&mut engine, Method::Bsp, "view 16 32 60");
        ask(&mut engine, command);
        before != picture(&mut engine, Method::Bsp, "view 16 32 60")
    };
    for (extra, command) in [(animated, "step 5"), (switches, "step 2 use")] {
        assert!(!changes(("NOTES", Vec::new()), command), "{command}");
        assert!(changes(extra, command), "{command}");
    }
}

#[test]
fn options_are_read_however_they_were_saved_and_a_bad_one_is_named() {
    let floor_after_use = |options: &str| {
        let mut lumps = game("MAP01");
        // A switch with no tag raises floors, and the player's sector has no tag either.
        set_word(&mut lumps, "LINEDEFS", 10, 161);
        set_word(&mut lumps, "SECTORS", 12, 0);
        lumps.push(("OPTIONS", options.into()));
        let mut engine = boot(&[("a.wad", &wad(Kind::Iwad, &lumps))]);
        let warnings = engine.take_warnings();
        for command in ["map MAP01", "view 16 32 60", "step 30 use"] {
            ask(&mut engine, command);
        }
        (crate::place(&mut engine)[2], warnings)
    };
    let (level, _) = floor_after_use("weapon_recoil 1");
    assert_eq!(
        floor_after_use("\u{feff}# mine\r\n\r\n\tCOMP_ZEROTAGS\t1\r\n"),
        (level + 24, Vec::new())
    );
    let (raised, warnings) = floor_after_use("comp_pain yes\ncomp_zerotags 1");
    assert!(
        raised == level + 24 && warnings[0].starts_with("a.wad: lump OPTIONS:1:11: "),
        "{warnings:?}"
    );
}

#[test]
fn a_music_changer_chooses_from_musinfo() {
    let mut things = lump(&mut game("MAP01"), "THINGS").clone();
    things.extend(words(&[20, 32, 0, 14_102, 7]));
    let musinfo = "\u{feff}// tunes\r\nmap01\r\n1 D_MAP01\r\n\t2 d_high ; loud\r\n";
    let mut lumps = vec![("D_MAP01", tune(48)), ("D_HIGH", tune(60)), ("MUSINFO", musinfo.into())];
    lumps.extend(crate::small_game::map("MAP01"));
    *lump(&mut lumps, "THINGS") = things;
    let mut engine = sound::game(BLASTER, &lumps, "");
    ask(&mut engine, "map MAP01");
    ask(&mut engine, "play");
    let own = octave(&mut engine).unwrap();
    engine.run_for(1000);
    assert_eq!(octave(&mut engine), Some(own + 1));
    for command in ["save 1", "map MAP01", "load 1", "play"] {
        ask(&mut engine, command);
    }
    assert_eq!(octave(&mut engine), Some(own + 1));
}

#[test]
fn music_that_cannot_be_played_gives_way_to_the_games_with_one_warning() {
    let ogg = || [&b"OggS"[..], &vec![0; 600_000]].concat();
    let own = [("D_MAP01", tune(48)), ("D_FIELD", tune(60))];
    let mut engine =
        sound::game(BLASTER, &[&own[..], &[("D_MAP01", ogg()), ("D_FIELD", ogg())]].concat(), "");
    let [first, second] = ["map MAP01", "map field"].map(|command| {
        ask(&mut engine, command);
        ask(&mut engine, "play");
        octave(&mut engine).unwrap()
    });
    let warnings = engine.take_warnings();
    assert_eq!(
        (second - first, warnings.iter().filter(|it| it.contains("Ogg music")).count()),
        (1, 1)
    );
}
