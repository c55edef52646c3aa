//! Time travel's gauges: how much further the world can go back, and how long each echo has left.
//!
//! They are drawn within the view, so the next frame wipes them.

use sector0_art::Art;
use sector0_game::{MAX_REWIND_TICS, TICS_PER_SECOND, World};
use sector0_platform::{Frame, font};
use sector0_render::canvas::{self, Rect};

/// Pixels for each second, on every bar.
const SECOND_WIDTH: i32 = 3;
const BAR_WIDTH: i32 = SECOND_WIDTH * (MAX_REWIND_TICS / TICS_PER_SECOND) as i32;
const BAR_HEIGHT: i32 = 5;
/// Room for `<<` to the left of a bar, and for the seconds to its right.
const LABEL_WIDTH: i32 = 2 * font::ADVANCE as i32 + 4;
/// Below any message.
const TOP_ROW: i32 = 32;

pub struct Gauges {
    full: u8,
    spent: u8,
    edge: u8,
}

impl Gauges {
    pub fn new(art: &Art) -> Self {
        let [full, spent, edge] = [[190, 235, 255], [56, 72, 96], [0; 3]].map(|it| art.nearest(it));
        Self { full, spent, edge }
    }

    pub fn draw(&self, frame: &mut Frame, view: Rect, world: &World) {
        let top = view.y.max(TOP_ROW) + 2;
        if world.is_rewinding() {
            return self.row(frame, view, top, "<<", (world.rewindable_tics(), MAX_REWIND_TICS));
        }
        for (y, tics) in (top..).step_by(font::LINE).zip(world.echo_tics()) {
            self.row(frame, view, y, ">", tics);
        }
    }

    /// A sign, a bar that is so many tics full out of so many, and the seconds.
    fn row(&self, frame: &mut Frame, view: Rect, y: i32, sign: &str, (left, all): (u32, u32)) {
        let width = |tics: u32| (tics * SECOND_WIDTH as u32).div_ceil(TICS_PER_SECOND) as i32;
        let bar = Rect::new(view.x + (view.width - width(all)) / 2, y + 1, width(all), BAR_HEIGHT);
        if view.width < BAR_WIDTH + 2 * LABEL_WIDTH || !view.contains(bar.x, y + font::LINE as i32)
        {
            return;
        }
        canvas::fill(frame, Rect::new(bar.x - 1, y, bar.width + 2, BAR_HEIGHT + 2), self.edge);
        canvas::fill(frame, bar, self.spent);
        canvas::fill(frame, Rect { width: width(left), ..bar }, self.full);

        let seconds = left.div_ceil(TICS_PER_SECOND) as u8;
        let digits = [b'0' + seconds / 10, b'0' + seconds % 10];
        let number = str::from_utf8(&digits[usize::from(seconds < 10)..]).unwrap_or_default();
        let before = bar.x - 3 - (sign.len() * font::ADVANCE) as i32;
        for (x, text) in [(before, sign), (bar.x + bar.width + 4, number)] {
            canvas::text(frame, x + 1, y + 1, self.edge, text);
            canvas::text(frame, x, y, self.full, text);
        }
    }
}
