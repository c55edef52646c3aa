//! Arithmetic with a 64-bit middle and 32-bit ends, which a 486 does in one instruction.

/// `a * b >> shift`, keeping the low 32 bits.
#[inline(always)]
pub const fn mul_shift(a: i32, b: i32, shift: u32) -> i32 {
    ((a as i64 * b as i64) >> shift) as i32
}

/// `a * b`. In a loop the compiler may widen one of them first, and then needs three multiplies.
#[inline(always)]
pub fn product(a: i32, b: i32) -> i64 {
    #[cfg(target_arch = "x86")]
    #[allow(unsafe_code)]
    // SAFETY: the instruction uses registers only.
    unsafe {
        let (low, high): (u32, i32);
        core::arch::asm!(
            "imul edx",
            inout("eax") a => low,
            inout("edx") b => high,
            options(pure, nomem, nostack),
        );
        i64::from(high) << 32 | i64::from(low)
    }
    #[cfg(not(target_arch = "x86"))]
    (i64::from(a) * i64::from(b))
}

/// `above / below`, or `u32::MAX` if that is too large or `below` is zero.
#[inline(always)]
pub fn div_unsigned(above: u64, below: u32) -> u32 {
    if (above >> 32) as u32 >= below {
        return u32::MAX;
    }
    // The compiler cannot know that the quotient fits, and would call a 64-bit routine.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    #[allow(unsafe_code)]
    // SAFETY: the high half is below the divisor, so the quotient fits and `div` cannot fault.
    unsafe {
        let quotient: u32;
        core::arch::asm!(
            "div {below:e}",
            below = in(reg) below,
            inout("eax") above as u32 => quotient,
            inout("edx") (above >> 32) as u32 => _,
            options(pure, nomem, nostack),
        );
        quotient
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    ((above / u64::from(below)) as u32)
}

/// `above / below`, rounded towards zero and saturating at plus or minus `i32::MAX`.
#[inline]
pub fn div(above: i64, below: i32) -> i32 {
    let size = div_unsigned(above.unsigned_abs(), below.unsigned_abs()).min(i32::MAX as u32) as i32;
    if (above < 0) == (below < 0) { size } else { -size }
}

/// `a * b / c`, rounded and saturating as [`div`] is.
#[inline]
pub fn mul_div(a: i32, b: i32, c: i32) -> i32 {
    div(i64::from(a) * i64::from(b), c)
}
