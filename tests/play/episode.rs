//! The built-in game's levels, played by their replays on both kernels, and timed in DOSBox.

use std::{fs, path::Path, process::Command};

use sector0_game::TICS_PER_SECOND;
use sector0_game::replay::Replay;
use sector0_pilot::LoadedGame;

use crate::harness::{Guest, Outcome, Pc, Workspace};

/// They are outside the episode, and have no exit.
const OUTSIDE_THE_STORY: [&str; 4] = ["COURT", "MAZE", "CLOISTER", "FURNACE"];
/// The kernels draw one tic in so many, which keeps the test short.
const TICS_PER_FRAME: u32 = 70;

/// Each level's name, and the path of its replay.
fn levels() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../replays");
    let path = |map: &str| folder.join(map.to_lowercase() + ".rpl").to_str().unwrap().to_owned();
    let game = LoadedGame::open(None).unwrap();
    let maps = game.maps().filter(|map| !OUTSIDE_THE_STORY.contains(map));
    let levels: Vec<_> = maps.map(|map| (map.to_owned(), path(map))).collect();
    assert!(!levels.is_empty());
    levels
}

fn paths(levels: &[(String, String)]) -> Vec<&str> {
    levels.iter().map(|(_, path)| path.as_str()).collect()
}

#[test]
fn each_level_is_finished_by_its_replay_on_both_kernels() {
    let (folder, levels, game) = (Workspace::new(), levels(), LoadedGame::open(None).unwrap());
    // Some BIOSes keep 384 KiB of the 4 MB for themselves. With cards, sounds take memory too.
    let smallest = Pc::FLOPPY.with(&["-m", "3712K"]).with(Pc::SOUND_CARDS);
    for (pc, medium) in [(Pc::X86_64, "disk"), (smallest, "floppy")] {
        let mut pc = pc.boot(&folder.image(&[&["--media", medium], &paths(&levels)[..]].concat()));
        for (map, path) in &levels {
            let replay = Replay::from_bytes(&fs::read(path).unwrap()).unwrap();
            let checksum = game.play(&replay.legs[0]).unwrap().checksum();
            let answer = pc.console.ask(&format!("timedemo {map} {TICS_PER_FRAME}"));
            assert!(answer.ends_with(&format!("{checksum:08x}")), "{map}: {answer}");
            assert_eq!(pc.console.ask("screen"), format!("tally {map}"));
        }
        assert!(!pc.console.heard.iter().any(|line| line.starts_with("warning:")));
    }
}

#[test]
fn the_whole_game_leaves_100_kb_of_a_floppy_for_saves_and_levels() {
    let folder = Workspace::new();
    folder.write("filler.txt", vec![b' '; 100 << 10]);
    let mut copy = Command::new("mcopy");
    copy.arg("-i")
        .arg(folder.image(&["--media", "floppy"]))
        .arg(folder.path("filler.txt"))
        .arg("::");
    Outcome::of(&mut copy, "").succeeded();
}

#[test]
#[ignore = "takes as long as playing the game: run `make speed`"]
fn each_level_averages_35_fps_in_dosbox() {
    let (folder, mut levels) = (Workspace::new(), levels());
    let only = std::env::var("SECTOR0_ONLY").unwrap_or_default().to_uppercase();
    levels.retain(|(map, _)| map.contains(&only));
    assert!(!levels.is_empty(), "no level's name holds {only}");
    let image = folder.image(&[&["--media", "floppy"], &paths(&levels)[..]].concat());
    let mut guest = Guest::dosbox(&image, "[dosbox]\nmemsize=4");
    guest.console.await_line(|line| line == "ready");
    guest.console.be_patient();
    levels.retain(|(map, _)| {
        let answer = guest.console.ask(&format!("timedemo {map}"));
        let [frames, millis] =
            [0, 2].map(|at| answer.split(' ').nth(at).unwrap().parse::<u32>().unwrap());
        println!("{map}: {frames} frames at {} fps", frames * 1000 / millis);
        frames * 1000 < millis * TICS_PER_SECOND
    });
    assert!(levels.is_empty(), "too slow: {levels:?}");
}
