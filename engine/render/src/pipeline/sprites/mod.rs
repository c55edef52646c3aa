//! The sprite stage: the things in each sector that a view reaches are projected into vissprites.
//!
//! A sprite always faces the screen, and its picture is chosen by the side that it is seen from.
//! The [masked stage](super::masked) clips and draws them.

mod halves;
mod psprites;

use alloc::vec::Vec;
use core::mem::replace;
use core::ops::Range;

use sector0_art::{Handle, Picture};
use sector0_level::{Billboard, Id, Level, PlayerColour, SectorId, SpriteLight};
use sector0_math::{Angle, Fixed, Point, wide};
use sector0_memory::{CheckedReserve, NoMemory, filled, with_capacity};

use super::bands::Area;
use super::context::{Clips, Context};
use crate::light::Brightness;
use crate::probe::{Step, Upcoming};
use crate::raster::{PictureColumns, PictureRows, Shading};
use crate::rows::Rows;
use crate::scale::Scale;
pub use psprites::{draw_psprites, each_psprite};

/// More than most frames have.
pub const USUAL_SPRITES: usize = 128;
/// Anything nearer is inside the viewer.
const NEAREST: Fixed = Fixed::int(4);
/// How far from its centre a picture can reach and still be drawn at the screen's edge.
const REACH: Fixed = Fixed::int(256);

/// The sprite stage.
#[derive(Default)]
pub struct Sprites {
    /// The view's, in no order.
    pub list: Vec<Vissprite>,
    /// For each sector, the last view that added its things.
    added_in: Vec<u32>,
    /// The sectors whose things have yet to be projected. It has room for all.
    reached: Vec<SectorId>,
    view_number: u32,
}

impl Sprites {
    pub fn is_reserved_for(&self, level: &Level) -> bool {
        self.added_in.len() == level.state.sectors.len()
    }

    pub fn reserve(&mut self, level: &Level) -> Result<(), NoMemory> {
        self.list.clear();
        self.list.checked_reserve(USUAL_SPRITES)?;
        self.reached = with_capacity(level.state.sectors.len())?;
        self.added_in = filled(0, level.state.sectors.len())?;
        Ok(())
    }

    pub fn begin_view(&mut self) {
        self.list.clear();
        self.view_number = self.view_number.wrapping_add(1);
    }

    /// Notes a sector, unless this view has it already.
    #[inline]
    pub fn reach(&mut self, sector: SectorId) {
        if replace(&mut self.added_in[sector.index()], self.view_number) != self.view_number {
            self.reached.push(sector);
        }
    }

    /// Adds the things in the sectors that were noted.
    #[inline(never)]
    pub fn project(&mut self, ctx: &mut Context<'_>) {
        for sector in self.reached.drain(..) {
            match ctx.has_open_portal | ctx.has_transfers {
                false => add_things(&mut self.list, ctx, sector),
                true => halves::add_things(&mut self.list, ctx, sector),
            }
        }
    }
}

#[inline(never)]
fn add_things(list: &mut Vec<Vissprite>, ctx: &mut Context<'_>, sector: SectorId) {
    let brightness = ctx.view.lighting.of(ctx.sector(sector).light);
    ctx.scene.billboards.in_sector(sector, &mut |billboard| {
        if let Some(sprite) = Vissprite::project(ctx, billboard, brightness)
            && list.checked_reserve(1).is_ok()
        {
            list.push(sprite);
        }
    });
}

/// A thing that is in front of the eye, projected onto the screen.
#[derive(Clone)]
pub struct Vissprite {
    pub at: Point,
    pub scale: Scale,
    pub across: PictureColumns,
    /// From the top of its picture to the bottom, within a row.
    pub rows: Rows,
    /// The heights of its feet and of the top of its picture.
    pub heights: Range<Fixed>,
    /// The rows that deep water leaves of it.
    window: Rows,
    picture: Handle<Picture>,
    shading: Shading,
}

impl Vissprite {
    /// None if it is behind the eye or off the screen, or has no picture.
    #[inline(always)]
    fn project(ctx: &mut Context<'_>, thing: &Billboard, brightness: Brightness) -> Option<Self> {
        let (from_eye, frustum) = (thing.at - ctx.view.eye, ctx.view.frustum);
        let depth = Fixed((ctx.view.resolve(from_eye).0 >> 30) as i32);
        if depth < NEAREST {
            return None;
        }
        let right = Fixed((ctx.view.resolve(from_eye).1 >> 30) as i32);
        // Ruling out the sides here keeps their pictures off the disk and out of the cache.
        let beyond_centre = right.abs() - REACH;
        if beyond_centre > Fixed::ZERO
            && wide::product(beyond_centre.0, frustum.focal)
                > wide::product(depth.0, frustum.columns.len() as i32) / 2
        {
            return None;
        }
        // Each rotation is centred on its direction, and so starts a sixteenth of a turn before it.
        let direction = || ((Angle::of(-from_eye) - thing.angle + Angle(1 << 28)).0 >> 29) as usize;
        let frame = thing.sprite_frame;
        let rotation = ctx.art.find_sprite_by(frame.sprite, frame.frame, direction)?;
        let picture = ctx.art.get(rotation.picture);

        let scale = Scale::at_depth(depth, frustum.focal);
        let left = right - Fixed::int(picture.left);
        let top = thing.z + Fixed::int(picture.top);
        let [top_row, bottom] =
            [top, top - Fixed::int(picture.height as i32)].map(|it| ctx.view.row_of(it, scale));
        Some(Self {
            rows: Rows { top: top_row, bottom },
            at: thing.at,
            scale,
            across: PictureColumns::new(frustum, scale, left, picture.width, rotation.mirrored)?,
            heights: thing.z..top,
            window: Rows::ALL,
            picture: rotation.picture,
            shading: shading(ctx, thing.sprite_light, brightness, scale, thing.at),
        })
    }

