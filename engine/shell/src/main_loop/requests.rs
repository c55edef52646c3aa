//! Doing what the modes ask for, and going from one mode to another.

use alloc::{format, string::String, vec, vec::Vec};

use sector0_game::Exit;
use sector0_game::replay::Replay;
use sector0_platform::Overlay;
use sector0_render::Method;

use super::{Shell, benchmark, menu_context};
use crate::controls::Action;
use crate::game::{LoadError, ReplayStep};
use crate::intermission::Intermission;
use crate::modes::editor::LevelSource;
use crate::modes::errors::Errors;
use crate::modes::menu::{Menu, Page, StartPoint};
use crate::modes::title::Title;
use crate::modes::{Mode, Request};
use crate::overlays;
use crate::renderers::own_method;
use crate::replays::{ReplayFinder, ReplayOrigin, ReplayState};
use crate::saves::SaveSlot;
use crate::settings::MAX_GAMMA;
use crate::sound::MusicFor;

impl Shell {
    /// For what keys and tics ask for.
    pub(super) fn carry_out_all(&mut self, requests: impl IntoIterator<Item = Request>) {
        requests.into_iter().for_each(|request| self.carry_out_with_melt(request));
    }

    /// If it leads to another screen, the old one melts into that.
    fn carry_out_with_melt(&mut self, request: Request) {
        let leads_on = match request {
            Request::NewGame(..)
            | Request::RestartMap
            | Request::FinishMap(_)
            | Request::NextScene
            | Request::EndIntermission => true,
            Request::PlayTitleReplay => !self.game.lacks_title_replay,
            // A quick-load stays quick.
            Request::Load(_) => matches!(self.mode, Mode::Menu(_)),
            _ => false,
        };
        let melts =
            leads_on && self.services.content.as_ref().is_some_and(|it| it.has_dooms_menu());
        if melts {
            // What was drawn straight to video memory is read back before a progress bar covers it.
            self.services.display.frame();
        }
        self.carry_out(request);
        if melts {
            self.begin_melt();
        }
    }

