//! Loading costs in step with the size of a map, whatever its shape.
//!
//! `sector0 check` and `image` load maps with the same code, so this holds their cost too.

use super::meter::{Kernel, Meter, mark};
use crate::harness::Workspace;

const GROWTH: usize = 8;

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> String {
    let (east, north) = (x + width, y + height);
    format!("{x},{y} {east},{y} {east},{north} {x},{north}")
}

/// Compares a map of `count` parts, each made by `part` from its number, with a larger one.
fn assert_cost_follows_the_size(ground: &str, count: usize, part: fn(usize) -> String) {
    let folder = Workspace::new();
    for (name, count) in [("small.txt", count), ("large.txt", count * GROWTH)] {
        let parts: String = (0..count).map(|number| part(number) + "\n").collect();
        folder.write(name, format!("sector0 sectors 1\n{ground}\n{parts}thing 1 20,20 angle=180"));
    }
    let mut meter = Meter::boot(Kernel::X86_64, &folder.image(&["large.txt", "small.txt"]));
    let [small, large] = ["SMALL", "LARGE"].map(|map| {
        let load = format!("map {map}");
        meter.ask(&load);
        meter.measure(&load, mark::COMMAND, mark::IDLE).total().instructions
    });
    println!("{small} instructions, and {large} at {GROWTH} times the size");
    assert!(large < small * GROWTH as u64 * 3 / 2, "{small} became {large}");
}

#[test]
fn a_corridor_of_sectors() {
    assert_cost_follows_the_size("", 120, |n| {
        format!("sector s{n}\nfloor {}\n{}", n % 2, rectangle(n * 32, 0, 32, 128))
    });
}

#[test]
fn a_row_of_pillars_in_one_sector() {
    let hall = format!("sector hall\n{}", rectangle(0, 0, 32_000, 128));
    assert_cost_follows_the_size(&hall, 120, |n| {
        format!("hole GRID4\n{}", rectangle(64 + n * 32, 56, 16, 16))
    });
}

#[test]
fn a_crowd_in_one_sector() {
    let hall = format!("sector hall\n{}", rectangle(0, 0, 8000, 8000));
    assert_cost_follows_the_size(&hall, 1000, |n| {
        format!("thing 111 {},{}", 400 + n % 100 * 48, 400 + n / 100 * 48)
    });
}

#[test]
fn rooms_with_conveyors_and_deep_water() {
    assert_cost_follows_the_size("", 120, |n| {
        let (x, tag, action) = (n * 32, n + 1, [253, 242, 223, 213][n % 4]);
        let walls = format!("{x},0 action={action} tag={tag} {0},0 {0},128 {x},128", x + 32);
        format!("sector s{n}\ntag {tag}\n{walls}\nthing 111 {},100", x + 16)
    });
}
