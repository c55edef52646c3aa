//! One side of a linedef over a range of columns: its projection, and how its textures are pegged.

use core::ops::Range;

use sector0_art::{Handle, Picture};
use sector0_level::{
    Chart, Face, Linedef, LinedefFlags, LinedefId, LinedefState, MaterialId, Plane, Sector,
    SectorId, SidedefState,
};
use sector0_math::{Fixed, Point};

use super::context::{Context, lamp_rows};
use crate::appearances::Appearance;
use crate::light::Brightness;
use crate::projection::{Edge, Projection};
use crate::solid::take_while;
use crate::view::View;

/// The texture of a wall's upper, middle or lower part, and where it is pegged.
#[derive(Clone, Copy)]
pub struct WallTexture {
    pub appearance: Appearance,
    /// The height of the part's top edge.
    pub top: Fixed,
    /// A height at which the texture's first row lies, before the sidedef's offset moves it.
    pub peg: Fixed,
}

impl WallTexture {
    /// The sky, which is the same however it is pegged.
    pub const SKY: Self = Self { appearance: Appearance::Sky, top: Fixed::ZERO, peg: Fixed::ZERO };
}

/// One side of a linedef, projected onto some columns.
pub struct WallRange<'a> {
    pub id: LinedefId,
    pub linedef: &'a Linedef,
    pub state: &'a LinedefState,
    pub face: Face,
    pub side: &'a SidedefState,
    /// The sector that the side faces, and its id.
    pub near: &'a Sector,
    pub sector: SectorId,
    pub columns: Range<usize>,
    /// At the first column, with the sidedef's offset.
    pub projection: Projection,
}

impl<'a> WallRange<'a> {
    /// Projects a side, and also gives the sector beyond it. None if nothing of it can show.
    #[inline(never)]
    pub fn project(
        ctx: &Context<'a>,
        id: LinedefId,
        face: Face,
        columns: Range<usize>,
    ) -> Option<(Self, Option<&'a Sector>)> {
        Self::project_inlined(ctx, id, face, columns)
    }

    /// The same with no call, which keeps the wall in registers.
    #[inline(always)]
    pub fn project_inlined(
        ctx: &Context<'a>,
        id: LinedefId,
        face: Face,
        columns: Range<usize>,
    ) -> Option<(Self, Option<&'a Sector>)> {
        let level = ctx.level;
        let linedef = &level.linedefs[id];
        let side = linedef.side(face)?;
        let (sector, side) = (level.sidedefs[side].sector, &level.state.sidedefs[side]);
        let near = ctx.sector(sector);
        let far =
            linedef.side(face.other()).filter(|_| linedef.flags.contains(LinedefFlags::TWO_SIDED));
        let far = far.map(|far| ctx.sector(level.sidedefs[far].sector));
        let looks_the_same = |far: &Sector| {
            (near.floor, near.ceiling, near.light) == (far.floor, far.ceiling, far.light)
                && ctx.splits_planes(linedef) == [false; 2]
        };
        if side.middle.is_none() && far.is_some_and(looks_the_same) {
            return None;
        }
        let projection =
            Projection::new(&ctx.view, &linedef.line, face, &columns)?.shifted(side.offset.x);
        let state = &level.state.linedefs[id];
        Some((Self { id, linedef, state, face, side, near, sector, columns, projection }, far))
    }

    /// A side that has been projected already. None if the linedef has no such side.
    #[inline(always)]
    pub fn with_projection(
        ctx: &Context<'a>,
        id: LinedefId,
        face: Face,
        columns: Range<usize>,
        projection: Projection,
    ) -> Option<Self> {
        let level = ctx.level;
        let (linedef, state) = (&level.linedefs[id], &level.state.linedefs[id]);
        let side = linedef.side(face)?;
        let (sector, side) = (level.sidedefs[side].sector, &level.state.sidedefs[side]);
        let near = ctx.sector(sector);
        Some(Self { id, linedef, state, face, side, near, sector, columns, projection })
    }

