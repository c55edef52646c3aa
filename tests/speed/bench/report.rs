//! `make bench`: the tables of `docs/develop/performance.md`.

use super::{
    frames,
    meter::{Kernel, Meter},
    replays,
    scenes::{self, BUILT_IN, FREEDOOM},
    slow_pc, spots,
    stage::DRAWING,
    table::{Options, Table, frame_cells, frame_headings, grouped, kilobytes},
    waits,
};
use crate::harness::{Workspace, freedoom};

/// Each row has a boot of its own, so that the peak is its own too.
fn scenes(options: &Options, kernel: Kernel) -> bool {
    let caption = match kernel {
        Kernel::I486 => "Thousands of clocks for a frame. The stages are on the VLB 486.",
        Kernel::X86_64 => "Thousands of instructions for a frame, on the 64-bit kernel.",
    };
    let headings = [frame_headings(kernel, &DRAWING), vec!["VGA bytes", "Peak heap, KB"]].concat();
    let mut table = Table::new(kernel, caption, &["Scene", "Renderer"], &headings);
    let with_freedoom =
        |folder: &Workspace| folder.image(&[freedoom("freedoom1.wad").to_str().unwrap()]);
    let games: [(_, fn(&_) -> _); 2] =
        [(BUILT_IN, scenes::built_in_image), (FREEDOOM, with_freedoom)];
    for (scenes, make_image) in games {
        let (folder, mut image) = (Workspace::new(), None);
        for (scene, &method) in
            scenes.iter().flat_map(|it| it.methods.iter().map(move |by| (it, by)))
        {
            let labels = [scene.name, method.name()];
            if options.wants(&format!("scenes {}", labels.join(" ")), kernel) {
                let mut meter =
                    Meter::boot(kernel, image.get_or_insert_with(|| make_image(&folder)));
                frames::warm_up(&mut meter, scene, method);
                let breakdown = frames::measure(&mut meter, scene);
                let mut cells = frame_cells(kernel, &DRAWING, &breakdown);
                cells.push(grouped(breakdown.total().video_bytes));
                cells.push(kilobytes(frames::peak_heap_bytes(&mut meter)));
                table.profiled_row(&labels, &cells, breakdown);
            }
        }
    }
    table.finish(options)
}

#[test]
#[ignore = "`make bench` runs it"]
fn tables() {
    let options = Options::from_environment();
    let printed = [
        spots::report(&options),
        scenes(&options, Kernel::I486),
        scenes(&options, Kernel::X86_64),
        waits::report(&options),
        replays::report(&options),
        slow_pc::report(&options),
    ];
    assert!(printed.contains(&true), "no row matches ONLY");
}
