//! A 386 plays the game, and a slow PC starts with a view that it can play at.

use sector0_game::replay::Replay;
use sector0_pilot::LoadedGame;

use crate::harness::{Guest, Pc, Workspace, wait_for};

const DEFAULT_VIEW: &str = "size 7 detail high";

/// DOSBox's normal core faults on all that the 486 added. With so many cycles it never waits.
#[test]
fn a_386_with_4_mb_finishes_a_level_from_the_floppy() {
    const PC: &str = "[dosbox]\nmemsize=4\n[cpu]\ncputype=386\ncycles=fixed 200000";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../replays/cistern.rpl");
    let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let checksum = LoadedGame::open(None).unwrap().play(&replay.legs[0]).unwrap().checksum();
    let folder = Workspace::new();
    let mut pc = Guest::dosbox(&folder.image(&["--media", "floppy", path]), PC);
    pc.console.be_patient();
    pc.console.await_line(|line| line == "ready");
    let answer = pc.console.ask("timedemo cistern 70");
    assert!(answer.ends_with(&format!("{checksum:08x}")), "{answer}");
    assert_eq!(pc.console.ask("screen"), "tally CISTERN");
    assert!(!pc.console.heard.iter().any(|line| line.starts_with("warning:")));
}

#[test]
fn a_slow_pc_starts_with_a_smaller_view_and_then_keeps_the_players() {
    // Four million instructions a second.
    let slow = Pc::I486_PCI.with(&["-icount", "shift=8"]);
    let folder = Workspace::new();
    let image = folder.image(&["--map", "COURT"]);
    let mut pc = slow.boot(&image);
    let measured = pc.console.ask("hold");
    assert!(measured.ends_with("detail low"), "{measured}");
    drop(pc);

    let mut pc = Pc::I486_PCI.boot(&image);
    assert_eq!(pc.console.ask("hold"), measured);
    pc.console.ask("size 7");
    pc.monitor.tap("f5");
    wait_for("high detail", || {
        let view = pc.console.ask("hold");
        if view == DEFAULT_VIEW { Ok(()) } else { Err(view) }
    });
    ["f10", "y"].into_iter().for_each(|key| pc.monitor.tap(key));
    pc.await_power_off();
    assert_eq!(slow.boot(&image).console.ask("hold"), DEFAULT_VIEW);
}
