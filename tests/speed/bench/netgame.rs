//! What a second player costs the 486: the start of some maps, alone and then in co-op. That includes
//! drawing the things which a map has only for several players.

use super::{
    meter::{Kernel, Meter, mark},
    plugin::GUEST_CLOCK,
};
use crate::harness::{Pc, Workspace, freedoom, hub, null_modem};

const MAPS: [&str; 6] = ["MAP01", "MAP02", "MAP03", "MAP04", "MAP05", "MAP06"];
const FRAMES: u32 = 128;
/// By then the message that opens a game has gone.
const SETTLING_FRAMES: u32 = 250;

/// The clocks of a frame on the 486 with a local bus.
fn measure(meter: &mut Meter) -> u64 {
    // Some bars of a tune cost more than others.
    for command in ["music off", "music RUNNIN"] {
        meter.ask(command);
    }
    meter.begin("screen");
    meter.skip_to(mark::DRAW, SETTLING_FRAMES);
    let breakdown = meter.meter_to(mark::DRAW, FRAMES - 1).over(FRAMES);
    meter.skip_to(mark::DRAW, 0);
    assert!(meter.finish().starts_with("playing"));
    breakdown.total().clocks[0]
}

#[test]
#[ignore = "`make slow` runs it"]
fn a_second_player_costs_what_the_manual_says() {
    let (game, folders) = (freedoom("freedoom2.wad"), [(); 2].map(|()| Workspace::new()));
    let images = folders.each_ref().map(|it| it.image(&[game.to_str().unwrap()]));
    let (ends, hub) = (null_modem(), hub());
    let plugged = |pc: Pc, end: u8| pc.on_com2(ends[usize::from(end)]).on_hub("ne2k_isa", end, hub);
    let pc = plugged(Kernel::I486.pc().with(Pc::SOUND_CARDS), 0);
    let mut meter = Meter::switch_on(Kernel::I486, pc, &images[0]).ready();
    // On the host's clock it would be slower than the metered PC, which would then wait for it.
    let twin = plugged(Kernel::I486.pc().with(&GUEST_CLOCK), 1);
    let (mut other, mut totals) = (twin.boot(&images[1]), [0; 3]);
    for map in MAPS {
        let clocks = [None, Some("serial"), Some("lan")].map(|link| {
            meter.ask(&format!("map {map}"));
            let Some(link) = link else {
                meter.ask("play");
                return measure(&mut meter);
            };
            meter.ask(&format!("host {link} 2 coop"));
            other.console.ask(&format!("join {link}"));
            meter.pc.console.await_line(|line| line == "joined");
            let clocks = measure(&mut meter);
            assert_eq!(other.console.ask("players").split(' ').count(), 4);
            other.console.ask("leave");
            clocks
        });
        println!("{map}: alone, over a null modem and over Ethernet: {clocks:?}");
        totals.iter_mut().zip(clocks).for_each(|(total, clocks)| *total += clocks);
    }
    println!("in all: {totals:?}");
    let [alone, serial, lan] = totals;
    assert!(serial * 100 <= alone * 110 && lan * 100 <= alone * 112);
}