    /// The sector behind it, if the linedef has two sides.
    #[inline(always)]
    pub fn far(&self, ctx: &Context<'a>) -> Option<&'a Sector> {
        Some(ctx.sector(ctx.level.sidedefs[self.linedef.side(self.face.other())?].sector))
    }

    /// The same, over fewer of its columns.
    #[inline]
    pub fn part(&self, columns: Range<usize>) -> Self {
        let projection = self.projection.skip(columns.start - self.columns.start);
        Self { columns, projection, ..*self }
    }

    /// The part of some columns that shows `width` units of the wall, from `left` on. Its
    /// projection's texture columns count from there.
    #[inline(never)]
    pub fn part_along(&self, mut columns: Range<usize>, left: Fixed, width: i32) -> Option<Self> {
        let projection = self.projection.shifted(-self.side.offset.x - left);
        let texel_at = |x: usize| {
            let there = projection.skip(x - self.columns.start);
            there.texture_column(there.scale.texel_step())
        };
        if columns.is_empty() || texel_at(columns.start) >= width || texel_at(columns.end - 1) < 0 {
            return None;
        }
        take_while(&mut columns, |x| texel_at(x) < 0);
        let inside = take_while(&mut columns, |x| texel_at(x) < width);
        let shifted = Self { columns: self.columns.clone(), projection, ..*self };
        (!inside.is_empty()).then(|| shifted.part(inside))
    }

    /// A sliding door's gap and its panel, which is a solid wall as far as its leading edge.
    pub fn door_parts(&self) -> (Option<Self>, Option<Self>) {
        let (slid, length) = (self.state.slid, self.linedef.line.length);
        let (face, count) = (self.face, self.columns.len());
        let (from_left, moved) = match face {
            Face::Front => (slid, -slid),
            Face::Back => (length - slid, slid),
        };
        let from_edge = self.projection.shifted(-self.side.offset.x - from_left);
        let is_left_of_edge = |&column: &usize| {
            let there = from_edge.skip(column);
            there.texture_column(there.scale.texel_step()) < 0
        };
        let left_count = match (slid <= Fixed::ZERO, slid >= length) {
            (false, false) => (0..count).take_while(is_left_of_edge).count(),
            (is_shut, _) if is_shut == (face == Face::Front) => 0,
            _ => count,
        };
        let Range { start, end } = self.columns;
        let part = |columns: Range<usize>| (!columns.is_empty()).then(|| self.part(columns));
        let (left, right) = (part(start..start + left_count), part(start + left_count..end));
        let (gap, panel) = if face == Face::Front { (left, right) } else { (right, left) };
        (gap, panel.map(|panel| Self { projection: panel.projection.shifted(moved), ..panel }))
    }

    /// Whether there is no opening into the far sector, as at a closed door.
    #[inline(always)]
    pub fn is_shut(&self, far: &Sector) -> bool {
        far.ceiling.height <= self.near.floor.height || far.floor.height >= self.near.ceiling.height
    }

    /// Whether the near floor and ceiling end here even if the far ones are the same planes.
    #[inline(always)]
    pub fn ends_planes(&self, far: &Sector) -> bool {
        self.is_shut(far) || Brightness::of(self.near.light) != Brightness::of(far.light)
    }

    /// The line on screen where the wall has that height.
    #[inline(always)]
    pub fn edge(&self, view: &View<'_>, height: Fixed) -> Edge {
        self.projection.edge(view, height, self.columns.len())
    }

    #[inline]
    pub fn brightness(&self, view: &View<'_>) -> Brightness {
        view.lighting.of(self.near.light).on_wall(&self.linedef.line)
    }

    /// Its chart in the light map, if lamps reach it.
    #[inline(always)]
    pub fn chart<'c>(&self, ctx: &Context<'c>) -> Option<&'c Chart> {
        ctx.light_map?.side_chart(self.linedef.side(self.face)?)
    }

    /// No wall stands between two skies: the near one is taken to be as high as the far one.
    #[inline(always)]
    pub fn near_ceiling(&self, ctx: &Context<'_>, far: &Sector) -> Plane {
        let mut ceiling = self.near.ceiling;
        if ceiling.height != far.ceiling.height && ctx.is_sky(ceiling) && ctx.is_sky(far.ceiling) {
            ceiling.height = far.ceiling.height;
        }
        ceiling
    }

    #[inline(always)]
    fn appearance(&self, ctx: &Context<'_>, material: MaterialId) -> Appearance {
        ctx.appearances.on(self.linedef, self.state, ctx.shown(material))
    }

    /// A texture from the ceiling to the floor. With no material, the wall is black.
    #[inline(always)]
    pub fn middle(&self, ctx: &Context<'_>, material: Option<MaterialId>) -> WallTexture {
        let Sector { floor, ceiling, .. } = *self.near;
        let appearance = material.map_or(Appearance::Colour(0), |it| self.appearance(ctx, it));
        let is_unpegged = self.linedef.flags.contains(LinedefFlags::LOWER_UNPEGGED);
        let peg = if is_unpegged { floor.height } else { ceiling.height };
        WallTexture { appearance, top: ceiling.height, peg }
    }

    /// The upper texture's, if the far ceiling is lower and the sidedef has one.
    #[inline(always)]
    pub fn upper_material(&self, far: &Sector, ceiling: Plane) -> Option<MaterialId> {
        self.side.upper.filter(|_| far.ceiling.height < ceiling.height)
    }

    /// The lower texture's, if the far floor is higher and the sidedef has one.
    #[inline(always)]
    pub fn lower_material(&self, far: &Sector) -> Option<MaterialId> {
        self.side.lower.filter(|_| far.floor.height > self.near.floor.height)
    }

    #[inline(always)]
    pub fn upper(&self, ctx: &Context<'_>, far: &Sector, ceiling: Plane) -> Option<WallTexture> {
        let upper = self.upper_material(far, ceiling)?;
        let is_unpegged = self.linedef.flags.contains(LinedefFlags::UPPER_UNPEGGED);
        let peg = if is_unpegged { ceiling.height } else { far.ceiling.height };
        Some(WallTexture { appearance: self.appearance(ctx, upper), top: ceiling.height, peg })
    }

    #[inline(always)]
    pub fn lower(&self, ctx: &Context<'_>, far: &Sector, ceiling: Plane) -> Option<WallTexture> {
        let lower = self.lower_material(far)?;
        let is_unpegged = self.linedef.flags.contains(LinedefFlags::LOWER_UNPEGGED);
        let peg = if is_unpegged { ceiling.height } else { far.floor.height };
        Some(WallTexture { appearance: self.appearance(ctx, lower), top: far.floor.height, peg })
    }

    /// The masked texture that hangs in the opening, and the height of its top. Fake floors and
    /// ceilings do not move it.
    #[inline(always)]
    pub fn masked(
        &self,
        ctx: &mut Context<'_>,
        material: Option<MaterialId>,
    ) -> Option<(Handle<Picture>, Fixed)> {
        let Appearance::Texture { masked, .. } = ctx.appearances.of(ctx.shown(material?)) else {
            return None;
        };
        let real = &ctx.level.state.sectors;
        let (near, far) =
            (&real[self.sector], &real[ctx.level.sector_beside(self.id, self.face.other())?]);
        let top = if self.linedef.flags.contains(LinedefFlags::LOWER_UNPEGGED) {
            near.floor.height.max(far.floor.height) + Fixed::int(ctx.art.get(masked).height as i32)
        } else {
            near.ceiling.height.min(far.ceiling.height)
        };
        Some((masked, top + self.side.offset.y))
    }

    /// A masked texture is lit all over as the middle of its opening is.
    #[inline(always)]
    pub fn masked_brightness(&self, ctx: &Context<'_>, far: &Sector) -> Brightness {
        let z = self.near.floor.height.max(far.floor.height) + Fixed::int(32);
        let middle = Point { x: self.linedef.line.length >> 1, y: z };
        let rows = self.chart(ctx).map_or(0, |chart| lamp_rows(chart, middle));
        self.brightness(&ctx.view).raised_by_rows(rows)
    }
}
