//! Going from the menu through the lobby to play, and out again.

use alloc::string::String;
use alloc::{boxed::Box, format, vec};
use core::mem::replace;

use sector0_net::Signal;
use sector0_platform::Key;
use sector0_ui::menu::MenuPage;
use sector0_ui::{Canvas, list::ListCursor, printable};

use super::choices::Choices;
use super::lobby::{Lobby, Outcome};
use super::menu::{self, Row};
use super::play::{Ending, Play};
use super::{NetContext, Netplay, Stage};
use crate::controls::{Action, Press};
use crate::game::Game;
use crate::modes::{Mode, Request};
use crate::replays::Recording;
use crate::saves::SaveSlot;
use crate::sound::UiSound;

/// How often a lobby's page is made afresh.
const REFRESH_MILLIS: u64 = 300;
const MAX_ROWS: usize = 10;

#[derive(Default)]
enum State {
    /// The menu's first page.
    #[default]
    Choosing,
    /// The page of the host's choices.
    SettingUp,
    Lobby(Box<Lobby>),
    Playing(Box<Play>),
    Over,
}

#[derive(Default)]
pub(crate) struct Multiplayer {
    state: State,
    /// They are made when they are first needed.
    choices: Option<Choices>,
    page: Option<MenuPage<Row>>,
    refreshed_at_millis: u64,
    /// [`Game::generation`] as we left it. If that changes, the player has begun something else.
    generation: u32,
}

impl Netplay for Multiplayer {
    fn stage(&self) -> Stage {
        match &self.state {
            State::Playing(play) if play.plaque.draft.is_some() => Stage::Typing,
            State::Playing(_) => Stage::Playing,
            State::Over => Stage::Over,
            _ => Stage::Preparing,
        }
    }

    fn command(&mut self, words: &[&str], context: &mut NetContext<'_>) -> Result<(), String> {
        let is_busy = matches!(self.state, State::Lobby(_) | State::Playing(_));
        match (words, &mut self.state) {
            (["host" | "join", ..], _) if is_busy => {
                Err("a multiplayer game is open already: try leave".into())
            }
            ([name @ ("host" | "join"), words @ ..], _) => {
                let choices = self
                    .choices
                    .insert(Choices::new(context.game, context.services.content.as_ref()));
                let lobby = match *name {
                    "host" => choices.read_host(words).and_then(|()| Lobby::host(choices, context)),
                    _ => {
                        choices.read_join(words).and_then(|()| Lobby::look(choices, true, context))
                    }
                };
                self.enter(State::Lobby(lobby?), context);
                context.requests.push(Request::OpenMultiplayer);
                Ok(())
            }
            (["leave"], _) if is_busy => {
                self.leave(context);
                Ok(())
            }
            (["record", name], State::Playing(_)) => {
                context.game.record_netgame(Recording::new(name)?, context.services)
            }
            (["record", name], _) => {
                Recording::new(name).map(|_| self.choices(context).recording = Some((*name).into()))
            }
            (["say", words @ ..], State::Playing(play)) => play.say(&printable(&words.join(" "))),
            (["save", slot], State::Playing(play)) => {
                play.ask_to_save(SaveSlot::named(slot)?.0, "")
            }
            (["exit"], State::Playing(play)) if play.leads() => {
                Ok(_ = play.signal(&[Signal::Exit]))
            }
            (["exit", ..], State::Playing(_)) => {
                Err("only the host can end a map, and only by its usual exit".into())
            }
            _ => Err("there is no multiplayer game".into()),
        }
    }

    fn is_idle(&self, game: &Game) -> bool {
        self.generation == game.generation
            && matches!(&self.state, State::Playing(play) if play.is_up_to_date())
    }

    fn step(&mut self, due: u32, context: &mut NetContext<'_>) -> u32 {
        let is_superseded = self.generation != context.game.generation;
        let played = match &mut self.state {
            State::Playing(play) if !is_superseded => play.step(due, context),
            State::Lobby(_) if !is_superseded => self.step_lobby(false, context).map(|()| 0),
            State::Choosing | State::SettingUp if matches!(context.mode, Mode::Multiplayer) => {
                Ok(0)
            }
            _ => {
                self.close(context);
                Ok(0)
            }
        };
        self.generation = context.game.generation;
        played.unwrap_or_else(|ending| {
            self.end(ending, context);
            0
        })
    }

