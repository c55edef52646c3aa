//! What can be asked of the engine from outside. The host tool calls these, and the console's
//! commands parse words and then call them. An error is a line for the user.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_game::replay::Replay;
use sector0_game::{Exit, RuleChoice, Skill, World};
use sector0_level::Compatibility;
use sector0_math::{Angle, Bounds, Fixed, Point};
use sector0_platform::{Drive, Frame, Overlay};
use sector0_render::{Counters, Method};

use super::{Shell, menu_context};
use crate::content::scan::PlayableFile;
use crate::content::{NO_GAME, paths};
use crate::display::ViewKind;
use crate::game::{ReplayStep, Session};
use crate::modes::editor::LevelSource;
use crate::modes::lessons::LessonsMode;
use crate::modes::play::Play;
use crate::modes::slow_motion::SlowMotion;
use crate::modes::{Mode, Request};
use crate::overlays;
use crate::replays::ReplayState;
use crate::replays::{self, Recording, ReplayOrigin};
use crate::saves::SaveSlot;
use crate::services::Services;
use crate::settings::ViewOptions;
use crate::start;
use crate::watch::{SlowMotionStep, WatchOptions, Xray};

const NO_MAP: &str = "no map is loaded: try maps, then map NAME";
const SPIN_STEP: Angle = Angle(1 << 26);

/// How long some frames took.
#[allow(missing_docs)]
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub frames: u32,
    pub millis: u64,
}

/// Files and maps.
impl Shell {
    /// What went wrong at start-up, each naming its file.
    pub fn problems(&self) -> &[String] {
        &self.start_up_problems
    }

    /// For what only reads them.
    pub(crate) fn services(&self) -> &Services {
        &self.services
    }

    pub(crate) fn playable_files(&mut self, folder: &str) -> Result<Vec<PlayableFile>, String> {
        let folder = paths::spelled(&mut *self.services.files, folder)?;
        self.services.playable_files(&folder)
    }

    pub(crate) fn drives(&mut self) -> Vec<Drive> {
        self.services.files.drives()
    }

    /// Replaces the game with the files at these paths, named as they are or as the files screen
    /// spells them. If they bring a map, it is loaded and paused.
    pub fn open_files(&mut self, names: &[&str]) -> Result<(), String> {
        let find = |word: &&str| paths::find(&mut *self.services.files, word);
        let mut names = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        names.retain(|name| !name.eq_ignore_ascii_case(start::BUILT_IN));
        self.replace_files(names, Mode::PAUSED).into_iter().next().map_or(Ok(()), Err)
    }

    /// The names of the maps that can be loaded.
    pub fn maps(&self) -> &[String] {
        self.services.content.as_ref().map_or(&[], |content| &content.maps)
    }

    /// Starts a map afresh, paused.
    pub fn load_map(&mut self, name: &str) -> Result<(), String> {
        self.game.enter_map(name, None, &mut self.services).map_err(|it| self.recover(it))?;
        self.set_mode(Mode::PAUSED);
        Ok(())
    }

    /// Opens a map or a text file in the editor. With no name it is the map in play, or else the
    /// level that the editor has, or else a new one.
    pub fn edit(&mut self, name: Option<&str>) -> Result<(), String> {
        let content = self.services.content.as_ref().ok_or(NO_GAME)?;
        let source = match (name, self.game.session.as_ref().filter(|it| !it.is_trial)) {
            (Some(name), _) => Some(LevelSource::named(name, content, &mut *self.services.files)),
            (None, Some(session)) => Some(LevelSource::of_map(session.map(), content)),
            (None, None) => self.editor.get().is_none().then_some(LevelSource::Sectors),
        };
        self.open_editor(source)
    }

    /// Shows the list of lessons, or else the lesson of a name at a step, counted from 1.
    pub fn open_lessons(&mut self, at: Option<(&str, usize)>) -> Result<(), String> {
        if let Mode::Lessons(_) = self.mode {
            // A small PC has no room for two.
            self.carry_out(Request::MAIN_MENU);
        }
        let services = &mut self.services;
        let mut lessons = LessonsMode::load(overlays::lessons, overlays::teaching, services)?;
        // A lesson that is refused has drawn over the draft.
        services.display.is_stale = true;
        at.map_or(Ok(()), |(name, step)| lessons.open(name, step, services))?;
        if self.game.replay.is_playing() {
            self.end_replay();
        }
        self.services.console.is_open = false;
        self.set_mode(Mode::Lessons(lessons));
        Ok(())
    }
}

