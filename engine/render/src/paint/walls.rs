//! One side of a wall: which strips it has, and where their textures hang.
//!
//! ```text
//!   \  near ceiling  /
//!    +--------------+     A solid wall is a ceiling, a floor and a middle.
//!    |    upper     |
//!    +--------------+     A wall between two sectors claims the near ceiling only if the far one
//!    |   (window)   |     looks different. Otherwise the next wall claims both as one, and a
//!    +--------------+     line that changes nothing costs nothing. The same goes for floors.
//!    |    lower     |
//!    +--------------+
//!   /   near floor   \
//! ```

use core::ops::Range;

use sector0_level::{Face, Id, MaterialId, Plane, Sector, Side, Wall, WallFlags, WallId};
use sector0_math::Fixed;

use super::claim::{FROM_BOTTOM, FROM_TOP};
use super::masked::Cover;
use super::strips::Hanging;
use super::{Closed, Painter};
use crate::light::Brightness;
use crate::probe::Step;
use crate::projection::{Edge, Projection};
use crate::skins::Skin;
use crate::view::View;

/// A side of a wall over some columns.
pub struct Slice<'a> {
    pub wall: &'a Wall,
    pub face: Face,
    pub side: &'a Side,
    /// The sector that the side faces.
    pub near: &'a Sector,
    pub columns: Range<usize>,
    /// At the first column, with the side's offset.
    pub projection: Projection,
}

impl Slice<'_> {
    /// The line on screen where the wall has that height.
    #[inline(always)]
    pub fn edge(&self, view: &View<'_>, height: Fixed) -> Edge {
        self.projection.edge(view, height, self.columns.len())
    }

    #[inline]
    pub fn brightness(&self, view: &View<'_>) -> Brightness {
        view.lighting.of(self.near.light).on_wall(&self.wall.line)
    }
}

