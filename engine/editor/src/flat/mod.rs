//! The 2D view.

pub(crate) mod lens;

use alloc::string::String;

use sector0_edit::Element;
use sector0_math::{Angle, Point};
use sector0_platform::{Event, Frame};

use crate::{Studio, View, bars::Caption, desk::Desk};

/// Its pages of the help screen.
pub(crate) const HELP: &[&str] = &[];

pub(crate) struct Flat {}

impl Flat {
    pub fn new(_: &mut Desk) -> Self {
        Self {}
    }
}

impl View for Flat {
    fn enter(&mut self, _: &mut Desk, _: &mut Studio<'_>) {}

    fn handle(&mut self, _: Event, _: &mut Desk, _: &mut Studio<'_>) {}

    fn tick(&mut self, _: &mut Desk, _: &mut Studio<'_>) {}

    fn cancel(&mut self, _: &mut Desk) -> bool {
        false
    }

    fn pointed(&mut self, _: &mut Desk, _: &mut Studio<'_>) -> Option<Element> {
        None
    }

    fn standpoint(&mut self, desk: &mut Desk) -> (Point, Angle) {
        desk.eye.unwrap_or((Point::ZERO, Angle::ZERO))
    }

    fn draw(&mut self, _: &mut Desk, studio: &mut Studio<'_>, frame: &mut Frame) -> Caption {
        studio.pen(frame).backdrop(None);
        Caption { tool: "Plan", wants_arrow: true, ..Caption::default() }
    }

    fn describe(&self, _: &Desk) -> String {
        "2d".into()
    }

    fn rest(&mut self) {}
}
