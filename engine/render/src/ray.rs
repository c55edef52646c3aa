//! The raycaster: one ray for each column, stepped from cell to cell (a DDA).
//!
//! ```text
//!   +---+---+---+###+     A ray leaves a cell through one of the two edges that meet at the corner
//!   |   |   | 3 |#4#|     ahead of it. Which one depends only on the side of the ray that the
//!   +---+---c---+###+     corner `c` is on, and that is the sign of a cross product. Moving the
//!   | 0 | 1 | 2 |         corner by a cell changes the product by a constant, so a step costs one
//!   +---+---+---+         addition, and no division is needed to start.
//! ```
//!
//! Rays aim at evenly spaced points of a flat screen, and walls are sized by depth, not by the
//! length of the ray, so there is no fisheye. Neighbouring rays that meet the same wall are painted
//! together. Those that can see past it, as through an open door, go on to the next.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use sector0_level::{Area, CELL, Face, Grid, Level, WallId};
use sector0_math::{Fixed, Point, wide};
use sector0_platform::WIDTH;

use crate::lens::CENTRE_X;
use crate::paint::{Closed, Painter};
use crate::view::View;

/// A wall, and the side of it that a ray meets.
type Hit = (WallId, Face);

#[derive(Clone, Copy, Default)]
struct Ray {
    /// Towards its column, in pixels. Each part is under 640.
    direction: Point,
    cell: usize,
    /// Negative when the ray passes the corner ahead on the side that leaves east or west.
    corner_side: i32,
    /// Whether the door in its cell, if there is one, has had its turn.
    door_tried: bool,
    hit: Option<Hit>,
}

/// The working memory of the raycaster.
pub struct Caster {
    rays: Vec<Ray>,
    /// Ranges of columns whose rays have further to go.
    unfinished: Vec<Range<usize>>,
}

impl Caster {
    pub fn new() -> Self {
        Self { rays: vec![Ray::default(); WIDTH], unfinished: Vec::with_capacity(WIDTH) }
    }

    pub fn cast(&mut self, grid: &Grid, painter: &mut Painter<'_>) {
        if self.aim(grid, &painter.view).is_none() {
            return;
        }
        let (level, eye) = (painter.level, painter.view.eye);
        self.unfinished.push(0..WIDTH);
        while let Some(columns) = self.unfinished.pop() {
            let rays = &mut self.rays[columns.clone()];
            rays.iter_mut().for_each(|ray| ray.hit = ray.advance(level, grid, eye));
            let mut x = columns.start;
            for bundle in rays.chunk_by(|left, right| left.hit == right.hit) {
                let columns = x..x + bundle.len();
                x = columns.end;
                let Some((wall, face)) = bundle[0].hit else { continue };
                if let Some(sector) = level.sector_beside(wall, face) {
                    painter.reach_sector(sector);
                }
                match painter.wall(wall, face, columns.clone()) {
                    Closed::None => self.unfinished.push(columns),
                    Closed::Some => self.unfinished.extend(painter.open_parts(columns)),
                    Closed::All => {}
                }
            }
        }
    }

    /// Starts every ray in the eye's cell, unless that is solid or off the grid.
    fn aim(&mut self, grid: &Grid, view: &View<'_>) -> Option<()> {
        let place =
            |at: Fixed, cells| usize::try_from(at.0 >> 22).ok().filter(|&cell| cell < cells);
        let cell = place(view.eye.y, grid.height)? * grid.width + place(view.eye.x, grid.width)?;
        grid.areas[cell].sector()?;
        let inside = Point { x: Fixed(view.eye.x.0 % CELL.0), y: Fixed(view.eye.y.0 % CELL.0) };
        let [cos, sin] = view.ahead.map(|part| Fixed(part >> 14));
        let (ahead, right) = (Point { x: cos, y: sin }, Point { x: sin, y: -cos });
        let mut direction = ahead * Fixed::int(view.lens.focal) - right * Fixed::int(CENTRE_X);
        for ray in &mut self.rays {
            let to_edge = |inside: Fixed, towards: Fixed| match towards < Fixed::ZERO {
                true => inside.0,
                false => CELL.0 - inside.0,
            };
            // The distances are in cells, so the product has the units of `direction`.
            let corner_side =
                wide::mul_shift(to_edge(inside.x, direction.x), direction.y.0.abs(), 22)
                    - wide::mul_shift(to_edge(inside.y, direction.y), direction.x.0.abs(), 22);
            *ray = Ray { direction, cell, corner_side, door_tried: false, hit: None };
            direction += right;
        }
        Some(())
    }
}

impl Ray {
    /// Goes on to the next wall.
    #[inline]
    fn advance(&mut self, level: &Level, grid: &Grid, eye: Point) -> Option<Hit> {
        let area = grid.areas[self.cell];
        if area == Area::SOLID {
            return None;
        }
        if !core::mem::replace(&mut self.door_tried, true)
            && let Some(door) = grid.walls[self.cell].door
            && let Some(face) = self.meets(level, door, eye)
        {
            return Some((door, face));
        }
        self.door_tried = false;
        let (dx, dy) = (self.direction.x.0, self.direction.y.0);
        let sideways: isize = if dx < 0 { -1 } else { 1 };
        let up_or_down = if dy < 0 { -(grid.width as isize) } else { grid.width as isize };
        let (mut cell, mut corner_side) = (self.cell, self.corner_side);
        // The outermost cells are solid, so this ends.
        let step = loop {
            let step;
            (step, corner_side) = match corner_side < 0 || dy == 0 {
                true => (sideways, corner_side + dy.abs()),
                false => (up_or_down, corner_side - dx.abs()),
            };
            cell = cell.wrapping_add_signed(step);
            if grid.areas[cell] != area {
                break step;
            }
        };
        (self.cell, self.corner_side) = (cell, corner_side);
        // An edge belongs to the cell to its east or north.
        let walls = &grid.walls[cell.max(cell.wrapping_add_signed(-step))];
        let wall = if step == sideways { walls.west? } else { walls.south? };
        let from_front = level.sector_beside(wall, Face::Front) == area.sector();
        Some((wall, if from_front { Face::Front } else { Face::Back }))
    }

    /// The side of a wall that the ray meets, if its ends lie to either side of the ray.
    fn meets(&self, level: &Level, wall: WallId, eye: Point) -> Option<Face> {
        let line = &level.walls[wall].line;
        let face = line.face_of(eye);
        let is_left = |end: Point| self.direction.cross(end - eye) >= 0;
        let from_is_left = face == Face::Front;
        (is_left(line.from) == from_is_left && is_left(line.to) != from_is_left).then_some(face)
    }
}
