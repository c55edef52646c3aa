//! Bringing the screen up to date with the mode, and loading the code that watches the renderer.

use alloc::{format, string::String};

use sector0_platform::Overlay;
use sector0_ui::hud::PaletteFlash;

use super::{Shell, menu_context};
use crate::display::{Backdrop, DrawTarget, ViewKind, ViewLayout};
use crate::modes::Mode;
use crate::modes::play::Play;
use crate::modes::slow_motion::SlowMotion;
use crate::overlays;
use crate::services::Services;
use crate::view::PlayerView;
use crate::watch::{RenderContext, WatchOptions, Watcher};

impl Shell {
    /// Draws if anything has changed, and says whether it did.
    pub(crate) fn refresh(&mut self) -> bool {
        match &self.services.display.melt {
            Some(melt) if melt.is_over() => self.end_melt(),
            Some(_) => return self.services.display.show_melt(),
            None => {}
        }
        let is_stale = self.services.display.is_stale
            || self.services.progress.has_job()
            || matches!(self.mode, Mode::Editor)
                && self.editor.get().is_some_and(|it| it.is_stale());
        if is_stale {
            self.redraw();
        }
        is_stale
    }

    pub(super) fn redraw(&mut self) {
        if let Err(problem) = self.load_or_drop_watcher() {
            self.services.console.warn(&problem);
            self.tell(problem);
        }
        self.services.display.set_gamma(self.settings.options.gamma);
        let is_covered = self.services.console.is_open;
        match self.mode {
            Mode::Play(Play::Running | Play::Still(_)) if !is_covered => self.draw_live(),
            Mode::SlowMotion(SlowMotion { is_still }) if !is_covered => {
                let bindings = &self.settings.bindings;
                let (Some(session), Some(watcher)) = (&self.game.session, &mut self.watch.watcher)
                else {
                    return;
                };
                let Services { content: Some(content), renderers, display, .. } =
                    &mut self.services
                else {
                    return;
                };
                let (method, scene) =
                    (renderers.method(session.world.level()), &session.scene(is_still));
                let DrawTarget { frame, spare, .. } = display.draft_target();
                let (renderer, art) = (&mut *renderers.renderer, &mut content.art);
                watcher.draw_slow_motion(
                    RenderContext { renderer, method, scene, art, frame, spare },
                    bindings,
                );
                self.show_draft();
            }
            Mode::Lessons(ref mut lessons) => {
                lessons.draw(&mut self.services);
                self.show_draft();
            }
            Mode::Editor => {
                self.editor
                    .get_mut()
                    .into_iter()
                    .for_each(|editor| editor.draw(&mut self.services));
                self.show_draft();
            }
            _ => {
                self.draft_static();
                self.show_draft();
            }
        }
        let Services { content, console, display, .. } = &mut self.services;
        content.iter_mut().for_each(|content| console.warn_all(&content.art.take_problems()));
        display.is_stale = false;
    }

    /// Melts the last frame into the game that now shows, which stands still meanwhile.
    pub(super) fn begin_melt(&mut self) {
        let shows_game = matches!(self.mode, Mode::Play(Play::Running) | Mode::Intermission);
        if shows_game && !self.game.is_trial() {
            self.draft_static();
            let Services { content, progress, display, .. } = &mut self.services;
            display.begin_melt(progress.has_covered_frame(), content.as_ref().map(|it| &it.art));
            self.tic_clock.restart(self.clock.millis());
        }
    }

    /// Lets the game go on, if a melt is holding it. Keys and commands do this before all else.
    pub(super) fn end_melt(&mut self) {
        if self.services.display.melt.is_some() {
            self.restart_mode();
        }
    }

    /// How the session is to be laid out.
    pub(super) fn layout(&self) -> ViewLayout {
        let kind = match (&self.mode, &self.game.session) {
            (&Mode::Play(Play::Still(options)), _) => {
                return ViewLayout { options, kind: ViewKind::Still, has_crosshair: false };
            }
            (_, Some(session)) if session.hud.automap.is_open => ViewKind::Automap,
            (_, Some(session)) if session.shows_rays => ViewKind::PlayWithRays,
            _ => ViewKind::Play,
        };
        let options = self.services.display.governor.view(self.settings.options.view);
        let is_doom = self.game.session.as_ref().is_some_and(|it| it.is_doom);
        ViewLayout { options, kind, has_crosshair: self.settings.options.has_crosshair(is_doom) }
    }

    /// Tells the governor how long a turn of the loop took, if it drew the world in play.
    pub(super) fn time_frame(&mut self, tics: u32, began_millis: u64) {
        let shows_world = self.game.session.as_ref().is_some_and(|it| !it.hud.automap.is_open);
        let display = &mut self.services.display;
        if shows_world
            && matches!(self.mode, Mode::Play(Play::Running))
            && let Some(busy) = display.ready_at_millis.checked_sub(began_millis)
        {
            let busy_millis = busy.try_into().unwrap_or(u16::MAX);
            display.governor.count_frame(self.settings.options.view, tics, busy_millis);
        }
    }

