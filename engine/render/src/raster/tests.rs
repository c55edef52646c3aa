//! The loops in use draw what their safe twins draw.

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sector0_art::{LIGHT_ROWS, LightRow};
use sector0_platform::WIDTH;

use super::*;
use crate::light::{Brightness, Fading};
use crate::projection::Scale;

/// Bytes that differ from their neighbours, so that a step too many or too few shows.
fn pattern<const N: usize>() -> [u8; N] {
    core::array::from_fn(|at| ((at as u32 + 1).wrapping_mul(0x9E37_79B9) >> 24) as u8)
}

fn rows() -> impl Strategy<Value = Rows> {
    (0..=200u8, 0..=200u8).prop_map(|(a, b)| Rows { top: a.min(b), bottom: a.max(b) })
}

/// Small steps as often as large ones.
fn steps() -> impl Strategy<Value = Fixed> {
    let any = (1 << 23..1 << 24, 0..14u32).prop_map(|(step, shift): (i32, u32)| step >> shift);
    let whole_pixels = (1..20i32, -1..=1).prop_map(|(pixels, off)| 0x1_0000 / pixels + off);
    prop_oneof![any, whole_pixels].prop_map(Fixed)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(13), cases: 2000, ..Config::default() })]

    #[test]
    fn columns_agree(
        x in 0..=WIDTH,
        rows in rows(),
        length in 0..600usize,
        at in prop_oneof![-9999..9 << 16, any::<i32>()],
        step in steps(),
    ) {
        let (texels, light) = (&pattern::<600>()[..length], LightRow(pattern()));
        let way = Descent { texels, at: Fixed(at), step };
        let (mut drawn, mut wanted) = (Frame::blank(), Frame::blank());
        loops::column(&mut drawn, x, rows, way, &light);
        portable::column(&mut wanted, x, rows, way, &light);
        prop_assert!(drawn == wanted);
    }

    #[test]
    fn walls_agree(
        left in 0..WIDTH,
        shares in prop::collection::vec(rows(), 0..12),
        (width, height) in (prop_oneof![Just(16), 1..20usize], 1..130usize),
        (scale, scale_step) in (steps(), -1 << 14..1 << 14),
        [lateral, lateral_step, along, at] in prop::array::uniform4(-1 << 25..1 << 25),
    ) {
        let texture = Texture::from_columns(height, pattern::<2600>()[..width * height].into());
        let light = core::array::from_fn(|row| LightRow(pattern().map(|lit| lit ^ row as u8)));
        let (fading, scale, eye_along) = (Fading::new(160), Scale(scale.0 << 6), Fixed(along));
        let way = Mapping {
            texture: &texture,
            shades: fading.shades(Brightness::of(144)),
            projection: Projection { scale, scale_step, lateral, lateral_step, eye_along },
            at_horizon: Fixed(at),
            horizon: 84,
        };
        let (mut drawn, mut wanted) = (Frame::blank(), Frame::blank());
        loops::wall(&mut drawn, left, &shares, &way, &light);
        portable::wall(&mut wanted, left, &shares, &way, &light);
        prop_assert!(drawn == wanted);
    }

    #[test]
    fn spans_agree(start in 0..8usize, length in 0..=WIDTH, at: [i32; 2], step: [i32; 2]) {
        let (flat, light, way) = (Flat(pattern()), LightRow(pattern()), Crossing::new(at, step));
        let (mut drawn, mut wanted) = ([0; WIDTH + 16], [0; WIDTH + 16]);
        loops::span(&mut drawn[start..][..length], &flat, way, &light);
        portable::span(&mut wanted[start..][..length], &flat, way, &light);
        prop_assert_eq!(drawn, wanted);
    }

    #[test]
    fn columns_repeat_their_texels(
        rows in rows(),
        height in 1..300usize,
        at in prop_oneof![-1 << 26..-1 << 16, 0..1 << 26],
        step in steps(),
    ) {
        let texels = &pattern::<300>()[..height];
        let light = [LightRow(core::array::from_fn(|colour| colour as u8)); LIGHT_ROWS + 1];
        let mut frame = Frame::blank();
        Raster::new(&mut frame, &light).column(7, rows, Descent { texels, at: Fixed(at), step }, 0);
        let texel = |pixel: usize| {
            let row = (i64::from(at) + i64::from(step.0) * pixel as i64) >> 16;
            texels[row.rem_euclid(height as i64) as usize]
        };
        let drawn: Vec<_> = rows.range().map(|y| frame.0[y][7]).collect();
        prop_assert_eq!(drawn, (0..rows.range().len()).map(texel).collect::<Vec<_>>());
    }
}
