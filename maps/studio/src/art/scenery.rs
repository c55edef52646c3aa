//! The sky: dusk over a desert of mesas.

use glam::{Vec2, vec2};

use crate::tools::noise::{clouds, ease, random};
use crate::tools::palette::{Colour, Ramp};
use crate::tools::picture::{Dab, Picture};

/// The view at `pixel`, for a picture that repeats every `width`. `row` is that pixel's height in
/// the landscape, with the horizon at 100.
pub fn dusk(pixel: Vec2, row: f32, width: f32) -> Colour {
    let (p, u) = (vec2(pixel.x, row), pixel.x / width);
    // Three ranges, the nearest first. Haze lightens the far ones.
    for (range, foot, rise, tone) in
        [(1, 104.0, 17.0, 0.17), (2, 97.0, 25.0, 0.31), (3, 90.0, 27.0, 0.47)]
    {
        let profile = |u: f32| {
            let land = clouds(vec2(u, 0.0), (4 + range, 1), 3, range as u32 + 20);
            0.45 * ease(-0.5, 0.3, land) + 0.55 * ease(0.14, 0.24, land)
        };
        let crest = foot - rise * profile(u) + clouds(vec2(u, 0.0), (48, 1), 2, 4);
        if p.y > crest {
            let gullies = clouds(vec2(u, p.y / 128.0), (56, 7), 2, 9) * 0.045;
            let sunlit = (profile(u + 0.008) - profile(u - 0.008)).clamp(-0.1, 0.3) * 0.3;
            let near_top = 1.0 - ease(0.0, 20.0, p.y - crest);
            return Ramp::Dusk.at(tone + (gullies + sunlit - 0.05) * near_top + 0.03);
        }
    }
    let clear = 0.24 + 0.76 * (p.y / 84.0).clamp(0.0, 1.0);
    // Clouds crowd together towards the horizon, and the low sun lights them from beneath.
    let cloud = |y: f32| {
        clouds(vec2(u + y * 0.001, libm::logf(108.0 - y.min(100.0)) * 0.5), (4, 13), 5, 31)
    };
    let cover = ease(0.02, 0.3, cloud(p.y));
    let underside = ((cloud(p.y) - cloud(p.y + 2.0)) * 0.55).clamp(-0.07, 0.26);
    if p.y < 30.0 && cover == 0.0 && random(pixel.x as i32, pixel.y as i32, 3) > 0.994 {
        return Ramp::Slate.at(1.0 - p.y / 90.0);
    }
    Ramp::Dusk.at(clear + cover * (0.45 * (0.52 - clear) + underside))
}

pub fn sky() -> Picture {
    Picture::develop((256, 128), 1, |x, y| {
        Some(Dab { colour: dusk(vec2(x as f32, y as f32), y as f32, 256.0), shines: false })
    })
}
