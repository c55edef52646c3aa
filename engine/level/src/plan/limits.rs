//! What a plan has to keep to, so that it can be drawn, and saved and opened again.

use alloc::{format, string::String};

use sector0_math::{Bounds, Fixed};

use super::Plan;
use crate::draft::check_extent;
use crate::{Face, MAX_DECALS, MAX_LAMPS, MAX_PORTALS, MAX_WALLS, MAX_WIRES, Place, WallFlags};

impl Plan {
    /// Follows any change: keeps decals and mouths on their walls, and names a limit that the plan
    /// has passed.
    pub fn settle(&mut self) -> Result<(), String> {
        if check_extent(Bounds::of(self.vertices.iter().copied()), Place::Whole).is_err() {
            return Err("a level is at most 32767 units across".into());
        }
        let wires = self.sectors.iter().map(|sector| sector.roles.len()).sum();
        for (count, limit, what) in [
            (self.walls.len(), MAX_WALLS, "walls"),
            (self.decals.len(), MAX_DECALS, "decals"),
            (self.portals.len(), MAX_PORTALS, "portals"),
            (self.lamps.len(), MAX_LAMPS, "lamps"),
            (wires, MAX_WIRES, "plates and parts that follow tags"),
        ] {
            if count > limit {
                return Err(format!("a level has at most {limit} {what}"));
            }
        }
        for wall in self.walls.iter_mut().filter(|wall| wall.back.is_none()) {
            wall.flags -= WallFlags::TWO_SIDED;
        }
        let Self { vertices, walls, decals, portals, .. } = self;
        decals.retain(|decal| decal.face == Face::Front || walls[decal.wall].back.is_some());
        let mouths = portals.iter_mut().flat_map(|portal| &mut portal.mouths);
        let mouths = mouths.map(|mouth| (mouth.wall, &mut mouth.along));
        for (wall, along) in decals.iter_mut().map(|it| (it.wall, &mut it.along)).chain(mouths) {
            let [from, to] = walls[wall].vertices;
            let step = vertices[to] - vertices[from];
            // The longer axis needs no square root, and is enough for most.
            if *along < Fixed::ZERO || *along > step.x.abs().max(step.y.abs()) {
                *along = Fixed::int(along.round().min(step.length().floor()).max(0));
            }
        }
        Ok(())
    }
}
