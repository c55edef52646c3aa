//! The line types that Boom adds, which are set off as Doom's are.

use sector0_level::Compatibility::{self, Boom, Mbf21};

use crate::map::{Map, ROOM, Sector};
use crate::specials::{KEYS, working, workshop};
use crate::*;

const IMP: i16 = 3001;
const PASSES_USE: i16 = 512;
/// The first of each family of generalised types, and its triggers SR, WR, GR and DR.
const FLOOR: i16 = 0x6000;
const CEILING: i16 = 0x4000;
const DOOR: i16 = 0x3C00;
const LOCKED_DOOR: i16 = 0x3800;
const LIFT: i16 = 0x3400;
const STAIRS: i16 = 0x3000;
const CRUSHER: i16 = 0x2F80;
const SWITCH: i16 = 3;

fn lines(rules: Compatibility, types: impl IntoIterator<Item = i16>) {
    compare(types.into_iter().map(|special| {
        let case = working(special, &KEYS).under(rules);
        Case { name: format!("{}-{rules}", case.name), ..case }
    }));
}

/// Those that work all the time are in `boom_forces`, and the teleporters are below.
fn is_set_off(special: &i16) -> bool {
    !matches!(special, 207..=210 | 213..=218 | 223..=226 | 242..=255 | 260..=269)
}

#[test]
fn every_extended_line_type() {
    lines(Boom, (142..=259).filter(is_set_off).chain([78]));
}

#[test]
fn dooms_line_types_under_mbf21() {
    lines(Mbf21, 1..=141);
}

#[test]
fn a_line_type_of_each_generalised_family() {
    let floors = [0x0141, 0x0C22 | 1 << 7, 0x1A5C].map(|bits| FLOOR | bits);
    let ceilings = [0x0043, 0x0E11].map(|bits| CEILING | bits);
    let others = [DOOR | 0x10F, LOCKED_DOOR | 0x3C7, LIFT | 0x14B, STAIRS | 0x353, CRUSHER | 0x19];
    lines(Mbf21, floors.into_iter().chain(ceilings).chain(others));
}

#[test]
fn every_field_of_the_generalised_line_types() {
    let field = |family: i16, bit: u32, count: i16| (0..count).map(move |it| family | it << bit);
    let plane = |family: i16| {
        let changes = field(family | 1 << 7 | SWITCH, 10, 4).flat_map(|it| [it, it | 1 << 5]);
        field(family | SWITCH, 6, 16).chain(field(family | 1 << 7, 0, 32).step_by(3)).chain(changes)
    };
    let doors = field(DOOR | SWITCH, 3, 16).chain(field(DOOR | 7, 8, 4));
    let lifts = field(LIFT | SWITCH, 6, 12).chain(field(LIFT | SWITCH, 3, 4));
    let stairs = field(STAIRS | SWITCH, 6, 16).chain(field(STAIRS | SWITCH, 3, 4));
    let crushers = field(CRUSHER | SWITCH, 3, 4);
    lines(
        Boom,
        plane(FLOOR).chain(plane(CEILING)).chain(doors).chain(lifts).chain(stairs).chain(crushers),
    );
}

#[test]
fn generalised_locks_count_keys() {
    let (blue_card, yellow_skull, red_card, red_skull) = (5, 39, 13, 38);
    let (any, red_card_only, red, all_six, each_colour) = (0, 1, 9, 7, 15);
    let three = [blue_card, yellow_skull, red_card];
    let tries: [(i16, &[i16], i64); 6] = [
        (any, &[], 0),
        (red_card_only, &[red_skull], 0),
        (red, &[red_skull], 124),
        (all_six, &three, 0),
        (each_colour, &three[..2], 0),
        (each_colour, &three, 124),
    ];
    compare(tries.map(|(lock, keys, opened)| {
        let stays_open = 1 << 5;
        let case = working(LOCKED_DOOR | lock << 6 | stays_open | 7, keys).under(Mbf21);
        case.showing("ceiling 2", opened)
    }));
}