/// The game.
impl Shell {
    /// The world of the map in play.
    pub fn world(&self) -> Result<&World, &'static str> {
        self.game.world().ok_or(NO_MAP)
    }

    fn session(&mut self) -> Result<&mut Session, &'static str> {
        self.game.session.as_mut().ok_or(NO_MAP)
    }

    /// Sets the rules of the Doom-format maps that load from now on. None leaves them to each map.
    pub fn set_rules(&mut self, compatibility: Option<Compatibility>) -> Result<(), String> {
        if matches!(self.game.replay, ReplayState::Recording(_)) {
            return Err("a recording keeps its rules: stop it first".into());
        }
        self.game.compatibility = compatibility;
        Ok(())
    }

    /// The rules of the map in play, if it has Doom's format.
    pub fn rule_choice(&self) -> Result<Option<RuleChoice>, String> {
        Ok(self.game.world().ok_or("no map is loaded")?.rule_choice())
    }

    /// The skill of the next map that loads.
    pub fn skill_mut(&mut self) -> &mut Skill {
        &mut self.game.skill
    }

    /// Goes on with the game, past any intermission.
    pub fn play(&mut self) -> Result<(), String> {
        self.carry_out(Request::EndIntermission);
        // A netgame has only been asked to go on.
        if self.game.is_shared && self.game.intermission.is_some() {
            return Ok(());
        }
        self.world()?;
        self.services.console.is_open = false;
        self.set_mode(Mode::PLAYING);
        Ok(())
    }

    /// Leaves the map as if by an exit.
    pub fn exit_map(&mut self, exit: Exit) -> Result<(), String> {
        self.world()?;
        self.carry_out(Request::FinishMap(exit));
        Ok(())
    }

    /// Switches crawler mode on or off.
    pub fn set_crawling(&mut self, is_on: bool) -> Result<(), String> {
        self.session()?.crawl(is_on).map_err(str::to_ascii_lowercase)?;
        self.view_changed();
        Ok(())
    }

    pub(crate) fn save(&mut self, slot: SaveSlot) -> Result<(), String> {
        let warning = self.save_slot(slot, "")?;
        self.services.console.warn_all(warning.as_slice());
        Ok(())
    }

    /// Leaves the game paused.
    pub(crate) fn load(&mut self, slot: SaveSlot) -> Result<(), String> {
        self.load_slot(slot).map(|()| self.set_mode(Mode::PAUSED))
    }

    /// Starts the map again, and records from there on. A game that `step` has held stays so.
    pub fn record(&mut self, name: &str) -> Result<(), String> {
        let recording = Recording::new(name)?;
        if self.game.is_trial() {
            return Err("a trial of the editor's level cannot be recorded".into());
        }
        let was_held = self.is_held;
        self.end_replay();
        self.game.start_recording(recording, &mut self.services).map_err(|it| self.recover(it))?;
        self.play().map(|()| self.is_held = was_held)
    }

    /// Ends a replay, or writes a recording and gives its length in tics.
    pub fn stop(&mut self) -> Result<Option<u32>, String> {
        if self.game.replay.is_playing() {
            self.end_replay();
            return Ok(None);
        }
        self.game.write_recording(&mut self.services).map(Some)
    }

    /// Starts a replay that is on the disk.
    pub fn replay(&mut self, name: &str) -> Result<(), String> {
        let name = replays::file_name(name);
        let started = self.services.read_file(&name).and_then(|bytes| {
            let replay = Replay::from_bytes(&bytes).map_err(|cause| cause.to_string())?;
            self.start_replay(replay, ReplayOrigin::File(name.clone()))
        });
        started.map_err(|cause| format!("{name}: {cause}"))
    }

    /// Plays a replay as fast as it can be drawn, and times all but the loading of maps. Gives the
    /// world's last checksum too. It draws the default view, unless it `uses_options`.
    pub fn timedemo(
        &mut self,
        name: &str,
        tics_per_frame: u32,
        uses_options: bool,
    ) -> Result<(Timing, u32), String> {
        self.replay(name)?;
        let own_options = self.settings.options.view;
        if !uses_options {
            self.settings.options.view = ViewOptions::DEFAULT;
        }
        self.services.display.waits_for_retrace = false;
        let (mut timing, mut tics, mut began) = (Timing::default(), 0u32, self.clock.millis());
        let outcome = loop {
            let before = self.clock.millis();
            match self.step_replay() {
                Ok(ReplayStep::Tic) => {
                    self.update_sound();
                    if tics.is_multiple_of(tics_per_frame) {
                        self.redraw();
                        timing.frames += 1;
                    }
                    tics += 1;
                }
                Ok(ReplayStep::End { checksum }) => {
                    timing.millis += before - began;
                    break Ok((timing, checksum));
                }
                Ok(ReplayStep::NextMap | ReplayStep::Abandoned) => {
                    timing.millis += before - began;
                    began = self.clock.millis();
                }
                Err(problem) => break Err(problem),
            }
        };
        (self.settings.options.view, self.services.display.waits_for_retrace) = (own_options, true);
        outcome
    }
}

