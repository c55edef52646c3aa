use sector0_platform::{Event, Key};
use sector0_shell::headless::Headless;

use crate::{ask, boot, in_field, place};

fn holding(keys: &[Key]) -> Headless {
    let mut engine = in_field();
    keys.iter().for_each(|&key| engine.send(Event::Press(key)));
    engine
}

/// East, north and the angle after a second.
fn travel(keys: &[Key]) -> [i32; 3] {
    let mut engine = holding(keys);
    engine.run_for(1000);
    let [x, y, _, angle] = place(&mut engine);
    [x - 2000, y - 2000, angle]
}

#[test]
fn keys_move_as_the_manual_says() {
    let cases: [(&[Key], _); 13] = [
        (&[Key::ArrowUp], [214, 0, 0]),
        (&[Key::W, Key::ArrowUp], [214, 0, 0]),
        (&[Key::S], [-214, 0, 0]),
        (&[Key::W, Key::ArrowDown], [0, 0, 0]),
        (&[Key::W, Key::RShift], [427, 0, 0]),
        (&[Key::A], [0, 205, 0]),
        (&[Key::OemComma], [0, 205, 0]),
        (&[Key::LAlt, Key::ArrowLeft, Key::A], [0, 205, 0]),
        (&[Key::LAlt, Key::ArrowRight], [0, -205, 0]),
        (&[Key::OemPeriod], [0, -205, 0]),
        (&[Key::W, Key::D, Key::LShift], [427, -342, 0]),
        (&[Key::ArrowLeft], [0, 0, 114]),
        (&[Key::ArrowRight], [0, 0, 246]),
    ];
    for (keys, expected) in cases {
        assert_eq!(travel(keys), expected, "{keys:?}");
    }
}

#[test]
fn the_frame_rate_does_not_change_the_games_speed() {
    let ends = [10, 40, 125, 500].map(|frame_millis| {
        let mut engine = holding(&[Key::W]);
        // A turn that has nothing to draw sleeps for a millisecond.
        let mut millis = 0;
        while millis < 2000 {
            let shown = engine.frames_shown();
            engine.step_after(frame_millis);
            millis += frame_millis + u64::from(engine.frames_shown() == shown);
        }
        place(&mut engine)
    });
    assert_eq!(ends, [ends[0]; 4]);
    assert!(ends[0][0] > 2400);
}

#[test]
fn a_long_hold_up_is_made_up_for_only_in_part() {
    let [short, long] = [500, 3_600_000_000_000].map(|millis| {
        let mut engine = holding(&[Key::W]);
        engine.step_after(millis);
        place(&mut engine)
    });
    assert_eq!(short, long);
}

#[test]
fn a_tap_between_tics_counts_once() {
    let mut engine = in_field();
    engine.tap(Key::ArrowLeft);
    engine.run_for(1000);
    assert_eq!(place(&mut engine)[3], 2);
}

#[test]
fn a_key_let_go_in_the_menu_is_not_stuck() {
    let mut engine = holding(&[Key::W]);
    engine.tap(Key::Escape);
    engine.run_for(1000);
    engine.send(Event::Release(Key::W));
    engine.tap(Key::Escape);
    engine.run_for(1000);
    assert_eq!(place(&mut engine), [2000, 2000, 0, 0]);
}

#[test]
fn the_use_keys_open_a_door() {
    for (key, x) in [(Key::Spacebar, 368), (Key::E, 368), (Key::Q, 208)] {
        let mut engine = holding(&[Key::W]);
        ask(&mut engine, "map maze");
        ask(&mut engine, "play");
        engine.run_for(1000);
        engine.tap(key);
        engine.run_for(2500);
        assert_eq!(place(&mut engine)[0], x, "{key:?}");
    }
}

#[test]
fn frames_are_drawn_only_when_something_changed() {
    let mut engine = in_field();
    engine.run_for(0);
    let shown = engine.frames_shown();
    engine.run_for(1000);
    assert_eq!(engine.frames_shown(), shown + 35);
    engine.tap(Key::Escape);
    engine.run_for(1000);
    assert_eq!(engine.frames_shown(), shown + 36);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut engine = boot(&[]);
    let maps = ask(&mut engine, "maps");
    for (map, key) in maps.split(' ').flat_map(|map| [(map, Key::O), (map, Key::Tab)]) {
        ask(&mut engine, &format!("map {map}"));
        ask(&mut engine, "play");
        engine.tap(key);
        engine.send(Event::Press(Key::W));
        engine.send(Event::Press(Key::ArrowLeft));
        // The first laps read pictures into the cache.
        engine.run_for(12_000);
        let (shown, drawn) = (engine.frames_shown(), engine.views_drawn());
        assert_eq!(allocation_counter::measure(|| engine.run_for(2000)).count_total, 0, "{map}");
        assert_eq!(engine.views_drawn() - drawn, if key == Key::Tab { 0 } else { 70 }, "{map}");
        // A wound changes the status bar, which is shown by itself.
        assert!(engine.frames_shown() >= shown + 70, "{map}");
    }
}
