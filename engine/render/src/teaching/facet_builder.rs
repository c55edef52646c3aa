//! Cutting the level into facets.

use core::ops::Range;

use sector0_level::{Corner, Face, Line, LinedefFlags, LinedefId, Plane, Sector, SectorId};
use sector0_math::Fixed;
use sector0_platform::WIDTH;

use super::facet::{Facet, Fill, Nearness};
use crate::pipeline::{Pipeline, PlaneLook, VisplaneKey, WallRange, WallTexture};
use crate::projection::{Edge, Projection};

/// The scale of a line this near the eye passes its limit, so the line is taken in short pieces.
const GRAZING: Fixed = Fixed::int(8);
const PIECE_COLUMNS: usize = 8;
/// Floors overlap by this part of a row, since neighbours round their common edge differently.
const OVERLAP: Fixed = Fixed::ratio(1, 32);

pub type Take<'t, 'a> = &'t mut dyn FnMut(&mut Pipeline<'a>, Facet);

/// The columns, in one piece unless the line grazes the eye or `is_split`.
fn pieces(columns: Range<usize>, is_split: bool) -> impl Iterator<Item = Range<usize>> {
    let length = if is_split { PIECE_COLUMNS } else { WIDTH };
    columns.clone().step_by(length).map(move |start| start..columns.end.min(start + length))
}

/// Cuts walls and subsectors into facets, and gives each to `take`.
pub struct FacetBuilder<'b, 'a> {
    pub pipeline: &'b mut Pipeline<'a>,
    pub take: Take<'b, 'a>,
}

impl FacetBuilder<'_, '_> {
    fn emit(&mut self, facet: Facet) {
        (self.take)(self.pipeline, facet);
    }

    /// Makes the facets of one side of a wall, in some columns.
    pub fn wall(&mut self, id: LinedefId, face: Face, columns: Range<usize>) {
        let linedef = &self.pipeline.ctx.level.linedefs[id];
        self.pipeline.ctx.consider([id]);
        for piece in
            pieces(columns, linedef.line.distance_to(self.pipeline.ctx.view.eye).abs() < GRAZING)
        {
            match WallRange::project(&self.pipeline.ctx, id, face, piece) {
                None => {}
                Some((wall, None)) => self.solid_facets(&wall),
                Some((wall, Some(far))) if linedef.flags.contains(LinedefFlags::SLIDING) => {
                    let (gap, panel) = wall.door_parts();
                    panel.iter().for_each(|panel| self.solid_facets(panel));
                    gap.iter().for_each(|gap| self.opening_facets(gap, far));
                }
                Some((wall, Some(far))) => {
                    self.opening_facets(&wall, far);
                    self.masked_facets(&wall, far);
                }
            }
        }
    }

    /// The strip of a wall between two heights. An end that is `None` is off the screen.
    fn strip(&self, wall: &WallRange<'_>, [top, bottom]: [Option<Fixed>; 2], fill: Fill) -> Facet {
        let Projection { scale, scale_step, .. } = wall.projection;
        let origin = (wall.columns.start as i32, 0);
        Facet {
            columns: wall.columns.clone(),
            top: top.map_or(Edge::ABOVE, |top| wall.edge(&self.pipeline.ctx.view, top)),
            bottom: bottom.map_or(Edge::BELOW, |bottom| wall.edge(&self.pipeline.ctx.view, bottom)),
            nearness: Nearness { origin, there: scale.0, per_column: scale_step, per_row: 0 },
            fill,
        }
    }

    fn wall_strip(&mut self, wall: &WallRange<'_>, texture: WallTexture, bottom: Fixed) {
        let fill = Fill::Wall(wall.id, wall.face, wall.projection, texture);
        self.emit(self.strip(wall, [texture.top, bottom].map(Some), fill));
    }

    /// The sky has no facet of its own plane. It is an upright strip above or below each wall.
    fn sky_strips(&mut self, wall: &WallRange<'_>, [ceiling, floor]: [Option<Plane>; 2]) {
        let [ceiling, floor] =
            [ceiling, floor].map(|it| Some(it.filter(|&it| self.pipeline.ctx.is_sky(it))?.height));
        let fill = Fill::Wall(wall.id, wall.face, wall.projection, WallTexture::SKY);
        for heights in [[None, ceiling], [floor, None]].into_iter().filter(|&it| it != [None; 2]) {
            self.emit(self.strip(wall, heights, fill));
        }
    }

    fn solid_facets(&mut self, wall: &WallRange<'_>) {
        self.sky_strips(wall, [wall.near.ceiling, wall.near.floor].map(Some));
        self.wall_strip(
            wall,
            wall.middle(&self.pipeline.ctx, wall.side.middle),
            wall.near.floor.height,
        );
    }

    fn opening_facets(&mut self, wall: &WallRange<'_>, far: &Sector) {
        let (near, ceiling) = (wall.near, wall.near_ceiling(&self.pipeline.ctx, far));
        let ends = wall.ends_planes(far);
        let ending = |near: Plane, far_plane| (ends || near != far_plane).then_some(near);
        self.sky_strips(wall, [ending(ceiling, far.ceiling), ending(near.floor, far.floor)]);
        let lintel = far.ceiling.height.max(near.floor.height);
        let sill = far.floor.height.min(ceiling.height);
        if lintel < ceiling.height {
            match wall.upper(&self.pipeline.ctx, far, ceiling) {
                Some(upper) => self.wall_strip(wall, upper, lintel),
                None => self.flood(wall, far, far.ceiling, [ceiling.height, lintel]),
            }
        }
        if sill > near.floor.height {
            match wall.lower(&self.pipeline.ctx, far, ceiling) {
                Some(lower) => self.wall_strip(wall, lower, near.floor.height),
                None => self.flood(wall, far, far.floor, [sill, near.floor.height]),
            }
        }
    }

