//! Telling a probe which pixels are written. None of this runs without one.

use sector0_art::Picture;
use sector0_math::{Fixed, wide};

use super::{Ground, Raster, Rows, Span, Spread, Stamp};
use crate::probe::{Mark, SoFar, Step};

impl Raster<'_> {
    /// The same raster with no probe. Once inlined, its tests for one are compiled away.
    #[inline(always)]
    pub fn unwatched(&mut self) -> Raster<'_> {
        Raster { frame: self.frame, light: self.light, probe: None }
    }

    /// Reports each column's share of a strip at once, and gives the raster to draw them with.
    #[inline(always)]
    pub fn strip(&mut self, left: usize, shares: &[Rows]) -> Raster<'_> {
        if self.probe.is_some() {
            self.report_strip(left, shares);
        }
        self.unwatched()
    }

    /// The same for one column of a decal.
    #[inline(always)]
    pub fn decal(&mut self, x: usize, rows: Rows) -> Raster<'_> {
        if let Some(probe) = &mut self.probe {
            probe.mark(Mark::Decal { x, rows });
        }
        self.unwatched()
    }

    #[cold]
    pub fn report_step(&mut self, step: Step, windows: &[Rows], depths: &[u32]) {
        if let Some(probe) = &mut self.probe {
            probe.step(step, &SoFar { frame: self.frame, windows, depths });
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report_column(&mut self, x: usize, rows: Rows) {
        if let Some(probe) = self.probe.as_mut().filter(|_| rows.is_in_frame()) {
            probe.mark(Mark::Column { x, rows });
        }
    }

    #[cold]
    #[inline(never)]
    fn report_strip(&mut self, left: usize, shares: &[Rows]) {
        (left..).zip(shares).for_each(|(x, &rows)| self.report_column(x, rows));
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report_picture(
        &mut self,
        picture: &Picture,
        stamp: &Stamp,
        spread: &Spread,
        windows: &[Rows],
    ) {
        for (x, window, column) in spread.through(windows) {
            let runs = picture.column(column).filter_map(|run| stamp.place(window, run));
            runs.for_each(|(rows, _)| self.report_column(x, rows));
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn report_spans(&mut self, spans: &[Span], ground: &Ground<'_>) {
        let Some(probe) = &mut self.probe else { return };
        let distance = Fixed(wide::mul_div(ground.depth_at_one_row, 1 << 9, ground.focal));
        for (y, columns) in spans.iter().map(|span| span.place()) {
            probe.mark(Mark::Span { y, columns, distance });
        }
    }
}