    /// The rows that it can cover, with one more for rounding and one that fuzz takes pixels from.
    #[inline]
    pub fn reach(&self) -> Rows {
        Rows { top: self.rows.top.saturating_sub(2), bottom: self.rows.bottom + 2 }
    }

    /// Orders sprites of one scale by place and shape, so that every renderer does so alike.
    pub fn tie_break(&self) -> impl Ord + use<> {
        (self.at, self.heights.end, self.across.columns.start, self.across.step)
    }

    /// Draws some of its columns, in the rows that clipping has left.
    pub fn draw(&self, ctx: &mut Context<'_>, clips: &Clips<'_>) {
        if ctx.is_watched() {
            ctx.note(|| Step::Sprite { at: self.at });
            ctx.announce(Upcoming::Sprite { at: self.at });
        }
        let (mut across, picture) = (self.across.clone(), ctx.art.get(self.picture));
        if across.columns != clips.columns {
            across.narrow(clips.columns.clone());
        }
        let down =
            PictureRows::new(ctx.view.horizon, self.scale, self.heights.end - ctx.view.eye_z);
        if self.window != Rows::ALL
            || matches!(self.shading, Shading::Translucent(_) | Shading::Translated(..))
        {
            for x in clips.columns.clone() {
                let rows = clips.parts(ctx.scratch).1[x - clips.columns.start].inside(self.window);
                ctx.scratch.clips[x] = if rows.is_empty() { Rows::NONE } else { rows };
            }
            return draw_clipped(ctx, &picture, &down, &across, self.shading);
        }
        ctx.raster.picture(&picture, &down, &across, clips.parts(ctx.scratch).1, self.shading);
    }

    /// Cuts it off at the fake floor and ceiling of its sector. None if nothing is left.
    fn in_layer(mut self, ctx: &Context<'_>, sector: SectorId) -> Option<Self> {
        let [bottom, top] = ctx.seen_sectors.limits(ctx.level, sector, &self.heights)?;
        let row_of = |height| ctx.view.row_of(height, self.scale);
        // A floor hides nothing from below, nor a ceiling from above.
        let (bottom, top) =
            (bottom.filter(|&it| it < ctx.view.eye_z), top.filter(|&it| it >= ctx.view.eye_z));
        self.window =
            Rows { top: top.map_or(0, row_of), bottom: bottom.map_or(Rows::ALL.bottom, row_of) };
        Some(self)
    }
}

/// Draws a picture in the context's `clips`.
#[inline(never)]
fn draw_clipped(
    ctx: &mut Context<'_>,
    picture: &Picture,
    down: &PictureRows,
    across: &PictureColumns,
    shading: Shading,
) {
    let clips = &ctx.scratch.clips[across.columns.clone()];
    match shading {
        Shading::Translucent(row) => {
            ctx.raster.translucent_picture(
                picture,
                (down, across),
                clips,
                row,
                ctx.art.blend(None).as_deref(),
            );
        }
        Shading::Translated(row, colour)
            if let Some(table) = ctx.art.translation(brightest(colour)) =>
        {
            ctx.raster.translated_picture(picture, (down, across), clips, row, &table);
        }
        _ => ctx.raster.picture(picture, down, across, clips, shading),
    }
}

/// What the brightest green turns into.
fn brightest(colour: PlayerColour) -> [u8; 3] {
    match colour {
        PlayerColour::Grey => [190, 190, 200],
        PlayerColour::Brown => [230, 165, 95],
        PlayerColour::Red => [255, 32, 32],
    }
}

/// Fuzz is seeded by its place, so it shimmers as it moves.
#[inline]
fn shading(
    ctx: &Context<'_>,
    light: SpriteLight,
    brightness: Brightness,
    scale: Scale,
    at: Point,
) -> Shading {
    let row = match light {
        SpriteLight::Lit | SpriteLight::Translucent | SpriteLight::Translated(_) => {
            let ambient_row = ctx.view.frustum.scale_light.shades(brightness).row(scale);
            ambient_row.saturating_sub(ctx.lamp_rows_at(at))
        }
        SpriteLight::Bright | SpriteLight::BrightTranslucent => ctx.view.lighting.full_bright_row(),
        SpriteLight::Shadow => return Shading::Fuzz(at.x.0.wrapping_add(at.y.0) as u32),
    };
    match light {
        SpriteLight::Translucent | SpriteLight::BrightTranslucent => Shading::Translucent(row),
        SpriteLight::Translated(colour) => Shading::Translated(row, colour),
        _ => Shading::Lit(row),
    }
}
