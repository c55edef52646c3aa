//! Byte order, for code that runs often.

/// What [`u32::swap_bytes`] gives, written so that the compiler does not make a `bswap` of it. A 386
/// lacks that instruction, and the kernel takes some 170 clocks to stand in for it.
///
/// ```text
///   word                      A    B    C    D
///   rotated by a byte         D    A    B    C
///   A and C, to trade places  0   A^C   0   A^C
/// ```
#[inline(always)]
pub const fn swap_bytes(word: u32) -> u32 {
    word.rotate_right(8) ^ ((word ^ word.rotate_right(16)) >> 8 & 0x00FF_00FF)
}
