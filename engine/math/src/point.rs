//! Points and boxes on the map, where x grows east and y grows north.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::Fixed;

/// A place, or the step from one place to another. A step holds up to 32767 units on each axis.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Point {
    /// East.
    pub x: Fixed,
    /// North.
    pub y: Fixed,
}

impl Point {
    /// The origin, or no step.
    pub const ZERO: Self = Self::int(0, 0);

    /// A point in whole map units.
    pub const fn int(x: i32, y: i32) -> Self {
        Self { x: Fixed::int(x), y: Fixed::int(y) }
    }

    /// The dot product, exact, with 32 binary places.
    #[inline]
    pub const fn dot(self, other: Self) -> i64 {
        (self.x.0 as i64 * other.x.0 as i64).wrapping_add(self.y.0 as i64 * other.y.0 as i64)
    }

    /// The cross product, exact, with 32 binary places: positive when `other` points to the left.
    #[inline]
    pub const fn cross(self, other: Self) -> i64 {
        self.x.0 as i64 * other.y.0 as i64 - self.y.0 as i64 * other.x.0 as i64
    }

    /// The length, rounded down, or `Fixed::MAX` if it is longer.
    pub const fn length(self) -> Fixed {
        // Most walls lie along an axis, and a 64-bit root is slow on a 486.
        let root = match (self.x.0, self.y.0) {
            (0, along) | (along, 0) => along.unsigned_abs() as u64,
            _ => (self.dot(self) as u64).isqrt(),
        };
        if root > i32::MAX as u64 { Fixed::MAX } else { Fixed(root as i32) }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, step: Self) -> Self {
        Self { x: self.x + step.x, y: self.y + step.y }
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, step: Self) {
        *self = *self + step;
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fixed> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, scale: Fixed) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}

/// A box with sides along the axes. It includes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The south-west corner.
    pub min: Point,
    /// The north-east corner.
    pub max: Point,
}

impl Bounds {
    /// The box that holds nothing, from which others grow.
    pub const EMPTY: Self = Self {
        min: Point { x: Fixed::MAX, y: Fixed::MAX },
        max: Point { x: Fixed::MIN, y: Fixed::MIN },
    };

    /// The square that reaches `radius` from `centre` on each axis.
    pub fn around(centre: Point, radius: Fixed) -> Self {
        let reach = Point { x: radius, y: radius };
        Self { min: centre - reach, max: centre + reach }
    }

    /// The smallest box that holds all the points.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, at| bounds.with(at))
    }

    /// The smallest box that holds this one and a point.
    #[inline]
    pub fn with(self, at: Point) -> Self {
        self.union(Self { min: at, max: at })
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let low = |a: Fixed, b: Fixed| Fixed(a.0.min(b.0));
        let high = |a: Fixed, b: Fixed| Fixed(a.0.max(b.0));
        Self {
            min: Point { x: low(self.min.x, other.min.x), y: low(self.min.y, other.min.y) },
            max: Point { x: high(self.max.x, other.max.x), y: high(self.max.y, other.max.y) },
        }
    }

    /// Whether the point is inside or on an edge.
    pub fn contains(&self, point: Point) -> bool {
        self.touches(&Self { min: point, max: point })
    }

    /// Whether the boxes share any point.
    pub fn touches(&self, other: &Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }
}
