//! Drawing the walls, skies, floors and ceilings whose strips wait, an area at a time.

use core::mem::replace;
use core::ops::Range;

use sector0_level::SectorId;
use sector0_platform::WIDTH;

use super::bands::{Area, Bands};
use super::context::{Clips, Context};
use super::decals;
use super::drawsegs::{Drawsegs, Occlusion};
use super::planes::Planes;
use super::portals::Portals;
use super::sky::draw_sky;
use super::strips::{Kind, MOST_STRIPS, Occluder, Part, Strip, Strips};
use super::wall_range::{WallRange, WallTexture};
use super::wall_texture::Surface;
use crate::appearances::Appearance;
use crate::crosshair::Crosshair;
use crate::rows::Rows;

/// Walls are drawn from left to right, to within this many columns.
const ZONE: usize = 32;
const ZONES: usize = WIDTH / ZONE;
/// Ends a zone's list.
const END: u8 = u8::MAX;

/// A view's strips, and what is worked out from them once for all the areas.
pub struct Solids {
    pub strips: Strips,
    /// One for each bare strip.
    surfaces: [Surface; MOST_STRIPS],
    /// Their numbers in lists, by the zone of the screen in which they start.
    first_in_zone: [u8; ZONES],
    next_in_zone: [u8; MOST_STRIPS],
    planes: Planes,
}

impl Default for Solids {
    #[inline(always)]
    fn default() -> Self {
        let surfaces = [Surface::sky(SectorId(0)); MOST_STRIPS];
        Self {
            strips: Strips::default(),
            surfaces,
            first_in_zone: [END; ZONES],
            next_in_zone: [END; MOST_STRIPS],
            planes: Planes::default(),
        }
    }
}

impl Solids {
    /// Draws and forgets all that waits.
    #[inline(never)]
    pub fn draw_all(&mut self, ctx: &mut Context<'_>, portals: &mut Portals) {
        self.draw_adorned(ctx, portals, None);
        self.prepare(ctx);
        self.draw_area(ctx, &Area::ALL, None);
        self.strips.clear();
    }

    /// The same for walls and skies alone.
    #[cold]
    #[inline(never)]
    pub fn draw_all_walls(&mut self, ctx: &mut Context<'_>, portals: &mut Portals) {
        self.draw_adorned(ctx, portals, None);
        self.find_surfaces(ctx);
        self.draw_walls(ctx, &Area::ALL);
        self.strips.clear_walls();
    }

    /// Draws the whole of each wall that has decals or mouths, and buffers its rows in `bands`.
    #[inline(never)]
    pub fn draw_adorned(
        &self,
        ctx: &mut Context<'_>,
        portals: &mut Portals,
        mut bands: Option<&mut Bands>,
    ) {
        for strip in self.strips.of_kind(Kind::Adorned) {
            let Some(((wall, texture), (_, rows))) =
                self.wall_of(ctx, strip).zip(self.strips.part_of(strip, &Area::ALL))
            else {
                continue;
            };
            ctx.scratch.clips[strip.columns()].copy_from_slice(rows);
            draw_clipped(ctx, portals, &wall, Some(texture), strip.columns());
            if let Some(bands) = &mut bands {
                bands.buffer(Area { columns: strip.columns(), rows: Rows::around_all(rows) });
            }
        }
    }

    /// Gets ready to draw areas of the other strips.
    pub fn prepare(&mut self, ctx: &mut Context<'_>) {
        self.planes.join(ctx, &self.strips);
        self.find_surfaces(ctx);
    }

    #[inline(never)]
    fn find_surfaces(&mut self, ctx: &mut Context<'_>) {
        self.first_in_zone = [END; ZONES];
        for (number, strip) in self.strips.of_kind(Kind::Bare).iter().enumerate() {
            self.next_in_zone[number] =
                replace(&mut self.first_in_zone[strip.columns().start / ZONE], number as u8);
            let is_sky = matches!(strip.part, Part::SkyAbove | Part::SkyBelow);
            self.surfaces[number] = match if is_sky { None } else { self.wall_of(ctx, strip) } {
                Some((wall, texture)) => Surface::new(ctx, &wall, texture),
                None => Surface::sky(self.strips.wall_of(strip).sector),
            };
        }
    }

