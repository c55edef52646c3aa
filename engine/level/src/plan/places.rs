//! Where the parts of a plan are, and what is at a place. A search looks at every wall once.

use sector0_math::{Bounds, Fixed, Point};

use super::Plan;
use crate::ray::Ray;
use crate::{Decal, Face, Line, Mouth, SectorId, WallId};

impl Plan {
    /// A wall's start and end.
    pub fn ends(&self, wall: WallId) -> [Point; 2] {
        let [from, to] = self.walls[wall].vertices;
        [self.vertices[from], self.vertices[to]]
    }

    /// A wall's line, which takes a square root and two divisions to measure.
    pub fn line(&self, wall: WallId) -> Line {
        self.line_from(wall, Face::Front)
    }

    /// A wall's line from left to right, as one side sees it.
    pub fn line_from(&self, wall: WallId, face: Face) -> Line {
        let [from, to] = self.ends(wall);
        if face == Face::Front { Line::new(from, to) } else { Line::new(to, from) }
    }

    /// The point on its wall at the middle of a decal.
    pub fn decal_at(&self, decal: &Decal) -> Point {
        self.line_from(decal.wall, decal.face).point_at(decal.along, Fixed::ZERO)
    }

    /// The point on its wall at the middle of a mouth.
    pub fn mouth_at(&self, mouth: &Mouth) -> Point {
        self.line(mouth.wall).point_at(mouth.along, Fixed::ZERO)
    }

    /// The sector that holds a point, unless it is in the void.
    pub fn sector_at(&self, point: Point) -> Option<SectorId> {
        self.side_east_of(point).and_then(|(wall, face)| self.walls[wall].sector(face))
    }

    /// The first side, which may be solid, that a ray meets going east from a hair above a point.
    pub fn side_east_of(&self, point: Point) -> Option<(WallId, Face)> {
        let mut ray = Ray::east_from(point);
        self.walls.ids().for_each(|wall| ray.show(wall, self.ends(wall)));
        ray.hit().map(|hit| (hit.wall, hit.face))
    }

    /// The nearest wall within `reach` of a point, and its side that the point is on, or else its
    /// only side.
    pub fn side_near(&self, point: Point, reach: Fixed) -> Option<(WallId, Face)> {
        let (wall, line) = self.wall_near(point, reach, &|_| true)?;
        let is_behind = self.walls[wall].back.is_some() && line.distance_to(point) < Fixed::ZERO;
        Some((wall, if is_behind { Face::Back } else { Face::Front }))
    }

    /// The nearest wall within `reach` of a point, of those that count, and its line.
    pub fn wall_near(
        &self,
        point: Point,
        reach: Fixed,
        counts: &dyn Fn(WallId) -> bool,
    ) -> Option<(WallId, Line)> {
        let (near, mut best, mut least) = (Bounds::around(point, reach), None, (reach, true));
        for wall in self.walls.ids() {
            let [from, to] = self.ends(wall);
            if from == to || !Bounds::EMPTY.with(from).with(to).touches(&near) || !counts(wall) {
                continue;
            }
            let line = Line::new(from, to);
            let rank = (line.gap_to(point), line.distance_to(point) < Fixed::ZERO);
            if rank < least {
                (best, least) = (Some((wall, line)), rank);
            }
        }
        best
    }
}
