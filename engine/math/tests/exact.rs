//! Holds each operation to the error that its documentation states, against `f64` or `i128`.

use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sector0_math::{Angle, Bounds, Fixed, Point, wide};

const TURN: f64 = (1_u64 << 32) as f64;

fn real(value: Fixed) -> f64 {
    f64::from(value.0) / 65536.0
}

fn radians(angle: Angle) -> f64 {
    f64::from(angle.0) / TURN * TAU
}

/// A million angles all round the circle, and those at and beside each step of the table.
fn angles() -> impl Iterator<Item = Angle> {
    let steps = (0..1024).flat_map(|step| [0, 1, u32::MAX].map(|by| Angle(step << 22) + Angle(by)));
    (0..=u32::MAX).step_by(4093).map(Angle).chain(steps)
}

#[track_caller]
fn assert_within(bound: f64, errors: impl Iterator<Item = f64>) {
    let worst = errors.map(f64::abs).reduce(f64::max).unwrap();
    assert!(worst <= bound, "the error reaches {worst}");
}

/// Numbers of every size, and the extremes.
fn raw() -> impl Strategy<Value = i32> {
    let extremes = prop::sample::select(vec![0, 1, -1, i32::MIN, i32::MAX]);
    prop_oneof![1 => extremes, 8 => (any::<i32>(), 0..31).prop_map(|(bits, shift)| bits >> shift)]
}

fn point() -> impl Strategy<Value = Point> {
    (raw(), raw()).prop_map(|(x, y)| Point { x: Fixed(x), y: Fixed(y) })
}

/// The quotient towards zero, saturating at plus or minus `i32::MAX`.
fn quotient(above: i64, below: i32) -> i32 {
    let most = i128::from(i32::MAX);
    let endless = if above < 0 { -most } else { most };
    i128::from(above).checked_div(below.into()).unwrap_or(endless).clamp(-most, most) as i32
}

#[test]
fn sine_and_cosine() {
    let fine = |value: i32| f64::from(value) / f64::from(1 << 30);
    assert_within(0.000_005, angles().map(|at| fine(at.fine_sin()) - radians(at).sin()));
    assert_within(0.000_005, angles().map(|at| fine(at.fine_cos()) - radians(at).cos()));
    assert_within(1.0 / 65536.0, angles().map(|at| real(at.sin()) - radians(at).sin()));
    assert_within(1.0 / 65536.0, angles().map(|at| real(at.cos()) - radians(at).cos()));
}

#[test]
fn the_axes_are_exact() {
    for (degrees, x, y) in [(0, 1, 0), (90, 0, 1), (180, -1, 0), (270, 0, -1)] {
        assert_eq!(Angle::degrees(degrees).unit(), Point::int(x, y));
        assert_eq!(Angle::of(Point::int(x, y)), Angle::degrees(degrees));
    }
    assert_eq!(Angle::of(Point::ZERO), Angle::ZERO);
}

#[test]
fn tangent() {
    let shallow = angles().filter(|&at| radians(at).tan().abs() <= 75_f64.to_radians().tan());
    assert_within(0.0001, shallow.map(|at| real(at.tan()) - radians(at).tan()));
    assert_eq!([Angle::QUARTER.tan(), (-Angle::QUARTER).tan()], [Fixed::MAX, -Fixed::MAX]);
}

#[test]
fn degrees_go_to_the_nearest_angle_and_back() {
    for degrees in -720..=720_i32 {
        let (angle, within_turn) = (Angle::degrees(degrees), degrees.rem_euclid(360));
        assert_eq!(f64::from(angle.0), (f64::from(within_turn) / 360.0 * TURN).round());
        for near in [angle, angle + Angle(5_900_000), angle - Angle(5_900_000)] {
            assert_eq!(near.to_degrees() as i32, within_turn);
        }
    }
}

#[test]
fn boxes_include_their_edges() {
    let square = Bounds::around(Point::int(1, 1), Fixed::ONE);
    assert_eq!(square, Bounds::of([Point::int(2, 0), Point::int(0, 2)]));
    assert_eq!(square.union(Bounds::EMPTY), square);
    assert!(square.contains(Point::int(2, 0)) && !Bounds::EMPTY.contains(Point::ZERO));
    assert!(!square.contains(Point { x: Fixed::ONE, y: Fixed(-1) }));
    assert!(square.touches(&Bounds::around(Point::int(3, 3), Fixed::ONE)));
}

proptest! {
    #![proptest_config(Config {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn direction(vector in point()) {
        let error = radians(Angle::of(vector)) - real(vector.y).atan2(real(vector.x));
        prop_assert!(error.abs().min((error - TAU).abs()).to_degrees() <= 0.001);
    }

    #[test]
    fn products_round_down_and_wrap(a in raw(), b in raw()) {
        let exact = (i128::from(a) * i128::from(b)).div_euclid(65536);
        prop_assert_eq!(Fixed(a) * Fixed(b), Fixed(exact as i32));
        prop_assert_eq!(Fixed(a) + Fixed(b) - Fixed(b), Fixed(a));
    }

    #[test]
    fn quotients_round_to_zero_and_saturate(a in raw(), b in raw(), c in raw()) {
        let product = i64::from(a) * i64::from(b);
        prop_assert_eq!(Fixed(a) / Fixed(b), Fixed(quotient(i64::from(a) * 65536, b)));
        prop_assert_eq!(wide::mul_div(a, b, c), quotient(product, c));
        let exact = (product as u64).checked_div((c as u32).into()).and_then(|q| q.try_into().ok());
        prop_assert_eq!(wide::div_unsigned(product as u64, c as u32), exact.unwrap_or(u32::MAX));
    }

    #[test]
    fn rounding_and_display(value in raw().prop_map(Fixed)) {
        prop_assert_eq!(f64::from(value.floor()), real(value).floor());
        prop_assert_eq!(f64::from(value.round()), (real(value) + 0.5).floor());
        let text = value.to_string();
        prop_assert_eq!((text.parse::<f64>()? * 65536.0).round(), f64::from(value.0));
        prop_assert!(!(text.contains('.') && text.ends_with('0')));
    }

    #[test]
    fn vectors(a in point(), b in point()) {
        let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(|part| i128::from(part.0));
        prop_assert_eq!(i128::from(a.cross(b)), ax * by - ay * bx);
        prop_assert_eq!(a.dot(b), (ax * bx + ay * by) as i64);
        let (length, square) = (i128::from(a.length().0), ax * ax + ay * ay);
        prop_assert!(length * length <= square);
        prop_assert!(a.length() == Fixed::MAX || square < (length + 1) * (length + 1));
    }
}

#[test]
fn the_sorts_agree_with_the_standard_one() {
    for length in (0..200_u32).chain([512, 513]) {
        let mut items: Vec<_> = (0..length).map(|at| (at + length).pow(3) % 61).collect();
        let mut expected = items.clone();
        expected.sort_unstable();
        let mut few = items.clone();
        sector0_math::sort::ascending(&mut items);
        sector0_math::sort::few_by(&mut few, u32::lt);
        assert_eq!([&items, &few], [&expected; 2]);
    }
}

#[test]
fn bytes_are_swapped_as_the_standard_library_does() {
    for word in (0..=u32::MAX).step_by(65_521) {
        assert_eq!(sector0_math::swap_bytes(word), word.swap_bytes());
    }
}
