//! Sprites: pictures that always face the screen, chosen by the side that they are seen from.

use core::ops::Range;

use sector0_art::{Handle, Picture};
use sector0_level::{Figure, Glow, SectorId};
use sector0_math::{Angle, Fixed, Point};

use super::Painter;
use super::masked::{Ink, Stamp};
use crate::light::Brightness;
use crate::projection::Scale;
use crate::raster::Rows;

/// Anything nearer is inside the viewer.
const NEAREST: Fixed = Fixed::int(4);
/// How far from its centre a picture can reach and still be drawn at the screen's edge.
const REACH: Fixed = Fixed::int(256);

/// A figure that is in front of the eye, measured for the screen.
#[derive(Clone)]
pub struct Sprite {
    pub at: Point,
    pub scale: Scale,
    pub columns: Range<usize>,
    /// The heights of its feet and of the top of its picture.
    pub heights: Range<Fixed>,
    picture: Handle<Picture>,
    /// The picture's column at the first screen column, and its step.
    across: (Fixed, Fixed),
    ink: Ink,
}

impl Painter<'_> {
    #[inline(never)]
    pub(super) fn gather_sprites(&mut self, sector: SectorId) {
        let brightness = Brightness::of(self.level.sectors[sector].light);
        self.figures.in_sector(sector, &mut |figure| {
            if let Some(sprite) = self.measure(figure, brightness)
                && self.easel.sprites.try_reserve(1).is_ok()
            {
                self.easel.sprites.push(sprite);
            }
        });
    }

    fn measure(&mut self, figure: &Figure, brightness: Brightness) -> Option<Sprite> {
        let (from_eye, lens) = (figure.at - self.view.eye, self.view.lens);
        let (depth, right) = self.view.resolve(from_eye);
        let (depth, right) = (Fixed((depth >> 30) as i32), Fixed((right >> 30) as i32));
        // Ruling out the sides here keeps their pictures off the disk and out of the cache.
        let beyond_centre = i64::from((right.abs() - REACH).0) * i64::from(lens.focal);
        if depth < NEAREST || beyond_centre > i64::from(depth.0) * lens.columns.len() as i64 / 2 {
            return None;
        }
        // Each rotation is centred on its direction, and so starts a sixteenth of a turn before it.
        let seen_from = Angle::of(-from_eye) - figure.angle + Angle(1 << 28);
        let direction = (seen_from.0 >> 29) as usize;
        let rotation = self.art.find_sprite(figure.pose.sprite, figure.pose.frame, direction)?;
        let picture = self.art.get(rotation.picture);

        let scale = Scale::at_depth(depth, lens.focal);
        let column_at = |right: Fixed| lens.centre_x + (scale.of(right) >> 16) as i32;
        let (left, width) = (right - Fixed::int(picture.left), Fixed::int(picture.width as i32));
        let (first, end) = (column_at(left), column_at(left + width));
        let columns = lens.columns.start.max(first.max(0) as usize)
            ..lens.columns.end.min(end.max(0) as usize);
        let (step, cut_off) = (scale.texel_step(), columns.start as i32 - first);
        (!columns.is_empty()).then(|| Sprite {
            at: figure.at,
            scale,
            columns,
            heights: figure.z..figure.z + Fixed::int(picture.top),
            picture: rotation.picture,
            across: match rotation.mirrored {
                false => (step * cut_off, step),
                true => (width - Fixed(1) - step * cut_off, -step),
            },
            ink: match figure.glow {
                Glow::Lit => Ink::Lit(lens.fading.shades(brightness).row(scale)),
                Glow::Bright => Ink::Lit(0),
                Glow::Shadow => Ink::Shadow((figure.at.x + figure.at.y).0 as u32),
            },
        })
    }

    /// Draws a sprite through a window for each of its columns.
    pub(super) fn draw_sprite(&mut self, sprite: &Sprite, windows: &[Rows]) {
        let picture = self.art.get(sprite.picture);
        let stamp = Stamp::new(&self.view, sprite.scale, sprite.heights.end, sprite.ink);
        let (mut across, step) = sprite.across;
        for (x, &window) in sprite.columns.clone().zip(windows) {
            if !window.is_empty() {
                stamp.column(&mut self.raster, x, window, picture.column(across.floor() as usize));
            }
            across += step;
        }
    }
}
