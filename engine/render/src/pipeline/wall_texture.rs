//! Texturing a wall's columns, with a texture, a plain colour, the sky or a masked picture.

use core::ops::Range;

use sector0_art::{Handle, Picture, Texture};
use sector0_level::{SectorId, SidedefId};
use sector0_math::Fixed;

use super::context::{Clips, Context};
use super::lightmap::{LitWall, light_columns};
use super::sky::draw_sky;
use super::wall_range::{WallRange, WallTexture};
use crate::appearances::Appearance;
use crate::light::Brightness;
use crate::projection::{Cursor, Projection};
use crate::raster::{ColumnParams, Mapping, PictureRows, WallLight, WallParams};
use crate::rows::Rows;
use crate::view::View;

/// A part of a wall, with all that it takes to draw it looked up.
#[derive(Clone, Copy)]
pub struct Surface {
    paint: Paint,
    brightness: Brightness,
    /// The texture's row at the part's top edge, and that edge's height above the eye.
    at_top: Fixed,
    above_eye: Fixed,
    /// The sidedef, if lamps reach it.
    lit_side: Option<SidedefId>,
}

#[derive(Clone, Copy)]
enum Paint {
    Texture(Handle<Texture>),
    Colour(u8),
    Sky(SectorId),
}

impl Surface {
    pub fn sky(sector: SectorId) -> Self {
        Self {
            paint: Paint::Sky(sector),
            brightness: Brightness::of(0),
            at_top: Fixed::ZERO,
            above_eye: Fixed::ZERO,
            lit_side: None,
        }
    }

    #[inline(always)]
    pub fn new(ctx: &mut Context<'_>, wall: &WallRange<'_>, part: WallTexture) -> Self {
        Self {
            paint: match part.appearance {
                Appearance::Texture { solid, .. } => Paint::Texture(solid),
                Appearance::Flat(_) => Paint::Texture(ctx.art.placeholder()),
                Appearance::Sky => Paint::Sky(wall.sector),
                Appearance::Colour(colour) => Paint::Colour(colour),
            },
            brightness: wall.brightness(&ctx.view),
            at_top: part.peg - part.top + wall.side.offset.y,
            above_eye: part.top - ctx.view.eye_z,
            lit_side: wall.chart(ctx).and(wall.linedef.side(wall.face)),
        }
    }

    /// Draws a part of a wall in the context's `clips` of some columns.
    #[inline(never)]
    pub fn draw_clipped(
        ctx: &mut Context<'_>,
        wall: &WallRange<'_>,
        part: WallTexture,
        columns: Range<usize>,
    ) {
        let cursor = Cursor { projection: wall.projection, x: wall.columns.start };
        Self::new(ctx, wall, part).draw(ctx, &cursor, &Clips::of_context(columns));
    }

    #[inline(always)]
    pub fn draw(&self, ctx: &mut Context<'_>, wall: &Cursor, clips: &Clips<'_>) {
        let texture = match self.paint {
            Paint::Texture(texture) => ctx.art.get(texture),
            Paint::Sky(sector) => return draw_sky(ctx, sector, clips.clone()),
            Paint::Colour(colour) => return self.draw_colour(ctx, colour, wall, clips.clone()),
        };
        let light = match self.lit_side.is_some() && self.light_lines(ctx, wall, clips.clone()) {
            true => WallLight::Lines,
            false => WallLight::ByScale(ctx.view.frustum.scale_light.shades(self.brightness)),
        };
        // Counting from the repeat that the strip starts in spares most columns from wrapping.
        let height = Fixed::int(texture.height() as i32);
        let at_top = match (self.at_top.0 as u32) < height.0 as u32 {
            true => self.at_top,
            false => Fixed(self.at_top.0.rem_euclid(height.0)),
        };
        let (left, clips, window) = clips.parts(ctx.scratch);
        let mapping = Mapping::Wall(wall.at(left));
        let (at_horizon, horizon) = (at_top + self.above_eye, ctx.view.horizon);
        let params = WallParams { texture: &texture, light, mapping, at_horizon, horizon };
        ctx.raster.wall(left, clips, window, &params);
    }

    /// Gives the light buffer the light of some of its columns. False if lamps do not light it.
    #[inline(never)]
    fn light_lines(&self, ctx: &mut Context<'_>, wall: &Cursor, clips: Clips<'_>) -> bool {
        let Some(((side, map), buffer)) =
            self.lit_side.zip(ctx.light_map).zip(ctx.raster.light_buffer.as_deref_mut())
        else {
            return false;
        };
        let Some(chart) = map.side_chart(side) else { return false };
        let projection = wall.projection.shifted(-ctx.level.state.sidedefs[side].offset.x);
        let wall = LitWall { chart, projection, left: wall.x, brightness: self.brightness };
        light_columns(buffer, &ctx.view, &wall, clips.parts(ctx.scratch));
        true
    }

    #[inline(never)]
    fn draw_colour(&self, ctx: &mut Context<'_>, colour: u8, wall: &Cursor, clips: Clips<'_>) {
        let is_lightmapped = self.light_lines(ctx, wall, clips.clone());
        let (left, clips, window) = clips.parts(ctx.scratch);
        if is_lightmapped {
            return ctx.raster.lightmapped_plain_wall(left, clips, window, colour);
        }
        let shades = ctx.view.frustum.scale_light.shades(self.brightness);
        let mut here = wall.at(left);
        for (x, rows) in (left..).zip(clips.iter().map(|rows| rows.inside(window))) {
            if !rows.is_empty() {
                ctx.raster.plain_column(x, rows, colour, shades.row(here.scale));
            }
            here = here.skip(1);
        }
    }
}

/// The posts of a masked picture on a wall, in the column that `here` is at, clipped to a window.
#[inline(always)]
pub fn masked_posts<'p>(
    view: &View<'_>,
    here: &Projection,
    picture: &'p Picture,
    top: Fixed,
    window: Rows,
) -> impl Iterator<Item = (Rows, ColumnParams<'p>)> + use<'p> {
    let rows = PictureRows::new(view.horizon, here.scale, top - view.eye_z);
    let (column, width) = (here.texture_column(rows.step), picture.width as i32);
    let column =
        if width & (width - 1) == 0 { column & (width - 1) } else { column.rem_euclid(width) };
    picture.column(column as usize).filter_map(move |post| rows.place(window, post))
}
