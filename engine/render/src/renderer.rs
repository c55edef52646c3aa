//! The renderer as its callers see it: prepare a level, then draw frames by any method.

use alloc::{boxed::Box, rc::Rc};

use sector0_art::{Art, LightTable};
use sector0_level::{Level, Progress, SpriteFrame};
use sector0_math::Angle;
use sector0_memory::in_full;
use sector0_platform::{Frame, Overlay};

use crate::appearances::Appearances;
use crate::blockmap_rays::BlockmapRaycaster;
use crate::bsp::BspWalk;
use crate::canvas::Rect;
use crate::crosshair::Crosshair;
use crate::fake_heights::SeenSectors;
use crate::fallback::{Fallback, Shortage};
use crate::frustum::Frustum;
use crate::grid_rays::GridRaycaster;
use crate::method::Method;
use crate::pipeline::{Area, Bands, Context, MOST_PORTALS_DEEP, Pipeline, Scratch, Stages};
use crate::portal::PortalFlood;
use crate::probe::{Counters, CountingProbe, Probe, ViewRays};
use crate::raster::{LightBuffer, Raster};
use crate::ray_map;
use crate::scene::Scene;
use crate::teaching::{Teaching, teaching};
use crate::view::View;
use crate::viewport::Viewport;

/// The tables and working memory that last from frame to frame.
pub struct Renderer {
    viewport: Viewport,
    field_of_view: Angle,
    frustum: Frustum,
    appearances: Appearances,
    seen_sectors: SeenSectors,
    scratch: Scratch,
    stages: Stages,
    /// Only for a level with a light map.
    light_buffer: Option<LightBuffer>,
    bsp: BspWalk,
    portal: PortalFlood,
    grid_rays: GridRaycaster,
    blockmap_rays: BlockmapRaycaster,
    teaching: Option<Overlay<dyn Teaching>>,
    fallback: Fallback,
    shortage: Option<Shortage>,
}

impl Renderer {
    /// A renderer with all seven methods, and no level yet.
    pub fn new() -> Box<Self> {
        let mut renderer = Self::without_teaching();
        renderer.set_teaching(Some(teaching().into()));
        renderer
    }

    /// One that links to none of the teaching renderers' code: see [`Self::set_teaching`].
    #[inline(never)]
    pub fn without_teaching() -> Box<Self> {
        Box::new(Self {
            viewport: Viewport::FULL,
            field_of_view: Angle::QUARTER,
            frustum: Frustum::new(Angle::QUARTER, Viewport::FULL.columns()),
            appearances: Appearances::default(),
            seen_sectors: SeenSectors::default(),
            scratch: Scratch::default(),
            stages: Stages::default(),
            light_buffer: None,
            bsp: BspWalk::new(),
            portal: PortalFlood::default(),
            grid_rays: GridRaycaster::default(),
            blockmap_rays: BlockmapRaycaster::new(),
            teaching: None,
            fallback: Fallback::default(),
            shortage: None,
        })
    }

    /// Installs the teaching renderers, or drops them with their memory. While there are none,
    /// `bsp` stands in for them, and each such frame has a [`Shortage::Method`].
    pub fn set_teaching(&mut self, teaching: Option<Overlay<dyn Teaching>>) {
        self.teaching = teaching;
    }

    /// Whether the teaching renderers are installed.
    pub fn has_teaching(&self) -> bool {
        self.teaching.is_some()
    }

    /// Frees all that drawing has gathered, here and in the art, to make room for another level.
    /// Much of it is small, but it lies all over a heap that was full, and would split every gap.
    #[inline(never)]
    pub fn clear_away(&mut self, art: &mut Art) {
        self.forget_level();
        self.stages.free_lists();
        art.start_afresh();
    }

    /// Frees what it has worked out about the last level.
    pub fn forget_level(&mut self) {
        self.free_method_memory();
        self.fallback = Fallback::default();
        self.grid_rays = GridRaycaster::default();
        self.appearances = Appearances::default();
        self.seen_sectors = SeenSectors::default();
        self.light_buffer = None;
    }

    /// Frees the working memory of every method but `bsp`.
    fn free_method_memory(&mut self) {
        self.portal = PortalFlood::default();
        self.blockmap_rays = BlockmapRaycaster::new();
        if let Some(teaching) = &mut self.teaching {
            teaching.free_memory();
        }
    }

