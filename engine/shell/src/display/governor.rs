//! Holding a frame rate, by lowering the view's size and detail while frames take too long.
//!
//! ```text
//!   steps down   0        1        2        3       4       5      ...
//!   view         7 high   6 high   5 high   7 low   6 low   5 low  ...    if 7 high is chosen
//! ```
//!
//! It judges a second at a time, by how many frames were slow, so one wait for the disk counts for
//! little. It goes down at once. It goes up only after some seconds in which frames would have been
//! quick enough even if their time grew with their pixels, and waits longer if that proved wrong.

use core::mem::take;

use sector0_game::TICS_PER_SECOND;

use crate::settings::{VIEW_SIZES, ViewOptions};

/// So many sizes come off before the detail does.
const SIZES_BEFORE_DETAIL: u8 = 2;
const PERIOD_TICS: u32 = TICS_PER_SECOND;
/// The periods with time to spare before a step up.
const LEAST_PATIENCE: u32 = 3;
/// A step up that has to be taken back within so many periods multiplies the patience.
const TRIAL_PERIODS: u32 = 20;
const BACK_OFF: u32 = 4;
/// A frame has time to spare if it would use no more than this much of its time, one step up.
const SPARE_PERCENT: u32 = 85;

#[derive(Default)]
pub(crate) struct Governor {
    /// The player's options, which the rest is about.
    chosen: Option<ViewOptions>,
    steps_down: u8,
    period: Period,
    /// How many periods in a row have had time to spare, and how many must.
    spare_periods: u32,
    patience: u32,
    trial_periods_left: u32,
}

#[derive(Default)]
struct Period {
    tics: u32,
    frames: u32,
    slow_frames: u32,
    spare_frames: u32,
}

impl Governor {
    /// What to draw with, in place of the player's options.
    pub fn view(&self, chosen: ViewOptions) -> ViewOptions {
        lowered(chosen, if self.chosen == Some(chosen) { self.steps_down } else { 0 })
    }

    /// To be called after a frame of play, with the tics run for it and the time that it took,
    /// less any wait for retrace.
    pub fn count_frame(&mut self, chosen: ViewOptions, tics: u32, busy_millis: u16) {
        if self.chosen != Some(chosen) {
            *self = Self { chosen: Some(chosen), patience: LEAST_PATIENCE, ..Self::default() };
        }
        let Some(rate) = chosen.held_rate else { return };
        let percent = u32::from(busy_millis) * u32::from(rate.get()) / 10;
        let [now, above] = [self.steps_down, self.steps_down.saturating_sub(1)]
            .map(|steps| lowered(chosen, steps).pixels());
        let period = &mut self.period;
        period.tics += tics;
        period.frames += 1;
        period.slow_frames += u32::from(percent > 100);
        period.spare_frames += u32::from(percent.min(100) * above <= SPARE_PERCENT * now);
        if period.tics >= PERIOD_TICS {
            self.end_period(chosen);
        }
    }

    fn end_period(&mut self, chosen: ViewOptions) {
        let Period { frames, slow_frames, spare_frames, .. } = take(&mut self.period);
        let has_spare = 4 * spare_frames >= 3 * frames && self.steps_down > 0;
        self.spare_periods = if has_spare { self.spare_periods + 1 } else { 0 };
        if 2 * slow_frames > frames {
            self.steps_down += u8::from(lowered(chosen, self.steps_down + 1) != self.view(chosen));
            if take(&mut self.trial_periods_left) > 0 {
                self.patience = self.patience.saturating_mul(BACK_OFF);
            }
        } else if self.spare_periods >= self.patience {
            self.steps_down -= 1;
            (self.spare_periods, self.trial_periods_left) = (0, TRIAL_PERIODS);
        } else if self.trial_periods_left > 0 {
            self.trial_periods_left -= 1;
            if self.trial_periods_left == 0 {
                self.patience = LEAST_PATIENCE;
            }
        }
    }
}

/// The view so many steps below the chosen one, or else the lowest.
pub(super) fn lowered(chosen: ViewOptions, steps: u8) -> ViewOptions {
    let spare_sizes = chosen.view_size - VIEW_SIZES.start();
    let sharp_steps = if chosen.low_detail { 0 } else { spare_sizes.min(SIZES_BEFORE_DETAIL) + 1 };
    let (low_detail, sizes_off) =
        steps.checked_sub(sharp_steps).map_or((false, steps), |rest| (true, rest.min(spare_sizes)));
    ViewOptions { view_size: chosen.view_size - sizes_off, low_detail, ..chosen }
}
