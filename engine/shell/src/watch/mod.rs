//! Watching the renderer work: counters and X-ray views in play, and slow motion.

mod caption;
mod film;
mod inks;
mod path;
mod plan;
mod slow;
mod xray;

use alloc::{format, string::String, vec::Vec};

use sector0_art::Art;
use sector0_platform::{Clock, Frame, font};
use sector0_render::canvas::{self, Rect};
use sector0_render::{Counters, Method, Renderer, Scene, Viewport};

use crate::Shell;
use crate::hud::ABOVE_BAR;
use inks::Colour;
pub(crate) use inks::Inks;
pub(crate) use slow::Slow;
use xray::Plate;
pub(crate) use xray::Xray;

const LINE: i32 = font::LINE as i32;
/// It fits in the smallest view.
const PANEL_WIDTH: i32 = 118;
/// The light row that leaves the world just visible behind the panel.
const PANEL_DIM: usize = 24;

/// What is shown of the renderer's work during play.
#[derive(Default)]
pub(crate) struct Watch {
    pub xray: Xray,
    pub shows_counters: bool,
    /// A running mean of the time that the view takes to draw, in 256ths of a millisecond.
    draw_time: u32,
}

/// What a view is drawn with.
pub(crate) struct Studio<'a> {
    pub renderer: &'a mut Renderer,
    pub method: Method,
    pub scene: &'a Scene<'a>,
    pub art: &'a mut Art,
    pub inks: &'a Inks,
    /// Gets the picture.
    pub frame: &'a mut Frame,
    /// Is overwritten.
    pub spare: &'a mut Frame,
}

impl Watch {
    pub fn is_on(&self) -> bool {
        self.shows_counters || self.xray != Xray::Off
    }

    /// Draws the view with a probe attached, and a panel in its corner.
    pub fn draw(&mut self, studio: Studio<'_>, viewport: Viewport, clock: &dyn Clock) {
        let Studio { renderer, method, scene, art, inks, frame, spare } = studio;
        let began = clock.millis();
        let mut plate = Plate::new(self.xray, scene.level, renderer.sight(scene), viewport, spare);
        renderer.watch(method, scene, art, frame, &mut plate);
        let millis = (clock.millis() - began).min(9999) as u32;
        self.draw_time = self.draw_time * 7 / 8 + millis * 32;
        plate.develop(frame, art, inks);

        let mut lines = Vec::new();
        if self.shows_counters {
            let tenths = (self.draw_time * 10 + 128) / 256;
            lines.push([method.name().into(), format!("{}.{} ms", tenths / 10, tenths % 10)]);
            lines.extend(readings(&plate.tally.counters));
        }
        match self.xray {
            Xray::Off => {}
            Xray::Overdraw => lines.push(["writes".into(), String::new()]),
            other => lines.push([other.name().into(), String::new()]),
        }
        let (view, height) = (viewport.area.inside(ABOVE_BAR), lines.len() as i32 * LINE + 4);
        let panel = Rect::new(view.x + 2, view.y + view.height - height - 2, PANEL_WIDTH, height);
        canvas::shade(frame, panel, art.light_row(PANEL_DIM));
        tabulate(frame, inks, Rect::new(panel.x + 3, panel.y + 3, PANEL_WIDTH - 5, 0), &lines);
        if self.xray == Xray::Overdraw {
            xray::draw_key(frame, inks, panel.x + PANEL_WIDTH - 2, panel.y + height - LINE - 2);
        }
    }
}

/// Each counter's name and value.
fn readings(counters: &Counters) -> [[String; 2]; 4] {
    let times = |pixels| {
        let percent = counters.percent_of_view(pixels);
        format!("{}.{:02}x", percent / 100, percent % 100)
    };
    [
        ["walls".into(), format!("{} of {}", counters.walls_drawn, counters.walls_considered)],
        ["pixels".into(), format!("{}", counters.pixels())],
        ["overdraw".into(), times(counters.solid_pixels)],
        ["sprites".into(), times(counters.masked_pixels)],
    ]
}

/// Writes names down the left of an area, and values down its right.
fn tabulate(frame: &mut Frame, inks: &Inks, area: Rect, lines: &[[String; 2]]) {
    for ([name, value], y) in lines.iter().zip((area.y..).step_by(font::LINE)) {
        let value_x = area.x + area.width - (value.len() * font::ADVANCE) as i32;
        canvas::text(frame, area.x, y, inks[Colour::Amber], name);
        canvas::text(frame, value_x, y, inks[Colour::White], value);
    }
}

impl Shell {
    /// Goes on to the next X-ray view, or from the last to none.
    pub(crate) fn switch_xray(&mut self) {
        self.watch.xray = Xray::ALL[(self.watch.xray as usize + 1) % Xray::ALL.len()];
        self.tell(format!("X-ray: {}", self.watch.xray.name()));
    }
}
