//! The mouse in menus and lists, and its button for strafing.

use sector0_platform::{Button, Event, Key};
use sector0_shell::headless::Headless;

use crate::options::with_settings;
use crate::{FIELD, ask, boot, in_field, place, tap_all};

/// Moves the mouse a little at a time, by steps to the right and down.
fn slide(engine: &mut Headless, right: i16, down: i16) {
    let motion = Event::Motion { right: 10 * right.signum(), forward: -6 * down.signum() };
    (0..4 * right.abs().max(down.abs())).for_each(|_| engine.send(motion));
    engine.step_after(0);
}

fn click(engine: &mut Headless, button: Button) {
    engine.send(Event::ButtonPress(button));
    engine.send(Event::ButtonRelease(button));
    engine.step_after(0);
}

/// Goes down a list and clicks, and says what then shows.
fn choose(engine: &mut Headless, down: i16) -> String {
    slide(engine, 0, down);
    click(engine, Button::Left);
    ask(engine, "screen")
}

#[test]
fn the_mouse_alone_starts_a_level_and_the_click_fires_no_shot() {
    let mut engine = boot(&[]);
    slide(&mut engine, 0, -5);
    assert_eq!(choose(&mut engine, 7), "menu Choose a level: The cistern");
    slide(&mut engine, 3, 0);
    assert_eq!(choose(&mut engine, 2), "menu How hard?: Normal");
    click(&mut engine, Button::Right);
    assert_eq!(ask(&mut engine, "screen"), "menu Choose a level: The boilers");
    choose(&mut engine, 0);
    engine.send(Event::ButtonPress(Button::Left));
    engine.run_for(1500);
    assert_eq!(ask(&mut engine, "screen"), "playing BOILERS");
    assert_eq!(engine.shell().world().unwrap().feedback().firing_tics, 0);
}

#[test]
fn moving_sideways_works_a_slider_and_only_a_click_flips_a_switch() {
    let mut engine = in_field();
    engine.tap(Key::F4);
    for (right, down) in [(0, 1), (-3, 0), (1, 0), (0, 1), (1, 0), (0, 1)] {
        slide(&mut engine, right, down);
    }
    choose(&mut engine, 0);
    engine.run_for(1100);
    let file = String::from_utf8(engine.file("SECTOR0.CFG").unwrap()).unwrap();
    assert!(file.contains("view-size 5\r\ndetail high\r\nframe-rate on"), "{file}");
}

#[test]
fn the_mouse_saves_and_loads() {
    let mut engine = in_field();
    engine.tap(Key::F2);
    assert_eq!(choose(&mut engine, 1), "menu Save game: 2: FIELD_");
    assert_eq!(choose(&mut engine, 3), "playing FIELD");
    ask(&mut engine, "map maze");
    engine.tap(Key::F3);
    assert_eq!(choose(&mut engine, 1), "playing FIELD");
}

#[test]
fn the_mouse_works_the_files_screen() {
    let mut engine = in_field();
    tap_all(&mut engine, &[Key::Escape, Key::F]);
    let first = engine.frame().clone();
    slide(&mut engine, 0, 9);
    let last = engine.frame().clone();
    slide(&mut engine, 0, 1);
    assert!(first != last && *engine.frame() == last);
    click(&mut engine, Button::Middle);
    assert!(*engine.frame() != last);
    assert!(choose(&mut engine, 0).starts_with("playing"));
}

/// Where moving the mouse to the right with a button down leaves the player: y and the angle.
fn drag(mut engine: Headless, button: Button, right: i16) -> (i32, i32) {
    engine.send(Event::ButtonPress(button));
    for _ in 0..20 {
        engine.send(Event::Motion { right, forward: 0 });
        engine.step_after(29);
    }
    let [_, y, _, angle] = place(&mut engine);
    (y, angle)
}

#[test]
fn the_right_button_strafes_in_a_game_with_no_alt_fire_and_any_can_be_bound_to() {
    let wad = sector0_installed::freedoom("freedoom2.wad");
    let doom = || boot(&[("freedoom2.wad", &wad), ("field.txt", FIELD.as_bytes())]);
    let [slow, fast] = [3, 12].map(|right| drag(doom(), Button::Right, right));
    assert!(fast.0 < slow.0 && slow.0 < 2000 && (slow.1, fast.1) == (0, 0), "{slow:?} {fast:?}");
    assert_eq!(drag(in_field(), Button::Right, 12), (2000, 307));
    let bound = with_settings(b"sector0 settings 1\nkey strafe Mouse3");
    assert_eq!(drag(bound, Button::Middle, 12), fast);
}

#[test]
fn the_wheel_moves_a_menus_cursor_and_stops_at_its_ends() {
    let [mut wheeled, mut slid] = [boot(&[]), boot(&[])];
    for notches in [1, 1, 1, 1, 1, 1, -1, -1] {
        wheeled.send(Event::Wheel(notches));
        slide(&mut slid, 0, (-notches).into());
    }
    wheeled.step_after(0);
    assert_eq!(ask(&mut wheeled, "screen"), ask(&mut slid, "screen"));
    assert_ne!(ask(&mut wheeled, "screen"), ask(&mut boot(&[]), "screen"));
}
