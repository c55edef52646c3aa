//! Photographs a set of solids, to make a sprite.
//!
//! Parallel rays look slightly down on the model. Each steps through the bounding sphere of every
//! part it meets, by the distance to that part, until it touches it. The lamps move with the camera,
//! so that all rotations are lit as the walls are: from above and the left.

use glam::{Vec3, vec2, vec3};

use super::material::{Grain, Material};
use super::noise::{clouds, ease};
use super::picture::{Dab, Picture};
use super::solid::Solid;

/// Mode 13h's pixels are this much taller than wide.
const PIXEL_ASPECT: f32 = 1.2;
const LOOK_DOWN_DEGREES: f32 = 9.0;
const TOUCH: f32 = 0.04;

/// Solids, each of one material.
#[derive(Default)]
pub struct Model {
    parts: Vec<(Solid, Material)>,
}

struct Camera {
    right: Vec3,
    up: Vec3,
    back: Vec3,
}

impl Model {
    /// Adds a part.
    pub fn add(&mut self, solid: Solid, material: Material) {
        self.parts.push((solid, material));
    }

    /// Adds a part and its mirror image on the other side.
    pub fn add_pair(&mut self, solid: Solid, material: Material) {
        self.add(solid.clone().stretched((1.0, -1.0, 1.0)), material);
        self.add(solid, material);
    }

    /// Adds `count` copies of a part, evenly round the z axis.
    pub fn add_around(&mut self, count: u32, solid: Solid, material: Material) {
        for n in 0..count {
            self.add(solid.clone().turned(360.0 * n as f32 / count as f32), material);
        }
    }

    /// The view from `degrees` anticlockwise of straight ahead, with `zoom` rows to a map unit.
    pub fn photograph(&self, degrees: f32, zoom: f32) -> Picture {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let back = vec3(cos, sin, libm::tanf(LOOK_DOWN_DEGREES.to_radians())).normalize();
        let right = vec3(-sin, cos, 0.0);
        let camera = Camera { right, up: back.cross(right), back };
        let extent = |axis: Vec3| {
            let ends = self.parts.iter().map(|(solid, _)| solid.centre.dot(axis) + solid.reach);
            (ends.fold(0.0, f32::max) * zoom) as usize + 1
        };
        let widened = |units: usize| (units as f32 * PIXEL_ASPECT) as usize + 1;
        let (left, top) = (widened(extent(-right)), extent(camera.up));
        let size = (left + widened(extent(right)), top + extent(-camera.up));
        let mut picture = Picture::develop(size, 2, |x, y| {
            let across = ((x as f32 + 0.5) / 2.0 - left as f32) / PIXEL_ASPECT;
            let above = top as f32 - (y as f32 + 0.5) / 2.0;
            let eye = (right * across + camera.up * above) / zoom + back * 300.0;
            let (depth, part) = self.trace(eye, -back)?;
            Some(self.shade(eye - back * depth, part, &camera))
        });
        picture.anchor = (left as i16, top as i16);
        picture.trimmed()
    }

    /// The distance to the first part that a ray touches, and that part.
    fn trace(&self, from: Vec3, direction: Vec3) -> Option<(f32, &(Solid, Material))> {
        let mut first: Option<(f32, _)> = None;
        for part in &self.parts {
            let to_centre = part.0.centre - from;
            let closest = to_centre.dot(direction);
            let chord =
                part.0.reach * part.0.reach + closest * closest - to_centre.length_squared();
            if chord < 0.0 {
                continue;
            }
            let end = (closest + chord.sqrt()).min(first.map_or(f32::MAX, |hit| hit.0));
            let mut depth = (closest - chord.sqrt()).max(0.0);
            while depth < end {
                let gap = (part.0.distance)(from + direction * depth);
                if gap < TOUCH {
                    first = Some((depth, part));
                    break;
                }
                depth += gap.max(0.15);
            }
        }
        first
    }

    fn shade(&self, p: Vec3, (solid, material): &(Solid, Material), camera: &Camera) -> Dab {
        let slope =
            |axis: Vec3| (solid.distance)(p + axis * 0.2) - (solid.distance)(p - axis * 0.2);
        let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(camera.back);
        let facing = normal.dot(camera.back).max(0.0);
        if material.ramp.shines() {
            let colour = material.ramp.at(material.tone * (0.3 + 0.7 * facing * facing));
            return Dab { colour, shines: true };
        }
        let to_lamp = (camera.back * 0.66 + camera.up * 0.58 - camera.right * 0.5).normalize();
        let shadowed =
            self.trace(p + normal * 0.5, to_lamp).is_some_and(|hit| !hit.1.1.ramp.shines());
        let sun = if shadowed { 0.25 } else { 1.0 };
        let openness = ease(-1.5, 2.0, self.clearance(p + normal * 2.0));
        let rim = normal.dot(camera.right).max(0.0) * (1.0 - facing) * 0.3;
        let light =
            (0.5 + rim + 0.72 * normal.dot(to_lamp).max(0.0) * sun) * (0.55 + 0.45 * openness);
        let glint =
            (0..5).fold(normal.dot((to_lamp + camera.back).normalize()).max(0.0), |x, _| x * x);
        let mottle = |cells| clouds(vec2(p.x * 0.7 + p.y, p.z + p.x * 0.4) / 64.0, cells, 2, 1);
        let grain = match material.grain {
            Grain::Smooth => 0.0,
            Grain::Stone => 0.14 * mottle((18, 18)),
            Grain::Metal => 0.12 * mottle((12, 9)),
            Grain::Wood => 0.2 * mottle((40, 3)),
        };
        let tone = material.tone * light * (1.0 + grain) + glint * sun * material.gloss;
        Dab { colour: material.ramp.at(tone), shines: false }
    }

    /// The distance from `p` to the nearest part, up to 2.
    fn clearance(&self, p: Vec3) -> f32 {
        let near =
            self.parts.iter().filter(|(solid, _)| solid.centre.distance(p) < solid.reach + 2.0);
        near.map(|(solid, _)| (solid.distance)(p)).fold(2.0, f32::min)
    }
}
