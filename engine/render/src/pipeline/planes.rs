//! Floors and ceilings: noted in columns, drawn in rows.
//!
//! Walls find them a column at a time, but only along a row is their depth constant. So strips of
//! one surface that lie end to end are joined into a *visplane*, which has one stretch of rows in
//! each column, and that is [cut into spans](crate::raster::SpanMaker).

use alloc::{rc::Rc, vec::Vec};
use core::ops::Range;

use sector0_art::Flat;
use sector0_level::{Chart, ChartId, MaterialId, Plane};
use sector0_math::wide;
use sector0_platform::HEIGHT;

use super::bands::Area;
use super::context::Context;
use super::lightmap::light_spans;
use super::strips::{Kind, MOST_STRIPS, Part, Strips};
use super::transfers::PlaneLook;
use crate::appearances::Appearance;
use crate::probe::Step;
use crate::raster::SpanParams;
use crate::rows::Rows;

/// From `HEIGHT` rows above the horizon to as many below, one over the distance to a row's middle.
static RECIPROCALS: [i32; 2 * HEIGHT] = {
    let mut table = [0; 2 * HEIGHT];
    let mut rows = 0;
    while rows < HEIGHT {
        table[HEIGHT + rows] = (1 << 30) / (2 * rows as i32 + 1);
        table[HEIGHT - 1 - rows] = table[HEIGHT + rows];
        rows += 1;
    }
    table
};

/// All that decides how a floor or ceiling looks. Strips with equal keys can share a visplane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VisplaneKey {
    pub plane: Plane,
    pub look: PlaneLook,
    pub chart: Option<ChartId>,
}

struct Visplane {
    key: VisplaneKey,
    columns: Range<u16>,
    /// The numbers of its leftmost strip and its rightmost.
    first: u8,
    last: u8,
}

/// The plane stage.
pub struct Planes {
    /// Those of one flat are together, so that it is read into the CPU's cache once.
    visplanes: Vec<Visplane>,
    /// For each strip, the one to its right in its visplane.
    next: [u8; MOST_STRIPS],
}

impl Default for Planes {
    fn default() -> Self {
        Self { visplanes: Vec::with_capacity(MOST_STRIPS), next: [0; MOST_STRIPS] }
    }
}

impl Planes {
    /// Draws an area of the floors, or else the ceilings, among the strips that were last joined.
    #[inline(never)]
    pub fn draw(&self, ctx: &mut Context<'_>, strips: &Strips, area: &Area, floors: bool) {
        // Floors lie below the horizon, and ceilings above it.
        let (view, horizon) = (ctx.view.rows, ctx.view.horizon as u8);
        let half = match floors {
            true => Rows { top: horizon.saturating_sub(1), ..view },
            false => Rows { bottom: horizon + 1, ..view },
        };
        let (Range { start: left, end: right }, inside) = (&area.columns, half.inside(area.rows));
        if inside.is_empty() {
            return;
        }
        let window = (inside != half.inside(view)).then_some(area.rows);
        let (eye_z, mut kept) = (ctx.view.eye_z, None::<(MaterialId, Paint)>);
        for &Visplane { key, ref columns, first, last } in &self.visplanes {
            let (start, end) = (usize::from(columns.start), usize::from(columns.end));
            if (key.plane.height < eye_z) != floors || end <= *left || start >= *right {
                continue;
            }
            let material = key.plane.material;
            kept.take_if(|(known, _)| *known != material);
            let (_, paint) = kept.get_or_insert_with(|| (material, paint_of(ctx, material)));
            ctx.note(|| Step::Plane { columns: start..end });
            let (painter, mut number) = (Painter::new(ctx, key, paint), first);
            loop {
                let strip = &strips.of_kind(Kind::Plane)[usize::from(number)];
                match (strips.part_of(strip, area), window) {
                    (Some((x, rows)), None) => painter.add(ctx, x, rows),
                    (Some((x, rows)), Some(window)) => painter.add_inside(ctx, x, rows, window),
                    (None, _) => {}
                }
                if number == last {
                    break;
                }
                number = self.next[usize::from(number) % MOST_STRIPS];
            }
            painter.end(ctx, end.min(*right));
        }
    }

    /// Draws a plane in the context's `clips` of some columns.
    pub fn draw_clipped(ctx: &mut Context<'_>, key: VisplaneKey, columns: Range<usize>) {
        ctx.note(|| Step::Plane { columns: columns.clone() });
        let (paint, clips) = (paint_of(ctx, key.plane.material), ctx.scratch.clips);
        let painter = Painter::new(ctx, key, &paint);
        painter.add(ctx, columns.start, &clips[columns.clone()]);
        painter.end(ctx, columns.end);
    }

