use sector0_platform::{Event, Key};

use crate::{ask, boot, in_field, place, shows};

#[test]
fn the_built_in_game_opens_on_the_menu_and_enter_plays() {
    let mut engine = boot(&[]);
    assert!(ask(&mut engine, "maps").split(' ').all(|map| shows(&engine, map)));
    engine.tap(Key::Return);
    let start = place(&mut engine);
    engine.tap(Key::ArrowLeft);
    engine.run_for(100);
    assert_ne!(place(&mut engine), start);
    assert!(!shows(&engine, "Choose a level"));
}

#[test]
fn the_menu_scrolls_through_36_maps() {
    let wad = std::fs::read("/usr/share/games/doom/freedoom1.wad").expect("install freedoom");
    let mut engine = boot(&[("freedoom1.wad", &wad)]);
    let maps = ask(&mut engine, "maps");
    assert_eq!(maps.split(' ').count(), 36);
    engine.tap(Key::Escape);
    for map in maps.split(' ') {
        assert!(shows(&engine, map), "{map}");
        engine.send(Event::Repeat(Key::ArrowDown));
        engine.step_after(0);
    }
    assert!(shows(&engine, "E1M1") && !shows(&engine, "E4M9"));
    engine.tap(Key::ArrowUp);
    engine.tap(Key::Return);
    let chosen = place(&mut engine);
    ask(&mut engine, "map E4M9");
    assert_eq!(place(&mut engine), chosen);
}

#[test]
fn tab_shows_the_overlay_in_play_but_never_in_a_view() {
    let mut engine = in_field();
    ask(&mut engine, "map maze");
    ask(&mut engine, "view 96 96 0");
    let plain = engine.frame().clone();
    ask(&mut engine, "play");
    engine.run_for(100);
    assert!(*engine.frame() == plain);
    engine.tap(Key::Tab);
    engine.run_for(100);
    assert!(*engine.frame() != plain);
    ask(&mut engine, "view 96 96 0");
    assert!(*engine.frame() == plain);
}
