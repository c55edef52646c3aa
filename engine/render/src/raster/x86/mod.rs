//! The pixel loops in assembly. The 486 and x86-64 run the same instructions.
//!
//! A light row is aligned to 256, so loading a texel into the low byte of its address is all that
//! it takes to find the lit colour.
//!
//! | Loop | Instructions to a pixel |
//! |---|---|
//! | any column | 5 |
//! | a column with one texel to a pixel, as of the sky and the weapon | 3 |
//! | a column with 2 to 16 pixels to a texel | 3.5 down to 1.5 |
//! | a span | 5.5 |

#![allow(unsafe_code)]

use core::arch::{asm, naked_asm};
use core::mem::offset_of;

use sector0_art::{Flat, LightRow, LightTable};
use sector0_platform::{Frame, HEIGHT, WIDTH};

use super::{Crossing, Descent, HAIR, Mapping, Rows};
use crate::light::{SCALE_STEPS, Shades};

/// In a routine, `\ax` and its kin are registers as wide as a pointer. Each of these loops of one
/// turn gives a name its meaning.
macro_rules! names {
    ($width:literal, $pointer:literal) => {
        names!($width, $pointer, "ax" "bx" "cx" "dx" "si" "di" "bp" "sp")
    };
    ($width:literal, $pointer:literal, $($name:literal)*) => {
        concat!($(".irp ", $name, ", ", $width, $name, "\n",)* ".irp pointer, ", $pointer)
    };
}

/// The body of a routine that is written in a file, with its own use of registers.
macro_rules! routine {
    ($file:literal $($operands:tt)*) => {
        naked_asm!(
            #[cfg(target_arch = "x86")]
            names!("e", "dword"),
            #[cfg(target_arch = "x86_64")]
            names!("r", "qword"),
            include_str!($file),
            ".endr\n.endr\n.endr\n.endr\n.endr\n.endr\n.endr\n.endr\n.endr",
            "# {WORD}",
            WORD = const size_of::<usize>()
            $($operands)*
        )
    };
}

#[unsafe(naked)]
unsafe extern "C" fn column_loops() {
    routine!("column.s", WIDTH = const WIDTH, HEIGHT = const HEIGHT, HAIR = const HAIR.0)
}

#[unsafe(naked)]
unsafe extern "C" fn lone_column() {
    routine!("lone_column.s", column = sym column_loops)
}

/// A [`Mapping`] and the strip to draw with it, as `wall.s` reads and steps them.
#[repr(C)]
struct WallJob<'a> {
    share: *const Rows,
    pixels: *mut u8,
    texels: *const u8,
    shades: &'a Shades,
    light: &'a LightTable,
    eye_along: i64,
    count: u32,
    scale: i32,
    scale_step: i32,
    lateral: i32,
    lateral_step: i32,
    columns: u32,
    column_mask: u32,
    rows: u32,
    length: u32,
    horizon: i32,
    at_horizon: i32,
}

#[unsafe(naked)]
unsafe extern "C" fn wall_columns() {
    routine!(
        "wall.s",
        column = sym column_loops,
        HEIGHT = const HEIGHT,
        LAST_SHADE = const SCALE_STEPS - 1,
        JOB_BYTES = const size_of::<WallJob>(),
        SHARE = const offset_of!(WallJob, share),
        PIXELS = const offset_of!(WallJob, pixels),
        TEXELS = const offset_of!(WallJob, texels),
        SHADES = const offset_of!(WallJob, shades),
        LIGHT = const offset_of!(WallJob, light),
        EYE_ALONG = const offset_of!(WallJob, eye_along),
        COUNT = const offset_of!(WallJob, count),
        SCALE = const offset_of!(WallJob, scale),
        SCALE_STEP = const offset_of!(WallJob, scale_step),
        LATERAL = const offset_of!(WallJob, lateral),
        LATERAL_STEP = const offset_of!(WallJob, lateral_step),
        COLUMNS = const offset_of!(WallJob, columns),
        COLUMN_MASK = const offset_of!(WallJob, column_mask),
        ROWS = const offset_of!(WallJob, rows),
        LENGTH = const offset_of!(WallJob, length),
        HORIZON = const offset_of!(WallJob, horizon),
        AT_HORIZON = const offset_of!(WallJob, at_horizon),
    )
}

#[unsafe(naked)]
unsafe extern "C" fn span_loop() {
    routine!("span.s")
}

/// Calls a routine with values in `ax`, `cx`, `dx` and `di`, which it need not keep.
macro_rules! call {
    ($routine:ident, $ax:expr, $cx:expr, $dx:expr, $di:expr) => {
        asm!(
            "call {}",
            sym $routine,
            inout("ax") $ax => _,
            inout("cx") $cx => _,
            inout("dx") $dx => _,
            inout("di") $di => _,
        )
    };
}

/// Draws a column, unless it is empty or outside the frame.
#[inline(always)]
pub fn column(frame: &mut Frame, x: usize, rows: Rows, way: Descent<'_>, light: &LightRow) {
    if !(x < WIDTH && rows.is_in_frame() && way.is_in_range()) {
        return;
    }
    let top = frame.0.as_flattened_mut().as_mut_ptr().wrapping_add(rows.range().start * WIDTH + x);
    let Descent { texels, at, step } = way;
    let more = [texels.as_ptr() as usize, texels.len() << 16, step.0 as usize, rows.range().len()];
    // SAFETY: the loops write those rows of the column. With the step and length in range their
    // sums cannot overflow, so they cut the column wherever it would leave the texels. Any byte in
    // `al` stays inside `light`.
    unsafe { call!(lone_column, light, &more, at.0, top) }
}

/// Draws each column's share of a wall, from column `left` on.
#[inline(always)]
pub fn wall(frame: &mut Frame, left: usize, shares: &[Rows], way: &Mapping, light: &LightTable) {
    let Mapping { texture, shades, projection, at_horizon, horizon } = *way;
    if !(left + shares.len() <= WIDTH && projection.stays_in_range(shares.len())) {
        return;
    }
    let (columns, rows) = (texture.width() as u32, texture.stored_rows() as u32);
    let job = WallJob {
        share: shares.as_ptr(),
        pixels: frame.0.as_flattened_mut().as_mut_ptr().wrapping_add(left),
        texels: texture.texels().as_ptr(),
        shades,
        light,
        eye_along: i64::from(projection.eye_along.0) << 16,
        count: shares.len() as u32,
        scale: projection.scale.0,
        scale_step: projection.scale_step,
        lateral: projection.lateral,
        lateral_step: projection.lateral_step,
        columns,
        column_mask: if columns.is_power_of_two() { columns - 1 } else { u32::MAX },
        rows,
        length: rows << 16,
        horizon,
        at_horizon: at_horizon.0,
    };
    // SAFETY: there is a share for each column of the frame that it visits, and it skips rows that
    // are not in the frame. Every scale gives a step in range. A texture holds `rows` texels, at
    // most 4096, for each of its columns, and `Shades` holds only rows of the light table.
    unsafe { call!(wall_columns, 0, &job, 0, 0) }
}

/// Draws a span.
#[inline(always)]
pub fn span(pixels: &mut [u8], flat: &Flat, way: Crossing, light: &LightRow) {
    let more = [way.step as usize, pixels.len(), core::ptr::from_ref(flat) as usize];
    // SAFETY: the blocks of 16, 8, 4, 2 and 1 write `pixels.len()` bytes in all. An index is 12
    // bits, which is the size of a flat, and any byte in `al` stays inside `light`.
    unsafe { call!(span_loop, light, &more, way.at, pixels.as_mut_ptr()) }
}