/// The view.
impl Shell {
    /// What the screen shows.
    pub fn frame(&mut self) -> &Frame {
        self.services.display.frame()
    }

    /// Which mode shows, in a few words.
    pub fn describe_screen(&mut self) -> String {
        let Self { mode, game, editor, watch, services, settings, .. } = self;
        let map = game.session.as_ref().map_or("", Session::map);
        let (name, details) = match (&*mode, &game.intermission) {
            (Mode::Menu(menu), _) => {
                return [
                    "menu ",
                    &menu.page(&menu_context(services, game, editor, settings)).describe(),
                ]
                .concat();
            }
            (Mode::Multiplayer, _) => ("menu", self.netgame.as_ref().map(|it| it.describe_menu())),
            (Mode::Editor, _) => ("editor", editor.get().map(|it| it.describe())),
            (Mode::Lessons(lessons), _) => ("lesson", Some(lessons.describe())),
            (Mode::SlowMotion(_), _) => {
                ("slow", watch.watcher.as_ref().map(|it| it.slow_motion_step().to_string()))
            }
            (Mode::Intermission, Some(intermission)) => return intermission.describe().join(" "),
            (Mode::Title(_) | Mode::Intermission, _) => ("title", None),
            (Mode::Files(_), _) => ("files", None),
            (Mode::Errors(_), _) => ("errors", None),
            (Mode::Play(Play::Running), _) if game.replay.is_playing() => {
                ("replay", Some(map.into()))
            }
            (Mode::Play(Play::Running), _) if !self.is_held => ("playing", Some(map.into())),
            (Mode::Play(_), _) => ("paused", Some(map.into())),
        };
        details.map_or(name.into(), |details| format!("{name} {details}"))
    }

    /// Puts the player at a place, stops the world, and draws it alone on the whole screen.
    pub fn view(&mut self, at: Point, angle: Angle) -> Result<(), String> {
        self.end_replay();
        let world = &mut self.session()?.world;
        let Bounds { min, max } = Bounds::of(world.level().vertices.iter().copied().chain([at]));
        // A span that does not fit wraps round to less than nothing.
        if (max.x - min.x).min(max.y - min.y) < Fixed::ZERO {
            return Err("that is more than 32767 units from the far side of the map".into());
        }
        world.place_player(at, angle);
        if world.level().sector_under(at).is_none() {
            self.services.console.warn("the eye is outside the map, or inside a wall");
        }
        self.hold_still(ViewOptions::BARE);
        self.redraw();
        Ok(())
    }

    /// Times frames of the stopped world, turning left: at the player's size and detail, or else
    /// on the whole screen.
    pub fn spin(&mut self, frames: u32, uses_options: bool) -> Result<Timing, String> {
        self.end_replay();
        self.world()?;
        self.hold_still(if uses_options { self.settings.options.view } else { ViewOptions::BARE });
        let began = self.clock.millis();
        for _ in 0..frames {
            let world = &mut self.session()?.world;
            world.place_player(world.player().at, world.player().angle + SPIN_STEP);
            self.redraw();
        }
        Ok(Timing { frames, millis: self.clock.millis() - began })
    }