    /// Gets ready for a level, and reads as many of its textures as the cache has room for.
    /// `progress` is told how many pictures are done, and how many there are.
    pub fn prepare(&mut self, level: &Level, art: &mut Art, progress: Progress<'_>) {
        self.prepare_with_sprites(level, &[], art, progress);
    }

    /// The same, and with the room that is left it reads sprite frames, in order and from every side.
    pub fn prepare_with_sprites(
        &mut self,
        level: &Level,
        sprite_frames: &[SpriteFrame],
        art: &mut Art,
        progress: Progress<'_>,
    ) {
        self.revise(level, art);
        self.stages.portals.forget_art();
        // With no memory for it, the level is drawn in its sectors' light alone.
        self.light_buffer =
            level.lamplight.map.as_ref().and_then(|_| LightBuffer::new(art.light_table()).ok());
        self.appearances.preload(level, sprite_frames, art, progress);
    }

    /// Gets ready for a level that is being edited, and has no light map. It reads no pictures,
    /// so it is quick enough to follow every edit.
    #[inline(never)]
    pub fn revise(&mut self, level: &Level, art: &mut Art) {
        if core::mem::replace(&mut self.field_of_view, level.field_of_view) != level.field_of_view {
            self.refocus();
        }
        self.forget_level();
        self.appearances.update(level, art);
        // If this is refused, each frame asks again.
        _ = self.stages.reserve(level);
        if level.grid.is_some() {
            _ = self.grid_rays.reserve();
        }
    }