#[test]
fn a_floor_and_its_ceiling_move_at_once() {
    let map = workshop().special(128, 19, 1).stub(150, [64, -64], 1).special(150, 40, 1);
    compare([Case::new("both-planes", map).under(Boom).hold(WALK, 20).look(20).look(30).look(200)]);
}

#[test]
fn use_passes_through_flagged_lines() {
    compare([0, PASSES_USE].map(|flag| {
        let map = workshop().stub(230, [64, -64], 1).special(230, 138, 1).special(256, 1, 0);
        let case = Case::new(format!("pass-use-{flag}"), map.line(230, |it| it.flags |= flag));
        let case = case.under(Boom).hold(WALK, 17).hold(WAIT, 40).hold(USE, 1).look(80);
        case.showing("light 4", 255).showing("ceiling 2", if flag == 0 { 0 } else { 124 })
    }));
}

#[test]
fn a_door_lights_the_sectors_with_its_tag() {
    compare([Boom, Mbf21].map(|rules| {
        let case = Case::new(format!("door-light-{rules}"), workshop().special(256, 1, 1));
        case.under(rules)
            .hold(WALK, 25)
            .hold(WAIT, 30)
            .hold(USE, 1)
            .look(20)
            .look(60)
            .look(160)
            .look(80)
    }));
}

/// A hall with a line at 128, and far from it one with tag 1 and a higher floor.
fn two_halls(special: i16) -> Map {
    let far = Sector { floor: 40, ceiling: 200, ..ROOM };
    let map = Map::of(&[(128, ROOM), (256, ROOM)]).rock_to(1024);
    map.cell(256, far).cell(256, Sector { tag: 1, ..far }).special(128, special, 1)
}

#[test]
fn silent_teleporters_keep_speed_and_turn_by_the_destination() {
    compare([(207, 0), (208, 90), (208, 225), (210, 270), (268, 0)].map(|(special, degrees)| {
        let map = two_halls(special).placed(LANDING, [1400, 0], degrees);
        let case = Case::new(format!("silent-{special}-{degrees}"), map).under(Mbf21);
        case.hold(WALK, 8).hold(USE, 1).hold(WALK, 8).look(0).look(40)
    }));
}

#[test]
fn line_teleporters_keep_the_place_along_the_line() {
    compare([243, 244, 262, 263, 264, 266].map(|special| {
        let map = two_halls(special).special(1280, 0, 1).placed(PLAYER, [64, 40], 0);
        Case::started(format!("to-line-{special}"), map).under(Boom).hold(WALK, 18).look(0).look(40)
    }));
}

#[test]
fn conveyors_take_monsters_through_teleporters() {
    compare([208, 244, 265, 267, 269].map(|special| {
        let belt = Sector { tag: 2, ..ROOM };
        let map =
            Map::of(&[(128, ROOM)]).rock_to(256).cell(128, belt).cell(128, ROOM).rock_to(1024);
        let map = map.cell(256, ROOM).cell(256, Sector { tag: 1, ..ROOM }).special(1280, 0, 1);
        let map = map.special(384, special, 1).placed(LANDING, [1400, 0], 0).thing(IMP, 300);
        let case = Case::new(format!("carried-{special}"), map.control(128, 252, 2)).under(Mbf21);
        case.allowing("thing 3001.0 x", Leeway::By(8)).look(10).look(120)
    }));
}

#[test]
fn lines_block_players_or_walking_monsters() {
    let (walkers, players) = (4096, 8192);
    compare([walkers, players].map(|flag| {
        let map = Map::of(&[(128, ROOM), (256, ROOM)]).line(128, |it| it.flags |= flag);
        Case::new(format!("blocks-{flag}"), map).under(Mbf21).hold(WALK, 25).look(40)
    }));
    let map = Map::of(&[(256, ROOM), (256, ROOM)]).line(256, |it| it.flags |= walkers);
    let case = Case::new("blocks-a-demon", map.placed(3002, [400, 0], 180)).under(Mbf21);
    compare([case.ignoring("thing 3002").look(400).showing("health", 100)]);
}
