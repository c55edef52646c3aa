//! Psprites: the weapon and its flash, which are placed on the screen and not in the world.
//!
//! Their offsets count from the top left of a 320x200 screen. A smaller view shrinks that screen
//! about its middle, and a lower one cuts it off. Looking up or down does not move it.

use alloc::rc::Rc;

use sector0_art::Picture;
use sector0_level::SpriteLight;
use sector0_math::{Fixed, Point};
use sector0_platform::{HEIGHT, WIDTH};

use super::{Area, Context, shading};
use crate::raster::{PictureColumns, PictureRows};
use crate::scale::Scale;
use crate::scene::Psprite;
use crate::view::View;

/// Where the origin of a weapon's pictures is when it is at rest.
const REST: Point = Point::int(1, 32);

/// A psprite on the screen.
pub struct Placed {
    picture: Rc<Picture>,
    across: PictureColumns,
    down: PictureRows,
    light: SpriteLight,
}

impl Placed {
    pub fn area(&self) -> Area {
        Area { columns: self.across.columns.clone(), rows: self.down.reach(self.picture.height) }
    }
}

/// Places each that has a picture in view, the hindmost first.
#[inline(never)]
pub fn each_psprite<'a>(ctx: &mut Context<'a>, take: &mut dyn FnMut(&mut Context<'a>, Placed)) {
    let View { frustum, rows, .. } = ctx.view;
    for &Psprite { sprite_frame, sprite_light, offset } in ctx.scene.psprites {
        let Some(rotation) = ctx.art.find_sprite(sprite_frame.sprite, sprite_frame.frame, 0) else {
            continue;
        };
        let scale = Scale(Fixed::ratio(frustum.columns.len() as i32, WIDTH as i32).0 << 8);
        let picture = ctx.art.get(rotation.picture);
        // Whole pixels keep a full-sized picture on the loop that does no scaling.
        let (x, y) = ((REST.x + offset.x).floor(), (REST.y + offset.y).floor());
        let left = Fixed::int(x - picture.left - WIDTH as i32 / 2);
        let top = Fixed::int(HEIGHT as i32 / 2 - y + picture.top);
        let across = PictureColumns::new(frustum, scale, left, picture.width, rotation.mirrored);
        let Some(across) = across else { continue };
        let down = PictureRows::new(rows.middle(), scale, top);
        take(ctx, Placed { picture, across, down, light: sprite_light });
    }
}

/// Draws each over the last, and over the whole scene.
#[inline(never)]
pub fn draw_psprites(ctx: &mut Context<'_>) {
    let View { rows, eye, .. } = ctx.view;
    let brightness = ctx.sprite_brightness(ctx.level.sector_at(eye));
    each_psprite(ctx, &mut |ctx, Placed { picture, across, down, light }| {
        let shading = shading(ctx, light, brightness, Scale::MAX, eye);
        let clips = &mut ctx.scratch.clips[across.columns.clone()];
        rows.fill(clips);
        ctx.raster.picture(&picture, &down, &across, clips, shading);
    });
}
