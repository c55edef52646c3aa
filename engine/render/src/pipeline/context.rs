//! What every stage is handed: the level, the view, the pictures, the raster and the windows.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

use sector0_art::Art;
use sector0_level::{
    Billboard, Chart, ChartId, Face, Id, Level, LightMap, Line, Linedef, LinedefId, MaterialId,
    Node, Plane, Sector, SectorId, SidedefId,
};
use sector0_math::Point;
use sector0_platform::{HEIGHT, WIDTH};

use crate::appearances::Appearances;
use crate::facing_wall::FacingWall;
use crate::fake_heights::SeenSectors;
use crate::probe::{Step, Upcoming};
use crate::raster::{Raster, SpanMaker};
use crate::rows::Rows;
use crate::scene::Scene;
use crate::view::View;

/// The working memory that the stages share.
pub struct Scratch {
    /// For each column, the rows that nothing has claimed.
    pub windows: [Rows; WIDTH],
    /// For each column, the rows to draw next: those that a strip of wall has just taken from the
    /// windows, or that clipping has left of a sprite.
    pub clips: [Rows; WIDTH],
    pub(super) span_maker: SpanMaker,
    /// A renderer that has a depth buffer lends it here for a frame, where probes can see it.
    pub depths: Vec<[u32; HEIGHT]>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (windows, clips) = ([Rows::ALL; WIDTH], [Rows::NONE; WIDTH]);
        Self { windows, clips, span_maker: SpanMaker::default(), depths: Vec::new() }
    }
}

/// The pixels that a wall is drawn in.
#[derive(Clone)]
pub struct Clips<'a> {
    pub columns: Range<usize>,
    /// The rows of each column. None stands for the context's `clips`.
    pub rows: Option<&'a [Rows]>,
    /// Those outside these are left out.
    pub window: Rows,
}

impl<'a> Clips<'a> {
    pub fn of_context(columns: Range<usize>) -> Self {
        Self { columns, rows: None, window: Rows::ALL }
    }

    /// The first column, the rows of each, and the window.
    #[inline(always)]
    pub fn parts(&self, scratch: &'a Scratch) -> (usize, &'a [Rows], Rows) {
        let rows = self.rows.unwrap_or_else(|| &scratch.clips[self.columns.clone()]);
        (self.columns.start, rows, self.window)
    }
}

/// The mouth that a view through a portal comes out of.
#[derive(Clone, Copy)]
pub struct PortalExit<'a> {
    /// The back of its wall. Only what is beyond that shows.
    pub wall: FacingWall,
    pub line: &'a Line,
    /// The sector that it faces.
    pub sector: SectorId,
    /// Its left and right edges, just before the wall.
    pub ends: [Point; 2],
    /// Where the portals stage keeps the windows of the view's columns.
    pub(super) windows: usize,
}

impl PortalExit<'_> {
    /// Whether every line of sight has left one side of a node's line before it comes out.
    #[inline]
    pub fn is_past(&self, node: &Node, face: Face) -> bool {
        self.ends.iter().all(|&end| node.face_of(end) != face)
    }
}

