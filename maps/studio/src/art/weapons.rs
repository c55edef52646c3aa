//! The three weapons. Each is modelled along x with its grip at the origin, and then put before the
//! eye, in the apprentice's gloves.

use super::apprentice::COAT;
use super::cast::*;
use super::materials::*;
use crate::tools::material::Material;
use crate::tools::model::Model;
use crate::tools::shape::gear;
use crate::tools::solid::*;

/// A length of barrel round the x axis, `z` above the grip.
fn barrel(from: f32, to: f32, z: f32, radii: (f32, f32)) -> Solid {
    tube((from, 0.0, z), (to, 0.0, z), radii)
}

/// A ring round the same.
fn collar(x: f32, z: f32, radius: f32, thickness: f32) -> Solid {
    hoop(0.0, radius, thickness).tipped(90.0).at((x, 0.0, z))
}

/// A dial that faces the holder.
fn gauge(m: &mut Model, at: Place, radius: f32, needle_degrees: f32) {
    let mut dial = Model::default();
    dial.add(barrel(0.0, 1.2, 0.0, (radius, radius)), PORCELAIN.shade(1.1));
    dial.add(collar(0.0, 0.0, radius, 0.35), GOLD);
    let needle = rod((-0.1, 0.0, 0.0), (-0.1, 0.0, radius * 0.75), (0.2, 0.12));
    dial.add(needle.rolled(needle_degrees), LACQUER);
    m.join(dial.moved(|it| it.tipped(20.0).at(at)));
}

/// `cocked` draws the bolt back.
fn rivet_gun(cocked: f32) -> Model {
    let mut m = Model::default();
    m.add(rod((-0.5, 0.0, 4.5), (8.0, 0.0, 4.5), (2.5, 2.5)), GOLD.shade(0.9));
    m.add(block((9.0, 3.2, 3.0), 0.6).at((3.5, 0.0, 2.2)), BLACK_IRON);
    m.add(rod((0.5, 0.0, 2.0), (-1.5, 0.0, -4.0), (1.4, 1.5)), WALNUT);
    for x in [0.5, 7.5] {
        m.add(collar(x, 4.5, 2.5, 0.4), BLACK_IRON);
    }
    m.add(barrel(9.0, 19.0, 4.5, (1.5, 1.3)), STEEL.shade(0.8));
    for x in [11.5, 13.2, 14.9] {
        m.add(collar(x, 4.5, 1.7, 0.4), COPPER);
    }
    m.add(barrel(18.0, 21.0, 4.5, (1.5, 2.1)), BLACK_IRON);
    m.add(block((1.2, 0.5, 1.6), 0.1).at((19.5, 0.0, 6.9)), GOLD);
    m.add(barrel(-3.6 - cocked * 2.0, 0.0, 4.5, (0.7, 0.7)), STEEL);
    m.add(barrel(-4.4 - cocked * 2.0, -3.4 - cocked * 2.0, 4.5, (1.3, 1.3)), STEEL);
    let mut drum = Model::default();
    drum.add(barrel(4.0, 8.0, 0.0, (2.2, 2.2)), BLACK_IRON);
    for n in 0..7 {
        let rivet = rod((3.8, 0.0, 2.0), (7.5, 0.0, 2.0), (0.7, 0.6));
        drum.add(rivet.rolled((n as f32 + cocked * 0.5) * 360.0 / 7.0), COPPER.shade(1.2));
    }
    m.join(drum.moved(|it| it.at((0.0, 3.9, 3.4))));
    gauge(&mut m, (2.5, -0.8, 8.2), 1.5, cocked * 90.0 - 40.0);
    m
}

/// `heat` is the tone of its coil.
pub fn lance(heat: f32) -> Model {
    let mut m = Model::default();
    m.add(rod((-7.0, 0.0, 2.0), (14.0, 0.0, 2.0), (1.9, 1.5)), WALNUT);
    m.add(rod((-2.0, 0.0, 4.5), (4.0, 0.0, 4.5), (2.6, 3.0)), LACQUER);
    m.add(barrel(6.0, 16.0, 4.5, (2.1, 2.1)), FLAME.shade(heat));
    for x in [-1.5, 5.0] {
        m.add(collar(x, 4.5, 2.8, 0.5), GOLD);
    }
    for x in [8.0, 10.7, 13.4] {
        m.add(collar(x, 4.5, 2.4, 0.4), BLACK_IRON);
    }
    m.add(barrel(16.0, 24.0, 4.5, (2.0, 4.2)), GOLD.shade(0.9));
    m.add(collar(24.0, 4.5, 4.2, 0.5), BLACK_IRON);
    for degrees in [0.0, 120.0, 240.0] {
        let prong = rod((22.0, 0.0, 4.4), (30.0, 0.0, 5.2), (0.9, 0.25));
        m.add(prong.rolled(degrees).at((0.0, 0.0, 4.5)), STEEL);
    }
    m.add_pair(rod((0.0, 3.4, 4.8), (4.0, 3.6, 4.8), (1.0, 1.0)), AETHER);
    m.add_pair(tube((-1.4, 3.4, 4.8), (0.0, 3.4, 4.8), (1.0, 1.25)), STEEL);
    m
}

