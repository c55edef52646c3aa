//! The pixel loops in assembly. The 486 and x86-64 run the same instructions.
//!
//! A light row is aligned to 256, so loading a texel into the low byte of its address is all that
//! it takes to find the lit colour.

#![allow(unsafe_code)]

use core::arch::{asm, naked_asm};

use sector0_art::{Flat, LightRow};
use sector0_platform::{Frame, HEIGHT, WIDTH};

use super::{Crossing, Descent, Rows};

/// Defines the loops for registers of one width. The compiler keeps `bp` for itself, and also
/// either `si` or `bx`, which is `$spare` here: the loops save and restore both.
macro_rules! loops {
    ($ax:tt, $cx:tt, $dx:tt, $di:tt, $bp:tt, $texels:tt, $spare:tt, $spare32:tt, $step_bytes:tt) => {
        /// A step for each row of the screen, ending just above `di`. A column jumps in part-way.
        ///
        /// `edx` is the fraction of the way to the next texel, and its carry moves the pointer on.
        /// No address is used straight after it is written, which would stall a 486.
        #[unsafe(naked)]
        unsafe extern "C" fn column_steps() {
            naked_asm!(
                ".set .Lrows_left, {rows}",
                ".rept {rows}",
                concat!("mov al, [", $texels, "]"),
                "add edx, ebp",
                concat!("mov al, [", $ax, "]"),
                concat!("adc ", $texels, ", ", $spare),
                concat!("mov [", $di, " - {pitch} * .Lrows_left], al"),
                ".set .Lrows_left, .Lrows_left - 1",
                ".endr",
                "ret",
                rows = const HEIGHT,
                pitch = const WIDTH,
            )
        }

        /// Draws a column, unless it is empty or leaves the frame or texels. Says whether it did.
        #[inline(always)]
        pub fn column(
            frame: &mut Frame,
            x: usize,
            rows: Rows,
            way: Descent<'_>,
            light: &LightRow,
        ) -> bool {
            if !way.fits(x, rows) {
                return false;
            }
            let skipped = HEIGHT - usize::from(rows.bottom - rows.top);
            let pixels = frame.0.as_flattened_mut().as_mut_ptr();
            let (at, step) = (way.at.0 as u32, way.step.0 as u32);
            // SAFETY: entered there, the steps write `rows` of column `x` and read texels no
            // further than the last that `fits` checked. Any byte in `al` stays inside `light`.
            unsafe {
                asm!(
                    concat!("push ", $spare),
                    concat!("push ", $bp),
                    concat!("movzx ", $spare32, ", al"),
                    "mov ebp, edx",
                    "shl ebp, 16",
                    concat!("call ", $cx),
                    concat!("pop ", $bp),
                    concat!("pop ", $spare),
                    inout($ax) light.0.as_ptr().add(usize::from((step >> 16) as u8)) => _,
                    in($cx) column_steps as *const () as usize + skipped * $step_bytes,
                    inout("edx") at << 16 | step & 0xFFFF => _,
                    inout($texels) way.texels.as_ptr().add((at >> 16) as usize) => _,
                    in($di) pixels.wrapping_add(usize::from(rows.bottom) * WIDTH + x),
                );
            }
            true
        }

        /// Draws a span.
        ///
        /// `edx` and `ecx` take turns: one becomes the next place while the other is cut down to
        /// an index. The flat's column is read from the next place, so it starts a step behind.
        #[inline(always)]
        pub fn span(pixels: &mut [u8], flat: &Flat, way: Crossing, light: &LightRow) {
            macro_rules! pixel {
                ($now:tt, $now16:tt, $index:tt, $next:tt, $next16:tt) => {
                    concat!(
                        concat!("lea ", $next, ", [", $index, " + ", $bp, "]\n"),
                        concat!("shr ", $now, ", 26\n"),
                        concat!("shld ", $now16, ", ", $next16, ", 6\n"),
                        concat!("mov al, [", $texels, " + ", $index, "]\n"),
                        concat!("mov al, [", $ax, "]\n"),
                        concat!("mov [", $di, " + .Lpixel], al\n"),
                        ".set .Lpixel, .Lpixel + 1",
                    )
                };
            }
            let arguments = [way.step, pixels.len() as u32];
            // SAFETY: the blocks of 16, 8, 4, 2 and 1 write `pixels.len()` bytes in all. An index
            // is 12 bits, which is the size of a flat, and any byte in `al` stays inside `light`.
            unsafe {
                asm!(
                    concat!("push ", $spare),
                    concat!("push ", $bp),
                    concat!("mov ebp, [", $cx, "]"),
                    concat!("mov ", $spare32, ", [", $cx, " + 4]"),
                    concat!("sub ", $spare32, ", 16"),
                    "jb 3f",
                    "2:",
                    ".irp count, 16, 8, 4, 2",
                    ".if \\count < 16",
                    concat!("test ", $spare32, ", \\count"),
                    "jz 4f",
                    ".endif",
                    ".set .Lpixel, 0",
                    ".rept \\count / 2",
                    pixel!("edx", "dx", $dx, "ecx", "cx"),
                    pixel!("ecx", "cx", $cx, "edx", "dx"),
                    ".endr",
                    concat!("add ", $di, ", \\count"),
                    ".if \\count == 16",
                    concat!("sub ", $spare32, ", 16"),
                    "jae 2b",
                    "3:",
                    ".endif",
                    "4:",
                    ".endr",
                    concat!("test ", $spare32, ", 1"),
                    "jz 5f",
                    ".set .Lpixel, 0",
                    pixel!("edx", "dx", $dx, "ecx", "cx"),
                    "5:",
                    concat!("pop ", $bp),
                    concat!("pop ", $spare),
                    inout($ax) light => _,
                    inout($cx) &arguments => _,
                    inout("edx") way.at => _,
                    in($texels) flat,
                    inout($di) pixels.as_mut_ptr() => _,
                );
            }
        }
    };
}

#[cfg(target_arch = "x86")]
loops!("eax", "ecx", "edx", "edi", "ebp", "ebx", "esi", "esi", 14);
#[cfg(target_arch = "x86_64")]
loops!("rax", "rcx", "rdx", "rdi", "rbp", "rsi", "rbx", "ebx", 15);
