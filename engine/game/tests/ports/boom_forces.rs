//! Boom's scrollers, friction and pushers, and the sector types of Boom and MBF21.

use sector0_level::Compatibility::{Boom, Mbf, Mbf21};

use crate::map::{Map, ROOM, Sector};
use crate::*;

const FRICTION: i16 = 256;
const PUSHERS: i16 = 512;
const SUIT: i16 = 2025;
const IMP: i16 = 3001;
const CACODEMON: i16 = 3005;

/// One long hall, with tag 1.
fn hall(special: i16) -> Map {
    Map::of(&[(2048, Sector { tag: 1, special, ..ROOM })])
}

/// The player's room, and out of its sight a hall with tag 1 from x = 256.
fn hall_apart(special: i16) -> Map {
    Map::of(&[(128, ROOM)]).rock_to(256).cell(1024, Sector { tag: 1, special, ..ROOM })
}

#[test]
fn conveyors_carry_the_player_and_things() {
    compare([(252, Boom), (253, Mbf), (253, Mbf21), (250, Boom), (251, Boom)].map(
        |(special, rules)| {
            let map = hall(0).placed(BARREL, [100, 80], 0).placed(SOULSPHERE, [100, -80], 0);
            let case = Case::new(format!("carry-{special}-{rules}"), map.control(96, special, 1));
            case.under(rules).look(20).look(100).hold(BACK, 20).look(30)
        },
    ));
}

#[test]
fn conveyors_carry_dolls_over_lines_and_items() {
    compare([(Boom, 64), (Mbf, 16), (Mbf21, 16), (Mbf21, 128)].map(|(rules, length)| {
        let map = hall_apart(0).thing(PLAYER, 300).thing(SOULSPHERE, 380).stub(420, [64, -64], 1);
        let map = map.special(420, 13, 99).control(length, 252, 1);
        Case::new(format!("doll-{rules}-{length}"), map)
            .under(rules)
            .look(30)
            .hold(BACK, 100)
            .look(0)
            .look(300)
    }));
}

#[test]
fn a_doll_waits_at_a_door_and_goes_on() {
    let door = Sector { ceiling: 0, tag: 2, ..ROOM };
    let belt = Sector { tag: 1, ..ROOM };
    let map = Map::of(&[(128, ROOM), (128, ROOM)]).rock_to(512).cell(128, belt).cell(8, door);
    let map = map.cell(256, belt).thing(PLAYER, 560).special(128, 2, 2).stub(700, [64, -64], 4);
    compare([Boom, Mbf21].map(|rules| {
        let map = map.clone().special(700, 35, 99).control(64, 252, 1);
        let case = Case::new(format!("doll-door-{rules}"), map).under(rules).look(80);
        case.hold(WALK, 15).look(30).look(30).look(100).showing("light 0", 35)
    }));
}

#[test]
fn walls_scroll() {
    let by_line = |special, [x, y]: [i16; 2]| {
        let map = hall(0).special(2048, 0, 1).stub(900, [64, -64], 0).special(900, 0, 1);
        let mut map = map.control(64, special, 1);
        map.lines.iter_mut().filter(|it| it.special == special).for_each(|it| it.offset = [x, y]);
        map.lines[2].tag = 1;
        Case::new(format!("scroll-{special}"), map).under(Mbf21).look(10).look(40)
    };
    compare([
        by_line(85, [0, 0]),
        by_line(254, [0, 0]),
        by_line(255, [3, -2]),
        by_line(1024, [12, 20]),
    ]);
}

#[test]
fn a_control_sector_displaces_or_accelerates_its_scrollers() {
    compare([214, 215, 216, 217, 218, 245, 246, 247, 248, 249, 1025, 1026].map(|special| {
        let map = Map::of(&[(128, ROOM), (128, ROOM)]).special(128, 58, 77).rock_to(512);
        let mut map =
            map.cell(2048, Sector { tag: 1, ..ROOM }).thing(BARREL, 600).control(8, special, 1);
        map.lines.iter_mut().filter(|it| it.special == special).for_each(|it| it.offset = [1, 2]);
        (map.lines[9].tag, map.sectors[3].tag) = (1, 77);
        Case::new(format!("control-{special}"), map).under(Mbf21).hold(WALK, 15).look(10).look(50)
    }));
}

#[test]
fn ice_and_mud() {
    let tries = [(Boom, 40), (Boom, 160), (Mbf21, 20), (Mbf21, 70), (Mbf21, 130), (Mbf21, 190)];
    let slid = |name, map, rules| {
        Case::new(name, map).under(rules).hold(WAIT, 2).hold(WALK, 30).look(0).look(30).look(100)
    };
    let cases = tries.map(|(rules, length)| {
        let map = hall(FRICTION).control(length, 223, 1);
        // Boom itself gives one tic of full grip to a player who sets out on ice.
        let units = if rules == Boom && length > 100 { 14 } else { SLACK_UNITS };
        slid(format!("friction-{rules}-{length}"), map, rules)
            .allowing("thing 1.0 x", Leeway::By(units))
    });
    compare(cases.into_iter().chain([slid(
        "friction-off".into(),
        hall(0).control(160, 223, 1),
        Boom,
    )]));
}

#[test]
fn wind_and_currents() {
    compare([(224, PUSHERS), (225, PUSHERS), (225, 0)].map(|(special, kind)| {
        let map = hall(kind).placed(BARREL, [100, 80], 0).control(80, special, 1);
        Case::new(format!("push-{special}-{kind}"), map).under(Mbf21).look(20).look(60)
    }));
}

#[test]
fn point_pushers_and_pullers() {
    compare([(Boom, 5001, 32), (Boom, 5002, 400), (Mbf21, 5001, 24), (Mbf21, 5002, 300)].map(
        |(rules, kind, x)| {
            let map = hall(PUSHERS).thing(kind, x).control(200, 226, 1);
            Case::new(format!("point-{rules}-{kind}"), map).under(rules).look(10).look(20)
        },
    ));
}

#[test]
fn generalised_sector_types() {
    let (secret, deadly) = (128, 4096);
    let kinds =
        [32, 64, 96 | 13, secret | 32, secret | 12, deadly, deadly | 32, deadly | 64, deadly | 96];
    let suited = [64, deadly, deadly | 32].map(|it| (it, true));
    compare(kinds.map(|it| (it, false)).into_iter().chain(suited).map(|(special, has_suit)| {
        let map =
            Map::of(&[(128, Sector { light: 128, ..ROOM }), (512, Sector { special, ..ROOM })]);
        let map = if has_suit { map.thing(SUIT, 64) } else { map };
        let case = Case::new(format!("sector-bits-{special}-{has_suit}"), map).under(Mbf21);
        case.hold(WALK, 20).look(25).look(41).look(57)
    }));
}

#[test]
fn a_floor_kills_the_monsters_that_stand_on_it() {
    let map = hall_apart(8192).thing(IMP, 400).thing(CACODEMON, 600);
    compare([Case::new("kills-monsters", map).under(Mbf21).look(60).showing("kills", 1)]);
}

#[test]
fn things_for_other_game_modes_appear_alone_too() {
    let (multiplayer, not_deathmatch, not_coop, reserved) = (16, 32, 64, 256);
    let flags = [multiplayer, not_deathmatch, not_coop, reserved | 128];
    let map = (1..)
        .zip(flags)
        .fold(hall(0), |map, (place, it)| map.thing(BARREL, 200 * place).flagged(7 | it));
    compare([Case::new("game-modes", map).under(Mbf).look(5).showing("thing 2035.2", 1)]);
}
