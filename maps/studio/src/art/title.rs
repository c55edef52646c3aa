//! The title picture. The name fills the top third, and the middle stays quiet for the menu.

use glam::vec2;

use super::materials::*;
use super::scenery::dusk;
use super::warden;
use crate::tools::canvas::Canvas;
use crate::tools::material::{Grain, Material};
use crate::tools::model::Model;
use crate::tools::noise::{clouds, ease};
use crate::tools::palette::Ramp;
use crate::tools::picture::{Dab, Picture};
use crate::tools::shape::*;
use crate::tools::solid::{Solid, ball, block, hoop, lathe};

/// The 320x200 picture behind the main menu.
pub fn title() -> Picture {
    let mut picture = Picture::develop((320, 200), 1, |x, y| {
        let p = vec2(x as f32, y as f32);
        let ground = 181.0 + 8.0 * clouds(vec2(p.x / 320.0, 0.0), (5, 1), 4, 2);
        let colour = if p.y > ground {
            let rocks = clouds(p / 320.0, (24, 90), 2, 5) * 0.04;
            Ramp::Dusk.at(0.16 + rocks - 0.09 * ease(0.0, 9.0, p.y - ground))
        } else {
            dusk(p, p.y * p.y / 520.0 + p.y * 0.24, 400.0)
        };
        Some(Dab { colour, shines: false })
    });
    picture.stamp(&observatory().photograph(0.0, 1.0), 274, 186);
    picture.stamp(&warden::warden(0.0).photograph(-28.0, 1.8), 36, 194);
    picture.stamp(&name().clean(), 0, 0);
    picture
}

/// A domed tower with its telescope, against the light.
fn observatory() -> Model {
    let stone = Material::new(Ramp::Dusk, 0.3, 0.0, Grain::Stone);
    let mut m = Model::default();
    m.add(
        lathe(&[(37.0, 0.0), (33.0, 20.0), (35.0, 21.0), (35.0, 23.0)]).fluted(16.0, 1.2),
        stone.shade(0.8),
    );
    m.add(lathe(&[(23.0, 22.0), (22.0, 52.0), (26.0, 55.0), (26.0, 58.0)]), stone);
    m.add_around(12, block((2.0, 3.4, 12.0), 0.9).at((22.0, 0.0, 39.0)), FLAME.shade(0.8));
    m.add_around(8, block((2.0, 3.0, 6.0), 0.9).at((34.0, 0.0, 12.0)), FLAME.shade(0.6));
    m.add(ball((0.0, 0.0, 59.0), 22.0).fluted(14.0, 0.6), PATINA.shade(0.7));
    m.add(hoop(58.0, 24.0, 1.2), BRASS.shade(0.7));
    let aimed = |solid: Solid| solid.tipped(52.0).turned(-65.0).at((0.0, 0.0, 62.0));
    m.add(aimed(lathe(&[(4.0, 0.0), (4.5, 36.0), (5.8, 36.0), (5.8, 43.0)])), BRASS.shade(0.75));
    m.add(lathe(&[(3.0, 80.0), (0.8, 85.0), (0.5, 94.0)]), BRASS.shade(0.7));
    m
}

/// A capital of the title, 20 texels wide and 30 high, as the line down the middle of its strokes.
#[rustfmt::skip]
fn letter(capital: char) -> Shape {
    let strokes: &[&[(f32, f32)]] = match capital {
        'S' => &[&[(18., 4.), (15., 0.), (4., 0.), (0., 4.), (0., 11.), (4., 15.), (14., 15.), (18., 19.),
                   (18., 26.), (14., 30.), (3., 30.), (0., 26.)]],
        'E' => &[&[(17., 0.), (0., 0.), (0., 30.), (17., 30.)], &[(0., 15.), (12., 15.)]],
        'C' => &[&[(18., 4.), (15., 0.), (5., 0.), (0., 5.), (0., 25.), (5., 30.), (15., 30.),
                   (18., 26.)]],
        'T' => &[&[(-1., 0.), (19., 0.)], &[(9., 0.), (9., 30.)]],
        'O' => &[&[(5., 0.), (0., 5.), (0., 25.), (5., 30.), (13., 30.), (18., 25.),
                   (18., 5.), (13., 0.), (5., 0.)]],
        'R' => &[&[(0., 30.), (0., 0.), (14., 0.), (18., 4.), (18., 12.), (14., 16.), (0., 16.)],
                 &[(9., 16.), (18., 30.)]],
        'Z' => &[&[(0., 0.), (18., 0.), (0., 30.), (18., 30.)]],
        _ => &[],
    };
    strokes.iter().fold(Shape::new(|_| 1000.0), |all, line| all | stroke(line, 6.5))
}

/// "SECTOR ZERO" in brass. The last letter is the observatory's sign: a ring on its meridian.
fn name() -> Canvas {
    let mut c = Canvas::new(320, 68, SOOT);
    c.pierce(&everywhere());
    let rules = rect(12.0, 8.0, 258.0, 2.0) | rect(12.0, 56.0, 258.0, 2.0);
    c.raise(&rules, 1.0, 1.0, BRASS);
    let lefts = [15.0, 42.0, 67.0, 93.0, 119.0, 146.0, 186.0, 213.0, 239.0];
    for (capital, left) in "SECTORZER".chars().zip(lefts) {
        let shape = letter(capital).at(left, 18.0);
        c.raise(&shape.grown(1.5).at(0.5, 1.0), 0.0, 0.1, SOOT.shade(0.4));
        c.raise(&shape, 3.0, 2.6, BRASS.shade(1.15));
    }
    let wheel = gear(21.0, 16, 4).at(287.0, 33.0) | disc(287.0, 33.0, 18.0);
    c.raise(&wheel.grown(1.3), 0.0, 0.1, SOOT.shade(0.4));
    c.raise(&wheel, 3.0, 1.6, BRASS.shade(1.1));
    c.sink(&disc(287.0, 33.0, 15.5), 0.5, 1.0, LAPIS.shade(0.6));
    c.glow(&disc(287.0, 33.0, 10.5).outline(6.0), 0.3, 3.0, AETHER);
    c.raise(
        &polygon(&[(287.0, 1.0), (290.0, 33.0), (287.0, 65.0), (284.0, 33.0)]),
        5.0,
        2.0,
        BRASS.shade(1.15),
    );
    c
}
