//! Recording, replaying and timing, and the title's replay.

use sector0_platform::{DiskError, Key};
use sector0_shell::headless::Headless;

use crate::saves::{hold, rebooted_with};
use crate::{FIELD, ask, boot, in_field};

/// TOUR.RPL goes through two maps. Gives the checksum that it ends with.
pub fn recorded() -> (Headless, String) {
    let mut engine = in_field();
    ask(&mut engine, "record TOUR");
    hold(&mut engine, &[Key::W, Key::ArrowLeft], 600);
    ask(&mut engine, "map maze");
    ask(&mut engine, "play");
    hold(&mut engine, &[Key::W], 400);
    let checksum = ask(&mut engine, "checksum");
    assert_eq!(ask(&mut engine, "stop"), "35 tics");
    (engine, checksum)
}

#[test]
fn a_recording_plays_back_through_its_maps() {
    let (engine, checksum) = recorded();
    let mut engine = engine.reboot();
    ask(&mut engine, "replay tour");
    assert_eq!(ask(&mut engine, "screen"), "replay FIELD");
    engine.run_for(1500);
    assert!(engine.exchange(b"").contains(&format!("replay ended: checksum {checksum}")));
    assert_eq!(ask(&mut engine, "screen"), "paused MAZE");
    assert_eq!(ask(&mut engine, "checksum"), checksum);
}

#[test]
fn a_timedemo_draws_every_tic_and_never_waits() {
    let (mut engine, checksum) = recorded();
    let views = engine.views_drawn();
    engine.take_retrace_budget();
    assert_eq!(
        ask(&mut engine, "timedemo tour.rpl"),
        format!("35 frames 0 ms checksum {checksum}")
    );
    assert!(engine.views_drawn() >= views + 35);
    assert_eq!(engine.take_retrace_budget(), None);
}

#[test]
fn a_replay_that_falls_out_of_step_says_so_and_stops() {
    let moved = FIELD.replace("2000,2000", "2000,2001");
    let mut engine = rebooted_with(&recorded().0, "field.txt", moved.as_bytes());
    let problem = engine.command("timedemo tour").unwrap_err();
    assert!(problem.starts_with("tour.RPL: it fell out of step by tic 21"), "{problem}");
    assert_eq!(ask(&mut engine, "screen"), "paused FIELD");
}

#[test]
fn a_replay_names_the_file_that_it_lacks() {
    let mut engine = rebooted_with(&boot(&[]), "TOUR.RPL", &recorded().0.file("TOUR.RPL").unwrap());
    assert!(engine.command("replay tour").unwrap_err().contains("it needs field.txt"));
}

#[test]
fn a_recording_that_the_disk_refuses_is_kept() {
    let mut engine = in_field();
    assert!(engine.command("record a/b").is_err() && engine.command("stop").is_err());
    ask(&mut engine, "record WALK");
    hold(&mut engine, &[Key::W], 200);
    engine.fail_writes(Some(DiskError::Swapped));
    assert!(engine.command("stop").unwrap_err().starts_with("WALK.RPL was not saved"));
    engine.fail_writes(None);
    assert_eq!(ask(&mut engine, "stop"), "7 tics");
    assert!(ask(&mut engine, "timedemo walk").starts_with("7 frames"));
}

#[test]
fn the_title_plays_a_replay_until_a_key_is_pressed() {
    let mut engine = boot(&[]);
    engine.tap(Key::Escape);
    engine.run_for(5000);
    assert_eq!(ask(&mut engine, "screen"), "title");
    engine.run_for(1500);
    assert_eq!(ask(&mut engine, "screen"), "replay TERRACE");
    engine.tap(Key::X);
    assert!(ask(&mut engine, "screen").starts_with("menu"));
    assert!(engine.command("where").is_err(), "the replay's world is not the player's");
}
