//! The sky, which is so far away that only a column's direction matters. It is never shaded, not
//! even by invulnerability.

use sector0_art::Texture;
use sector0_level::{SectorId, SkyTransfer};
use sector0_math::{Angle, Fixed};
use sector0_platform::WIDTH;

use super::context::{Clips, Context};
use crate::appearances::Appearance;
use crate::raster::{ColumnParams, Mapping, WallLight, WallParams, sky_column};
use crate::rows::Rows;
use crate::scene::Camera;

/// The row of the sky's texture that is level with the eye.
const HORIZON: Fixed = Fixed::int(100);
/// The same for a sky that a line has given, which counts back from its texture's end.
const GIVEN_HORIZON: Fixed = Fixed::int(-28);
/// Looking up shows this many rows above the sky's top, where it is mirrored.
const MIRRORED_ROWS: usize = Camera::MOST_PITCH as usize;

/// Draws a sector's sky.
#[inline(never)]
pub fn draw_sky(ctx: &mut Context<'_>, sector: SectorId, clips: Clips<'_>) {
    if let Some(given) = ctx.level.state.transfers.of(sector).and_then(|it| it.sky)
        && draw_given(ctx, given, &clips).is_some()
    {
        return;
    }
    let sky = ctx.appearances.sky.unwrap_or_else(|| ctx.art.placeholder());
    let (sky, directions) = (ctx.art.get(sky), (ctx.view.left_edge, &ctx.view.frustum.sweeps));
    draw(ctx, &sky, directions, HORIZON, &clips);
}

/// None if the side has no upper texture. Its offset turns the sky by a binary angle.
#[inline(never)]
fn draw_given(ctx: &mut Context<'_>, given: SkyTransfer, clips: &Clips<'_>) -> Option<()> {
    let side = &ctx.level.state.sidedefs[given.side];
    let Appearance::Texture { solid, .. } = ctx.appearances.of(ctx.shown(side.upper?)) else {
        return None;
    };
    let (sky, sweeps) = (ctx.art.get(solid), &ctx.view.frustum.sweeps);
    let left_edge = ctx.view.left_edge + Angle(side.offset.x.0 as u32);
    let at_horizon =
        (GIVEN_HORIZON + side.offset.y).0.rem_euclid(Fixed::int(sky.height() as i32).0);
    let directions = match given.is_mirrored {
        true => (left_edge, sweeps),
        false => (Angle(!left_edge.0), &sweeps.map(|it| Angle::ZERO - it)),
    };
    draw(ctx, &sky, directions, Fixed(at_horizon), clips);
    Some(())
}

/// A column shows the texture's column for `left_edge` less its sweep.
#[inline(never)]
fn draw(
    ctx: &mut Context<'_>,
    sky: &Texture,
    (left_edge, sweeps): (Angle, &[Angle; WIDTH + 1]),
    at_horizon: Fixed,
    clips: &Clips<'_>,
) {
    let (step, horizon, light_row) = (ctx.view.frustum.picture_step, ctx.view.horizon, 0);
    let (left, clips, window) = clips.parts(ctx.scratch);
    // One that has been moved up or down is meant to repeat.
    let first_upright =
        if at_horizon == HORIZON { (horizon - HORIZON.0 / step.0).max(0) as u8 } else { 0 };
    let above = window.inside(Rows { top: 0, bottom: first_upright });
    for (x, rows) in (left..).zip(if above.is_empty() { &[] } else { clips }) {
        let rows = rows.inside(above);
        if !rows.is_empty() {
            let at =
                HORIZON + Fixed::int(MIRRORED_ROWS as i32) + step * (i32::from(rows.top) - horizon);
            let texels = &mirrored(sky.column(sky_column(left_edge - sweeps[x])));
            ctx.raster.column(
                x,
                rows,
                ColumnParams { texels, at: at.max(Fixed::ZERO), step },
                light_row,
            );
        }
    }
    let (light, mapping) = (WallLight::Row(light_row), Mapping::Sky { left_edge, sweeps, step });
    let params = WallParams { texture: sky, light, mapping, at_horizon, horizon };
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
