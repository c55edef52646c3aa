//! The back buffer, and copying no more of it to the screen than changed.
//!
//! ```text
//!   live:    world, labels --------------------------> frame --their areas------> screen
//!   static:  world or title -> backdrop -> + panels -> draft --what differs-----> screen
//! ```
//!
//! A live frame goes straight to the back buffer, and what it touches is known beforehand. On a PC
//! with no time to spare, most of its view skips even that, and is drawn in video memory. Under a
//! menu or the console the picture stands still, so it is kept, and a key draws only the panels.

mod backdrop;
mod frame_rate;
mod gamma;
mod governor;
mod layout;
mod melt;
mod speed;

use alloc::{boxed::Box, string::String};
use core::mem::{replace, swap};
use core::ops::Range;

use sector0_art::Art;
use sector0_platform::{Clock, DirtyRegion, DoubledBlocks, Frame, Screen, WIDTH, font};
use sector0_render::canvas::Rect;
use sector0_ui::hud::PaletteFlash;
use sector0_ui::{ABOVE_BAR, Canvas, Ink, Theme};

use crate::tic_clock::TicClock;
pub(crate) use backdrop::Backdrop;
use frame_rate::FrameRate;
use gamma::Gamma;
use governor::Governor;
pub(crate) use layout::{ViewKind, ViewLayout};
use melt::Melt;
pub use speed::Speed;

pub(crate) const NOWHERE: Rect = Rect::new(0, 0, 0, 0);
/// Between the edge of the screen and the text over a view.
pub(crate) const LABEL_MARGIN: usize = 4;
/// Holds the rays from above.
pub(crate) const RAYS_AREA: Rect = Rect::new(0, 0, 128, 108);

/// Drawing in the back buffer and copying can take this much longer than going direct.
const SPARE_FOR_BUFFERING_MILLIS: u32 = 6;

/// Given the art and the back buffer, completes a view in video memory.
pub(crate) type Finish<'a> = &'a mut dyn FnMut(&mut Art, &Frame, &mut Frame);

/// What a live frame has drawn besides the view.
pub(crate) struct HudChanges {
    /// Where it has text.
    pub labels: [Rect; 3],
    /// Holds all else that is drawn over the view.
    pub overdrawn: [Rect; 3],
    /// The panels of the status bar that changed.
    pub panels: [Option<Rect>; 7],
    pub flash: PaletteFlash,
}

pub(crate) struct Display {
    screen: Box<dyn Screen>,
    pub theme: Theme,
    /// The screen no longer shows how things stand.
    pub is_stale: bool,
    /// A line at the foot of a static frame, until the next key.
    pub notice: Option<String>,
    /// While there is one, `frame` is melting into `draft`, and nothing else is drawn.
    pub melt: Option<Melt>,
    pub frame_rate: FrameRate,
    pub governor: Governor,
    /// When the last frame of play would have been shown, had it not waited for retrace.
    pub ready_at_millis: u64,
    /// False while frames are being timed.
    pub waits_for_retrace: bool,
    /// What the screen shows, unless it `is_partial`.
    frame: Box<Frame>,
    /// The last view went straight to video memory, and `frame` has only some of it.
    is_partial: bool,
    /// Frames of play leave no time to wait for retrace.
    is_late: bool,
    /// The next static frame, until it has been compared with the last.
    draft: Box<Frame>,
    backdrop: Box<Frame>,
    /// What `backdrop` holds and the COLORMAP row that dims it, if that is up to date.
    cached_backdrop: Option<(Backdrop, u8)>,
    /// How `frame` is laid out, if it is a live one.
    layout: Option<ViewLayout>,
    /// Where that frame has text.
    labels: [Rect; 3],
    /// How long the last live frame took to copy.
    copy_millis: u64,
    /// None if the screen's palette has yet to get the gamma.
    flash: Option<PaletteFlash>,
    gamma: Gamma,
}

/// The buffers, lent out to draw in.
pub(crate) struct DrawTarget<'a> {
    pub frame: &'a mut Frame,
    /// May be overwritten.
    pub spare: &'a mut Frame,
    pub theme: &'a Theme,
}

impl Display {
    pub fn new(screen: Box<dyn Screen>) -> Self {
        Self {
            screen,
            theme: Theme::PLAIN,
            is_stale: true,
            notice: None,
            melt: None,
            frame_rate: FrameRate::default(),
            governor: Governor::default(),
            ready_at_millis: 0,
            waits_for_retrace: true,
            frame: Frame::blank(),
            is_partial: false,
            is_late: false,
            draft: Frame::blank(),
            backdrop: Frame::blank(),
            cached_backdrop: None,
            layout: None,
            labels: [NOWHERE; 3],
            copy_millis: 0,
            flash: Some(PaletteFlash::NONE),
            gamma: Gamma::new(0),
        }
    }

    /// What the screen shows.
    pub fn frame(&mut self) -> &Frame {
        if core::mem::take(&mut self.is_partial) {
            self.screen.lend_memory(&mut |video| {
                self.frame.0.copy_from_slice(&video.0);
                0
            });
        }
        &self.frame
    }

