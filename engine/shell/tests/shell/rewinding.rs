//! Time travel by its key: what the screen shows, death, saves, and the cost in memory.

use sector0_platform::{Event, Key};
use sector0_shell::headless::Headless;

use crate::saves::hold;
use crate::{ask, boot, place, shows};

pub const PLATE: &str = include_str!("../../../../tests/fixtures/plate.txt");

fn playing(map: &str) -> Headless {
    let mut engine = boot(&[("plate.txt", map.as_bytes())]);
    assert_eq!(ask(&mut engine, "screen"), "playing PLATE");
    engine.run_for(200);
    engine
}

#[test]
fn holding_the_key_tints_the_screen_and_counts_the_seconds_down() {
    let mut engine = playing(PLATE);
    let (plain, start) = (*engine.palette(), place(&mut engine));
    hold(&mut engine, &[Key::W], 1000);
    engine.run_for(19_000);
    engine.send(Event::Press(Key::T));
    engine.run_for(1000);
    assert!(*engine.palette() != plain && shows(&engine, "<<") && shows(&engine, "18"));
    engine.run_for(7000);
    assert_eq!(place(&mut engine), start);
    engine.send(Event::Release(Key::T));
    engine.run_for(5000);
    assert!(*engine.palette() == plain && !shows(&engine, "<<"));
    assert!(shows(&engine, "16"), "the echo's seconds");
}

#[test]
fn the_dead_are_told_of_the_key_and_it_brings_them_back() {
    let mut engine = playing(&format!("{PLATE}thing 201 300,96 angle=180\n"));
    while !shows(&engine, "Hold T to rewind.") {
        assert!(engine.frames_shown() < 5000, "the player lives on");
        engine.run_for(2000);
    }
    hold(&mut engine, &[Key::T], 1000);
    let health = ask(&mut engine, "health");
    assert!(!health.starts_with(['0', '-']) && !shows(&engine, "Hold T"), "{health}");
    engine.tap(Key::Spacebar);
    assert!(!ask(&mut engine, "health").starts_with("100"), "the map has not begun again");
}

#[test]
fn a_save_within_a_rewind_goes_on_alike_after_a_reboot() {
    let mut engine = playing(PLATE);
    hold(&mut engine, &[Key::W, Key::ArrowLeft], 4000);
    hold(&mut engine, &[Key::T], 400);
    ask(&mut engine, "save 1");
    let go_on = |engine: &mut Headless| {
        ask(engine, "play");
        hold(engine, &[Key::T], 400);
        hold(engine, &[Key::S], 1000);
        ask(engine, "checksum")
    };
    let mut other = engine.reboot();
    ask(&mut other, "load 1");
    assert_eq!(go_on(&mut other), go_on(&mut engine));
    assert!(shows(&other, ">"), "the echo's gauge");
}

#[test]
fn a_disk_with_no_room_for_the_past_gets_the_present_and_the_player_is_told() {
    let mut engine = playing(PLATE);
    hold(&mut engine, &[Key::W, Key::ArrowLeft], 4000);
    hold(&mut engine, &[Key::T], 400);
    engine.run_for(100);
    ask(&mut engine, "save 1");
    assert_eq!(engine.take_warnings(), [""; 0]);
    engine.limit_writes(engine.file("SAVE1.SAV").unwrap().len() / 2);
    ask(&mut engine, "save 2");
    let warning = "SAVE2.SAV was saved without its past and echoes: the disk is full";
    assert!(engine.take_warnings().concat().ends_with(warning));
    let mut other = engine.reboot();
    ask(&mut other, "load 2");
    assert_eq!(place(&mut other), place(&mut engine));
    ask(&mut other, "play");
    other.run_for(100);
    assert!(shows(&engine, ">") && !shows(&other, ">"), "the echo's gauge");
}

#[test]
fn recording_and_repeating_allocate_nothing() {
    let mut engine = playing(PLATE);
    engine.send(Event::Press(Key::W));
    engine.send(Event::Press(Key::ArrowLeft));
    engine.run_for(8000);
    hold(&mut engine, &[Key::T], 2500);
    engine.run_for(4000);
    assert_eq!(allocation_counter::measure(|| engine.run_for(2000)).count_total, 0);
    assert!(shows(&engine, ">"), "the echo's gauge");
}
