//! The earlier self, on both kernels.

use sector0_pilot::{Game, Route};

use crate::harness::{Pc, Workspace, assert_golden};

const MAP: &str = include_str!("fixtures/plate.txt");
const ROUTE: &str = include_str!("fixtures/plate.route");

/// The route's replay, as far as a second after the rewind.
fn replay() -> (Vec<u8>, u32) {
    let mut game = Game::open(None).unwrap();
    game.add_text("plate.txt", MAP.into());
    let (start, _) = ROUTE.split_once("go 840").unwrap();
    let route: Route = format!("{start}go 100 100\nwait 35").parse().unwrap();
    let replay = game.record(&route).unwrap();
    (replay.to_bytes().unwrap(), replay.legs[0].last_checksum().unwrap())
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
