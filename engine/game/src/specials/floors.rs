//! Starting a sector's floor or ceiling: a lift, a crusher, a stair, a donut, or a door's ceiling.
//! A [`Motion`] says where to in terms of the sectors round about, and this finds the heights.

use core::iter::successors;

use sector0_level::{Material, MaterialId, Plane, Quirks, Sector, SectorId};
use sector0_math::Fixed;

use super::doors::start_sliding_doors_in;
use super::movers::{Movers, Route};
use super::planes::{MovingPart, set_flat_and_type};
use crate::definitions::actions::{
    EffectId, FlatChange, Height, HeightRef, Motion, Spread, Surface, TypeChange, is_generalised,
};
use crate::scene::Scene;

/// The height of a texture that the game lacks.
const USUAL_TEXTURE: u16 = 64;
/// Where Doom's search for the highest floor starts.
const LEAST_HIGHEST_FLOOR: Fixed = Fixed::int(-500);
/// How many of a stair's steps are asked whether they still move.
const MAX_LOCKED_STEPS: usize = 256;

/// A motion that is being started.
pub(super) struct SectorMove<'a> {
    pub scene: &'a mut Scene,
    pub movers: &'a mut Movers,
    pub effect: EffectId,
    pub motion: &'a Motion,
    /// The sector before the line.
    pub model: SectorId,
    /// Is told each step of a stair in turn.
    pub last_step: &'a mut Option<SectorId>,
}

fn plane_of(sector: &Sector, surface: Surface) -> Plane {
    if surface == Surface::Floor { sector.floor } else { sector.ceiling }
}

/// The flat and the type that a sector is to have. `wanted` is the plane and the height by which a
/// neighbour is chosen, and `model` is the sector before the line.
fn changed(
    scene: &Scene,
    (sector, surface): (SectorId, Surface),
    model: SectorId,
    wanted: (Surface, Fixed),
    change: FlatChange,
) -> Option<(MaterialId, u16)> {
    let sectors = &scene.level.state.sectors;
    let mut around = scene.sector_lines.neighbours(&scene.level, sector);
    let model = match change.is_from_neighbour {
        true => around.find(|&it| plane_of(&sectors[it], wanted.0).height == wanted.1)?,
        false => model,
    };
    let special = match change.sector_type {
        TypeChange::Kept => sectors[sector].special,
        TypeChange::Cleared => 0,
        TypeChange::Copied => sectors[model].special,
    };
    Some((plane_of(&sectors[model], surface).material, special))
}

/// Changes a floor that stays where it is.
pub(super) fn change_flat(
    scene: &mut Scene,
    sector: SectorId,
    model: SectorId,
    change: FlatChange,
) {
    let here = (Surface::Floor, scene.level.state.sectors[sector].floor.height);
    if let Some(new) = changed(scene, (sector, Surface::Floor), model, here, change) {
        set_flat_and_type(&mut scene.level.state.sectors[sector], Surface::Floor, new);
    }
}

