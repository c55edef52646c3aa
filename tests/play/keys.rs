//! Playing with real key events, which pass through the 8042 and IRQ 1.

use crate::harness::{Machine, Pc, Place, Workspace};

const PLAYER_RADIUS: i32 = 16;
const NORTH_WALL_Y: i32 = 384;
const DOOR_X: std::ops::Range<i32> = 512..576;

/// A machine that plays `fixtures/hall.txt`, and the player's start, which faces east.
fn in_the_hall() -> (Workspace, Machine, Place) {
    let folder = Workspace::new();
    folder.write("hall.txt", include_str!("../fixtures/hall.txt"));
    let mut pc = Pc::I486.boot(&folder.image(&["hall.txt"]));
    let start = restart(&mut pc);
    assert_eq!((start.x, start.y, start.angle), (160, 224, 0));
    (folder, pc, start)
}

fn restart(pc: &mut Machine) -> Place {
    pc.console.ask("map HALL");
    let start = pc.console.place();
    pc.console.ask("play");
    start
}

/// Holds keys until the player has left `from` by a clear margin, and gives the place reached.
fn hold(pc: &mut Machine, keys: &[&str], from: Place) -> Place {
    pc.monitor.press(keys);
    let reached = pc.await_place(&format!("{keys:?} to move the player"), |place| {
        (place.x - from.x).abs() + (place.y - from.y).abs() > 32
    });
    pc.monitor.release(keys);
    reached
}

#[test]
fn held_keys_walk_and_strafe() {
    let cases: [(&[&str], (i32, i32)); 9] = [
        (&["w"], (1, 0)),
        (&["up"], (1, 0)),
        (&["s"], (-1, 0)),
        (&["down"], (-1, 0)),
        (&["a"], (0, 1)),
        (&["d"], (0, -1)),
        (&["alt", "left"], (0, 1)),
        (&["w", "d"], (1, -1)),
        (&["shift", "down", "a"], (-1, 1)),
    ];
    let (_folder, mut pc, start) = in_the_hall();
    for (keys, direction) in cases {
        let place = hold(&mut pc, keys, start);
        // The slack is for rounding: a sine table has no exact zero to go by.
        let sign = |distance: i32| (distance / 4).signum();
        assert_eq!((sign(place.x - start.x), sign(place.y - start.y)), direction, "{keys:?}");
        assert_eq!(place.angle, 0, "{keys:?}");
        restart(&mut pc);
    }
}

#[test]
fn a_tap_shorter_than_a_tic_counts() {
    let (_folder, mut pc, _) = in_the_hall();
    pc.monitor.tap("left");
    let turned = pc.await_place("a turn to the left", |place| place.angle != 0);
    assert!((1..10).contains(&turned.angle), "{turned:?}");
    pc.monitor.tap("right");
    pc.await_place("a turn back", |place| place.angle == 0);
}

#[test]
fn releasing_one_key_leaves_the_other_held() {
    let (_folder, mut pc, _) = in_the_hall();
    pc.monitor.press(&["a", "w"]);
    pc.monitor.release(&["w"]);
    let place = pc.await_place("the north wall", |at| at.y >= NORTH_WALL_Y - PLAYER_RADIUS - 1);
    assert!(place.y <= NORTH_WALL_Y - PLAYER_RADIUS && place.x < 300, "{place:?}");
}

#[test]
fn the_player_slides_along_a_wall() {
    let (_folder, mut pc, _) = in_the_hall();
    pc.monitor.press(&["a"]);
    pc.await_place("the north wall", |place| place.y >= NORTH_WALL_Y - PLAYER_RADIUS - 1);
    pc.monitor.press(&["w"]);
    let corner = pc.await_place("the corner", |place| place.x >= DOOR_X.start - PLAYER_RADIUS - 1);
    assert!(corner.y <= NORTH_WALL_Y - PLAYER_RADIUS, "{corner:?}");
}

#[test]
fn a_door_bars_the_way_until_it_is_used() {
    let (_folder, mut pc, _) = in_the_hall();
    pc.monitor.press(&["w"]);
    pc.await_place("the door", |place| place.x >= DOOR_X.start - PLAYER_RADIUS - 1);
    // Turning measures game time: the player pushes on through all the tics that these taps take.
    for _ in 0..10 {
        pc.monitor.tap("left");
        pc.await_place("a turn", |place| place.angle != 0);
        pc.monitor.tap("right");
        pc.await_place("a turn back", |place| place.angle == 0);
    }
    assert!(pc.console.place().x < DOOR_X.end - PLAYER_RADIUS);
    pc.monitor.tap("spc");
    pc.await_place("the room beyond", |place| place.x > DOOR_X.end + PLAYER_RADIUS);
}

#[test]
fn the_menu_starts_the_level_that_is_chosen() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for (downs, map) in [(0, "CISTERN"), (7, "MAZE"), (8, "COURT")] {
        let mut pc = Pc::X86_64.boot(&image);
        let start = pc.choose_from_menu(downs);
        hold(&mut pc, &["w"], start);
        pc.console.ask(&format!("map {map}"));
        assert_eq!(pc.console.place(), start, "the menu did not start {map}");
    }
}

#[test]
fn the_mouse_turns_the_player() {
    let folder = Workspace::new();
    let image = folder.image(&[]);
    for pc in Pc::BOTH {
        pc.boot(&image).assert_mouse_turns();
    }
}

#[test]
fn a_cheat_is_typed_and_a_save_is_named_and_loaded_with_the_mouse() {
    let (_folder, mut pc, start) = in_the_hall();
    let click = |pc: &mut Machine| [true, false].map(|down| pc.monitor.set_left_button(down));
    ["i", "d", "k", "f", "a"].into_iter().for_each(|key| pc.monitor.tap(key));
    pc.await_answer("health", "100 health 200 armour");
    assert_eq!(pc.console.place(), start);

    pc.monitor.tap("f2");
    pc.await_answer("screen", "menu Save game: 1: empty");
    pc.monitor.move_mouse(0, 30);
    pc.await_answer("screen", "menu Save game: 2: empty");
    click(&mut pc);
    pc.await_answer("screen", "menu Save game: 2: HALL_");
    ["m", "i", "n", "e", "ret"].into_iter().for_each(|key| pc.monitor.tap(key));
    pc.await_answer("screen", "playing HALL");

    restart(&mut pc);
    assert_eq!(pc.console.ask("health"), "100 health 0 armour");
    pc.monitor.tap("f3");
    pc.await_text("2: mine 0:");
    pc.monitor.move_mouse(0, 30);
    click(&mut pc);
    pc.await_answer("health", "100 health 200 armour");
}
