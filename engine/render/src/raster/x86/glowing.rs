//! The column loop for a wall whose light comes from a [`Glow`](crate::raster::Glow).

use core::arch::naked_asm;
use core::mem::offset_of;

use sector0_platform::{HEIGHT, WIDTH};

use super::{HAIR, LINE_BYTES, WallJob};

#[unsafe(naked)]
pub unsafe extern "C" fn glowing_column() {
    routine!(
        "glowing_column.s",
        WIDTH = const WIDTH,
        HEIGHT = const HEIGHT,
        HAIR = const HAIR.0,
        LINE_BYTES = const LINE_BYTES,
        SHARE = const offset_of!(WallJob, share),
        LIGHT = const offset_of!(WallJob, light),
        LINES = const offset_of!(WallJob, lines),
        RIGHT = const offset_of!(WallJob, right),
        COUNT = const offset_of!(WallJob, count),
        LENGTH = const offset_of!(WallJob, length),
    )
}
