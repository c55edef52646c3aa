//! Every line type and every sector type.

use std::ops::RangeInclusive;

use crate::map::{Map, ROOM, Sector};
use crate::*;

pub const KEYS: [i16; 3] = [5, 6, 13];
const SUIT: i16 = 2025;
const DONUTS: [i16; 4] = [9, 146, 155, 191];
const TARGET: usize = 4;

/// A hall with a line at 128 and a door at 256. Far from it is the sector with tag 1, among
/// neighbours that all differ. Two steps of a stair follow it.
pub fn workshop() -> Map {
    let sector = |floor, ceiling, flat, light| Sector { floor, ceiling, flat, light, ..ROOM };
    let hall = Sector { flat: "FLAT1", ..ROOM };
    Map::of(&[(128, hall), (128, hall), (16, Sector { ceiling: 0, ..ROOM }), (128, ROOM)])
        .rock_to(512)
        .cell(64, Sector { tag: 1, ..sector(0, 96, "FLAT10", 160) })
        .cell(64, Sector { special: 7, ..sector(-40, 140, "FLAT14", 80) })
        .cell(64, sector(-16, 128, "FLAT18", 128))
        .rock_to(768)
        .cell(64, sector(48, 200, "FLAT19", 220))
        .cell_of(64, TARGET)
        .cell(64, sector(20, 160, "FLAT10", 144))
        .cell(64, sector(0, 160, "FLAT10", 144))
        .placed(LANDING, [544, 0], 180)
}

/// The same with a shore, a pool and a pillar with tag 2. Doom needs their lines to face outwards.
fn donut() -> Map {
    let pool = Sector { floor: -24, flat: "FLAT14", special: 7, ..ROOM };
    let map = workshop().rock_to(1280).cell(64, ROOM).cell(64, pool).turned(1344);
    map.cell(64, Sector { floor: 64, tag: 2, ..ROOM })
}

/// The same type is on both lines. The player shoots at them, crosses one and uses the other, and
/// later does it all again.
pub fn working(special: i16, keys: &[i16]) -> Case {
    let (map, tag) = if DONUTS.contains(&special) { (donut(), 2) } else { (workshop(), 1) };
    let map = map.special(128, special, tag).special(256, special, tag);
    let map = keys.iter().fold(map, |map, &key| map.thing(key, 64));
    let work = |case: Case| {
        case.hold(FIRE, 1).hold(WAIT, 20).hold(WALK, 20).hold(WAIT, 30).hold(USE, 1).look(8)
    };
    let case = Case::new(format!("line-{special}-{}", keys.len()), map).hold(WAIT, 20);
    let case = work(case).look(60).look(100).look(1000);
    let case = work(case.hold(BACK, 20).hold(WAIT, 40)).look(60).look(500);
    match special {
        // These start after a random time, or in a random direction.
        17 | 172 => case.allowing("light 4", Leeway::AnyTime),
        53 | 87 | 162 | 181 => case.allowing("floor 4", Leeway::AnyTime),
        // A second strobe in one sector goes black there.
        156 | 193 => case.ignoring("light 4"),
        // The second shot is fired in the next map.
        11 | 51 | 52 | 124 | 197 | 198 => case.ignoring("bullets"),
        _ => case,
    }
}

fn lines(types: RangeInclusive<i16>) {
    compare(types.map(|special| working(special, &KEYS)));
}

#[test]
fn line_types_up_to_70() {
    lines(1..=70);
}

#[test]
fn line_types_from_71() {
    lines(71..=141);
}

#[test]
fn locks_need_their_own_keys() {
    let locked = [26, 27, 28, 32, 33, 34, 99, 133, 134, 135, 136, 137];
    compare(locked.into_iter().flat_map(|it| [working(it, &[40]), working(it, &[39, 38])]));
}

#[test]
fn switches_on_solid_walls_turn_and_spring_back() {
    compare([11, 23, 24, 46, 60, 103].map(|special| {
        let map = workshop().special(0, special, 1).placed(PLAYER, [40, 0], 180);
        let case = Case::started(format!("switch-{special}"), map).hold(WAIT, 20);
        case.hold(USE, 1).look(10).hold(FIRE, 1).look(15).look(40)
    }));
}

#[test]
fn crushers_and_lifts_stop_and_start_again() {
    compare([(73, 57), (77, 74), (87, 54), (87, 89)].map(|(start, stop)| {
        let map = workshop().special(128, start, 1).stub(200, [64, -64], 1).special(200, stop, 1);
        // Doom's dice choose a lift's first direction, and are thrown for each thing.
        let map = map.thing(BARREL, 300).thing(BARREL, 350);
        let case = Case::new(format!("stop-{start}-{stop}"), map).hold(WALK, 20).look(30).look(50);
        case.hold(BACK, 20).look(30).look(50)
    }));
}

#[test]
fn sector_types() {
    let kinds = (1..=17).filter(|it| ![6, 15].contains(it));
    compare(kinds.flat_map(|special| {
        [false, true].map(|has_suit| {
            let ceiling = if special == 14 { 0 } else { 128 };
            let own = Sector { special, ceiling, ..ROOM };
            let map = Map::of(&[(128, Sector { light: 128, ..ROOM }), (512, own), (64, ROOM)]);
            let map = if has_suit { map.thing(SUIT, 64) } else { map };
            let case = Case::new(format!("sector-{special}-{has_suit}"), map).hold(WALK, 20);
            let case = case.look(25).look(41).look(57).look(200);
            match special {
                1..=3 | 8 | 17 => case.allowing("light 1", Leeway::AnyTime),
                // A suit leaks by chance.
                4 | 16 if has_suit => {
                    case.allowing("light 1", Leeway::AnyTime).allowing("health", Leeway::By(20))
                }
                4 => case.allowing("light 1", Leeway::AnyTime),
                10 => case.look(720).look(100),
                14 => case.look(10_180).look(100).look(200),
                _ => case,
            }
        })
    }));
}
