//! Finding the view that a slow PC can play at.
//!
//! A floor that fills the default view is drawn out of sight, and timed. A busy host can only add
//! to an emulator's times, so one quick floor shows that a PC is fast, and ends the measuring. A real
//! PC takes the same time for each floor, so uneven times say nothing, and the view stays as it is.

use sector0_platform::{Clock, DirtyRegion};
use sector0_render::draw_test_floor;
use sector0_ui::ABOVE_BAR;

use super::{Display, add, governor::lowered};
use crate::settings::ViewOptions;

const FLOOR_SAMPLES: usize = 12;
const COPY_SAMPLES: usize = 3;
/// A 486DX2-66 takes less, and keeps the default view however slow its video card is.
const FAST_FLOOR_MILLIS: u32 = 15;
/// A mean frame of play may take this long.
const PLAYABLE_MILLIS: u32 = 66;
/// The view goes no further down than size 3 in low detail. In a smaller one, little can be made out.
const MOST_STEPS_DOWN: u8 = 7;

/// How long a PC takes over the default view, at best.
#[derive(Clone, Copy)]
pub struct Speed {
    /// To fill it with one floor, in the back buffer.
    pub floor_millis: u32,
    /// To copy it to video memory.
    pub copy_millis: u32,
}

impl Speed {
    /// The size to start with, and whether the detail is low.
    pub fn playable_view(self) -> (u8, bool) {
        let is_playable = |steps: &u8| {
            self.floor_millis <= FAST_FLOOR_MILLIS
                || self.frame_millis(lowered(ViewOptions::DEFAULT, *steps)) <= PLAYABLE_MILLIS
        };
        let steps = (0..MOST_STEPS_DOWN).find(is_playable).unwrap_or(MOST_STEPS_DOWN);
        let view = lowered(ViewOptions::DEFAULT, steps);
        (view.view_size, view.low_detail)
    }

    /// An estimate for the built-in levels, which was fitted to the clock model.
    fn frame_millis(self, view: ViewOptions) -> u32 {
        let area = |view: ViewOptions| ViewOptions { low_detail: false, ..view }.pixels();
        let percent = 100 * area(view) / area(ViewOptions::DEFAULT);
        // Half of the work is the same at any size. Low detail saves a fifth of it, and half the copy.
        let (work, copy) = (self.floor_millis * (100 + percent), self.copy_millis * percent);
        (if view.low_detail { work + copy / 2 } else { work * 5 / 4 + copy }) / 100
    }
}

impl Display {
    /// None if the PC is fast, or may be. Otherwise the screen is left blank.
    pub fn measure_slow_pc(&mut self, clock: &dyn Clock) -> Option<Speed> {
        let time = |work: &mut dyn FnMut()| {
            let began = clock.millis();
            work();
            (clock.millis() - began).min(u16::MAX.into()) as u32
        };
        self.forget_backdrop();
        let (mut floors, mut floor_millis) = ([0; FLOOR_SAMPLES], u32::MAX);
        for sample in &mut floors {
            *sample = time(&mut || draw_test_floor(&mut self.backdrop, ABOVE_BAR.height as usize));
            floor_millis = floor_millis.min(*sample);
            if floor_millis <= FAST_FLOOR_MILLIS {
                return None;
            }
        }
        // The BIOS may hold up one, to stop a floppy's motor.
        if floors.iter().filter(|&&millis| millis > floor_millis + floor_millis / 8 + 1).count() > 1
        {
            return None;
        }
        let mut dirty = DirtyRegion::none();
        add(&mut dirty, ABOVE_BAR);
        let copies =
            (0..COPY_SAMPLES).map(|_| time(&mut || _ = self.screen.show(&self.frame, &dirty)));
        Some(Speed { floor_millis, copy_millis: copies.min()? })
    }
}
