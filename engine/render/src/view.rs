//! The camera and lens together: from the map to the screen.

use core::ops::Range;

use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::Camera;
use crate::lens::Lens;
use crate::raster::Rows;

/// What stays the same throughout a frame.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub eye: Point,
    pub eye_z: Fixed,
    /// The direction of the screen's left edge.
    pub left_edge: Angle,
    /// The cosine and sine of the direction ahead, with 30 binary places.
    pub ahead: [i32; 2],
    /// The rows of the frame that it fills.
    pub rows: Rows,
    /// The row that is level with the eye.
    pub horizon: i32,
    pub lens: &'a Lens,
}

impl<'a> View<'a> {
    pub fn new(camera: Camera, lens: &'a Lens, rows: Rows) -> Self {
        Self {
            eye: camera.at,
            eye_z: camera.eye_z,
            left_edge: camera.angle + lens.half_view,
            ahead: [camera.angle.fine_cos(), camera.angle.fine_sin()],
            rows,
            horizon: i32::from(rows.top.midpoint(rows.bottom)),
            lens,
        }
    }

    /// The angle from the screen's left edge clockwise to a point.
    #[inline]
    pub fn sweep_to(&self, point: Point) -> Angle {
        self.left_edge - Angle::of(point - self.eye)
    }

    /// The direction in which a column looks.
    #[inline]
    pub fn direction_of(&self, x: usize) -> Angle {
        self.left_edge - self.lens.sweep_of(x)
    }

    /// The step from the eye to a column, as if the screen stood on the map with a unit to a pixel.
    #[inline]
    pub fn ray_to(&self, x: usize) -> Point {
        let [cos, sin] = self.ahead.map(|part| Fixed(part >> 14));
        let (ahead, right) = (self.lens.focal, x as i32 - self.lens.centre_x);
        Point { x: cos * ahead + sin * right, y: sin * ahead - cos * right }
    }

    /// How far a vector reaches ahead, and how far to the right, with 30 more binary places.
    #[inline]
    pub fn resolve(&self, vector: Point) -> (i64, i64) {
        let ahead = Point { x: Fixed(self.ahead[0]), y: Fixed(self.ahead[1]) };
        (vector.dot(ahead), vector.cross(ahead))
    }

    /// The columns that a box covers: those between its two outermost corners.
    #[inline]
    pub fn columns_of_box(&self, bounds: &Bounds) -> Range<usize> {
        let Bounds { min, max } = *bounds;
        let (west, east) = (self.eye.x < min.x, self.eye.x > max.x);
        let (south, north) = (self.eye.y < min.y, self.eye.y > max.y);
        if !(west || east || south || north) {
            return self.lens.columns.clone();
        }
        // Each edge that faces the eye is seen from its left end to its right, anticlockwise.
        let pick = |low: bool, axis_min, axis_max| if low { axis_min } else { axis_max };
        let left = Point {
            x: pick(south || (west && !north), min.x, max.x),
            y: pick(east || (south && !west), min.y, max.y),
        };
        let right = Point {
            x: pick(north || (west && !south), min.x, max.x),
            y: pick(west || (south && !east), min.y, max.y),
        };
        let (left, right) = (self.sweep_to(left), self.sweep_to(right));
        // From right beside an edge, rounding can make the box fill half the circle.
        if right - left >= Angle::degrees(179) && right - left <= Angle::degrees(181) {
            return self.lens.columns.clone();
        }
        self.lens.columns_between(left, right)
    }
}
