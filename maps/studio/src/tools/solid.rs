//! Bodies in space, as signed distances. Units are map units: x is the way a thing faces, y is to
//! its left and z is up from its feet.

use std::rc::Rc;

use glam::{Quat, Vec3, vec2, vec3};

use super::shape::{Shape, polygon};

/// A point, written briefly.
pub type Place = (f32, f32, f32);

/// A body, and a sphere that holds it, which lets most rays ignore it.
#[derive(Clone)]
pub struct Solid {
    pub(super) distance: Rc<dyn Fn(Vec3) -> f32>,
    pub(super) centre: Vec3,
    pub(super) reach: f32,
}

/// A sphere.
pub fn ball(centre: Place, radius: f32) -> Solid {
    Solid::new(centre.into(), radius, move |p| p.distance(centre.into()) - radius)
}

/// A limb with round ends, whose radius goes from `radii.0` to `radii.1`.
pub fn rod(from: Place, to: Place, radii: (f32, f32)) -> Solid {
    let (from, along) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from));
    Solid::new(from + along / 2.0, along.length() / 2.0 + radii.0.max(radii.1), move |p| {
        let t = ((p - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
        p.distance(from + along * t) - radii.0 - (radii.1 - radii.0) * t
    })
}

/// A box about the origin, with softened edges.
pub fn block(size: Place, rounding: f32) -> Solid {
    let half = Vec3::from(size) / 2.0;
    Solid::new(Vec3::ZERO, half.length(), move |p| {
        let outside = p.abs() - half + rounding;
        outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0) - rounding
    })
}

/// A level ring round the z axis.
pub fn hoop(z: f32, radius: f32, thickness: f32) -> Solid {
    Solid::new(vec3(0.0, 0.0, z), radius + thickness, move |p| {
        vec2(p.truncate().length() - radius, p.z - z).length() - thickness
    })
}

/// A body turned round the z axis. `profile` is (radius, z), from the bottom up.
pub fn lathe(profile: &[(f32, f32)]) -> Solid {
    let (bottom, top) = (profile[0].1, profile[profile.len() - 1].1);
    let section = polygon(&[&[(-50.0, bottom)], profile, &[(-50.0, top)]].concat());
    let middle = (bottom + top) / 2.0;
    let reach = profile.iter().map(|&(r, z)| vec2(r, z - middle).length()).fold(0.0, f32::max);
    Solid::new(vec3(0.0, 0.0, middle), reach, move |p| {
        section.distance(vec2(p.truncate().length(), p.z))
    })
}

/// A level plate cut to `shape`, which lies within `reach` of the origin.
pub fn plate(shape: Shape, reach: f32, thickness: f32) -> Solid {
    Solid::new(Vec3::ZERO, reach + thickness, move |p| {
        shape.distance(p.truncate()).max(p.z.abs() - thickness / 2.0)
    })
}

impl Solid {
    fn new(centre: Vec3, reach: f32, distance: impl Fn(Vec3) -> f32 + 'static) -> Self {
        Self { distance: Rc::new(distance), centre, reach }
    }

    /// Moved so that its origin lies at `place`.
    pub fn at(self, place: Place) -> Self {
        let shift = Vec3::from(place);
        Self::new(self.centre + shift, self.reach, move |p| (self.distance)(p - shift))
    }

    /// Turned about the z axis, anticlockwise from above.
    pub fn turned(self, degrees: f32) -> Self {
        self.rotated(Quat::from_rotation_z(degrees.to_radians()))
    }

    /// Turned about the y axis, so that its top leans forward.
    pub fn tipped(self, degrees: f32) -> Self {
        self.rotated(Quat::from_rotation_y(degrees.to_radians()))
    }

    /// Scaled along each axis about the origin.
    pub fn stretched(self, by: Place) -> Self {
        let by = Vec3::from(by);
        Self::new(self.centre * by, self.reach * by.abs().max_element(), move |p| {
            (self.distance)(p / by) * by.abs().min_element()
        })
    }

    /// With `hollow` cut out of it.
    pub fn without(self, hollow: Self) -> Self {
        Self::new(self.centre, self.reach, move |p| (self.distance)(p).max(-(hollow.distance)(p)))
    }

    /// With `count` grooves, `depth` deep, running up it round the z axis.
    pub fn fluted(self, count: f32, depth: f32) -> Self {
        Self::new(self.centre, self.reach, move |p| {
            (self.distance)(p) + depth * 0.5 * (1.0 + libm::cosf(libm::atan2f(p.y, p.x) * count))
        })
    }

    fn rotated(self, rotation: Quat) -> Self {
        let back = glam::Mat3::from_quat(rotation.inverse());
        Self::new(rotation * self.centre, self.reach, move |p| (self.distance)(back * p))
    }
}
