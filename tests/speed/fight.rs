//! The recorded fight, timed by DOSBox's emulated clock, which does not depend on the host.

use std::{fs, path::Path};

use sector0_game::TICS_PER_SECOND;
use sector0_game::replay::{Recorder, Replay};
use sector0_pilot::{LoadedGame, Route};

use crate::harness::{Guest, Workspace, freedoom};

/// The thick of the fight does not reach a frame for every tic. It must not fall below this.
const CROWDED_FPS: u32 = 31;

/// The replay without its last tics.
fn shortened(replay: &Replay, tics: u32) -> Replay {
    let leg = replay.legs[0].clone();
    let game = LoadedGame::open(Some(&replay.files[0])).unwrap();
    let mut world = game.enter(&leg.map, leg.setup.clone()).unwrap();
    let (mut recorder, kept) = (Recorder::new(&leg.map, leg.setup.clone()), leg.tics() - tics);
    for command in leg.play().take(kept as usize) {
        world.tick(command);
        recorder.note(&[command], &world).unwrap();
    }
    Replay { files: replay.files.clone(), legs: vec![recorder.finish(&world)] }
}

#[test]
fn the_fight_averages_35_fps_in_dosbox() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../replays/fight.rpl");
    let route: Route = fs::read_to_string(path.with_extension("route")).unwrap().parse().unwrap();
    let (replay, (_, crowded_tics)) =
        (Replay::from_bytes(&fs::read(&path).unwrap()).unwrap(), route.crowd.unwrap());
    let (folder, wad) = (Workspace::new(), freedoom(&replay.files[0]));
    folder.write("approach.rpl", shortened(&replay, crowded_tics).to_bytes().unwrap());
    let image = folder.image(&[wad.to_str().unwrap(), path.to_str().unwrap(), "approach.rpl"]);
    let mut guest = Guest::dosbox(&image, Guest::NO_CARDS);
    guest.console.await_line(|line| line == "ready");
    let [approach, whole] = ["approach", "fight"].map(|name| {
        let answer = guest.console.ask(&format!("timedemo {name}"));
        answer.split(' ').nth(2).unwrap().parse::<u32>().unwrap()
    });
    let rates = [replay.legs[0].tics() * 1000 / whole, crowded_tics * 1000 / (whole - approach)];
    println!("{} fps in all, and {} fps while the crowd is in view", rates[0], rates[1]);
    println!("in {whole} ms and {} ms", whole - approach);
    assert!(rates[0] >= TICS_PER_SECOND && rates[1] >= CROWDED_FPS, "{rates:?}");
}