    fn hold_still(&mut self, options: ViewOptions) {
        self.services.console.is_open = false;
        self.set_mode(Mode::Play(Play::Still(options)));
    }

    /// The view's size, detail and frame rate. A change made here is not kept in the settings file.
    pub(crate) fn view_options_mut(&mut self) -> &mut ViewOptions {
        self.mark_stale();
        &mut self.settings.options.view
    }

    /// Makes one renderer draw every map.
    pub fn choose_renderer(&mut self, method: Method) -> Result<(), String> {
        let Services { renderers, overlays, files, .. } = &mut self.services;
        renderers
            .choose(method, || Overlay::open(&**overlays, &mut **files, overlays::teaching))?;
        self.view_changed();
        Ok(())
    }

    pub(super) fn view_changed(&mut self) {
        self.services.display.forget_backdrop();
        self.mark_stale();
    }
}

/// Watching the renderer.
impl Shell {
    /// Chooses an X-ray view, or none.
    pub fn set_xray(&mut self, xray: Xray) -> Result<(), String> {
        self.set_watch_options(WatchOptions { xray, ..self.watch.options })
    }

    /// Shows or hides the renderer's counters over the view.
    pub fn show_counters(&mut self, shows_counters: bool) -> Result<(), String> {
        self.set_watch_options(WatchOptions { shows_counters, ..self.watch.options })
    }

    fn set_watch_options(&mut self, options: WatchOptions) -> Result<(), String> {
        self.watch.options = options;
        self.view_changed();
        self.load_or_drop_watcher()
    }

    /// Draws the view out of sight, to count the work.
    pub fn count_view(&mut self) -> Result<Counters, String> {
        self.world()?;
        self.load_watcher()?;
        let layout = self.layout();
        let Services { content, renderers, display, .. } = &mut self.services;
        let (session, watcher) =
            self.game.session.as_ref().zip(self.watch.watcher.as_ref()).ok_or(NO_MAP)?;
        let (method, scene) = (
            renderers.method(session.world.level()),
            &session.scene(layout.kind == ViewKind::Still),
        );
        let (renderer, art) = (&mut *renderers.renderer, &mut content.as_mut().ok_or(NO_GAME)?.art);
        renderer.set_viewport(layout.options.viewport());
        let counters = watcher.count(renderer, method, scene, art, display.draft().0);
        self.load_or_drop_watcher().map(|()| counters)
    }

    /// Stops the world, and draws its view as far as a step, or else plays it from the first.
    pub fn slow_motion(&mut self, held_at: Option<u32>) -> Result<SlowMotionStep, String> {
        self.start_slow_motion(held_at)?;
        self.redraw();
        Ok(self.watch.watcher.as_ref().ok_or(NO_MAP)?.slow_motion_step())
    }

    pub(super) fn start_slow_motion(&mut self, held_at: Option<u32>) -> Result<(), String> {
        let method = self.services.renderers.method(self.world()?.level());
        self.load_watcher()?;
        let (is_still, goes_on_with) = match &self.mode {
            Mode::SlowMotion(slow) => (slow.is_still, Some(method)),
            other => (other.is_still(), None),
        };
        self.watch.watcher.iter_mut().for_each(|it| it.start_slow_motion(held_at, goes_on_with));
        self.services.console.is_open = false;
        self.set_mode(Mode::SlowMotion(SlowMotion { is_still }));
        Ok(())
    }
}

/// Sound.
impl Shell {
    /// The cards that were found, and how many voices are sounding.
    pub fn describe_sound(&mut self) -> String {
        self.services.sound.describe()
    }

    /// Plays an effect, at a place in the map or else at the player.
    pub fn play_sound(&mut self, name: &str, place: Option<Point>) -> Result<(), String> {
        let Services { content, sound, .. } = &mut self.services;
        self.game.world().inspect(|world| sound.move_listener(world));
        sound.play_named(&content.as_ref().ok_or(NO_GAME)?.library, name, place)
    }

    /// Plays a tune or none, until the game next changes its own.
    pub fn play_music(&mut self, name: Option<&str>) -> Result<(), String> {
        let Services { content, sound, .. } = &mut self.services;
        sound.override_music(&content.as_ref().ok_or(NO_GAME)?.library, name)
    }
}