    pub(super) fn carry_out(&mut self, request: Request) {
        if self.netgame_intercepts(&request) {
            return;
        }
        let (content, watching) = (self.services.content.as_ref(), self.watch.options);
        match request {
            Request::Redraw => self.services.display.is_stale = true,
            Request::Sound(sound) => {
                // The options page may just have moved a volume, which this sound is to have.
                let options = self.settings.options;
                self.services.sound.set_volumes(options.sound_volume, options.music_volume);
                content.inspect(|content| self.services.sound.play_ui(&content.library, sound));
                match self.services.sound.choose_midi(options.uses_midi) {
                    Ok(false) => {}
                    Ok(true) => {
                        content.inspect(|content| self.services.sound.open_music(&content.library));
                        self.carry_out(Request::ChangeMusic);
                    }
                    Err(fault) => self.tell(fault),
                }
            }
            Request::Message(message) => self.tell(message),
            Request::ChangeMusic => {
                let music = if let Mode::Editor = self.mode {
                    MusicFor::Nothing
                } else {
                    self.game.music()
                };
                content.inspect(|content| self.services.sound.change_music(content, music));
            }
            Request::OpenMenu(page) => self.open_menu(page),
            Request::Resume => self.set_mode(match (&self.game.session, &self.game.intermission) {
                (Some(_), _) => Mode::PLAYING,
                (_, Some(_)) => Mode::Intermission,
                _ => Mode::Title(Title::default()),
            }),
            Request::Pause => self.set_mode(Mode::PAUSED),
            Request::NewGame(start, skill) => {
                self.game.skill = skill;
                match start {
                    StartPoint::Episode(map)
                        if content.is_some_and(|it| self.game.start_opening(&map, it)) =>
                    {
                        self.set_mode(Mode::Intermission);
                    }
                    StartPoint::Episode(map) | StartPoint::Map(map) => {
                        let started = self.game.enter_map(&map, None, &mut self.services);
                        self.play_or_show_error(started);
                    }
                }
            }
            Request::RestartMap if self.game.is_trial() => self.start_trial(),
            Request::RestartMap => {
                let started = self.game.restart_map(&mut self.services);
                self.play_or_show_error(started);
            }
            Request::FinishMap(exit) => self.finish_map(exit),
            Request::NextScene => self.restart_mode(),
            Request::EndIntermission => {
                match self.game.intermission.take().map(Intermission::into_next_map) {
                    Some((Some(map), inventory)) => {
                        let started = self.game.enter_map(&map, inventory, &mut self.services);
                        self.play_or_show_error(started);
                    }
                    Some((None, _)) => self.open_menu(Page::Main),
                    None => {}
                }
            }
            Request::PlayTitleReplay if self.game.lacks_title_replay => {}
            Request::PlayTitleReplay => {
                let replay = self.title_replay().ok().flatten();
                self.game.lacks_title_replay = replay
                    .is_none_or(|(replay, origin)| self.start_replay(replay, origin).is_err());
            }
            Request::Save(slot, name) => {
                let saved =
                    self.save_slot(slot, &name).inspect(|_| self.carry_out(Request::Resume));
                self.tell(saved.unwrap_or_else(Some).unwrap_or_else(|| "Game saved.".into()));
            }
            Request::Load(SaveSlot::QUICK)
                if SaveSlot::QUICK.is_empty(&mut *self.services.files) =>
            {
                self.tell("There is no quick save yet. The menu lists your other saves.".into());
            }
            Request::Load(slot) => match self.load_slot(slot) {
                Ok(()) => {
                    self.set_mode(Mode::PLAYING);
                    self.tell("Game loaded.".into());
                }
                Err(problem) if self.game.session.is_some() => self.tell(problem),
                Err(problem) => self.show_errors(vec![problem]),
            },
            Request::ChooseFiles => self.choose_files(None),
            Request::OpenFiles(files) => _ = self.replace_files(files, Mode::PLAYING),
            Request::Edit(source) => {
                self.open_editor(source).unwrap_or_else(|it| self.show_errors(vec![it]))
            }
            Request::StartTrial => self.start_trial(),
            Request::CloseEditor => {
                self.editor.close();
                self.services.renderers.renderer.forget_level();
                self.open_menu(Page::Main);
            }
            Request::OpenLessons => {
                self.open_lessons(None).unwrap_or_else(|it| self.show_errors(vec![it]))
            }
            Request::OpenMultiplayer => {
                self.open_multiplayer().unwrap_or_else(|it| self.show_errors(vec![it]))
            }
            Request::ShowErrors(problems) => self.show_errors(problems),
            Request::NextRenderer => self.next_renderer(),
            Request::NextXray => {
                let xray = watching.xray.next();
                let problem = self.set_xray(xray).err();
                self.tell(problem.unwrap_or_else(|| format!("X-ray: {}", xray.name())));
            }
            Request::ToggleCounters => {
                self.show_counters(!watching.shows_counters)
                    .unwrap_or_else(|problem| self.tell(problem));
            }
            Request::NextGamma => {
                let level = (self.settings.options.gamma + 1) % (MAX_GAMMA + 1);
                self.settings.options.gamma = level;
                self.settings.mark_changed();
                let own = content.and_then(|it| it.story.string(&format!("GAMMALVL{level}")));
                self.tell(own.map_or_else(|| format!("Gamma: {level} of {MAX_GAMMA}"), Into::into));
            }
            Request::StartSlowMotion => {
                self.start_slow_motion(None).unwrap_or_else(|it| self.tell(it))
            }
            Request::Benchmark => {
                let line = format!("benchmark: {}", benchmark::run(self).unwrap_or_else(|it| it));
                self.services.console.send_line(&line);
                self.services.console.panel.print(&line);
            }
            Request::Quit => {
                self.end_replay();
                if self.settings.is_unsaved() {
                    self.write_settings();
                }
                self.power.switch_off();
            }
        }
    }

