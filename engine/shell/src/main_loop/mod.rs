//! The main loop. Each turn takes the input that is waiting, runs the tics that are due, and draws
//! if anything changed. Otherwise it sleeps.
//!
//! Events and tics go to the [`Mode`] that shows, and `requests.rs` does what that asks for.

mod benchmark;
mod commands;
mod drawing;
mod interface;
mod multiplayer;
mod opening;
mod requests;
mod stepping;

use alloc::{boxed::Box, format, string::String, vec::Vec};

use sector0_platform::{Clock, Event, Input, Key, Links, Memory, Overlay, Power};

use crate::controls::{CheatTyping, Controls, MenuMouse, Press, Typed};
use crate::game::Game;
use crate::modes::editor::EditorHost;
use crate::modes::menu::MenuContext;
use crate::modes::play::{self, Play};
use crate::modes::title::Title;
use crate::modes::{Mode, Request, cheats, intermission};
use crate::netgame::{Netplay, Stage};
use crate::services::Services;
use crate::settings::{self, Settings};
use crate::sound::{Activity, UiSound};
use crate::tic_clock::TicClock;
use crate::watch::Watch;
pub use interface::Timing;

/// The key to the left of 1.
const CONSOLE_KEY: Key = Key::Oem8;
const END_TRIAL_KEY: Key = Key::F5;

/// The whole engine, running on one machine.
pub struct Shell {
    mode: Mode,
    game: Game,
    editor: EditorHost,
    watch: Watch,
    /// From when its menu opens until the player leaves.
    netgame: Option<Overlay<dyn Netplay>>,
    services: Services,
    settings: Settings,
    controls: Controls,
    cheat_typing: CheatTyping,
    menu_mouse: MenuMouse,
    tic_clock: TicClock,
    /// The console's `step` has left the mode standing still.
    is_held: bool,
    input: Box<dyn Input>,
    clock: Box<dyn Clock>,
    links: Box<dyn Links>,
    memory: Box<dyn Memory>,
    power: Box<dyn Power>,
    start_up_problems: Vec<String>,
}

impl Shell {
    /// One turn of the main loop.
    pub fn step(&mut self) {
        while let Some(event) = self.input.next_event() {
            self.handle(event);
        }
        let was_busy = self.serve_serial();
        let now = self.clock.millis();
        let mut due = self.tic_clock.tics_due(now);
        if self.netgame.is_some() {
            due = self.step_netgame(due, now);
        }
        if due > 0 && !self.is_stopped() && !self.game.is_shared {
            (0..due).for_each(|_| self.tick());
            self.services.display.frame_rate.count_frame(now);
        }
        if self.settings.is_write_due(now) {
            self.write_settings();
        }
        self.update_sound();
        if !self.refresh() && !was_busy {
            self.clock.idle();
        } else if due > 0 && !self.is_held {
            self.time_frame(due, now);
        }
    }

    /// Whether the clock's tics are kept from the mode.
    fn is_stopped(&self) -> bool {
        self.is_held || self.services.console.is_open
    }

    /// Acts on an event, or on the cheat that it is part of.
    fn handle(&mut self, event: Event) {
        let is_menu_mouse =
            matches!(event, Event::Motion { .. } | Event::Wheel(_) | Event::ButtonPress(_))
                && self.mode.has_menu_mouse();
        let press = match is_menu_mouse {
            true => self.menu_mouse.press(event),
            false => Press::of(event, &self.settings.bindings, self.controls.is_shifted()),
        };
        if press.is_some_and(|press| !press.is_repeat) {
            self.end_melt();
            self.is_held = false;
        }
        let is_chat = self.netgame_stage() == Stage::Typing;
        let typed =
            press.filter(|_| !is_chat).map(|press| self.type_cheat(press)).unwrap_or_default();
        match press.filter(|_| typed.is_taken) {
            Some(press) => self.controls.withhold(press),
            // The controls never hear of it, so the click that starts a game fires no shot.
            None if is_menu_mouse || is_chat && press.is_some() && !is_shift(event) => {
                self.dispatch(event, press)
            }
            None => {
                self.controls.note(event, &self.settings.bindings, self.settings.options.controls);
                self.dispatch(event, press);
            }
        }
        if let Some((cheat, content)) = typed.cheat.zip(self.services.content.as_mut()) {
            let requests = cheats::carry_out(cheat, &mut self.game, content);
            if let Mode::SlowMotion(_) = self.mode {
                self.carry_out(Request::Resume);
            }
            self.view_changed();
            self.carry_out_all(requests);
        }
    }

