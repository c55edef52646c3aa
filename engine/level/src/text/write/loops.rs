//! Joins the sides of a sector into closed loops.

use alloc::vec::Vec;

use sector0_math::{Angle, Point};

/// One side of a wall, with its sector on the right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stretch {
    pub ends: [Point; 2],
    /// Its place among the sorted walls.
    pub wall: usize,
    pub is_front: bool,
}

/// It starts at its lowest corner, and passes no corner twice.
pub type Loop = Vec<Stretch>;

/// Twice the area: negative for an outline, which runs clockwise, and positive for a hole.
pub fn signed_area(stretches: &[Stretch]) -> i128 {
    stretches.iter().map(|it| i128::from(it.ends[0].cross(it.ends[1]))).sum()
}

/// The loops, outlines first. Sides that are part of none are left out.
pub fn trace(mut sides: Vec<Stretch>) -> Vec<Loop> {
    sides.sort_unstable();
    let (mut is_used, mut loops) = (alloc::vec![false; sides.len()], Vec::new());
    let leaving = |at: Point| {
        sides.partition_point(|it| it.ends[0] < at)..sides.partition_point(|it| it.ends[0] <= at)
    };
    for seed in 0..sides.len() {
        let (mut path, mut next): (Loop, _) = (Vec::new(), Some(seed).filter(|&it| !is_used[it]));
        while let Some(index) = next {
            is_used[index] = true;
            path.push(sides[index]);
            let [from, to] = sides[index].ends;
            let has_visited = leaving(to).any(|it| is_used[it]);
            if has_visited && let Some(start) = path.iter().rposition(|it| it.ends[0] == to) {
                let mut closed = path.split_off(start);
                let lowest = (0..closed.len()).min_by_key(|&it| closed[it]).unwrap_or(0);
                closed.rotate_left(lowest);
                loops.push(closed);
            }
            // The sharpest turn to the right keeps to the same piece of floor.
            let turn = |it: &usize| {
                Angle::of(sides[*it].ends[1] - to)
                    .0
                    .wrapping_sub(Angle::of(from - to).0)
                    .wrapping_sub(1)
            };
            next = leaving(to).filter(|&it| !is_used[it]).min_by_key(turn);
        }
    }
    loops.retain(|it| signed_area(it) != 0);
    loops.sort_by_key(|it| (signed_area(it) > 0, it[0]));
    if loops.first().is_some_and(|it| signed_area(it) > 0) {
        loops.clear();
    }
    loops
}