    /// Goes on to the next renderer, or with Shift lets each level have its own again.
    fn next_renderer(&mut self) {
        let Some(level) = self.game.world().map(|it| it.level()) else { return };
        let (renderers, own) = (&self.services.renderers, own_method(level));
        // Shift also runs, so where there is nothing to undo it makes no difference.
        let goes_back = self.controls.is_shifted() && renderers.method(level) != own;
        let method = if goes_back { own } else { renderers.next_method(level) };
        let mut message = format!("Renderer: {}", method.name());
        if let Err(problem) = self.choose_renderer(method) {
            // The teaching renderers come last, so the key goes on round without them.
            _ = self.choose_renderer(Method::Bsp);
            message = problem;
        } else if goes_back {
            self.services.renderers.chosen = None;
        } else if method != own {
            let key = self.settings.bindings.first_name(Action::Renderer);
            message.extend([". Shift+", key, " goes back to ", own.name(), "."]);
        }
        if let Some(session) = &mut self.game.session {
            session.say(message);
        }
    }

    /// Shows a page, from which Esc goes back to the game.
    pub(super) fn open_menu(&mut self, page: Page) {
        let mut menu = Menu::default();
        let context =
            &mut menu_context(&mut self.services, &self.game, &self.editor, &mut self.settings);
        let refusal = menu.open(page, context);
        self.set_mode(Mode::Menu(menu));
        self.carry_out_all(refusal);
    }

    /// Puts errors on the screen and on the console.
    pub(super) fn show_errors(&mut self, problems: Vec<String>) {
        self.services.console.warn_all(&problems);
        self.set_mode(Mode::Errors(Errors(problems)));
    }

    /// Shows the menu if a failed load has left no game to show, and gives the error's words.
    pub(super) fn recover(&mut self, error: LoadError) -> String {
        if error.has_unloaded {
            self.open_menu(Page::Main);
        }
        error.message
    }

    fn play_or_show_error(&mut self, started: Result<(), LoadError>) {
        match started {
            Ok(()) => self.set_mode(Mode::PLAYING),
            Err(error) => self.show_errors(vec![error.message]),
        }
    }

    fn finish_map(&mut self, exit: Exit) {
        if self.game.is_trial() {
            self.carry_out(Request::Edit(None));
            self.tell("You reached the exit.".into());
        } else if let Some(content) = &self.services.content {
            self.game.finish_map(exit, content);
            match self.game.intermission {
                Some(_) => self.set_mode(Mode::Intermission),
                None => self.open_menu(Page::Main),
            }
        }
    }

    /// Gives a warning if the past had to be left out.
    pub(super) fn save_slot(
        &mut self,
        slot: SaveSlot,
        name: &str,
    ) -> Result<Option<String>, String> {
        let saved = slot.save(name, &self.game, &mut self.services);
        // The time that the disk took is not played.
        self.tic_clock.restart(self.clock.millis());
        saved
    }

    /// If it works, the caller has to set the mode.
    pub(super) fn load_slot(&mut self, slot: SaveSlot) -> Result<(), String> {
        let was_replaying = self.game.replay.is_playing();
        let Err(error) = self.load_with_files(slot) else { return Ok(()) };
        if error.has_unloaded {
            match self.game.session {
                _ if was_replaying => self.show_replay_end(),
                None if self.mode.needs_session() => self.open_menu(Page::Main),
                _ if matches!(self.mode, Mode::SlowMotion(_)) => self.set_mode(Mode::PAUSED),
                _ => self.restart_mode(),
            }
        }
        Err(error.message)
    }

    pub(super) fn start_replay(
        &mut self,
        replay: Replay,
        origin: ReplayOrigin,
    ) -> Result<(), String> {
        self.game
            .start_replay(replay, origin, &mut self.services)
            .map_err(|it| self.recover(it))?;
        self.services.console.is_open = false;
        self.set_mode(Mode::PLAYING);
        Ok(())
    }

