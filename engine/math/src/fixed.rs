//! Numbers with 16 bits on each side of the binary point.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Shr, Sub, SubAssign};

use crate::wide;

/// A length or ratio from -32768 to just under 32768, in steps of 1/65536.
///
/// Sums and products wrap, so no level can make them panic. Quotients saturate.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Fixed(pub i32);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << 16);
    /// The lowest value.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value.
    pub const MAX: Self = Self(i32::MAX);

    /// A whole number.
    pub const fn int(whole: i32) -> Self {
        Self(whole << 16)
    }

    /// `above / below`, rounded towards zero, for constants.
    pub const fn ratio(above: i32, below: i32) -> Self {
        Self((((above as i64) << 16) / below as i64) as i32)
    }

    /// The whole number at or below.
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    /// The nearest whole number; halves go up.
    pub const fn round(self) -> i32 {
        ((self.0 >> 15) + 1) >> 1
    }

    /// The distance from zero. That of `MIN` is `MAX`.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Rounds down.
impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(wide::mul_shift(self.0, other.0, 16))
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times))
    }
}

/// Rounds towards zero. A quotient out of range, as from a divisor of zero, saturates.
impl Div for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        Self(wide::mul_div(self.0, Self::ONE.0, other.0))
    }
}

/// Divides by a power of two, rounding down.
impl Shr<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

/// Decimal, with no trailing zeros. Five places tell any two values apart.
impl fmt::Display for Fixed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        write!(out, "{}{}", if self.0 < 0 { "-" } else { "" }, size >> 16)?;
        // 100000 / 65536 = 3125 / 2048.
        let (mut digits, mut places) = (((size & 0xFFFF) * 3125 + 1024) >> 11, 5);
        if digits == 0 {
            return Ok(());
        }
        while digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        write!(out, ".{digits:0places$}")
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
