//! The 2D view of a grid level, which is painted cell by cell.
//!
//! The plan pans, zooms, moves the cursor and marks problems and the eye as for any level, and
//! leaves the rest to the painter.

use sector0_edit::Element;
use sector0_math::{Bounds, Point};
use sector0_platform::{Event, Frame};

use crate::{Studio, bars::Caption, desk::Desk, flat::lens::Lens};

/// Its pages of the help screen.
pub(crate) const HELP: &[&str] = &[];

#[derive(Default)]
pub(crate) struct Painter {}

impl Painter {
    /// The part of the map that the cells cover.
    pub fn bounds(_: &Desk) -> Bounds {
        Bounds::EMPTY
    }

    /// An event, with the cursor's place. Space comes as the left button, and a step of the cursor
    /// as motion.
    pub fn handle(&mut self, _: Event, _at: Point, _: &mut Desk, _: &mut Studio<'_>) {}

    /// Drops a stroke, and says whether one was under way.
    pub fn cancel(&mut self) -> bool {
        false
    }

    pub fn pointed(&self, _at: Point, _: &Desk) -> Option<Element> {
        None
    }

    /// Draws the cells over black. The picture is kept until the document or the lens changes.
    pub fn draw_cells(&mut self, _: &Lens, _: &Desk, _: &mut Studio<'_>, _: &mut Frame) {}

    /// Draws what changes more often, such as the cell pointed at and the brushes.
    pub fn draw_over(
        &mut self,
        _: &Lens,
        _at: Point,
        _: &Desk,
        _: &mut Studio<'_>,
        _: &mut Frame,
    ) -> Caption {
        Caption { tool: "Paint", ..Caption::default() }
    }
}
