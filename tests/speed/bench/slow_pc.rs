//! The view that each modelled PC would choose at its first boot, and the 386's frame rates with it.

use std::array;

use sector0_bench::{Cost, PCS};
use sector0_game::TICS_PER_SECOND;
use sector0_shell::Speed;

use super::{
    meter::{Kernel, Meter, mark},
    plugin::GUEST_HERTZ,
    replays,
    stage::Stage,
    table::{Options, Table, thousands},
};
use crate::harness::{Pc, Workspace};

const LEVELS: [&str; 7] =
    ["cistern", "archive", "boilers", "terrace", "foundry", "pendulum", "orrery"];
/// Its place among the [`PCS`].
const I386: usize = 2;
const DEFAULT_VIEW: (u8, bool) = (7, false);
const DEFAULT_VIEW_BYTES: u64 = 320 * 168;
/// About as many as pass during a frame of the 386.
const TICS_PER_FRAME: u32 = 2;

/// What each PC's own clock would show for the work that the kernel times as it starts.
fn speeds() -> [Speed; PCS.len()] {
    let (folder, kernel) = (Workspace::new(), Kernel::I486);
    let mut meter = Meter::switch_on(kernel, kernel.pc(), &folder.image(&[]));
    let [floor, copy] = [mark::TEST_FLOOR, mark::COPY].map(|start| {
        meter.skip_to(start, 0);
        meter.meter_to(mark::CLOCK, 0).total()
    });
    meter.skip_to(mark::ANSWER, 0);
    // The other benchmarks rely on this.
    assert_eq!(meter.ready().ask("hold"), "size 7 detail high");
    array::from_fn(|pc| {
        let millis = |clocks: u64| (clocks as f64 * 1000.0 / PCS[pc].hertz()) as u32;
        Speed {
            floor_millis: millis(floor.clocks[pc]),
            copy_millis: millis(copy.clocks[pc] * DEFAULT_VIEW_BYTES / copy.video_bytes),
        }
    })
}

fn words((size, is_low): (u8, bool)) -> [String; 2] {
    [format!("size {size}"), format!("detail {}", if is_low { "low" } else { "high" })]
}

/// The 386's frames a second, and its thousands of clocks for a frame, a tic and a second of sound.
fn play(level: &str, view: (u8, bool)) -> [String; 4] {
    let (folder, kernel) = (Workspace::new(), Kernel::I486);
    let image = folder.image(&[replays::path(level).to_str().unwrap()]);
    let mut meter = Meter::switch_on(kernel, kernel.pc().with(Pc::SOUND_CARDS), &image).ready();
    words(view).iter().for_each(|command| _ = meter.ask(command));
    let tics = replays::read(level).legs[0].tics();
    meter.begin(&format!("timedemo {level} {TICS_PER_FRAME} options"));
    meter.skip_to(mark::TIC, 0);
    let breakdown = meter.meter_to(mark::TIC, tics - 1);
    let total @ Cost { instructions, .. } = breakdown.total();
    let [game, sound] = [Stage::Game, Stage::Sound].map(|it| breakdown.in_stages(&[it]));
    let frame = (total - game - sound).clocks[I386] / u64::from(tics.div_ceil(TICS_PER_FRAME));
    let tic = game.clocks[I386] / u64::from(tics);
    let sound_second = sound.clocks[I386] * GUEST_HERTZ / instructions;
    let spare = PCS[I386].hertz() - (tic * u64::from(TICS_PER_SECOND) + sound_second) as f64;
    [
        format!("{:.1}", spare / frame as f64),
        thousands(frame),
        thousands(tic),
        thousands(sound_second),
    ]
}

pub fn report(options: &Options) -> bool {
    let kernel = Kernel::I486;
    let mut levels = LEVELS.to_vec();
    levels.retain(|level| options.wants(&format!("first-boot {level}"), kernel));
    if levels.is_empty() {
        return false;
    }
    let speeds = speeds();
    let caption = "Milliseconds at the first boot.";
    let mut table = Table::new(kernel, caption, &["PC", "Chooses"], &["Floor", "Copy"]);
    for (pc, speed) in PCS.iter().zip(speeds) {
        let millis = [speed.floor_millis, speed.copy_millis].map(|it| it.to_string());
        table.row(&[pc.name, &words(speed.playable_view()).join(", ")], &millis);
    }
    let caption = "The 386 at that view: frames a second, and thousands of clocks.";
    let headings = ["fps", "A frame", "A tic", "A second of sound"];
    let mut table = Table::new(kernel, caption, &["Replay"], &headings);
    for level in levels {
        table.row(&[level], &play(level, speeds[I386].playable_view()));
    }
    table.finish(options)
}

#[test]
fn only_the_386_starts_with_a_smaller_view() {
    let views = speeds().map(Speed::playable_view);
    assert_eq!(views.map(|view| view == DEFAULT_VIEW), [true, true, false], "{views:?}");
}