    fn handle(&mut self, press: Press, context: &mut NetContext<'_>) -> bool {
        if matches!(context.mode, Mode::Multiplayer) {
            self.steer(press, context);
            return true;
        }
        let State::Playing(play) = &mut self.state else { return false };
        let is_between_maps = play.between_maps.is_some();
        match press.action {
            _ if !context.shows_game() || is_between_maps && play.plaque.draft.take().is_some() => {
                return false;
            }
            _ if play.plaque.draft.is_some() => {
                let refusal = play.plaque.type_key(press).and_then(|line| play.say(&line).err());
                context.requests.extend(refusal.map(Request::Message));
            }
            _ if press.is_repeat => return false,
            action
                if is_between_maps
                    && (press.is_enter() || matches!(action, Some(Action::Use | Action::Fire))) =>
            {
                play.signal(&[Signal::Continue]);
            }
            Some(Action::Chat) if !is_between_maps => play.plaque.draft = Some(String::new()),
            _ => return false,
        }
        true
    }

    fn intercept(&mut self, request: &Request, context: &mut NetContext<'_>) -> bool {
        if let Request::Quit = request {
            self.close(context);
        }
        let State::Playing(play) = &mut self.state else { return false };
        match request {
            Request::Pause => _ = play.signal(&[Signal::Pause]),
            Request::EndIntermission if play.between_maps.is_some() => {
                _ = play.signal(&[Signal::Continue])
            }
            Request::Save(slot, name) => {
                let refusal = play.ask_to_save(slot.number(), name).err();
                context.requests.push(Request::Resume);
                context
                    .requests
                    .extend(refusal.map(|it| Request::Message(format!("Not saved: {it}."))));
            }
            Request::Load(_) | Request::StartSlowMotion | Request::Benchmark => {
                context.requests.push(Request::Message("Not in a multiplayer game.".into()));
            }
            _ => return false,
        }
        true
    }

    fn open_menu(&mut self, context: &mut NetContext<'_>) {
        self.refresh(None, context);
    }

    fn describe_menu(&self) -> String {
        self.page.as_ref().map(MenuPage::describe).unwrap_or_default()
    }

    fn draw_menu(&self, canvas: &mut Canvas<'_>, shows_title: bool) {
        self.page.iter().for_each(|page| page.draw(canvas, shows_title));
    }

    fn draw_tally(&self, canvas: &mut Canvas<'_>, game: &Game) -> bool {
        let State::Playing(play) = &self.state else { return false };
        let is_tally = game.intermission.as_ref().is_some_and(|it| it.is_tally());
        play.between_maps
            .as_ref()
            .filter(|_| is_tally)
            .inspect(|it| it.scores.draw(canvas))
            .is_some()
    }
}

impl Multiplayer {
    fn choices(&mut self, context: &NetContext<'_>) -> &mut Choices {
        self.choices
            .get_or_insert_with(|| Choices::new(context.game, context.services.content.as_ref()))
    }

    fn enter(&mut self, state: State, context: &mut NetContext<'_>) {
        (self.state, self.generation) = (state, context.game.generation);
        self.refresh(None, context);
    }

    /// Makes the page afresh, with its cursor at a place or else where that page starts.
    fn refresh(&mut self, at: Option<usize>, context: &mut NetContext<'_>) {
        let choices = &self.choices(context).clone();
        let mut page = match &self.state {
            State::Choosing | State::Over => menu::first_page(choices),
            State::SettingUp => menu::host_page(choices, context.services),
            State::Lobby(lobby) => menu::lobby_page(lobby),
            State::Playing(_) => menu::leaving_page(),
        };
        let at = at.unwrap_or(page.cursor.at).min(page.entries.len() - 1);
        page.cursor = ListCursor::new(page.entries.len(), MAX_ROWS);
        let old = self.page.replace(page.at(at)).map(|it| (it.question, it.entries.len()));
        self.refreshed_at_millis = context.now_millis;
        let new = self.page.as_ref().map(|it| (it.question.clone(), it.entries.len()));
        context.services.display.is_stale |= new != old;
    }

    fn cursor(&self) -> Option<usize> {
        self.page.as_ref().map(|it| it.cursor.at)
    }

    fn step_lobby(
        &mut self,
        is_impatient: bool,
        context: &mut NetContext<'_>,
    ) -> Result<(), Ending> {
        let State::Lobby(lobby) = replace(&mut self.state, State::Over) else { return Ok(()) };
        match lobby.step(is_impatient, context) {
            Outcome::Waiting(lobby) => {
                self.state = State::Lobby(lobby);
                if context.now_millis >= self.refreshed_at_millis + REFRESH_MILLIS {
                    self.refresh(self.cursor(), context);
                }
            }
            Outcome::Refused(refusal) => context.requests.push(Request::ShowErrors(vec![refusal])),
            Outcome::Started(started) => {
                let (play, loaded) = Play::begin(started, context);
                self.enter(State::Playing(play), context);
                loaded?;
                if let Some(name) = self.choices(context).recording.take() {
                    let begun = Recording::new(&name)
                        .and_then(|it| context.game.record_netgame(it, context.services));
                    context.services.console.warn_all(begun.err().as_slice());
                }
                context.services.console.is_open = false;
                context.requests.push(Request::Resume);
            }
        }
        Ok(())
    }