    /// A step with no texture shows the plane beyond it, as it does from the other renderers.
    fn flood(
        &mut self,
        wall: &WallRange<'_>,
        far: &Sector,
        plane: Plane,
        [top, bottom]: [Fixed; 2],
    ) {
        let fill = match self.pipeline.ctx.is_sky(plane) {
            true => Fill::Wall(wall.id, wall.face, wall.projection, WallTexture::SKY),
            false => Fill::Plane(VisplaneKey {
                plane,
                look: PlaneLook {
                    brightness: self.pipeline.ctx.view.lighting.of(far.light),
                    scroll: [0; 2],
                },
                chart: None,
            }),
        };
        self.emit(self.strip(wall, [top, bottom].map(Some), fill));
    }

    /// A masked wall comes in short pieces, so that each can be sorted among sprites by one depth.
    fn masked_facets(&mut self, wall: &WallRange<'_>, far: &Sector) {
        let Some((picture, top)) = wall.masked(&mut self.pipeline.ctx, wall.side.middle) else {
            return;
        };
        let lintel = wall.near_ceiling(&self.pipeline.ctx, far).height.min(far.ceiling.height);
        let sill = wall.near.floor.height.max(far.floor.height);
        for piece in pieces(wall.columns.clone(), true).map(|columns| wall.part(columns)) {
            let fill = Fill::MaskedWall(
                wall.id,
                piece.projection,
                picture,
                top,
                wall.masked_brightness(&self.pipeline.ctx, far),
            );
            self.emit(self.strip(&piece, [lintel, sill].map(Some), fill));
        }
    }

    /// Makes the facets of a subsector's floor and ceiling. In each column they run from the edge
    /// by which the view enters the subsector to that by which it leaves.
    pub fn subsector(&mut self, sector: SectorId, corners: &[Corner]) {
        let sides =
            || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| (a.at, b.at));
        let eye = self.pipeline.ctx.view.eye;
        for (left, right) in sides() {
            let columns = self.pipeline.ctx.view.columns_between(left, right);
            if columns.is_empty() {
                continue;
            }
            let (exit, mut entered) = (Line::new(left, right), columns.end..columns.start);
            for (right, left) in sides().filter(|&(a, b)| (b - a).cross(eye - a) > 0) {
                let entry = self.pipeline.ctx.view.columns_between(left, right);
                let both = entry.start.max(columns.start)..entry.end.min(columns.end);
                if !both.is_empty() {
                    entered = entered.start.min(both.start)..entered.end.max(both.end);
                    self.plane_facets(sector, Some(&Line::new(left, right)), &exit, both);
                }
            }
            // Where no edge is entered by, the eye is in the subsector or on its edge.
            let rest = match entered.is_empty() {
                true => [columns, 0..0],
                false => [columns.start..entered.start, entered.end..columns.end],
            };
            for columns in rest.into_iter().filter(|columns| !columns.is_empty()) {
                if sides().all(|(a, b)| Line::new(a, b).distance_to(eye) > -Fixed::ONE) {
                    self.plane_facets(sector, None, &exit, columns);
                }
            }
        }
    }

    fn plane_facets(
        &mut self,
        sector: SectorId,
        entry: Option<&Line>,
        exit: &Line,
        columns: Range<usize>,
    ) {
        let (view, Sector { floor, ceiling, .. }) =
            (self.pipeline.ctx.view, *self.pipeline.ctx.sector(sector));
        let grazes =
            entry.unwrap_or(exit).distance_to(view.eye).min(exit.distance_to(view.eye)) < GRAZING;
        for columns in pieces(columns, grazes) {
            let project = |line| Projection::new(&view, line, Face::Front, &columns);
            let (near, Some(far)) = (entry.and_then(project), project(exit)) else { continue };
            for (plane, is_floor) in [(floor, true), (ceiling, false)] {
                if (plane.height < view.eye_z) != is_floor || self.pipeline.ctx.is_sky(plane) {
                    continue;
                }
                let edge = |it: Projection| it.edge(&view, plane.height, columns.len());
                let (top, bottom) = match is_floor {
                    true => (edge(far), near.map_or(Edge::BELOW, edge)),
                    false => (near.map_or(Edge::ABOVE, edge), edge(far)),
                };
                let chart = self.pipeline.ctx.plane_charts(sector)[usize::from(!is_floor)];
                let facet = Facet {
                    columns: columns.clone(),
                    top: top.lowered(-OVERLAP),
                    bottom: bottom.lowered(OVERLAP),
                    nearness: Nearness::of_plane(&view, plane.height),
                    fill: Fill::Plane(VisplaneKey {
                        plane,
                        look: self.pipeline.ctx.plane_look(sector, !is_floor),
                        chart,
                    }),
                };
                self.emit(facet);
            }
        }
    }
}
