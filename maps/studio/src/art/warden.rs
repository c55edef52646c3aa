//! The warden: a clockwork sentry with a dial in its chest and a winding key in its back.

use super::materials::*;
use crate::tools::model::Model;
use crate::tools::shape::{disc, gear, polygon};
use crate::tools::solid::*;

pub fn warden(_: f32) -> Model {
    let mut m = Model::default();
    legs(&mut m);
    trunk(&mut m);
    head(&mut m);
    arms(&mut m);
    m
}

fn legs(m: &mut Model) {
    let (hip, knee, ankle) = ((0.0, 4.0, 26.0), (2.5, 5.8, 16.0), (-0.5, 6.5, 4.0));
    m.add_pair(rod(hip, knee, (2.6, 1.7)), IRON);
    m.add_pair(ball(knee, 2.8), BRASS);
    m.add_pair(rod((1.5, 6.0, 11.5), ankle, (3.2, 2.0)), PATINA);
    m.add_pair(block((10.0, 5.2, 3.6), 1.6).turned(12.0).at((1.8, 7.0, 1.8)), BRASS.shade(0.9));
}

fn trunk(m: &mut Model) {
    let dial = |solid: Solid| solid.tipped(90.0).at((6.8, 0.0, 39.5));
    m.add(lathe(&[(7.8, 22.5), (6.0, 27.5), (4.0, 29.5)]).fluted(10.0, 0.8), COPPER);
    m.add(block((1.0, 5.5, 13.0), 0.4).tipped(-9.0).at((7.0, 0.0, 21.5)), CLOTH.shade(1.15));
    m.add(hoop(29.0, 4.6, 1.2), BRASS);
    m.add(rod((0.0, 0.0, 33.0), (0.0, 0.0, 39.5), (4.0, 7.4)).stretched((0.95, 1.2, 1.0)), PATINA);
    m.add(dial(plate(disc(0.0, 0.0, 4.2), 4.2, 1.6)), IVORY.shade(1.1));
    m.add(dial(hoop(0.5, 4.5, 0.9)), BRASS);
    m.add(rod((8.0, 0.0, 39.5), (8.0, 0.0, 42.3), (0.55, 0.5)), SOOT);
    m.add(rod((8.0, 0.0, 39.5), (8.0, 2.0, 38.5), (0.55, 0.5)), SOOT);
    m.add(plate(gear(5.5, 9, 4), 7.0, 2.0).tipped(90.0).at((-7.0, 0.0, 39.5)), COPPER);
    m.add(rod((-6.0, 0.0, 39.5), (-13.5, 0.0, 39.5), (1.1, 1.1)), BRASS);
    for side in [-1.0, 1.0] {
        let bow =
            hoop(0.0, 2.7, 1.0).at((0.0, side * 3.4, 0.0)).turned(90.0).tipped(90.0).turned(90.0);
        m.add(bow.at((-14.0, 0.0, 39.5)), BRASS);
    }
}

fn head(m: &mut Model) {
    let visor = block((6.0, 7.0, 2.6), 0.8).at((4.0, 0.0, 51.0));
    m.add(hoop(46.5, 3.8, 1.2), IRON);
    m.add(rod((0.5, 0.0, 49.5), (0.5, 0.0, 52.0), (3.8, 4.4)).without(visor), BRASS);
    m.add(ball((0.3, 0.0, 51.0), 3.4), SOOT.shade(0.5));
    m.add(ball((3.3, 0.0, 51.0), 1.8), AETHER);
    m.add(
        plate(gear(6.0, 12, 4), 7.5, 1.4).tipped(90.0).turned(90.0).at((-1.0, 0.0, 54.0)),
        COPPER,
    );
}

/// The right hand holds a halberd shaped like the hand of a clock.
fn arms(m: &mut Model) {
    let pauldron =
        ball((0.0, 10.0, 43.0), 4.8).without(block((20.0, 40.0, 10.0), 0.0).at((0.0, 0.0, 36.0)));
    m.add_pair(pauldron, BRASS);
    m.add_pair(rod((0.0, 10.5, 42.0), (-1.5, 12.5, 34.0), (2.2, 1.6)), IRON);
    m.add_pair(ball((-1.5, 12.5, 34.0), 2.2), COPPER);
    for hand in [(3.0, 13.0, 25.5), (7.5, -14.0, 33.0)] {
        m.add(rod((-1.0, 12.5_f32.copysign(hand.1), 33.5), hand, (1.7, 2.5)), PATINA);
        m.add(ball((hand.0 + 1.2, hand.1, hand.2 - 1.0), 2.3), BRASS);
    }
    m.add(rod((9.0, -14.5, 1.0), (9.0, -14.5, 50.0), (0.9, 0.9)), WALNUT);
    let blade = polygon(&[(-9.0, 0.0), (1.0, 3.4), (4.0, 0.0), (1.0, -3.4)]);
    m.add(plate(blade, 9.0, 1.6).tipped(90.0).turned(25.0).at((9.0, -14.5, 53.0)), IRON.shade(1.9));
}