    /// Offers a press to the cheats, if the player's own game shows.
    fn type_cheat(&mut self, press: Press) -> Typed {
        let is_typing = self.mode.needs_session()
            && !(self.mode.is_still() || self.game.replay.is_playing())
            && !(self.services.console.is_open || press.is_repeat);
        let Some(world) = self.game.world().filter(|_| is_typing) else { return Typed::default() };
        self.cheat_typing.note(press, &world.rules().cheats, self.clock.millis())
    }

    /// Gives an event to the console if that is open, and else to the mode.
    fn dispatch(&mut self, event: Event, press: Option<Press>) {
        let is_fresh = press.is_some_and(|press| !press.is_repeat);
        if is_fresh && self.services.display.notice.take().is_some() {
            self.mark_stale();
        }
        let was_menu = matches!(self.mode, Mode::Menu(_));
        let is_console_open = self.services.console.is_open;
        match event {
            _ if !is_console_open && press.is_some_and(|it| self.offer_to_netgame(event, it)) => {}
            Event::Press(CONSOLE_KEY) => self.toggle_console(),
            Event::Press(Key::Escape) if is_console_open => self.toggle_console(),
            Event::Repeat(CONSOLE_KEY) => {}
            Event::Press(key) | Event::Repeat(key) if is_console_open => self.type_key(key),
            _ if is_console_open => {}
            _ if matches!(self.mode, Mode::Editor) => {
                let request =
                    self.editor.get_mut().and_then(|it| it.handle(event, &mut self.services));
                self.carry_out_all(request);
            }
            Event::Press(END_TRIAL_KEY) if self.game.is_trial() => {
                self.carry_out(Request::Edit(None))
            }
            _ if is_fresh && self.game.replay.is_playing() => {
                self.end_replay();
                self.carry_out(Request::MAIN_MENU);
            }
            _ if let Some(request) = press.and_then(|it| self.mode.shortcut(it)) => {
                self.carry_out(request)
            }
            _ => {
                let requests = press.map(|press| self.press(press)).unwrap_or_default();
                self.carry_out_all(requests);
            }
        }
        if !was_menu && matches!(self.mode, Mode::Menu(_)) {
            self.carry_out(Request::Sound(UiSound::Open));
        }
    }

    /// Lends the mode what it needs to act on a key.
    fn press(&mut self, press: Press) -> Vec<Request> {
        let Self { mode, game, editor, watch, services, settings, .. } = self;
        let content = services.content.as_ref();
        let request = match mode {
            Mode::Title(title) => title.handle(press),
            Mode::Menu(menu) => {
                return menu.handle(press, &mut menu_context(services, game, editor, settings));
            }
            Mode::Files(chooser) => chooser.handle(press, services),
            Mode::Lessons(lessons) => lessons.handle(press, services),
            Mode::Errors(errors) => errors.handle(press),
            Mode::Play(play) => {
                (game.session.as_mut().zip(content)).and_then(|(session, content)| {
                    play.handle(press, session, settings, &content.story)
                })
            }
            Mode::SlowMotion(slow) => {
                watch.watcher.as_deref_mut().and_then(|it| slow.handle(press, it))
            }
            Mode::Intermission
                if let Some((state, content)) = game.intermission.as_mut().zip(content) =>
            {
                return intermission::handle(state, press, content);
            }
            Mode::Intermission | Mode::Editor | Mode::Multiplayer => None,
        };
        request.into_iter().collect()
    }

    /// Runs one tic of the mode.
    fn tick(&mut self) {
        let Self { mode, game, editor, watch, services, settings, controls, .. } = self;
        match mode {
            _ if let Some(melt) = &mut services.display.melt => melt.tics += 1,
            Mode::Title(title) => {
                let request = title.tick();
                self.carry_out_all(request);
            }
            Mode::Play(Play::Running) if game.replay.is_playing() => self.tick_replay(),
            Mode::Play(Play::Running) => {
                let crawls = game.session.as_ref().is_some_and(|it| it.crawler.is_some());
                let has_alt_fire = game.session.as_ref().is_some_and(|it| it.has_alt_fire);
                let (bindings, options) = (&settings.bindings, settings.options.controls);
                if let Some(session) = game.session.as_mut().filter(|_| crawls) {
                    session.refuse_mouse(controls.mouse_turn(), bindings);
                }
                let command = controls.build_command(bindings, options, crawls, has_alt_fire);
                let command = game.session.as_mut().map_or(command, |it| it.steer(command));
                game.tick_players(&[command], services);
                self.after_tic();
            }
            Mode::SlowMotion(_) => {
                services.display.is_stale |=
                    watch.watcher.as_mut().is_some_and(|it| it.tick_slow_motion());
            }
            Mode::Intermission => {
                if let Some((state, content)) =
                    game.intermission.as_mut().zip(services.content.as_ref())
                {
                    let requests = intermission::tick(state, content);
                    self.carry_out_all(requests.into_iter().flatten());
                }
            }
            Mode::Editor => editor.get_mut().into_iter().for_each(|editor| editor.tick(services)),
            Mode::Play(_)
            | Mode::Menu(_)
            | Mode::Files(_)
            | Mode::Errors(_)
            | Mode::Lessons(_)
            | Mode::Multiplayer => {}
        }
    }

