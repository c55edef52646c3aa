//! The built-in game's portal gun, played by the keys.

use sector0_platform::{Button, Event, Key};
use sector0_shell::headless::Headless;

use crate::{ask, boot, place};

/// The ledge is 96 up, and the player starts on the gun.
const HALL: &str = "sector0 sectors 1\nportal-walls PLASTER
sector hall\nceiling 224\nwalls SLATE\n0,0 texture=PLASTER 0,256 400,256 400,0
sector ledge\nfloor 96\nceiling 224\nwalls SLATE\n400,0 400,256 500,256 texture=PLASTER 500,0
thing 1 128,128\nthing 306 128,128";

fn hold(engine: &mut Headless, [press, release]: [Event; 2], millis: u64) {
    engine.send(press);
    engine.run_for(millis);
    engine.send(release);
    engine.run_for(1000);
}

fn key(key: Key) -> [Event; 2] {
    [Event::Press(key), Event::Release(key)]
}

#[test]
fn a_player_who_never_looks_up_gets_onto_a_ledge() {
    let right_button = [Event::ButtonPress(Button::Right), Event::ButtonRelease(Button::Right)];
    for (alt_fire, height) in [(key(Key::Q), 96), (right_button, 96), (key(Key::Z), 0)] {
        let mut engine = boot(&[("hall.txt", HALL.as_bytes())]);
        hold(&mut engine, key(Key::W), 50);
        hold(&mut engine, key(Key::Key3), 50);
        hold(&mut engine, alt_fire, 50);
        ask(&mut engine, "view 128 128 180");
        ask(&mut engine, "play");
        hold(&mut engine, key(Key::LControl), 50);
        hold(&mut engine, key(Key::W), 510);
        assert_eq!(place(&mut engine)[2], height);
    }
}

#[test]
fn rivets_mark_the_wall() {
    let after = |trigger| {
        let mut engine = boot(&[("hall.txt", HALL.replace("thing 306", "//").as_bytes())]);
        ask(&mut engine, "view 80 128 180");
        ask(&mut engine, "play");
        hold(&mut engine, key(trigger), 1500);
        engine.run_for(1000);
        ask(&mut engine, "view 80 128 180");
        engine.frame().clone()
    };
    assert!(after(Key::Z) == after(Key::Q) && after(Key::Z) != after(Key::LControl));
}