impl SectorMove<'_> {
    /// Says whether the sector was free to move.
    pub fn start(&mut self, sector: SectorId) -> bool {
        let (motion, part) = (self.motion, self.part(sector));
        if self.is_busy(part) {
            return motion.is_endless
                && self.movers.set_stopped(&self.scene.rules.actions, part, false);
        }
        if motion.surface == Surface::Ceiling
            && let Some(worked) =
                start_sliding_doors_in(self.movers, self.scene, sector, self.effect, motion)
        {
            return worked;
        }
        let mut route = self.route(sector);
        match motion.spread {
            Spread::Alone => {}
            Spread::Stairs | Spread::AnyStairs => return self.build_stairs(sector, route),
            Spread::Donut => return self.fill_donut(sector, route).is_some(),
            Spread::Ceiling => return self.start_elevator(sector, route),
        }
        if let Some(new) =
            route.becomes.take_if(|_| motion.flat_change.is_some_and(|it| !it.is_late))
        {
            set_flat_and_type(&mut self.scene.level.state.sectors[sector], motion.surface, new);
        }
        self.start_mover(sector, route)
    }

    fn is_busy(&self, part: MovingPart) -> bool {
        self.movers.is_busy(part, self.scene.level.quirks)
    }

    fn part(&self, sector: SectorId) -> MovingPart {
        MovingPart::Plane(sector, self.motion.surface)
    }

    fn start_mover(&mut self, sector: SectorId, route: Route) -> bool {
        !self.is_busy(self.part(sector))
            && self.movers.start(self.part(sector), self.effect, self.motion, route)
    }

    fn sector(&self, id: SectorId) -> &Sector {
        &self.scene.level.state.sectors[id]
    }

    fn has(&self, quirk: Quirks) -> bool {
        self.scene.level.quirks.contains(quirk)
    }

    fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = SectorId> {
        self.scene.sector_lines.neighbours(&self.scene.level, sector)
    }

    fn route(&self, sector: SectorId) -> Route {
        let (motion, Sector { floor, ceiling, .. }) = (self.motion, self.sector(sector));
        let is_ceiling = motion.surface == Surface::Ceiling;
        let (rises, here) = (motion.rises, if is_ceiling { ceiling.height } else { floor.height });
        let height = |Height { reference, offset }, up: bool| {
            let base = self.find_height(sector, reference).unwrap_or(here);
            // What is there already does not go the wrong way for the sake of an offset.
            let offset = if base == here && up != (offset.0 > 0) { 0 } else { offset.0 };
            let height = Fixed(base.0.saturating_add(offset));
            if is_ceiling { height.max(floor.height) } else { height }
        };
        let out = height(motion.out, rises);
        let is_lift = !is_ceiling && !rises && motion.back.is_some();
        let out = if is_lift && is_generalised(self.effect) { out.min(here) } else { out };
        let back = motion.back.map(|back| height(back, !rises));
        let back = back.map(|back| if rises { back.min(here) } else { back.max(here) });
        let rises = if motion.out.reference == HeightRef::LineFloor { out > here } else { rises };
        let matched = match motion.out.reference {
            HeightRef::LowestCeiling | HeightRef::Ceiling => Surface::Ceiling,
            HeightRef::HighestFloor | HeightRef::Floor => Surface::Floor,
            _ => motion.surface,
        };
        let becomes = (motion.flat_change).and_then(|it| {
            changed(self.scene, (sector, motion.surface), self.model, (matched, out), it)
        });
        Route { rises, out, back, becomes }
    }

    fn find_height(&self, id: SectorId, reference: HeightRef) -> Option<Fixed> {
        let own = self.sector(id);
        let floors = self.neighbours(id).map(|other| self.sector(other).floor.height);
        let ceilings = self.neighbours(id).map(|other| self.sector(other).ceiling.height);
        let least = |height| self.has(Quirks::DOOM_NEIGHBOURS).then_some(height);
        match reference {
            HeightRef::Here => None,
            HeightRef::Floor => Some(own.floor.height),
            HeightRef::LowestFloor => floors.chain([own.floor.height]).min(),
            HeightRef::HighestFloor => floors.max().max(least(LEAST_HIGHEST_FLOOR)),
            HeightRef::NextFloor => floors.filter(|&floor| floor > own.floor.height).min(),
            HeightRef::LowestCeiling if is_generalised(self.effect) => ceilings.min(),
            HeightRef::LowestCeiling => {
                let is_floor = self.motion.surface == Surface::Floor;
                ceilings.chain(is_floor.then_some(own.ceiling.height)).min()
            }
            HeightRef::HighestCeiling => ceilings.max().max(least(Fixed::ZERO)),
            HeightRef::Texture => {
                let rise = i32::from(self.shortest_texture(id, Surface::Floor)?.min(4096));
                Some(Fixed(own.floor.height.0.saturating_add(Fixed::int(rise).0)))
            }
            HeightRef::Ceiling => Some(own.ceiling.height),
            HeightRef::NextLowerFloor => floors.filter(|&it| it < own.floor.height).max(),
            HeightRef::NextCeiling => ceilings.filter(|&it| it > own.ceiling.height).min(),
            HeightRef::NextLowerCeiling => ceilings.filter(|&it| it < own.ceiling.height).max(),
            HeightRef::ByTexture => {
                let Motion { surface, rises, .. } = *self.motion;
                let way = Fixed::int(self.shortest_texture(id, surface)?.min(4096).into());
                Some(Fixed(plane_of(own, surface).height.0.saturating_add(if rises {
                    way.0
                } else {
                    -way.0
                })))
            }
            HeightRef::LineFloor => Some(self.sector(self.model).floor.height),
        }
    }

    /// Of those on a floor's edge, or on a ceiling's.
    fn shortest_texture(&self, sector: SectorId, surface: Surface) -> Option<u16> {
        let Scene { level, rules, sector_lines, .. } = &*self.scene;
        let linedefs = sector_lines.of(sector).iter().map(|&id| &level.linedefs[id]);
        let sides = linedefs.filter_map(|linedef| Some([linedef.front, linedef.back?])).flatten();
        let pictures = &rules.actions.pictures;
        let height_of = |part: MaterialId| match level.materials[part] {
            Material::Texture(name) => pictures.height_of(name).unwrap_or(USUAL_TEXTURE),
            _ => USUAL_TEXTURE,
        };
        let blank = pictures
            .first_texture
            .filter(|_| self.has(Quirks::BLANK_FIRST_TEXTURE | Quirks::DOOM_NEIGHBOURS));
        let sides = sides.map(|side| level.state.sidedefs[side]);
        let parts = sides.map(|it| if surface == Surface::Floor { it.lower } else { it.upper });
        parts.filter_map(|part| part.map(height_of).or(blank.map(|it| it.height))).min()
    }

    /// The sectors that may be a step's next: those behind its lines, most often with its flat.
    fn steps_after(&self, step: SectorId) -> impl Iterator<Item = SectorId> {
        let lines = self.scene.sector_lines.two_sided(&self.scene.level, step);
        let (flat, takes_any) =
            (self.sector(step).floor.material, self.motion.spread == Spread::AnyStairs);
        let behind = lines.filter(move |it| it[0] == step).map(|[_, back]| back);
        behind.filter(move |&it| takes_any || self.sector(it).floor.material == flat)
    }

    /// Each step leads to the first that is free.
    fn build_stairs(&mut self, first: SectorId, mut route: Route) -> bool {
        // Stairs that turn round cannot do so until every step has arrived.
        let steps = successors(Some(first), |&step| self.steps_after(step).find(|&it| it != step));
        if is_generalised(self.effect)
            && steps.take(MAX_LOCKED_STEPS).any(|it| self.is_busy(self.part(it)))
        {
            return false;
        }
        let mut next = Some(first);
        while let Some(step) = next.filter(|&it| self.start_mover(it, route)) {
            *self.last_step = Some(step);
            next = self.steps_after(step).find(|&it| {
                let is_free = !self.is_busy(self.part(it));
                if is_free || self.has(Quirks::DOOM_STAIRS) {
                    route.out = Fixed(route.out.0.saturating_add(self.motion.out.offset.0));
                }
                is_free
            });
        }
        true
    }

    /// The ceiling goes as far as the floor does.
    fn start_elevator(&mut self, sector: SectorId, route: Route) -> bool {
        let (Sector { floor, ceiling, .. }, part) =
            (*self.sector(sector), MovingPart::Plane(sector, Surface::Ceiling));
        let above = |height| height + (ceiling.height - floor.height);
        let upper =
            Route { out: above(route.out), back: route.back.map(above), becomes: None, ..route };
        !self.is_busy(part)
            && self.start_mover(sector, route)
            && self.movers.start(part, self.effect, self.motion, upper)
    }

    /// A pillar sinks and the pool round it rises, both to the floor beyond the pool.
    fn fill_donut(&mut self, pillar: SectorId, route: Route) -> Option<()> {
        let pool = self.neighbours(pillar).next()?;
        let shore = self.neighbours(pool).find(|&other| other != pillar)?;
        let floor = self.sector(shore).floor;
        let sinking = Route { rises: false, out: floor.height, ..route };
        self.start_mover(
            pool,
            Route { rises: true, becomes: Some((floor.material, 0)), ..sinking },
        );
        self.start_mover(pillar, sinking).then_some(())
    }
}
