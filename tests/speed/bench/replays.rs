//! Play as a whole: replays with every tic run and drawn, under the status bar and with sound.

use std::{fs, ops::Range, path::PathBuf};

use sector0_game::{Buttons, TICS_PER_SECOND, replay::Replay};

use super::{
    breakdown::Breakdown,
    disk::{DiskTrace, Traffic},
    meter::{Kernel, Meter, mark},
    stage::Stage,
    table::{Options, Table, frame_cells, frame_headings, frame_rates},
};
use crate::harness::{Pc, Workspace, freedoom};

/// Which of a replay's tics are metered.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    LastSeconds(u32),
    FirstRewind,
}

/// A row's name, and its replay.
const ROWS: [(&str, &str, Part); 10] = [
    ("cistern", "cistern", Part::Whole),
    ("archive", "archive", Part::Whole),
    ("boilers", "boilers", Part::Whole),
    ("terrace", "terrace", Part::Whole),
    ("foundry", "foundry", Part::Whole),
    ("pendulum", "pendulum", Part::Whole),
    ("orrery", "orrery", Part::Whole),
    ("rewinding", "pendulum", Part::FirstRewind),
    ("fight", "fight", Part::Whole),
    ("crowd", "fight", Part::LastSeconds(5)),
];

impl Part {
    fn tics(self, replay: &Replay) -> Range<u32> {
        let leg = &replay.legs[0];
        match self {
            Self::Whole => 0..leg.tics(),
            Self::LastSeconds(seconds) => leg.tics() - seconds * TICS_PER_SECOND..leg.tics(),
            Self::FirstRewind => {
                let mut rewinds = leg.clone().play().map(|it| it.buttons.contains(Buttons::REWIND));
                let start = rewinds.position(|it| it).unwrap() as u32;
                start..start + 1 + rewinds.take_while(|&it| it).count() as u32
            }
        }
    }
}

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("../../replays/{name}.rpl"))
}

pub fn read(name: &str) -> Replay {
    Replay::from_bytes(&fs::read(path(name)).unwrap()).unwrap()
}

/// Loading the map is left out.
fn measure(name: &str, part: Part) -> (Breakdown, Option<Traffic>) {
    let (folder, path, replay) = (Workspace::new(), path(name), read(name));
    let files = Vec::from_iter(replay.files.iter().map(|file| freedoom(file)).chain([path]));
    let image = folder.image(&Vec::from_iter(files.iter().map(|file| file.to_str().unwrap())));
    let (kernel, tics) = (Kernel::I486, part.tics(&replay));
    let (pc, mut trace) = DiskTrace::attach_to(kernel.pc().with(Pc::SOUND_CARDS));
    let mut meter = Meter::switch_on(kernel, pc, &image).ready();
    meter.begin(&format!("timedemo {name}"));
    meter.skip_to(mark::TIC, tics.start);
    trace.take();
    let frames = tics.len() as u32;
    let reading = (meter.meter_to(mark::TIC, frames - 1).over(frames), trace.take());
    if tics.end == replay.legs[0].tics() {
        meter.finish();
        assert!(!meter.pc.console.heard.iter().any(|line| line.contains("fell out of step")));
    }
    reading
}

pub fn report(options: &Options) -> bool {
    let (kernel, stages) = (Kernel::I486, &Stage::ALL[..Stage::ALL.len() - 1]);
    let headings = [vec!["fps"], frame_headings(kernel, stages), vec!["KB read"]].concat();
    let caption =
        "Thousands of clocks for a frame of play. The rate and the stages are on the VLB 486.";
    let mut table = Table::new(kernel, caption, &["Replay"], &headings);
    for (label, name, part) in ROWS {
        if options.wants(&format!("replays {label}"), kernel) {
            let (breakdown, traffic) = measure(name, part);
            let [read, ..] = Traffic::cells(traffic);
            let rate = format!("{:.1}", frame_rates(breakdown.total())[0]);
            let cells = [vec![rate], frame_cells(kernel, stages, &breakdown), vec![read]];
            table.profiled_row(&[label], &cells.concat(), breakdown);
        }
    }
    table.finish(options)
}