/// The view that is being drawn, and the means to draw it.
pub struct Context<'a> {
    pub level: &'a Level,
    /// The level's, as the frame sees them.
    pub sectors: &'a [Sector],
    pub seen_sectors: &'a SeenSectors,
    /// Whether any sector has [transfers](super::transfers).
    pub has_transfers: bool,
    pub view: View<'a>,
    /// The view's columns: those of the viewport, or of a portal's mouth.
    pub columns: Range<usize>,
    /// Where the view comes out, if it is through a portal.
    pub exit: Option<PortalExit<'a>>,
    /// How many portals it is seen through.
    pub depth: usize,
    pub has_open_portal: bool,
    /// The viewer's own sprite and its sector, if a portal is open and so may show it.
    pub viewer: Option<(SectorId, Billboard)>,
    /// Whether the probe is a picker, for which no two sectors share a visplane.
    pub is_picking: bool,
    pub scene: &'a Scene<'a>,
    seen: &'a [Cell<bool>],
    pub appearances: &'a Appearances,
    sky: Option<MaterialId>,
    /// The frame of animation that each material shows.
    shown: &'a [MaterialId],
    /// Whether [`Self::splits_planes`] can ever say so.
    may_split_planes: bool,
    /// The level's, unless the viewer's own light outshines it.
    pub light_map: Option<&'a LightMap>,
    pub art: &'a mut Art,
    pub raster: Raster<'a>,
    pub scratch: &'a mut Scratch,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        scene: &'a Scene<'a>,
        view: View<'a>,
        appearances: &'a Appearances,
        seen_sectors: &'a SeenSectors,
        art: &'a mut Art,
        raster: Raster<'a>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let (level, columns) = (scene.level, view.frustum.columns.clone());
        let has_open_portal = level.holes().any(|hole| hole.twin.is_some());
        let is_picking = raster.probe.as_ref().is_some_and(|probe| probe.is_picker());
        let light_map = level.lamplight.map.as_ref().filter(|_| view.lighting.shows_lamps());
        let has_transfers = !level.state.transfers.sectors.is_empty();
        Self {
            level,
            sectors: seen_sectors.of(level),
            seen_sectors,
            has_transfers,
            view,
            columns,
            exit: None,
            depth: 0,
            has_open_portal,
            viewer: has_open_portal.then(|| scene.billboards.viewer()).flatten(),
            is_picking,
            scene,
            seen: scene.seen,
            appearances,
            sky: appearances.sky_material(),
            shown: if appearances.is_panelled() { &[] } else { &level.state.shown },
            may_split_planes: is_picking || light_map.is_some() || has_transfers,
            light_map,
            art,
            raster,
            scratch,
        }
    }

    #[inline(always)]
    pub fn sector(&self, id: SectorId) -> &'a Sector {
        &self.sectors[id.index()]
    }

    /// Whether a probe is attached, for steps so fine that they need a loop of their own.
    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.raster.probe.is_some()
    }

    /// Tells the probe, if there is one, what is about to be done.
    #[inline(always)]
    pub fn note(&mut self, step: impl FnOnce() -> Step) {
        if self.is_watched() {
            self.report(step);
        }
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self, step: impl FnOnce() -> Step) {
        self.raster.report_step(step(), &self.scratch.windows, self.scratch.depths.as_flattened());
    }

    /// Tells the probe, if there is one, of linedefs that are looked at but may not be drawn.
    #[inline(always)]
    pub fn consider(&mut self, linedefs: impl IntoIterator<Item = LinedefId>) {
        if let Some(probe) = &mut self.raster.probe {
            linedefs.into_iter().for_each(|linedef| probe.consider(linedef));
        }
    }

    /// Tells a picker whose pixels come next. Those seen through a portal stay its mouth's.
    #[cold]
    #[inline(never)]
    pub fn announce(&mut self, upcoming: Upcoming) {
        if let Some(probe) = self.raster.probe.as_mut().filter(|_| self.depth == 0) {
            probe.announce(upcoming, self.level, &self.scratch.windows);
        }
    }

    /// Notes a linedef for the automap.
    #[inline]
    pub fn mark_seen(&self, linedef: LinedefId) {
        if let Some(seen) = self.seen.get(linedef.index()) {
            seen.set(true);
        }
    }

    #[inline]
    pub fn is_sky(&self, plane: Plane) -> bool {
        self.sky == Some(plane.material)
    }

    /// The frame that stands for a material just now.
    #[inline]
    pub fn shown(&self, material: MaterialId) -> MaterialId {
        self.shown.get(material.index()).copied().unwrap_or(material)
    }

    /// The runs of `columns` that have no window left.
    pub fn closed_parts(&self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.parts::<true>(columns)
    }

    /// The runs of `columns` that still have a window.
    pub fn open_parts(&self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.parts::<false>(columns)
    }

    fn parts<const CLOSED: bool>(
        &self,
        mut rest: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let windows = &self.scratch.windows;
        core::iter::from_fn(move || {
            let wanted = |window: &Rows| window.is_empty() == CLOSED;
            let start = rest.start + windows[rest.clone()].iter().position(wanted)?;
            rest.start =
                start + windows[start..rest.end].iter().take_while(|it| wanted(it)).count();
            Some(start..rest.start)
        })
    }

    /// The light map's charts of a sector's floor and ceiling.
    #[inline(always)]
    pub fn plane_charts(&self, sector: SectorId) -> [Option<ChartId>; 2] {
        self.light_map.map_or([None; 2], |map| map.planes_of(sector))
    }

    /// Whether the floor's visplane, and the ceiling's, must end at a linedef however alike its two
    /// sectors are: because their charts or transfers differ, or a picker has to tell them apart.
    #[inline(always)]
    pub fn splits_planes(&self, linedef: &Linedef) -> [bool; 2] {
        if self.may_split_planes { self.planes_split_by(linedef) } else { [false; 2] }
    }

    #[inline(never)]
    fn planes_split_by(&self, linedef: &Linedef) -> [bool; 2] {
        let sector_of = |side: SidedefId| self.level.sidedefs[side].sector;
        if self.is_picking {
            let differ = |back| sector_of(back) != sector_of(linedef.front);
            return [linedef.back.is_some_and(differ); 2];
        }
        let Some(back) = linedef.back else { return [false; 2] };
        let sectors = [linedef.front, back].map(sector_of);
        let [near, far] = [self.plane_charts(sectors[0]), self.plane_charts(sectors[1])];
        let given = if self.has_transfers { self.transfers_differ(sectors) } else { [false; 2] };
        [given[0] || near[0] != far[0], given[1] || near[1] != far[1]]
    }

    /// The rows of the light table by which lamps brighten what stands at a point: as its floor.
    #[inline(always)]
    pub fn lamp_rows_at(&self, at: Point) -> u8 {
        let floor = self
            .light_map
            .and_then(|map| Some(map.chart(map.planes_of(self.level.sector_at(at))[0]?)));
        floor.map_or(0, |chart| lamp_rows(chart, at))
    }
}

/// The rows of the light table by which lamps brighten a place on a chart.
#[inline(never)]
pub fn lamp_rows(chart: &Chart, place: Point) -> u8 {
    (chart.at(place) >> 18) as u8
}
