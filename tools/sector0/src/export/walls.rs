//! Cutting and turning walls, so that what is on them stays where it was.

use sector0_level::{Face, Id, Line, Material, MaterialId, SectorId, Side, Wall, WallId};
use sector0_math::{Fixed, Point};

use super::Draft;

impl Draft {
    /// Adds a copy of a wall, with sides of its own.
    pub fn copy_wall(&mut self, id: WallId) -> WallId {
        let (wall, sides) = (self.level.walls[id].clone(), &mut self.level.sides);
        let mut copy = |side| sides.add(Side::clone(&sides[side]));
        let (front, back) = (copy(wall.front), wall.back.map(copy));
        self.wall_sources.push(self.wall_sources[id.index()]);
        self.next_pieces.push(None);
        self.level.walls.add(Wall { front, back, ..wall })
    }

    /// Ends a wall at the whole point nearest to `along`, and gives the rest of it.
    fn split(&mut self, id: WallId, along: Fixed) -> WallId {
        let line = self.level.walls[id].line;
        let cut = super::units::whole_point(line.point_at(along, Fixed::ZERO));
        let rest = self.copy_wall(id);
        self.next_pieces[rest.index()] = self.next_pieces[id.index()].replace(rest);
        let (head, tail) = (Line::new(line.from, cut), Line::new(cut, line.to));
        (self.level.walls[id].line, self.level.walls[rest].line) = (head, tail);
        for (wall, face, skipped) in [(rest, Face::Front, head), (id, Face::Back, tail)] {
            if let Some(side) = self.side_mut(wall, face) {
                side.offset.x.0 = side.offset.x.0.wrapping_add(skipped.length.round() << 16);
            }
        }
        rest
    }

    /// Makes a wall of the stretch within `reach` of a point. A scrap at either end goes with it.
    pub fn cut_out(&mut self, mut id: WallId, centre: Point, reach: Fixed) -> WallId {
        const SCRAP: Fixed = Fixed::int(4);
        let line = self.level.walls[id].line;
        let along = line.distance_along(centre);
        if line.length - along > reach + SCRAP {
            self.split(id, along + reach);
        }
        if along > reach + SCRAP {
            id = self.split(id, along - reach);
        }
        id
    }

    /// Of the pieces that a wall has been cut into, the one at a point.
    pub fn piece_at(&self, wall: WallId, at: Point) -> WallId {
        let pieces = std::iter::successors(Some(wall), |piece| self.next_pieces[piece.index()]);
        let miss = |&piece: &WallId| {
            let line = &self.level.walls[piece].line;
            let along = line.distance_along(at);
            (-along).max(along - line.length)
        };
        pieces.min_by_key(miss).unwrap_or(wall)
    }

    /// Makes the back the front, if there is one.
    pub fn flip(&mut self, id: WallId) {
        let wall = &mut self.level.walls[id];
        if let Some(back) = &mut wall.back {
            std::mem::swap(&mut wall.front, back);
            wall.line = Line::new(wall.line.to, wall.line.from);
        }
    }

    pub fn side_mut(&mut self, wall: WallId, face: Face) -> Option<&mut Side> {
        self.level.walls[wall].side(face).map(|side| &mut self.level.sides[side])
    }

    /// For each sector, its openings to others: the wall, its face in this one, and the other.
    pub fn openings(&self) -> Vec<Vec<(WallId, Face, SectorId)>> {
        let mut openings = vec![Vec::new(); self.level.sectors.len()];
        for wall in self.level.walls.ids() {
            let beside = [Face::Front, Face::Back].map(|it| self.level.sector_beside(wall, it));
            if let [Some(front), Some(back)] = beside
                && front != back
            {
                openings[front.index()].push((wall, Face::Front, back));
                openings[back.index()].push((wall, Face::Back, front));
            }
        }
        openings
    }

    /// The id of a material, which is added if it is new.
    pub fn material(&mut self, material: Material) -> MaterialId {
        let known = self.level.materials.iter().position(|&other| other == material);
        known.map_or_else(|| self.level.materials.add(material), MaterialId::new)
    }
}
