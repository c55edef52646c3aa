//! The regent: the crowned figure that struck the great clock's hours, with the sun's wheel behind
//! its head and a pendulum where its heart should be.

use super::cast::*;
use super::materials::*;
use super::warden::Limb;
use crate::tools::model::Model;
use crate::tools::shape::polygon;
use crate::tools::solid::*;

const WAIST: Place = (0.0, 0.0, 46.0);

pub fn walking(_: f32) -> Model {
    let arms = [((-5.0, 22.0, 54.0), (0.0, 24.0, 40.0)), ((2.0, 22.0, 54.0), (14.0, 21.0, 46.0))];
    figure(1.0, arms, 3.0, false)
}

pub fn attacking(phase: f32) -> Model {
    if phase == 0.0 {
        figure(0.0, [((2.0, 27.0, 71.0), (4.0, 26.0, 86.0)); 2], -6.0, true)
    } else {
        figure(0.0, [((10.0, 19.0, 59.0), (23.0, 11.0, 55.0)); 2], 12.0, true)
    }
}

pub fn flinching(_: f32) -> Model {
    figure(0.0, [((4.0, 25.0, 58.0), (14.0, 27.0, 68.0)); 2], -18.0, false)
}

pub fn dying(phase: f32) -> Model {
    flinching(0.0).wrecked(phase + 1.0 / 3.0, 7.0, BLACK_IRON)
}

fn figure(step: f32, arms: [Limb; 2], lean: f32, is_charged: bool) -> Model {
    let (mut m, mut upper) = (Model::default(), trunk(step, is_charged));
    m.join_sides(leg(step), leg(-step));
    let mut robe = Model::default();
    robe.add(
        tube((0.0, 0.0, 22.0), (0.0, 0.0, 46.0), (14.5, 7.0)).fluted(8.0, 1.2),
        ENAMEL.shade(0.7),
    );
    robe.add(hoop(22.0, 13.6, 1.3), GOLD);
    robe.add(hoop(45.5, 7.0, 2.0), GOLD);
    m.join(robe.moved(|it| it.about(WAIST, |it| it.rolled(step * 4.0))));
    upper.join(head());
    upper.join(sun(is_charged));
    upper.join_sides(arm(arms[0], is_charged), arm(arms[1], is_charged));
    m.join(upper.moved(|it| it.about(WAIST, |it| it.tipped(lean))));
    m
}

fn leg(step: f32) -> Model {
    let mut m = Model::default();
    let ankle = (step * 9.0, 8.5, 4.0 + step.max(0.0) * 4.0);
    m.add(rod((step * 5.0, 7.0, 22.0), ankle, (4.8, 3.0)), BLACK_IRON);
    m.add(egg(ankle, (8.0, 4.6, 3.6)).at((3.0, 0.5, -1.0)), GOLD);
    m
}

fn trunk(swing: f32, is_charged: bool) -> Model {
    let mut m = Model::default();
    let chest = rod((0.0, 0.0, 52.0), (0.0, 0.0, 61.0), (6.0, 11.0)).stretched((0.85, 1.3, 1.0));
    m.add(chest.without(egg((9.0, 0.0, 59.0), (5.0, 6.5, 8.0))), BLACK_IRON);
    m.add(hoop(0.0, 7.0, 1.3).tipped(98.0).stretched((1.0, 1.0, 1.2)).at((7.8, 0.0, 59.0)), GOLD);
    let bob = (6.0, swing * 2.0, 57.5);
    m.add(rod((6.0, 0.0, 66.0), bob, (0.8, 0.8)), GOLD);
    m.add(ball(bob, if is_charged { 5.2 } else { 3.4 }), AETHER.shade(1.1));
    m
}

fn head() -> Model {
    let mut m = Model::default();
    m.add(egg((2.0, 0.0, 77.0), (5.2, 5.2, 7.0)), PORCELAIN);
    m.add(rod((5.0, 0.0, 72.0), (8.0, 0.0, 67.0), (2.4, 0.8)), GOLD);
    m.add_pair(egg((0.0, 0.0, 0.0), (1.5, 2.2, 1.5)).rolled(22.0).at((5.8, 2.4, 78.0)), SOOT);
    m.add_pair(ball((6.7, 2.4, 77.9), 1.1), FLAME.shade(1.2));
    let mut crown = Model::default();
    crown.add(hoop(81.5, 4.6, 1.3), GOLD);
    crown.add_around(6, rod((4.6, 0.0, 82.0), (6.2, 0.0, 88.5), (1.4, 0.5)), GOLD);
    m.join(crown.moved(|it| it.at((2.0, 0.0, 0.0))));
    m
}

fn sun(is_charged: bool) -> Model {
    let mut m = Model::default();
    let ray =
        plate(polygon(&[(-3.5, 2.8), (4.0, 0.0), (-3.5, -2.8)]), 4.5, 2.0).at((17.0, 0.0, 0.0));
    m.add(tube((0.0, 0.0, -1.0), (0.0, 0.0, 1.0), (13.0, 13.0)), LACQUER.shade(0.8));
    m.add(hoop(0.0, 13.0, 1.4), GOLD);
    m.add_around(12, ray, if is_charged { FLAME.shade(0.85) } else { GOLD });
    m.moved(|it| it.tipped(90.0).at((-7.5, 0.0, 79.0)))
}

fn arm((elbow, hand): Limb, is_charged: bool) -> Model {
    let mut m = Model::default();
    m.add(
        egg((0.0, 0.0, 0.0), (6.5, 8.0, 4.8)).rolled(-15.0).at((0.0, 16.0, 68.0)),
        ENAMEL.shade(0.8),
    );
    m.add(rod((0.0, 20.0, 69.0), (0.0, 26.0, 73.0), (2.2, 0.5)), GOLD);
    m.add(rod((0.0, 17.0, 65.0), elbow, (3.2, 2.6)), BLACK_IRON);
    m.add(tube(elbow, between(elbow, hand, 0.8), (3.0, 5.0)), ENAMEL.shade(0.8));
    m.add(ball(hand, 4.8), if is_charged { AETHER.shade(1.2) } else { GOLD });
    m
}