    /// To be called when the game, the map or the renderer changes.
    pub fn forget_backdrop(&mut self) {
        self.cached_backdrop = None;
    }

    /// Tints the screen, unless it has that tint already.
    pub fn set_flash(&mut self, flash: PaletteFlash, art: &Art) {
        if self.flash.replace(flash) != Some(flash) {
            let mut palette = flash.palette(art);
            self.gamma.correct(&mut palette);
            self.screen.flash_palette(&palette);
        }
    }

    /// Brightens the screen from the next frame on.
    pub fn set_gamma(&mut self, level: u8) {
        if level != self.gamma.level {
            (self.gamma, self.flash) = (Gamma::new(level), None);
        }
    }

    /// To be called when the screen has been given a game's plain palette, which has these inks.
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.flash = (self.gamma.level == 0).then_some(PaletteFlash::NONE);
    }

    /// Whether a view of the world had best go straight to video memory. That is quicker, but it
    /// cannot wait for retrace, and so it is for frames that would not wait anyway.
    pub fn prefers_direct(&self, layout: ViewLayout) -> bool {
        let waits = self.waits_for_retrace && !self.is_late && layout.kind != ViewKind::Still;
        !waits
            && self.layout == Some(layout)
            && !layout.is_low_detail()
            && self.screen.lends_memory()
    }

    /// The rows that had text in the last frame, where the border may have to be mended.
    pub fn old_label_rows(&self) -> [Rect; 3] {
        self.labels.map(whole_rows)
    }

    /// Starts a live frame: mends the border round the view. Adds to `dirty` the areas besides the
    /// view that are to be copied, and says whether the last frame was laid out differently.
    pub fn begin_live(&mut self, layout: ViewLayout, dirty: &mut DirtyRegion) -> bool {
        let view = layout.view_area();
        self.forget_backdrop();
        let old_labels = replace(&mut self.labels, [NOWHERE; 3]);
        let is_new = self.layout.replace(layout) != Some(layout);
        if view != Rect::SCREEN && (is_new || view != ABOVE_BAR) {
            for &area in if is_new { &[Rect::SCREEN][..] } else { &old_labels } {
                self.theme.pen(&mut self.frame, None).border(view, area);
                add(dirty, area);
            }
        }
        if layout.kind == ViewKind::PlayWithRays {
            add(dirty, RAYS_AREA);
        }
        is_new
    }

    /// The back buffer, for a live frame.
    pub fn live_target(&mut self) -> DrawTarget<'_> {
        DrawTarget { frame: &mut self.frame, spare: &mut self.draft, theme: &self.theme }
    }

    /// Writes the frame rate at the top right of a live frame, and gives the area touched.
    pub fn draw_frame_rate(&mut self) -> Rect {
        let text = self.frame_rate.label();
        let x = WIDTH - LABEL_MARGIN - text.len() * font::ADVANCE;
        self.theme.pen(&mut self.frame, None).label(x, LABEL_MARGIN, Ink::Text, text)
    }

    /// Lets `finish` complete a live frame's view in video memory, from the back buffer.
    pub fn show_direct(&mut self, flash: PaletteFlash, art: &mut Art, finish: Finish<'_>) {
        let Rect { width, height, .. } = self.layout.map_or(NOWHERE, |it| it.view_area());
        self.set_flash(flash, art);
        self.is_partial = true;
        self.screen.lend_memory(&mut |video| {
            finish(art, &self.frame, video);
            (width * height) as usize
        });
    }

    /// Copies a live frame of the world alone, at once.
    pub fn show_still(&mut self, dirty: &mut DirtyRegion, overdrawn: Rect, art: &Art) {
        self.set_flash(PaletteFlash::NONE, art);
        self.copy_live(dirty, &[overdrawn]);
    }

    /// Copies what lies round the view of a frame of play, once the view has been shown direct.
    pub fn show_surround(
        &mut self,
        dirty: &mut DirtyRegion,
        hud: &HudChanges,
        clock: &dyn Clock,
        tics: &TicClock,
    ) {
        self.labels = hud.labels;
        if self.layout.is_some_and(|it| it.view_area().width < WIDTH as i32) {
            self.labels.iter().for_each(|&area| add(dirty, area));
            self.copy_sharp(dirty);
        }
        self.copy_panels(hud);
        self.ready_at_millis = clock.millis();
        self.is_late = tics.spare_millis(self.ready_at_millis) < SPARE_FOR_BUFFERING_MILLIS;
    }

    /// Copies a live frame of play, in retrace if that comes before the next tic is due.
    pub fn show_play(
        &mut self,
        dirty: &mut DirtyRegion,
        hud: &HudChanges,
        art: &Art,
        clock: &dyn Clock,
        tics: &TicClock,
    ) {
        self.labels = hud.labels;
        self.labels.iter().for_each(|&area| add(dirty, area));
        self.ready_at_millis = clock.millis() + self.copy_millis;
        let spare_millis = tics.spare_millis(self.ready_at_millis);
        self.is_late = spare_millis == 0;
        if self.waits_for_retrace {
            self.screen.await_retrace(spare_millis);
        }
        let began = clock.millis();
        self.set_flash(hud.flash, art);
        self.copy_live(dirty, [hud.labels, hud.overdrawn].as_flattened());
        self.copy_panels(hud);
        self.copy_millis = clock.millis() - began;
    }

    /// One copy would take in all that lies between two panels.
    fn copy_panels(&mut self, hud: &HudChanges) {
        for &panel in hud.panels.iter().flatten() {
            let mut dirty = DirtyRegion::none();
            add(&mut dirty, panel);
            self.copy_sharp(&dirty);
        }
    }

    /// Copies the view too. In low detail it is doubled, but for what is drawn within `overdrawn`.
    fn copy_live(&mut self, dirty: &mut DirtyRegion, overdrawn: &[Rect]) {
        let Some(layout) = self.layout else { return };
        add(dirty, layout.view_area());
        self.is_partial = false;
        if !layout.is_low_detail() {
            self.screen.show(&self.frame, dirty);
            return;
        }
        let (across, down) = ranges(layout.view_area());
        let mut doubled = DoubledBlocks::of(across, down);
        for (across, down) in overdrawn.iter().copied().map(ranges) {
            doubled.recheck(&self.frame, across, down);
        }
        self.screen.show_low_detail(&self.frame, dirty, &doubled);
    }

    /// Copies pixel for pixel. Over a world in low detail, the screen stays in its mode for that.
    fn copy_sharp(&mut self, dirty: &DirtyRegion) {
        let layout = match self.cached_backdrop {
            Some((Backdrop::World(layout), _)) => Some(layout),
            _ => self.layout,
        };
        match layout.is_some_and(ViewLayout::is_low_detail) {
            true => self.screen.show_low_detail(&self.frame, dirty, &DoubledBlocks::NONE),
            false => self.screen.show(&self.frame, dirty),
        };
    }

    /// Starts a static frame. If the cached backdrop is another, gives the buffer to draw it in.
    pub fn begin_static(&mut self, backdrop: Backdrop, dim: u8) -> Option<DrawTarget<'_>> {
        self.layout = None;
        let is_new = self.cached_backdrop.replace((backdrop, dim)) != Some((backdrop, dim));
        is_new.then_some(DrawTarget {
            frame: &mut self.backdrop,
            spare: &mut self.draft,
            theme: &self.theme,
        })
    }

    /// Copies the backdrop to the draft, and lets `draw` add the panels. The notice goes on top.
    pub fn draft_static(&mut self, art: Option<&mut Art>, draw: &mut dyn FnMut(&mut Canvas<'_>)) {
        self.draft.0.copy_from_slice(&self.backdrop.0);
        let mut canvas = Canvas::new(&mut self.draft, art, &self.theme);
        draw(&mut canvas);
        if let Some(notice) = &self.notice {
            canvas.pen().footer(notice);
        }
    }

    /// The draft, for a mode that draws all of it and keeps nothing in the buffers.
    pub fn draft_target(&mut self) -> DrawTarget<'_> {
        (self.cached_backdrop, self.layout) = (None, None);
        DrawTarget { frame: &mut self.draft, spare: &mut self.backdrop, theme: &self.theme }
    }

    /// The draft as it stands, to add to.
    pub fn draft(&mut self) -> (&mut Frame, &Theme) {
        (&mut self.draft, &self.theme)
    }

    /// Starts to melt into the draft: from the last frame, or from black if that `is_covered`.
    pub fn begin_melt(&mut self, is_covered: bool, art: Option<&Art>) {
        if is_covered {
            self.theme.pen(&mut self.frame, None).backdrop(None);
        }
        art.inspect(|art| self.set_flash(PaletteFlash::NONE, art));
        self.melt = Some(Melt::default());
    }

    /// Shows the melt as it now stands, unless the screen has that already. Says whether it did.
    pub fn show_melt(&mut self) -> bool {
        let has_moved =
            self.melt.as_mut().is_some_and(|it| it.advance(&mut self.frame, &self.draft));
        if has_moved {
            self.copy_sharp(&DirtyRegion::WHOLE);
        }
        has_moved
    }

    /// Copies to the screen the parts of the draft that differ from it.
    pub fn show_draft(&mut self) {
        swap(&mut self.frame, &mut self.draft);
        match core::mem::take(&mut self.is_partial) {
            true => self.copy_sharp(&DirtyRegion::WHOLE),
            false => self.copy_sharp(&DirtyRegion::between(&self.draft, &self.frame)),
        }
    }
}

/// The whole of the rows that an area is in.
pub(crate) fn whole_rows(area: Rect) -> Rect {
    Rect { x: 0, width: WIDTH as i32, ..area }
}

fn add(dirty: &mut DirtyRegion, area: Rect) {
    let (across, down) = ranges(area);
    dirty.add(across, down);
}

/// Its columns and its rows.
fn ranges(Rect { x, y, width, height }: Rect) -> (Range<usize>, Range<usize>) {
    (x as usize..(x + width) as usize, y as usize..(y + height) as usize)
}
