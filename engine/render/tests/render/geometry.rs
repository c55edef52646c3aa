//! Walls land where perspective puts them, in the light that they should have.

use sector0_platform::{Frame, WIDTH};
use sector0_render::Method;

use crate::rig::Rig;

/// White walls between black planes, ten cells by ten.
fn room(light: u8) -> Rig {
    let rows = "#..........#\n".repeat(9);
    Rig::text(&format!(
        "sector0 grid 1\nfloor #000000\nceiling #000000\nlight {light}\nlegend\n# wall #ffffff\n\
         map\n############\n{rows}#>.........#\n############\n"
    ))
}

fn wall_rows(frame: &Frame, x: usize) -> Vec<usize> {
    (0..200).filter(|&y| frame.0[y][x] != frame.0[0][0]).collect()
}

#[test]
fn a_wall_seen_head_on_is_a_rectangle_of_the_right_size() {
    // 66 degrees is a focal length of 246. At a depth of 200, the wall reaches from
    // 23 * 1.23 = 28.3 rows above the horizon to 41 * 1.23 = 50.4 below.
    for method in Method::ALL.into_iter().filter(|&it| it != Method::Wire) {
        let frame = room(255).view(method, 504, 384, 0);
        for x in 0..WIDTH {
            assert_eq!(wall_rows(&frame, x), Vec::from_iter(72..=150), "{method:?}, column {x}");
        }
    }
}

#[test]
fn its_outline_is_the_rows_just_outside_that() {
    let frame = room(255).view(Method::Wire, 504, 384, 0);
    let count = |rows: &[usize]| (0..WIDTH).filter(|&x| wall_rows(&frame, x) == rows).count();
    // Five columns have the upright between two cells.
    assert_eq!(count(&[71, 151]), WIDTH - 5);
}

#[test]
fn walls_fade_with_distance_and_differ_by_axis() {
    let mut room = room(160);
    let mut brightness = |x, y, degrees| {
        let pixel = room.view(Method::Ray, x, y, degrees).0[100][160];
        room.art.palette(0)[usize::from(pixel)].into_iter().map(u32::from).sum::<u32>()
    };
    let (near, far) = (brightness(604, 384, 0), brightness(104, 384, 0));
    assert!(near > far, "{near} near, {far} far");
    assert!(near > brightness(384, 604, 90), "walls that run east to west are darker");
}

#[test]
fn a_view_from_inside_rock_or_outside_the_level_still_fills_the_frame() {
    let mut room = room(200);
    for method in Method::ALL {
        for (x, y) in [(10, 10), (-500, 300), (32_000, -32_000)] {
            let camera = room.camera(sector0_math::Point::int(x, y), sector0_math::Angle::ZERO);
            assert!(room.draw_over(1, method, camera) == room.draw_over(2, method, camera));
        }
    }
}
