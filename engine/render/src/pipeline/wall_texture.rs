//! Texturing a wall's columns, with a texture, a plain colour, the sky or a masked picture.

use core::ops::Range;

use sector0_art::{Handle, Picture, Texture};
use sector0_level::SidedefId;
use sector0_math::Fixed;

use super::context::{Clips, Context};
use super::lightmap::{LitWall, light_columns};
use super::wall_range::{WallRange, WallTexture};
use crate::appearances::Appearance;
use crate::light::Brightness;
use crate::projection::{Cursor, Projection};
use crate::raster::{ColumnParams, Mapping, PictureRows, WallLight, WallParams, sky_column};
use crate::rows::Rows;
use crate::scene::Camera;
use crate::view::View;

/// The row of the sky's texture that is level with the eye.
const SKY_HORIZON: i32 = 100;
/// Looking up shows this many rows above the sky's top, where it is mirrored.
const MIRRORED_ROWS: usize = Camera::MOST_PITCH as usize;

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
    Sky,
}

impl Surface {
    pub const SKY: Self = Self {
        paint: Paint::Sky,
        brightness: Brightness::of(0),
        at_top: Fixed::ZERO,
        above_eye: Fixed::ZERO,
        lit_side: None,
    };

    #[inline(always)]
    pub fn new(ctx: &mut Context<'_>, wall: &WallRange<'_>, part: WallTexture) -> Self {
        Self {
            paint: match part.appearance {
                Appearance::Texture { solid, .. } => Paint::Texture(solid),
                Appearance::Flat(_) => Paint::Texture(ctx.art.placeholder()),
                Appearance::Sky => Paint::Sky,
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
            Paint::Sky => return draw_sky(ctx, clips.clone()),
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

/// The sky is never shaded, not even by invulnerability.
#[inline(never)]
pub fn draw_sky(ctx: &mut Context<'_>, clips: Clips<'_>) {
    let sky = ctx.appearances.sky.unwrap_or_else(|| ctx.art.placeholder());
    let (sky, view @ &View { left_edge, frustum, horizon, .. }) = (ctx.art.get(sky), &ctx.view);
    let (step, light_row) = (frustum.picture_step, 0);
    let (left, clips, window) = clips.parts(ctx.scratch);
    let first_upright = (horizon - SKY_HORIZON * Fixed::ONE.0 / step.0).max(0) as u8;
    let above = window.inside(Rows { top: 0, bottom: first_upright });
    for (x, rows) in (left..).zip(if above.is_empty() { &[] } else { clips }) {
        let rows = rows.inside(above);
        if !rows.is_empty() {
            let at = Fixed::int(SKY_HORIZON + MIRRORED_ROWS as i32)
                + step * (i32::from(rows.top) - horizon);
            let texels = &mirrored(sky.column(sky_column(view.direction_of(x))));
            ctx.raster.column(
                x,
                rows,
                ColumnParams { texels, at: at.max(Fixed::ZERO), step },
                light_row,
            );
        }
    }
    let params = WallParams {
        texture: &sky,
        light: WallLight::Row(light_row),
        mapping: Mapping::Sky { left_edge, sweeps: &frustum.sweeps, step },
        at_horizon: Fixed::int(SKY_HORIZON),
        horizon,
    };
    ctx.raster.wall(left, clips, Rows { top: window.top.max(first_upright), ..window }, &params);
}

/// The top of a column, upside down. It is turned a word at a time.
#[inline(never)]
fn mirrored(texels: &[u8]) -> [u8; MIRRORED_ROWS] {
    let mut turned = [0; MIRRORED_ROWS];
    for (to, from) in turned.as_chunks_mut().0.iter_mut().rev().zip(texels.as_chunks().0) {
        *to = sector0_math::swap_bytes(u32::from_le_bytes(*from)).to_le_bytes();
    }
    turned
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
