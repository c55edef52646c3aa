//! Sprites that are part of the way through a portal.
//!
//! ```text
//!       entry        exit       A picture is flat, and faces the screen. One that stands in a mouth
//!        /|          :|         is cut off where it meets the wall. Its double, carried through the
//!       o |         o:|         portal, stands behind the other mouth, and is cut likewise. Between
//!      /  |          |/         them they show every column once, whichever side it is seen from.
//! ```

use alloc::vec::Vec;

use sector0_level::{Billboard, Level, Line, Mouth, SectorId};
use sector0_math::Fixed;

use super::{Context, Vissprite};
use crate::solid::take_while;
use crate::view::View;

/// A thing is in a mouth when its centre is this near the wall,
const REACH: Fixed = Fixed::int(32);
/// and its feet are no further below the sill than this.
const STEP: Fixed = Fixed::int(24);

fn is_in(level: &Level, mouth: &Mouth, thing: &Billboard) -> bool {
    let line = &level.linedefs[mouth.linedef].line;
    line.distance_to(thing.at).abs() < REACH
        && (line.distance_along(thing.at) - mouth.along).abs() < Mouth::HALF_WIDTH
        && matches!(level.span_of(mouth), [sill, top] if (sill - STEP..top).contains(&thing.z))
}

/// Adds a sector's sprites, on a level that has an open portal or transfers.
#[inline(never)]
pub fn add_things(list: &mut Vec<Vissprite>, ctx: &mut Context<'_>, sector: SectorId) {
    let (level, billboards, viewer) = (ctx.level, ctx.scene.billboards, ctx.viewer);
    let sector_of = |mouth: &Mouth| level.sidedefs[level.linedefs[mouth.linedef].front].sector;
    let line_of = |mouth: &Mouth| &level.linedefs[mouth.linedef].line;
    let each_in = |sector, with_viewer: bool, visit: &mut dyn FnMut(&Billboard)| {
        billboards.in_sector(sector, visit);
        viewer.filter(|it| with_viewer && it.0 == sector).inspect(|it| visit(&it.1));
    };
    let open = || {
        let here = level.holes().filter(|hole| sector_of(&hole.mouth) == sector);
        here.filter_map(|hole| Some((hole.mouth, hole.twin?)))
    };
    let mut has_mouths = false;
    for (mouth, twin) in open() {
        has_mouths = true;
        each_in(sector_of(&twin), true, &mut |thing| {
            if is_in(level, &twin, thing) {
                let passage = level.passage(&twin, &mouth);
                let (at, z) = (passage.point(thing.at), thing.z + passage.lift);
                let double = Billboard { at, z, angle: thing.angle + passage.turn, ..*thing };
                add_cut(list, ctx, &double, sector, Some(line_of(&mouth)));
            }
        });
    }
    each_in(sector, ctx.depth > 0, &mut |thing| {
        let around = has_mouths.then(|| open().find(|it| is_in(level, &it.0, thing)));
        add_cut(list, ctx, thing, sector, around.flatten().map(|it| line_of(&it.0)));
    });
}

/// Adds the part of a sprite that is in the view's columns, and before its exit and a wall.
#[inline(never)]
fn add_cut(
    list: &mut Vec<Vissprite>,
    ctx: &mut Context<'_>,
    thing: &Billboard,
    sector: SectorId,
    wall: Option<&Line>,
) {
    let sprite = Vissprite::project(ctx, thing, ctx.sprite_brightness(sector));
    let Some(mut sprite) = sprite.and_then(|it| it.in_layer(ctx, sector)) else { return };
    sprite.across.narrow(ctx.columns.clone());
    for line in [wall, ctx.exit.map(|it| it.line)].into_iter().flatten() {
        cut(&mut sprite, &ctx.view, line);
    }
    if !sprite.across.columns.is_empty() {
        _ = sector0_memory::push(list, sprite);
    }
}

/// Leaves out the columns that are behind a line. The halves overlap by one, so none is lost.
fn cut(sprite: &mut Vissprite, view: &View<'_>, line: &Line) {
    let (mut rest, step) = (sprite.across.columns.clone(), sprite.scale.texel_step());
    let shows = |x| line.distance_to(view.eye + view.ray_to(x) * step) > -step;
    if rest.is_empty() {
        return;
    }
    sprite.across.narrow(match (shows(rest.start), shows(rest.end - 1)) {
        (true, true) => return,
        (false, false) => 0..0,
        (true, false) => take_while(&mut rest, shows),
        (false, true) => take_while(&mut rest, |x| !shows(x)).end..rest.end,
    });
}