    fn draw_live(&mut self) {
        let (layout, watch, clock) = (self.layout(), &mut self.watch, &*self.clock);
        let Services { content, renderers, console, display, .. } = &mut self.services;
        if let (Some(session), Some(content)) = (&mut self.game.session, content) {
            let art = &mut content.art;
            PlayerView { session, layout, art, renderers, watch, clock, console }
                .show(display, &self.tic_clock);
        }
    }

    /// Draws the mode's panels over a backdrop.
    fn draft_static(&mut self) {
        let backdrop = match (&self.mode, &self.game.intermission, &self.services.content) {
            (Mode::Title(_) | Mode::Files(_) | Mode::Errors(_), ..) => Backdrop::TITLE,
            _ if self.game.session.is_some() => Backdrop::World(self.layout()),
            (_, Some(intermission), Some(content)) => intermission.backdrop(content),
            _ => Backdrop::TITLE,
        };
        self.update_backdrop(backdrop);
        let Self { mode, game, editor, services, settings, netgame, .. } = self;
        let page = match mode {
            Mode::Menu(menu) => Some(menu.page(&menu_context(services, game, editor, settings))),
            _ => None,
        };
        let (art, story) = services.content.as_mut().map(|it| (&mut it.art, &it.story)).unzip();
        services.display.draft_static(art, &mut |canvas| match (&*mode, &page) {
            (_, Some(page)) => page.draw(canvas, backdrop == Backdrop::TITLE),
            (Mode::Multiplayer, _) => {
                netgame.iter().for_each(|it| it.draw_menu(canvas, backdrop == Backdrop::TITLE))
            }
            (Mode::Intermission, _)
                if netgame.as_ref().is_some_and(|it| it.draw_tally(canvas, game)) => {}
            (Mode::Intermission, _)
                if let Some((it, story)) = game.intermission.as_ref().zip(story) =>
            {
                it.draw(canvas, story)
            }
            (Mode::Files(chooser), _) => chooser.draw(&mut canvas.pen()),
            (Mode::Errors(errors), _) => errors.draw(&mut canvas.pen()),
            (Mode::Play(play), _) => play.draw(canvas),
            _ => {}
        });
    }

    /// Draws the backdrop, unless the display has it from the last frame.
    fn update_backdrop(&mut self, backdrop: Backdrop) {
        let Services { content, renderers, console, display, .. } = &mut self.services;
        let library = content.as_ref().map(|content| &*content.library);
        let dim_row =
            backdrop.dim_row(matches!(self.mode, Mode::Menu(_) | Mode::Multiplayer), library);
        let Some(mut target) = display.begin_static(backdrop, dim_row) else { return };
        let mut art = content.as_mut().map(|content| &mut content.art);
        if let (Backdrop::World(layout), Some(session), Some(art)) =
            (backdrop, &mut self.game.session, &mut art)
        {
            let (watch, clock) = (&mut self.watch, &*self.clock);
            PlayerView { session, layout, art, renderers, watch, clock, console }
                .draw_backdrop(&mut target);
        }
        backdrop.draw(target, art, dim_row);
    }

    /// Puts the console on the draft, if it is open, and shows that.
    fn show_draft(&mut self) {
        let Services { content, console, display, .. } = &mut self.services;
        let art = content.as_ref().map(|content| &content.art);
        if console.is_open {
            let (draft, theme) = display.draft();
            console.panel.draw(&mut theme.pen(draft, art));
        }
        art.inspect(|art| display.set_flash(PaletteFlash::NONE, art));
        display.show_draft();
    }

    /// Loads the overlay of slow motion, X-rays and counters, unless it is in memory.
    pub(super) fn load_watcher(&mut self) -> Result<(), String> {
        if self.watch.watcher.is_none() {
            let Services { overlays, files, .. } = &mut self.services;
            let opened = Overlay::<dyn Watcher>::open(&**overlays, &mut **files, overlays::watch);
            let problem =
                |cause| format!("slow motion, X-rays and counters cannot be loaded: {cause}");
            self.watch.watcher = Some(opened.map_err(problem)?);
        }
        Ok(())
    }

    /// Holds that overlay just while there is a view to use it on. If it fails to load, X-rays and
    /// counters go off.
    pub(super) fn load_or_drop_watcher(&mut self) -> Result<(), String> {
        let is_wanted = self.watch.options.is_on() || matches!(self.mode, Mode::SlowMotion(_));
        if is_wanted && self.game.session.is_some() {
            return self
                .load_watcher()
                .inspect_err(|_| self.watch.options = WatchOptions::default());
        }
        self.watch.watcher = None;
        Ok(())
    }
}
