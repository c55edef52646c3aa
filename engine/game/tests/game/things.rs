use sector0_game::{
    Rules, World,
    things::{DOOM, Types},
};
use sector0_level::{Billboard, Billboards, SpriteLight};
use sector0_wad::{Kind, Library, Name, Wad};

use crate::{WAIT, sectors, world_with};

const ROOM: &str = "sector room\n0,0 512,0 512,512 0,512\nthing 1 32,32\n";

fn billboards(world: &World) -> Vec<Billboard> {
    let mut found = Vec::new();
    for sector in world.level().state.sectors.ids() {
        world.in_sector(sector, &mut |billboard| found.push(*billboard));
    }
    found
}

/// The frame that type 70 shows on each of its first tics.
fn film(types: &str, tics: usize) -> String {
    let map = format!("sector0 sectors 1\nthing 70 99,99\n{ROOM}");
    let mut world = world_with(&map, Types::parse(types).unwrap());
    let shoot = |_| {
        let frame = billboards(&world)[0].sprite_frame.frame;
        world.tick(WAIT);
        char::from(frame)
    };
    (0..tics).map(shoot).collect()
}

#[test]
fn sequences_repeat_jump_and_stop() {
    assert_eq!(film("things 1\nthing 70 a\nidle: VENT AB 2, C 1", 8), "AABBCAAB");
    assert_eq!(film("things 1\nthing 70 a\nidle: VENT A 1, B forever", 4), "ABBB");
    let jumps = "things 1\nthing - a\nidle: VENT A 1, goto puff\npuff: VENT B 1,\nC 2, goto idle\n";
    assert_eq!(film(&format!("{jumps}thing 70 b like a"), 6), "ABCCAB");
    assert_eq!(film(&format!("{jumps}thing 70 b like a\npuff: VENT XY 1"), 5), "AXYXY");
}

#[test]
fn doom_things_hang_glow_and_hide() {
    let only = |kind| billboards(&sectors(&format!("{ROOM}thing {kind} 99,99"))).pop();
    for (kind, drop) in [(73, 88), (51, 84), (60, 68), (78, 64), (61, 52), (2035, 128)] {
        assert_eq!(only(kind).unwrap().z.round(), 128 - drop, "{kind}");
    }
    for kind in [34, 35, 2023, 2025, 2028] {
        assert_eq!(only(kind).unwrap().sprite_light, SpriteLight::Bright);
    }
    assert_eq!(
        [3002, 58].map(|kind| only(kind).unwrap().sprite_light),
        [SpriteLight::Lit, SpriteLight::Shadow]
    );
    assert_eq!([2, 14, 9999].map(only), [None; 3]);
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let clean = DOOM;
    let messy = clean
        .lines()
        .map(|line| match line.contains("says") {
            true => format!("\t{line} \r\n"),
            false => line.to_uppercase().replace(' ', "\t") + " \r\n\r\n",
        })
        .collect::<String>();
    assert_eq!(Types::parse(&format!("\u{feff}{messy}")), Ok(Types::doom()));
}

#[test]
fn the_manuals_example_reads() {
    let manual = include_str!("../../../../docs/make/things.md");
    let example = manual.split("```").nth(1).unwrap().strip_prefix("text").unwrap();
    assert!(Types::parse(example).unwrap().numbered(44).is_some());
}

#[test]
fn faults_name_their_line_and_cause() {
    let too_long = format!("thing 5 a\nidle: VENT {} 1", "A".repeat(16_385));
    let cases = [
        ("solid", "2:1: expected a `thing` line"),
        ("thing 0 a", "2:7: expected a whole number from 1"),
        ("thing 5 a\nthing 5 b", "3:1: `5` is defined twice"),
        ("thing 5 a\nthing 6 A", "3:9: `a` is defined twice"),
        ("thing 5 a like a", "2:16: expected the name of an earlier type"),
        ("thing 5 a radius 129", "2:18: expected a whole number from 0 to 128"),
        ("thing 5 a sold", "2:11: expected a property, found `sold`"),
        ("thing 5 a\nidle: A 4", "3:7: expected SPRITE FRAMES TICS"),
        ("thing 5 a\nidle: VENT A 0", "3:14: expected a whole number from 1"),
        ("thing 5 a\nidle: VENT A1 4", "3:12: expected frame letters"),
        ("thing 5 a\nidle: VENT A 4,", "3:1: expected a step"),
        ("thing 5 a\nidle: goto idle", "3:7: expected a frame"),
        ("thing 5 a\nidle: VENT A 4, goto idle, B 4", "3:28: expected nothing after"),
        ("thing 5 a\nidle: VENT A 4, goto idle,", "3:1: expected nothing after"),
        ("thing 5 a\nidle: VENT A 4, goto x\nthing 6 b", "3:17: this type has no sequence"),
        ("thing 5 a gone", "2:11: expected a property"),
        ("thing 5 a\nidle: VENT A 4 dance", "3:16: expected an action"),
        ("thing 5 a\nidle: VENT A 4 missile b 0", "3:24: expected the name of an earlier type"),
        ("thing 5 a\nidle: VENT A 4 melee 3 -", "3:22: expected dice"),
        ("weapon a\nidle: VENT A 4 flash bang", "3:16: this type has no sequence"),
        ("weapon a uses oil 1", "2:15: expected the name of earlier ammunition"),
        ("thing 5 a gives key brass", "2:21: expected a key"),
        (&too_long, "3:1: there are more than 16384 states"),
    ];
    for (text, start) in cases {
        let error = Types::parse(&format!("things 1\n{text}")).expect_err(text).to_string();
        assert!(error.starts_with(start), "{error}");
    }
    assert!(Types::parse("things 2").unwrap_err().to_string().contains("version"));
}

#[test]
fn a_lump_replaces_dooms_types_and_its_faults_name_the_file() {
    let load = |text: &str| {
        let bytes = sector0_wad::write(Kind::Pwad, &[(Name::new("THINGDEF"), text)]);
        Rules::load(&Library::new(vec![Wad::open("mine.wad", Box::new(bytes)).unwrap()]).unwrap())
            .map(|rules| rules.types)
    };
    assert_eq!(load("things 1").unwrap().numbered(2035), None);
    assert!(load("things 1\n?").unwrap_err().starts_with("mine.wad: lump THINGDEF:2:1"));
    assert!(Rules::load(&Library::default()).unwrap().types.numbers().eq(Types::doom().numbers()));
}