    /// Draws an area of the bare walls and the skies.
    #[inline(never)]
    fn draw_walls(&self, ctx: &mut Context<'_>, area: &Area) {
        let is_whole_height = area.rows.around(ctx.view.rows) == area.rows;
        let strips = self.strips.of_kind(Kind::Bare);
        for mut number in
            self.first_in_zone.map(usize::from).into_iter().take(area.columns.end.div_ceil(ZONE))
        {
            while let Some(strip) = strips.get(number) {
                if let Some((left, rows)) = self.strips.part_of(strip, area)
                    && (is_whole_height
                        || rows.iter().any(|rows| !rows.inside(area.rows).is_empty()))
                {
                    let (columns, window) = (left..left + rows.len(), area.rows);
                    self.surfaces[number % MOST_STRIPS].draw(
                        ctx,
                        &self.strips.wall_of(strip).cursor,
                        &Clips { columns, rows: Some(rows), window },
                    );
                }
                number = self.next_in_zone[number % MOST_STRIPS].into();
            }
        }
    }

    /// Draws an area, roughly from the top down. A crosshair there is too small to repay being
    /// buffered, so it is put back as soon as the walls have covered it, and again after the floors.
    #[inline(never)]
    pub fn draw_area(&self, ctx: &mut Context<'_>, area: &Area, crosshair: Option<&Crosshair>) {
        self.planes.draw(ctx, &self.strips, area, false);
        self.draw_walls(ctx, area);
        crosshair.inspect(|it| ctx.raster.crosshair(it));
        self.planes.draw(ctx, &self.strips, area, true);
        crosshair.inspect(|it| ctx.raster.crosshair(it));
    }

    /// Roughly how many columns of the bare walls, among some, a cut above row `y` would part.
    pub fn walls_across(&self, columns: &Range<usize>, y: u8) -> usize {
        let area = Area { columns: columns.clone(), rows: Rows::ALL };
        let parts =
            self.strips.of_kind(Kind::Bare).iter().filter_map(|it| self.strips.part_of(it, &area));
        let is_parted = |rows: Rows| rows.top < y && y < rows.bottom;
        parts.map(|(_, rows)| if is_parted(rows[rows.len() / 2]) { rows.len() } else { 0 }).sum()
    }

    /// Adds the drawsegs of the walls that wait: of all, or else only the masked ones.
    #[inline(never)]
    pub fn add_drawsegs(&self, ctx: &mut Context<'_>, drawsegs: &mut Drawsegs, wants_all: bool) {
        for kept in self.strips.walls() {
            let is_masked = matches!(kept.occluder, Occluder::Opening { is_masked: true, .. });
            if kept.occluder == Occluder::None || !(wants_all || is_masked) {
                continue;
            }
            let Some(wall) = kept.in_view(ctx) else { continue };
            match (kept.occluder, wall.far(ctx)) {
                (Occluder::Opening { windows, .. }, Some(far)) => {
                    let windows = self.strips.rows_at(windows, wall.columns.len());
                    let masked = wall.side.middle.filter(|_| is_masked);
                    drawsegs.add_two_sided(ctx, &wall, far, masked, windows);
                }
                _ => drawsegs.add(&wall, Occlusion::Solid),
            }
        }
    }

    #[inline(always)]
    fn wall_of<'a>(
        &self,
        ctx: &Context<'a>,
        strip: &Strip,
    ) -> Option<(WallRange<'a>, WallTexture)> {
        let wall = self.strips.wall_of(strip).in_view(ctx)?;
        let texture = texture_of(ctx, &wall, strip.part)?;
        Some((wall, texture))
    }
}

#[inline(always)]
fn texture_of<'a>(ctx: &Context<'a>, wall: &WallRange<'a>, part: Part) -> Option<WallTexture> {
    if matches!(part, Part::Middle | Part::Shut) {
        return Some(wall.middle(ctx, wall.side.middle.filter(|_| part == Part::Middle)));
    }
    let far = wall.far(ctx)?;
    let ceiling = wall.near_ceiling(ctx, far);
    if part == Part::Upper { wall.upper(ctx, far, ceiling) } else { wall.lower(ctx, far, ceiling) }
}

/// Draws a wall's texture, if one is given, and its decals and mouths, in the context's `clips`.
#[inline(never)]
pub fn draw_clipped(
    ctx: &mut Context<'_>,
    portals: &mut Portals,
    wall: &WallRange<'_>,
    texture: Option<WallTexture>,
    columns: Range<usize>,
) {
    match texture {
        Some(WallTexture { appearance: Appearance::Sky, .. }) => {
            draw_sky(ctx, wall.sector, Clips::of_context(columns));
        }
        _ if wall.state.has_mouths => portals.draw_wall_with_mouths(ctx, wall, texture, columns),
        _ => decals::draw_wall_with_decals(ctx, wall, texture, columns),
    }
}