    fn after_tic(&mut self) {
        self.services.display.is_stale = true;
        let session = self.game.session.as_mut();
        let request = session.and_then(|it| play::after_tic(it, &self.settings.bindings));
        self.carry_out_all(request);
    }

    fn set_mode(&mut self, mode: Mode) {
        (self.mode, self.is_held) = (mode, false);
        self.restart_mode();
    }

    /// Starts the mode's music and its clock. Time and taps from before do not carry over.
    fn restart_mode(&mut self) {
        self.editor.get_mut().into_iter().for_each(|editor| editor.suspend());
        if let Mode::Title(title) = &mut self.mode {
            *title = Title::default();
        }
        if self.game.session.is_none() {
            self.services.sound.cut_world();
        }
        self.carry_out(Request::ChangeMusic);
        self.tic_clock.restart(self.clock.millis());
        self.controls.forget_taps();
        let display = &mut self.services.display;
        display.frame_rate.restart();
        (display.melt, display.notice, display.is_stale) = (None, None, true);
    }

    /// Gives the player a line to read, wherever the mode shows such lines.
    fn tell(&mut self, message: String) {
        match (&self.mode, &mut self.game.session, self.editor.get_mut()) {
            (Mode::Play(Play::Running), Some(session), _) => session.say(message),
            (Mode::Editor, _, Some(editor)) => editor.say(message),
            _ => self.services.display.notice = Some(message),
        }
        self.mark_stale();
    }

    /// Has the screen drawn again, unless it holds the frame that `view` left.
    fn mark_stale(&mut self) {
        self.services.display.is_stale |= !self.mode.is_still();
    }

    fn toggle_console(&mut self) {
        self.services.console.is_open ^= true;
        self.restart_mode();
    }

    fn type_key(&mut self, key: Key) {
        self.services.display.is_stale = true;
        let panel = &mut self.services.console.panel;
        if let Some(line) = panel.type_key(key, self.controls.is_shifted()) {
            let answer = commands::answer(self, line);
            self.services.report_sound();
            answer.iter().for_each(|line| self.services.console.panel.print(line));
        }
    }

    /// Runs the next command on the serial port, if one is whole. False if no byte was waiting.
    fn serve_serial(&mut self) -> bool {
        let has_read = self.services.console.poll();
        let Some(line) = self.services.console.take_command() else { return has_read };
        let answer = commands::answer(self, line);
        self.services.report_sound();
        answer.iter().for_each(|line| self.services.console.send_line(line));
        true
    }

    fn update_sound(&mut self) {
        if self.game.session.as_mut().is_some_and(|it| it.has_new_tune()) {
            self.carry_out(Request::ChangeMusic);
        }
        let is_moving = matches!(self.mode, Mode::Play(Play::Running) | Mode::Intermission);
        let activity = Activity {
            has_game: self.game.is_in_progress(),
            is_running: is_moving && !self.is_stopped() || self.game.is_shared,
            shows_volumes: matches!(&self.mode, Mode::Menu(menu) if menu.shows_options()),
        };
        self.services.sound.update(self.game.world(), activity);
        self.services.report_sound();
    }

    fn write_settings(&mut self) {
        if let Err(cause) = self.settings.write(&mut *self.services.files) {
            self.services.console.warn(&format!("{}: {cause}", settings::FILE_NAME));
            self.tell(format!("Settings not kept: {cause}"));
        }
    }
}

/// Chat needs to know of Shift, though the controls hear of none of its other keys.
fn is_shift(event: Event) -> bool {
    matches!(event, Event::Press(Key::LShift | Key::RShift))
}

fn menu_context<'a>(
    services: &'a mut Services,
    game: &'a Game,
    editor: &'a EditorHost,
    settings: &'a mut Settings,
) -> MenuContext<'a> {
    MenuContext {
        content: services.content.as_ref(),
        game,
        editor,
        settings,
        files: &mut *services.files,
    }
}
