//! Hints in play.

use sector0_platform::{Event, Key};
use sector0_shell::headless::Headless;

use crate::{boot, shows};

const ROOMS: &str = "sector0 sectors 1\nsector a\nhint Walk with {forward}, and shoot with {FIRE}.\n\
    0,0 100,0 100,99 0,99\nthing 1 50,50\nsector b\n100,0 200,0 200,99 100,99\n\
    hint This one is so long that it has to be broken over two rows.";

fn hold(engine: &mut Headless, key: Key) {
    engine.send(Event::Press(key));
    engine.run_for(1200);
    engine.send(Event::Release(key));
}

#[test]
fn a_hint_names_the_keys_that_are_bound() {
    let settings = b"sector0 settings 1\nkey forward I";
    let mut engine = boot(&[("rooms.txt", ROOMS.as_bytes())]);
    let mut files = engine.files();
    files.push(("SECTOR0.CFG".into(), settings.into()));
    engine.run_for(100);
    assert!(["Walk with", "Up", "Ctrl", "Mouse1"].iter().all(|words| shows(&engine, words)));
    let mut engine = Headless::new(files);
    engine.run_for(100);
    assert!(shows(&engine, "Walk with") && !shows(&engine, "Up"));
}

#[test]
fn hints_take_turns_and_show_once_but_the_automap_recalls_the_last() {
    let mut engine = boot(&[("rooms.txt", ROOMS.as_bytes())]);
    hold(&mut engine, Key::W);
    assert!(shows(&engine, "Walk with"));
    (0..6).for_each(|_| engine.step_after(500));
    assert!(shows(&engine, "This one is so long") && shows(&engine, "two rows."));
    (0..16).for_each(|_| engine.step_after(500));
    hold(&mut engine, Key::S);
    assert!(!shows(&engine, "two rows.") && !shows(&engine, "Walk with"));
    engine.tap(Key::Tab);
    engine.run_for(100);
    assert!(shows(&engine, "two rows."));
}

#[test]
fn a_key_that_does_not_exist_is_a_warning() {
    let mut engine = boot(&[("rooms.txt", ROOMS.replace("FIRE", "jump").as_bytes())]);
    let warning = "rooms.txt: a hint names the key of {jump}, and there is no such action";
    assert_eq!(engine.take_warnings(), [warning]);
}

#[test]
fn a_pickups_message_names_a_key_too() {
    let room = "sector0 sectors 1\nsector a\n0,0 99,0 99,99 0,99\nthing 1 50,50\nthing 307 55,50";
    let mut engine = boot(&[("room.txt", room.as_bytes())]);
    engine.run_for(100);
    assert!(shows(&engine, "Hold T to"));
}