impl Painter<'_> {
    /// Paints one side of a wall in some columns, where everything nearer has been painted.
    #[inline(never)]
    pub fn wall(&mut self, id: WallId, face: Face, columns: Range<usize>) -> Closed {
        let level = self.level;
        let wall = &level.walls[id];
        let Some(side) = wall.side(face).map(|side| &level.sides[side]) else {
            return Closed::None;
        };
        let near = &level.sectors[side.sector];
        let far = wall.side(face.other()).filter(|_| wall.flags.contains(WallFlags::TWO_SIDED));
        let far = far.map(|far| &level.sectors[level.sides[far].sector]);
        let is_unseen = |far: &Sector| {
            (near.floor, near.ceiling, near.light) == (far.floor, far.ceiling, far.light)
        };
        if side.middle.is_none() && far.is_some_and(is_unseen) {
            return Closed::None;
        }
        let Some(projection) = Projection::new(&self.view, &wall.line, face, &columns) else {
            return Closed::None;
        };
        self.note(|| Step::Wall { wall: id, face, columns: columns.clone() });
        self.easel.seen[id.index()] = true;
        let slice = Slice {
            wall,
            face,
            side,
            near,
            columns,
            projection: projection.shifted(side.offset.x),
        };
        match far {
            None => self.solid_wall(&slice),
            Some(far) if wall.flags.contains(WallFlags::SLIDING) => self.door(slice, far),
            Some(far) => self.opening(&slice, far, side.middle),
        }
    }

    fn solid_wall(&mut self, slice: &Slice<'_>) -> Closed {
        let Sector { floor, ceiling, .. } = *slice.near;
        self.plane_strip::<FROM_TOP>(slice, ceiling);
        self.plane_strip::<FROM_BOTTOM>(slice, floor);
        let stands = slice.wall.flags.contains(WallFlags::LOWER_UNPEGGED);
        let seam = if stands { floor.height } else { ceiling.height };
        self.fill_window(slice, slice.side.middle, seam)
    }

    /// Gives a texture all that is left of the columns, so that they hide everything behind.
    fn fill_window(
        &mut self,
        slice: &Slice<'_>,
        material: Option<MaterialId>,
        seam: Fixed,
    ) -> Closed {
        let skin = material.map_or(Skin::Colour(0), |it| self.skins.on(slice.wall, it));
        let hanging = Hanging { skin, top: slice.near.ceiling.height, seam };
        self.last_strip(slice, hanging);
        self.easel.occluders.add(slice, Cover::Solid);
        Closed::All
    }

    /// A sliding door is a solid wall as far as its leading edge, and an opening beyond.
    fn door(&mut self, slice: Slice<'_>, far: &Sector) -> Closed {
        let (wall, face, count) = (slice.wall, slice.face, slice.columns.len());
        let (from_left, moved) = match face {
            Face::Front => (wall.slid, -wall.slid),
            Face::Back => (wall.line.length - wall.slid, wall.slid),
        };
        let from_edge = slice.projection.shifted(-slice.side.offset.x - from_left);
        let is_left_of_edge = |&column: &usize| {
            let there = from_edge.skip(column);
            there.texture_column(there.scale.texel_step()) < 0
        };
        let left_count = match (wall.slid <= Fixed::ZERO, wall.slid >= wall.line.length) {
            (false, false) => (0..count).take_while(is_left_of_edge).count(),
            (is_shut, _) if is_shut == (face == Face::Front) => 0,
            _ => count,
        };
        let part = |skipped: usize, count: usize| Slice {
            columns: slice.columns.start + skipped..slice.columns.start + skipped + count,
            projection: slice.projection.skip(skipped),
            ..slice
        };
        let (left, right) = (part(0, left_count), part(left_count, count - left_count));
        let (gap, panel) = if face == Face::Front { (left, right) } else { (right, left) };
        if !panel.columns.is_empty() {
            self.solid_wall(&Slice { projection: panel.projection.shifted(moved), ..panel });
        }
        if gap.columns.is_empty() {
            return Closed::All;
        }
        self.opening(&gap, far, None);
        Closed::Some
    }

    fn opening(&mut self, slice: &Slice<'_>, far: &Sector, masked: Option<MaterialId>) -> Closed {
        let Slice { near, side, wall, .. } = *slice;
        let is_shut =
            far.ceiling.height <= near.floor.height || far.floor.height >= near.ceiling.height;
        let claims_all = is_shut || Brightness::of(near.light) != Brightness::of(far.light);
        let mut closed_any = false;

        // No wall stands between two skies: the near one is taken to be as high as the far one.
        let is_sky = |plane: Plane| matches!(self.skins.of(plane.material), Skin::Sky);
        let mut ceiling = near.ceiling;
        if ceiling.height != far.ceiling.height && is_sky(ceiling) && is_sky(far.ceiling) {
            ceiling.height = far.ceiling.height;
        }
        if claims_all || ceiling != far.ceiling {
            closed_any |= self.plane_strip::<FROM_TOP>(slice, ceiling);
        }
        if claims_all || near.floor != far.floor {
            closed_any |= self.plane_strip::<FROM_BOTTOM>(slice, near.floor);
        }

        // A step with no texture claims nothing, so the far plane floods it. Maps rely on this.
        if let Some(upper) = side.upper.filter(|_| far.ceiling.height < ceiling.height) {
            let hangs = wall.flags.contains(WallFlags::UPPER_UNPEGGED);
            let seam = if hangs { ceiling.height } else { far.ceiling.height };
            let hanging = Hanging { skin: self.skins.on(wall, upper), top: ceiling.height, seam };
            closed_any |= self.wall_strip::<FROM_TOP>(slice, hanging, far.ceiling.height);
        }
        if let Some(lower) = side.lower.filter(|_| far.floor.height > near.floor.height) {
            let hangs = wall.flags.contains(WallFlags::LOWER_UNPEGGED);
            let seam = if hangs { ceiling.height } else { far.floor.height };
            let hanging = Hanging { skin: self.skins.on(wall, lower), top: far.floor.height, seam };
            closed_any |= self.wall_strip::<FROM_BOTTOM>(slice, hanging, far.floor.height);
        }

        if is_shut {
            return self.fill_window(slice, None, Fixed::ZERO);
        }
        self.note_opening(slice, far, masked);
        if closed_any { Closed::Some } else { Closed::None }
    }
}
