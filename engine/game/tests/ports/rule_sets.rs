//! What Boom and its successors keep from Doom.

use sector0_level::Compatibility::{Boom, Mbf, Mbf21};

use crate::map::{Map, ROOM, Sector};
use crate::{BARREL, Case, SOULSPHERE, USE, WALK, compare};

#[test]
fn doors_items_drops_and_exits_work_under_every_rule_set() {
    let (clip, zombie) = (2007, 3004);
    let (armour, suit, red_skull, backpack, shotgun) = (2019, 2025, 38, 8, 2001);
    let secret = Sector { special: 9, flat: "FLAT1", ..ROOM };
    let map = Map::of(&[(256, ROOM), (16, Sector { ceiling: 0, tag: 1, ..ROOM }), (256, secret)]);
    let map = [SOULSPHERE, armour, suit, red_skull, backpack, shotgun]
        .into_iter()
        .fold(map, |map, it| map.thing(it, 160));
    let map =
        map.special(256, 1, 0).special(528, 11, 0).special(0, 48, 0).placed(BARREL, [400, 100], 0);
    let crusher = Sector { ceiling: 64, tag: 2, ..ROOM };
    let map = map
        .stub(100, [64, -64], 0)
        .special(100, 6, 2)
        .rock_to(1024)
        .cell(128, crusher)
        .thing(zombie, 1088);
    compare([Boom, Mbf, Mbf21].map(|rules| {
        let case = Case::new(format!("basics-{}", rules.word()), map.clone()).under(rules);
        let case =
            case.watching(64, clip).ignoring("thing 3004").hold(WALK, 40).hold(USE, 1).look(20);
        case.look(40).hold(WALK, 60).look(60).hold(USE, 1).look(10).showing("left", 1)
    }));
}
