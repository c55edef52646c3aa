//! The earlier self, on both kernels, and what time travel costs a 486.

use std::{fs, path::Path};

use sector0_game::replay::{Recorder, Replay};
use sector0_game::{Buttons, Command, MAX_REWIND_TICS, Power, Setup, TICS_PER_SECOND};
use sector0_pilot::{LoadedGame, Route};

use crate::harness::{Guest, Pc, Workspace, assert_golden, freedoom};

const CYCLES_PER_MILLI: u32 = 30_000;
const MAP: &str = include_str!("../fixtures/plate.txt");
const ROUTE: &str = include_str!("../fixtures/plate.route");

/// The route's replay, as far as a second after the rewind.
fn replay() -> (Vec<u8>, u32) {
    let mut game = LoadedGame::open(None).unwrap();
    game.add_text("plate.txt", MAP.into());
    let (start, _) = ROUTE.split_once("go 840").unwrap();
    let route: Route = format!("{start}go 100 100\nwait 35").parse().unwrap();
    let replay = game.record(&route).unwrap();
    (replay.to_bytes().unwrap(), game.play(&replay.legs[0]).unwrap().checksum())
}

/// Both play the replay, and both load what the first saved at its end.
#[test]
fn the_earlier_self_holds_a_gate_open_and_is_saved() {
    let (folder, (bytes, checksum)) = (Workspace::new(), replay());
    folder.write("plate.txt", MAP);
    folder.write("plate.rpl", bytes);
    let image = folder.image(&["plate.txt", "plate.rpl"]);
    for (pc, is_first) in [(Pc::X86_64, true), (Pc { memory_mb: 4, ..Pc::I486 }, false)] {
        let mut pc = pc.boot(&image);
        let replayed = pc.console.ask("timedemo plate 35");
        assert!(replayed.ends_with(&format!("{checksum:08x}")), "{replayed}");
        if is_first {
            pc.console.ask("save 1");
        }
        pc.console.ask("map plate");
        pc.console.ask("load 1");
        assert_eq!(pc.console.ask("checksum"), format!("{checksum:08x}"));
        pc.console.ask("view 110 130 10");
        assert_golden(&[("earlier-self", pc.monitor.screen())]);
    }
}

/// Plays up to a minute of a replay three ways: as it is, with the power, and then back again.
/// Gives the instructions of a tic that the history adds, and those of a tic of rewinding.
fn costs(name: &str) -> [u32; 2] {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../replays/{name}.rpl"));
    let Replay { files, legs } = Replay::from_bytes(&fs::read(path).unwrap()).unwrap();
    let (game, leg) = (LoadedGame::open(files.first().map(String::as_str)).unwrap(), &legs[0]);
    let tics = (leg.tics() - 1).min(2 * MAX_REWIND_TICS);
    let (folder, mut backwards) = (Workspace::new(), 0);
    let runs = ["plain.rpl", "power.rpl", "back.rpl"];
    for run in runs {
        let mut inventory = game.enter(&leg.map, leg.setup.clone()).unwrap().inventory().clone();
        inventory.powers[Power::Rewind as usize] = if run == runs[0] { 0 } else { u16::MAX };
        let setup = Setup { inventory: Some(inventory), ..leg.setup.clone() };
        let mut world = game.enter(&leg.map, setup.clone()).unwrap();
        let mut recorder = Recorder::new(&leg.map, setup);
        for command in leg.clone().play().take(tics as usize) {
            world.tick(command);
            recorder.note(&[command], &world).unwrap();
        }
        let (bytes, reach) = (world.snapshot().unwrap().len(), world.rewindable_tics());
        println!("{name} {run}: {} actors, {reach} tics kept, {bytes} bytes", world.actors().len());
        while run == runs[2] && world.rewindable_tics() > 0 {
            let command = Command { buttons: Buttons::REWIND, ..Command::WAIT };
            world.tick(command);
            recorder.note(&[command], &world).unwrap();
            backwards += 1;
        }
        let replay = Replay { files: files.clone(), legs: vec![recorder.finish(&world)] };
        folder.write(run, replay.to_bytes().unwrap());
    }
    let wad = files.first().map(|file| freedoom(file).to_str().unwrap().to_owned());
    let image = folder.image(&wad.as_deref().into_iter().chain(runs).collect::<Vec<_>>());
    let mut guest = Guest::dosbox(&image, "");
    guest.console.await_line(|line| line == "ready");
    guest.console.be_patient();
    let [plain, power, back] = runs.map(|run| {
        let answer = guest.console.ask(&format!("timedemo {run} 10000"));
        answer.split(' ').nth(2).unwrap().parse::<u32>().unwrap() * CYCLES_PER_MILLI
    });
    let costs = [(power - plain) / tics, (back - power) / backwards];
    println!("{name}: play {}, history {}, rewinding {}", plain / tics, costs[0], costs[1]);
    costs
}

#[test]
#[ignore = "takes a minute in DOSBox: run `make slow`"]
fn history_and_rewinding_cost_little_of_a_tic() {
    let tic = CYCLES_PER_MILLI * 1000 / TICS_PER_SECOND;
    for name in ["terrace", "fight"] {
        let [history, rewinding] = costs(name);
        assert!(history < tic / 5 && rewinding < tic, "{name}");
    }
}