/// `spin` turns its ring and opens its claws.
pub fn lens(spin: f32) -> Model {
    let mut m = Model::default();
    m.add(rod((0.5, 0.0, 2.0), (-1.5, 0.0, -4.0), (1.4, 1.5)), WALNUT);
    m.add(rod((-0.5, 0.0, 4.0), (5.0, 0.0, 4.0), (2.2, 3.0)), PORCELAIN);
    m.add(barrel(6.0, 13.0, 4.0, (2.0, 1.4)), ENAMEL);
    m.add(collar(0.5, 4.0, 2.3, 0.35), GOLD);
    m.add(collar(5.5, 4.0, 2.9, 0.45), GOLD);
    let light =
        |y: f32, colour: Material| (rod((1.5, y, 6.1), (4.0, y * 1.1, 6.5), (0.6, 0.6)), colour);
    for (solid, colour) in [light(1.2, AETHER), light(-1.0, FLAME)] {
        m.add(solid, colour);
    }
    let mut head = Model::default();
    head.add(egg((0.0, 0.0, 0.0), (3.9, 3.9, 1.2)), AETHER.shade(0.75 + spin * 0.4));
    head.add(hoop(0.0, 4.1, 0.55), GOLD);
    let wheel = gear(12.0, 16, 4) - crate::tools::shape::disc(0.0, 0.0, 9.5);
    head.add(
        plate(wheel, 14.0, 1.6).stretched((0.45, 0.45, 0.45)).turned(spin * 11.0),
        GOLD.shade(0.8),
    );
    let knuckle = (6.0 + spin, 0.0, -1.0);
    head.add_around(3, rod((2.0, 0.0, -7.0), knuckle, (0.5, 0.6)).turned(60.0), BLACK_IRON);
    head.add_around(3, rod(knuckle, (5.0 + spin * 2.5, 0.0, 6.0), (0.7, 0.25)).turned(60.0), STEEL);
    m.join(head.moved(|it| it.tipped(90.0).at((14.0, 0.0, 4.5))));
    m
}

/// A left glove, closed round a bar that runs along x through the origin, and its sleeve.
fn glove(elbow: Place) -> Model {
    let (mut m, wrist) = (Model::default(), (-2.5, 3.0, -2.6));
    m.add(egg((0.0, 1.8, -1.2), (3.0, 1.9, 2.3)), LEATHER.shade(1.1));
    for x in [-1.9, -0.5, 0.9, 2.2] {
        let knuckle = (x + 0.4, 2.7, 0.4);
        m.add(rod((x, 2.4, -1.0), knuckle, (0.9, 0.85)), LEATHER.shade(1.1));
        m.add(rod(knuckle, (x + 0.7, 1.5, 1.8), (0.75, 0.65)), SKIN);
    }
    m.add(rod((-0.5, 2.0, -1.6), wrist, (1.9, 1.8)), LEATHER.shade(1.1));
    m.add(tube(wrist, between(wrist, elbow, 0.14), (2.1, 2.6)), LEATHER.shade(0.8));
    m.add(ball(between(wrist, elbow, 0.07), 0.55).at((-0.6, 0.0, 2.2)), GOLD);
    m.add(rod(between(wrist, elbow, 0.25), elbow, (2.5, 3.2)), COAT);
    m
}

/// With the right hand on its grip and the left at `support`, thrown back and up by `kick`.
fn held(mut weapon: Model, support: Option<Place>, kick: f32) -> Model {
    let right = glove((-8.0, 5.0, -12.0)).moved(|it| it.tipped(-55.0).stretched((1.0, -1.0, 1.0)));
    weapon.join(right.moved(|it| it.at((-0.5, 0.0, -0.5))));
    if let Some(place) = support {
        weapon.join(glove((-12.0, 10.0, -8.0)).moved(|it| it.at(place)));
    }
    let grip = (25.0 - kick * 2.5, -6.0, -14.5);
    weapon.moved(|it| it.tipped(-3.0 - kick * 6.0).turned(12.0).at(grip))
}

/// At rest, firing, and being cocked by hand.
pub fn rivet_gun_in_hand(phase: f32) -> Model {
    match (phase * 3.0 + 0.5) as u8 {
        0 => held(rivet_gun(0.0), Some((12.0, 0.4, 2.6)), 0.0),
        1 => held(rivet_gun(1.0), Some((12.0, 0.4, 2.6)), 0.7),
        _ => held(rivet_gun(1.0).moved(|it| it.rolled(14.0)), Some((-1.0, 0.4, 5.0)), -0.5),
    }
}

pub fn lance_in_hand(phase: f32) -> Model {
    held(lance(0.75 + phase), Some((11.0, 0.8, 1.6)), phase * 2.2)
}

pub fn lens_in_hand(phase: f32) -> Model {
    held(lens(phase * 2.0), Some((8.0, 0.6, 2.2)), phase * 1.2)
}
