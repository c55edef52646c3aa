use sector0_game::{Command, EYE_HEIGHT, World};
use sector0_math::{Angle, Fixed, Point};

use crate::{RUN, WAIT, WALK, grid, hold, place, sectors};

const FIELD: &str = "sector field\n0,0 4000,0 4000,1000 0,1000\nthing 1 100,500\n";

/// Two rooms that meet at x = 256, the player facing the second.
fn two_rooms(first: &str, second: &str) -> World {
    sectors(&format!(
        "sector a\n{first}\n0,0 256,0 256,256 0,256\n\
         sector b\n{second}\n256,0 512,0 512,256 256,256\nthing 1 128,128"
    ))
}

#[test]
fn speed_builds_to_a_limit_and_friction_ends_it() {
    for (command, distance) in [(WALK, 292), (RUN, 583)] {
        let mut world = sectors(FIELD);
        hold(&mut world, command, 1);
        assert!(place(&world)[0] <= 102);
        hold(&mut world, command, 100);
        let before = place(&world)[0];
        hold(&mut world, command, 35);
        assert!((place(&world)[0] - before - distance).abs() <= 1, "{:?}", place(&world));
        hold(&mut world, WAIT, 70);
        assert_eq!((world.player().velocity, world.eye_z()), (Point::ZERO, EYE_HEIGHT));
    }
}

#[test]
fn left_is_anticlockwise() {
    let mut world = sectors(FIELD);
    hold(&mut world, Command { left: 24, ..WAIT }, 10);
    assert!(matches!(place(&world), [100, 520..600, 0]));
    world.tick(Command { turn: 1 << 14, ..WAIT });
    assert_eq!(world.player().angle, Angle::QUARTER);
}

#[test]
fn steps_of_24_are_climbed_and_25_are_not() {
    for (floor, end) in [(24, [496, 128, 24]), (25, [240, 128, 0])] {
        let mut world = two_rooms("", &format!("floor {floor}"));
        hold(&mut world, RUN, 70);
        assert_eq!(place(&world), end);
    }
}

#[test]
fn a_passage_needs_56_of_headroom() {
    let cases = [
        ("", "ceiling 56", 496),
        ("", "ceiling 55", 240),
        ("ceiling 70", "floor 16", 240),
        ("", "floor -100\nceiling 40", 240),
    ];
    for (first, second, x) in cases {
        let mut world = two_rooms(first, second);
        hold(&mut world, RUN, 70);
        assert_eq!(place(&world), [x, 128, 0], "{first} / {second}");
    }
}

#[test]
fn a_fall_begins_once_clear_of_the_ledge_and_gathers_speed() {
    let mut world = two_rooms("", "floor -100");
    let mut heights = Vec::new();
    for _ in 0..70 {
        world.tick(WALK);
        let [x, _, z] = place(&world);
        assert!(z == 0 || x >= 272);
        heights.push(z);
    }
    heights.dedup();
    assert_eq!(heights[..5], [0, -1, -3, -6, -10]);
    assert_eq!(heights.last(), Some(&-100));
}

#[test]
fn the_eye_rises_smoothly_over_a_step() {
    let mut world = two_rooms("", "floor 24");
    for _ in 0..90 {
        let before = world.eye_z();
        world.tick(WALK);
        assert!((world.eye_z() - before).abs() < Fixed::int(8));
    }
    assert_eq!(world.eye_z().round(), 65);
}

#[test]
fn sliding_never_snags_on_the_joints_of_a_grid_wall() {
    for degrees in [5, 45, 80, 100, 135, 175, 185, 260, 280, 355] {
        let mut world = grid("map\n#12121212#\n#....>...#\n#34343434#");
        world.place_player(Point::int(320, 96), Angle::degrees(degrees));
        hold(&mut world, RUN, 200);
        let x = if (90..270).contains(&degrees) { 80 } else { 560 };
        assert_eq!(place(&world), [x, if degrees < 180 { 112 } else { 80 }, 0], "{degrees}");
    }
}

#[test]
fn sliding_follows_a_slanted_and_bending_wall_at_speed() {
    let mut world = sectors(
        "sector bend\n0,0 200,67 400,134 600,201 800,230 1000,400 1200,430 3000,430 3000,900 0,900\n\
         thing 1 40,100",
    );
    hold(&mut world, RUN, 20);
    while place(&world)[0] < 1300 {
        let before = world.player().at;
        world.tick(RUN);
        assert!((world.player().at - before).length() > Fixed::int(8), "at {before:?}");
    }
    assert!(place(&world)[1] >= 446);
}

#[test]
fn a_sharp_corner_holds_the_player_still_and_lets_go() {
    let mut world = sectors("sector wedge\n0,0 900,110 0,200\nthing 1 50,100");
    hold(&mut world, RUN, 150);
    let cornered = world.player().at;
    hold(&mut world, RUN, 50);
    assert!((world.player().at - cornered).length() < Fixed::ratio(1, 4));
    assert!((730..742).contains(&place(&world)[0]), "{cornered:?}");
    hold(&mut world, Command { forward: -25, ..WAIT }, 35);
    assert!(place(&world)[0] < 600);
}

#[test]
fn one_put_down_in_a_wall_can_leave_it_but_not_pass() {
    let mut world = sectors(FIELD);
    world.place_player(Point::int(3, 500), Angle::HALF);
    hold(&mut world, RUN, 35);
    assert_eq!(place(&world), [3, 500, 0]);
    hold(&mut world, Command { forward: -25, ..WAIT }, 35);
    assert!(place(&world)[0] > 100);
}

#[test]
fn solid_things_and_fences_block_and_pickups_do_not() {
    let cases = [
        ("thing 2035 300,500", 274),
        ("thing 7 520,500", 376),
        ("wall 300,400 300,600 blocking", 284),
        ("thing 2011 300,500", 3984),
        ("thing 2035 300,500 hard", 3984),
        ("thing 2035 300,500 multiplayer", 3984),
        ("thing 2035 110,500", 3984),
    ];
    for (extra, x) in cases {
        let mut world = sectors(&format!("{FIELD}{extra}"));
        hold(&mut world, RUN, 300);
        assert_eq!(place(&world), [x, 500, 0], "{extra}");
    }
}