    fn steer(&mut self, press: Press, context: &mut NetContext<'_>) {
        let Some(page) = &mut self.page else { return };
        let is_question = matches!(self.state, State::Playing(_));
        let (row, is_forward) = match (press.key, page.selected().copied()) {
            (Some(Key::ArrowLeft | Key::A | Key::Numpad4), Some(row @ Row::Setting(_)))
                if !press.is_mouse =>
            {
                (row, false)
            }
            (Some(Key::ArrowRight | Key::D | Key::Numpad6), Some(row @ Row::Setting(_)))
                if !press.is_mouse =>
            {
                (row, true)
            }
            (Some(Key::ArrowLeft | Key::ArrowRight), _) => return,
            _ if press.steer(&mut page.cursor) => {
                return context.requests.extend([Request::Redraw, Request::Sound(UiSound::Move)]);
            }
            _ if press.is_repeat => return,
            (Some(Key::Escape | Key::Backspace), _) => (Row::Back, true),
            (Some(Key::N), _) if is_question => (Row::Back, true),
            (Some(Key::Y), _) if is_question => (Row::Leave, true),
            (Some(Key::Return | Key::NumpadEnter | Key::Spacebar), Some(row)) => (row, true),
            _ => return,
        };
        context.requests.extend([Request::Redraw, Request::Sound(UiSound::Choose)]);
        if let Err(mut problem) = self.choose(row, is_forward, context) {
            context.services.console.warn(&problem);
            problem.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            context.requests.push(Request::Message(problem));
        }
    }

    fn choose(
        &mut self,
        row: Row,
        is_forward: bool,
        context: &mut NetContext<'_>,
    ) -> Result<(), String> {
        let choices = self.choices(context);
        match row {
            Row::Setting(setting) => {
                menu::change(choices, setting, is_forward, context.services);
                self.refresh(self.cursor(), context);
            }
            Row::SetUp => {
                if let Some(content) =
                    context.services.content.as_ref().filter(|it| it.story.is_for_one(&choices.map))
                {
                    choices.map = Choices::new(&Game::default(), Some(content)).map;
                }
                self.enter(State::SettingUp, context);
            }
            Row::Host => {
                Lobby::host(choices, context).map(|it| self.enter(State::Lobby(it), context))?
            }
            Row::Look => {
                // A null modem leads to only one game.
                let lobby = Lobby::look(choices, choices.is_serial, context)?;
                self.enter(State::Lobby(lobby), context);
            }
            Row::Join(place) if let State::Lobby(lobby) = &mut self.state => {
                lobby.join(place, context)?
            }
            Row::Join(_) => {}
            Row::StartNow => {
                self.step_lobby(true, context).unwrap_or_else(|it| self.end(it, context))
            }
            Row::Leave => self.leave(context),
            Row::Back => match &mut self.state {
                State::Playing(_) => context.requests.push(Request::Resume),
                State::Choosing | State::Over => self.leave(context),
                State::SettingUp | State::Lobby(_) => {
                    self.close(context);
                    self.enter(State::Choosing, context);
                }
            },
        }
        Ok(())
    }

    /// Tells the others, and writes any recording.
    fn close(&mut self, context: &mut NetContext<'_>) {
        match replace(&mut self.state, State::Over) {
            State::Lobby(mut lobby) => lobby.cancel(),
            State::Playing(mut play) => {
                play.leave();
                if self.generation == context.game.generation || context.game.session.is_none() {
                    context.game.end_replay(context.services);
                }
            }
            _ => {}
        }
    }

    /// Goes back to the main menu. A game that was under way goes too.
    fn leave(&mut self, context: &mut NetContext<'_>) {
        let was_playing = matches!(self.state, State::Playing(_));
        self.close(context);
        if was_playing {
            context.game.unload();
            context.services.display.forget_backdrop();
        }
        context.requests.push(Request::MAIN_MENU);
    }

    fn end(&mut self, ending: Ending, context: &mut NetContext<'_>) {
        self.leave(context);
        if let Ending::Fault(problem) = ending {
            context.requests.push(Request::ShowErrors(vec![problem]));
        }
    }
}