    /// Joins the strips of floors and ceilings into visplanes.
    #[inline(never)]
    pub fn join(&mut self, ctx: &Context<'_>, strips: &Strips) {
        self.visplanes.clear();
        for (number, strip) in strips.of_kind(Kind::Plane).iter().enumerate() {
            let (id, is_ceiling) = (strips.wall_of(strip).sector, strip.part == Part::Ceiling);
            let (sector, Range { start, end }) = (ctx.sector(id), strip.columns());
            let key = VisplaneKey {
                plane: if is_ceiling { sector.ceiling } else { sector.floor },
                look: ctx.plane_look(id, is_ceiling),
                chart: ctx.plane_charts(id)[usize::from(is_ceiling)],
            };
            let (start, end, number) = (start as u16, end as u16, number as u8);
            let adjoins = |it: &&mut Visplane| {
                it.key.plane == key.plane
                    && (it.columns.end == start || it.columns.start == end)
                    && it.key == key
            };
            match self.visplanes.iter_mut().rfind(adjoins) {
                Some(it) if it.columns.end == start => {
                    self.next[usize::from(it.last)] = number;
                    (it.last, it.columns.end) = (number, end);
                }
                Some(it) => {
                    self.next[usize::from(number)] = it.first;
                    (it.first, it.columns.start) = (number, start);
                }
                None => {
                    let alike = |it: &Visplane| it.key.plane.material == key.plane.material;
                    let place = self
                        .visplanes
                        .iter()
                        .rposition(alike)
                        .map_or(self.visplanes.len(), |it| it + 1);
                    self.visplanes.insert(
                        place,
                        Visplane { key, columns: start..end, first: number, last: number },
                    );
                }
            }
        }
    }
}

/// A flat, or else a plain colour.
type Paint = Result<Rc<Flat>, u8>;

#[inline(never)]
fn paint_of(ctx: &mut Context<'_>, material: MaterialId) -> Paint {
    let flat = match ctx.appearances.of(ctx.shown(material)) {
        Appearance::Flat(flat) => flat,
        Appearance::Texture { .. } | Appearance::Sky => ctx.art.placeholder(),
        Appearance::Colour(colour) => return Err(colour),
    };
    Ok(ctx.art.get(flat))
}

/// Takes the columns of a visplane from left to right, and draws its spans.
struct Painter<'a> {
    params: SpanParams<'a>,
    chart: Option<&'a Chart>,
}

impl<'a> Painter<'a> {
    #[inline(always)]
    fn new<'c: 'a>(ctx: &Context<'c>, key: VisplaneKey, paint: &'a Paint) -> Self {
        let (view, height) = (&ctx.view, (key.plane.height - ctx.view.eye_z).abs());
        let from_top = &RECIPROCALS[HEIGHT - view.horizon as usize..];
        let [east, north] = key.look.scroll.map(|it| i32::from(it) << 16);
        let params = SpanParams {
            flat: paint.as_deref().ok(),
            colour: paint.as_ref().err().copied().unwrap_or_default(),
            shades: key.look.brightness.on_plane(),
            reciprocals: from_top.first_chunk().expect("the horizon is in the frame"),
            eye: [
                (view.eye.x.0 << 10).wrapping_sub(east),
                ((-view.eye.y).0 << 10).wrapping_add(north),
            ],
            centre_x: view.frustum.centre_x,
            focal: view.frustum.focal,
            height_times: view.ahead.map(|part| (wide::product(height.0, part) >> 30) as i32),
            depth_at_one_row: (wide::product(height.0, view.frustum.focal) >> 9) as i32,
        };
        Self { params, chart: key.chart.and_then(|id| Some(ctx.light_map?.chart(id))) }
    }

    #[inline(always)]
    fn add(&self, ctx: &mut Context<'_>, left: usize, columns: &[Rows]) {
        let read = ctx.scratch.span_maker.read(left, columns);
        if ctx.scratch.span_maker.is_full() {
            self.draw_and_add(ctx, left + read, &columns[read..]);
        }
    }

    #[cold]
    #[inline(never)]
    fn draw_and_add(&self, ctx: &mut Context<'_>, mut left: usize, mut columns: &[Rows]) {
        while ctx.scratch.span_maker.is_full() {
            self.draw(ctx);
            let read = ctx.scratch.span_maker.read(left, columns);
            (left, columns) = (left + read, &columns[read..]);
        }
    }

    /// Adds the parts of some columns that are in a window.
    #[inline(never)]
    fn add_inside(&self, ctx: &mut Context<'_>, mut left: usize, columns: &[Rows], window: Rows) {
        let mut cut = [Rows::NONE; 16];
        for some in columns.chunks(cut.len()) {
            for (cut, rows) in cut.iter_mut().zip(some) {
                let inside = rows.inside(window);
                *cut = if inside.is_empty() { Rows::NONE } else { inside };
            }
            self.add(ctx, left, &cut[..some.len()]);
            left += some.len();
        }
    }

    /// Draws the rest, given the column after the last.
    #[inline(always)]
    fn end(&self, ctx: &mut Context<'_>, right: usize) {
        ctx.scratch.span_maker.read(right, &[Rows::NONE]);
        self.draw(ctx);
    }

    /// Draws the spans that have ended.
    #[inline(always)]
    fn draw(&self, ctx: &mut Context<'_>) {
        match self.chart {
            Some(chart) => self.draw_lightmapped(ctx, chart),
            None => ctx.raster.spans(ctx.scratch.span_maker.take(), &self.params),
        }
    }

    #[inline(never)]
    fn draw_lightmapped(&self, ctx: &mut Context<'_>, chart: &Chart) {
        let spans = ctx.scratch.span_maker.take();
        if let (Some(buffer), [_, ..]) = (&mut ctx.raster.light_buffer, spans) {
            light_spans(buffer, chart, &ctx.view, spans, &self.params);
        }
        ctx.raster.lightmapped_spans(spans, &self.params);
    }
}