    /// Runs a replay by one tic, or on to its next map.
    pub(super) fn step_replay(&mut self) -> Result<ReplayStep, String> {
        // The news comes one step late, since that step may replace the map and its messages.
        let has_news = match &mut self.game.replay {
            ReplayState::Playing(player) => player.take_desync_news(),
            _ => false,
        };
        let step = self.game.step_replay(&mut self.services).map_err(|it| self.recover(it))?;
        match step {
            ReplayStep::Tic => self.services.display.is_stale = true,
            ReplayStep::NextMap => self.set_mode(Mode::PLAYING),
            ReplayStep::End { .. } | ReplayStep::Abandoned => {
                self.show_replay_end();
                self.after_tic();
            }
        }
        if has_news {
            self.tell("The replay is out of step with its recording.".into());
        }
        Ok(step)
    }

    /// The same at the game's own speed. The title's replay reports nothing.
    pub(super) fn tick_replay(&mut self) {
        let is_players = !self.game.replay.is_for_title();
        match self.step_replay() {
            Ok(ReplayStep::End { checksum }) if is_players => {
                self.services.console.send_line(&format!("replay ended: checksum {checksum:08x}"));
            }
            Err(problem) if is_players => {
                self.services.console.warn(&problem);
                self.tell(problem);
            }
            Err(_) | Ok(ReplayStep::Abandoned) => self.game.lacks_title_replay = true,
            Ok(_) => {}
        }
    }

    /// The replay that the title screen has for the game in play, if any.
    pub(super) fn title_replay(&mut self) -> Result<Option<(Replay, ReplayOrigin)>, String> {
        let services = &mut self.services;
        let (loader, files) = (&*services.overlays, &mut *services.files);
        let find = Overlay::<ReplayFinder>::open(loader, files, overlays::replays)
            .map_err(|cause| format!("the replay cannot be loaded: {cause}"))?;
        Ok(find(services.content()?))
    }

    /// Ends any recording or replay.
    pub(super) fn end_replay(&mut self) {
        if self.game.end_replay(&mut self.services) {
            self.show_replay_end();
        }
    }

    /// The player's replay leaves its world paused, to be played on from. The title's leaves none.
    fn show_replay_end(&mut self) {
        let has_world = self.game.session.is_some();
        self.set_mode(if has_world { Mode::PAUSED } else { Mode::Title(Title::default()) });
    }

    /// Shows the editor, on another level or on the one that it has.
    pub(super) fn open_editor(&mut self, source: Option<LevelSource>) -> Result<(), String> {
        let content = self.services.content()?;
        self.editor.require_on_disk()?;
        let cursor = self.game.session.as_ref().and_then(|session| {
            let player = session.world.player();
            (source == Some(LevelSource::of_map(session.map(), content)))
                .then_some((player.at, player.angle))
        });
        // A game and the editor may not both fit in memory.
        self.end_replay();
        self.game.unload();
        self.watch.watcher = None;
        self.services.renderers.renderer.forget_level();
        let opened = source.map_or(Ok(()), |it| self.editor.open(it, cursor, &mut self.services));
        self.services.console.is_open &= opened.is_err();
        match self.editor.get() {
            Some(_) => self.set_mode(Mode::Editor),
            None => self.open_menu(Page::Main),
        }
        opened
    }

    /// Builds the editor's level and plays it, from where the editor last asked to.
    fn start_trial(&mut self) {
        let Some(editor) = self.editor.get_mut() else { return };
        self.game.unload();
        editor.suspend();
        self.services.free_caches();
        let progress = &self.services.progress;
        progress.begin(editor.level_name());
        let built = editor.build_trial(&mut |done, total| {
            progress.stage("Building it", 0..50);
            progress.advance(done, total);
        });
        let started = built
            .and_then(|(level, start)| self.game.start_trial(level, start, &mut self.services));
        self.set_mode(if started.is_ok() { Mode::PLAYING } else { Mode::Editor });
        self.tell(match started {
            Ok(()) => "F5 goes back to the editor.".into(),
            Err(cause) => format!("It cannot be played: {cause}"),
        });
    }
}