    /// Chooses the part of the frame that [`Self::draw`] writes.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        if viewport.columns() != self.frustum.columns {
            self.refocus();
        }
    }

    /// Kept out of line, so that its callers' share of the stack has no room for a frustum.
    #[inline(never)]
    fn refocus(&mut self) {
        self.frustum = Frustum::new(self.field_of_view, self.viewport.columns());
    }

    /// Draws a scene of the level that was last prepared, with the same art.
    pub fn draw(&mut self, method: Method, scene: &Scene<'_>, art: &mut Art, frame: &mut Frame) {
        self.draw_or_fall_back(method, scene, art, frame, None);
    }

    /// Starts a frame that [`Self::finish`] puts in video memory, which on a slow card is quicker
    /// than drawing and copying. The back buffer gets only the parts that something is drawn over.
    /// Those include the `overdrawn` areas, which the caller may draw on before it finishes.
    pub fn begin(
        &mut self,
        method: Method,
        scene: &Scene<'_>,
        art: &mut Art,
        back_buffer: &mut Frame,
        overdrawn: &[Rect],
    ) {
        let mut bands = Bands::new(self.viewport.area.into());
        overdrawn.iter().filter(|area| area.height > 0).for_each(|&area| bands.buffer(area.into()));
        self.stages.bands =
            Some(bands).filter(|_| !method.is_teaching() && !self.viewport.low_detail);
        self.draw_or_fall_back(method, scene, art, back_buffer, None);
    }

    /// Writes each pixel of the viewport's area of `screen` once, and reads none. The exception is
    /// a crosshair, which the caller has drawn in the back buffer.
    pub fn finish(
        &mut self,
        scene: &Scene<'_>,
        art: &mut Art,
        back_buffer: &Frame,
        crosshair: Option<&Crosshair>,
        screen: &mut Frame,
    ) {
        let light_table = self.light_table(art);
        let mut raster = Raster::new(screen, &light_table);
        let Some(bands) = self.stages.bands.take() else {
            let Area { columns, rows } = self.viewport.area.into();
            return raster.copy(back_buffer, columns, rows);
        };
        raster.light_buffer = self.light_buffer.as_mut();
        let view = View::new(scene, &self.frustum, self.viewport.rows());
        let ctx = Context::new(
            scene,
            view,
            &self.appearances,
            &self.seen_sectors,
            art,
            raster,
            &mut self.scratch,
        );
        let mut pipeline = Pipeline::new(ctx, &mut self.stages);
        if in_full(|| pipeline.finish(&bands, back_buffer, crosshair)).is_err() {
            self.shortage = Some(Shortage::Picture);
        }
    }

    /// Draws the same frame, and counts the work.
    pub fn count(
        &mut self,
        method: Method,
        scene: &Scene<'_>,
        art: &mut Art,
        frame: &mut Frame,
    ) -> Counters {
        let mut counting = CountingProbe::new(scene.level, self.viewport);
        self.watch(method, scene, art, frame, &mut counting);
        counting.counters
    }

    /// Draws the same frame, and tells a probe of every step and every pixel.
    pub fn watch(
        &mut self,
        method: Method,
        scene: &Scene<'_>,
        art: &mut Art,
        frame: &mut Frame,
        probe: &mut dyn Probe,
    ) {
        self.draw_or_fall_back(method, scene, art, frame, Some(probe));
    }

    /// What the last frame had to do without, if this has not been asked since.
    pub fn take_shortage(&mut self) -> Option<Shortage> {
        self.shortage.take()
    }

    /// How the pixels of a scene lie on the map.
    pub fn sight(&self, scene: &Scene<'_>) -> ViewRays {
        ViewRays::new(&View::new(scene, &self.frustum, self.viewport.rows()))
    }

    /// Where the viewer aims, if that is in the view. `colours` are of the shadow and of the cross.
    pub fn crosshair(&self, scene: &Scene<'_>, colours: [u8; 2]) -> Option<Crosshair> {
        let view = View::new(scene, &self.frustum, self.viewport.rows());
        Crosshair::new(&view, scene.camera.pitch, self.viewport, colours)
    }

    /// Draws with `bsp` if the method is not installed, or lacks the memory.
    fn draw_or_fall_back(
        &mut self,
        method: Method,
        scene: &Scene<'_>,
        art: &mut Art,
        frame: &mut Frame,
        mut probe: Option<&mut dyn Probe>,
    ) {
        let is_absent = method.is_teaching() && !self.has_teaching();
        if self.fallback.is_new_choice(if is_absent { Method::Bsp } else { method }) {
            self.free_method_memory();
        }
        loop {
            let used = self.fallback.method();
            let probe = probe.as_mut().map(|probe| &mut **probe as _);
            let is_whole = in_full(|| self.draw_by(used, scene, art, frame, probe)).is_ok();
            self.shortage = match is_whole {
                true => (used != method).then_some(Shortage::Method(method)),
                false => Some(Shortage::Picture),
            };
            if !self.fallback.gives_up(is_whole, art.has_overflowed()) {
                return;
            }
            self.free_method_memory();
            // The cache may hold placeholders for what there was no room for.
            art.empty_cache();
        }
    }

    fn light_table(&self, art: &mut Art) -> Rc<LightTable> {
        match self.seen_sectors.colormap {
            None => art.light_table().clone(),
            Some(name) => art.colormap(name),
        }
    }

    fn draw_by(
        &mut self,
        method: Method,
        scene: &Scene<'_>,
        art: &mut Art,
        frame: &mut Frame,
        probe: Option<&mut dyn Probe>,
    ) {
        art.begin_frame();
        if self.stages.reserve(scene.level).is_err() {
            self.stages.bands = None;
            return;
        }
        if scene.is_panelled != self.appearances.is_panelled() {
            self.appearances = Appearances::new(scene, art);
        }
        self.appearances.update(scene.level, art);
        self.seen_sectors.update(scene);
        let light_table = self.light_table(art);
        let view = View::new(scene, &self.frustum, self.viewport.rows());
        let mut raster = Raster::new(frame, &light_table);
        raster.light_buffer = self.light_buffer.as_mut();
        raster.probe = probe.map(|probe| probe as _);
        let ctx = Context::new(
            scene,
            view,
            &self.appearances,
            &self.seen_sectors,
            art,
            raster,
            &mut self.scratch,
        );
        let mut pipeline = Pipeline::new(ctx, &mut self.stages);
        match &mut self.teaching {
            Some(teaching) if method.is_teaching() => teaching.draw(method, &mut pipeline),
            _ => pipeline.draw(
                MOST_PORTALS_DEEP,
                &mut |pipeline| match (method, &scene.level.grid) {
                    (Method::Ray, Some(grid)) => self.grid_rays.cast(grid, pipeline),
                    (Method::Ray, None) => self.blockmap_rays.cast(pipeline),
                    // The caller learns of a refusal from `in_full`.
                    (Method::Portal, _) => _ = self.portal.run(&mut self.blockmap_rays, pipeline),
                    _ => self.bsp.run(pipeline),
                },
            ),
        }
        self.viewport.enlarge(frame);
    }

    /// Draws the level from above over the frame, with a fan of the rays that reach the eye.
    pub fn draw_overlay(&self, scene: &Scene<'_>, art: &Art, frame: &mut Frame) {
        let view = View::new(scene, &self.frustum, self.viewport.rows());
        ray_map::draw(scene, &view, &self.stages.drawsegs, art, frame);
    }
}
