//! A game under way. All that is decided here follows from the inputs of a tic, so every machine
//! decides alike: pausing, saving, leaving the tally and the next map.

use alloc::string::String;
use alloc::{boxed::Box, collections::VecDeque, format, vec, vec::Vec};

use sector0_game::replay::digest;
use sector0_game::{
    Command, Exit, Inventory, MAX_PLAYERS, NetgameSetup, PlayerId, Setup, TICS_PER_SECOND,
};
use sector0_net::{Input, Link, Lockstep, OutOfStep, Signal, Terms, Tic};
use sector0_platform::Key;

use super::NetContext;
use super::lobby::Started;
use super::plaque::{MAX_LETTERS, Plaque};
use super::tally::Scores;
use crate::controls::{Action, Press};
use crate::intermission::Intermission;
use crate::modes::{Request, intermission};
use crate::saves::SaveSlot;

/// A tally stays for at least this long, so that the last shot of a map does not skip it.
const TALLY_TICS: u32 = TICS_PER_SECOND;
/// The least time between two saves.
const SAVING_TICS: u32 = 3 * TICS_PER_SECOND;
/// Room for two lines of chat and a little more.
const MAX_SIGNALS: usize = 2 * MAX_LETTERS + 8;

/// Why a game has stopped.
pub(super) enum Ending {
    /// The story is told.
    Won,
    Fault(String),
}

pub(super) struct Play {
    link: Box<dyn Link>,
    lockstep: Box<Lockstep>,
    terms: Terms,
    pub plaque: Plaque,
    /// Ours that have yet to be sent, one with each tic.
    signals: VecDeque<Signal>,
    /// Who had an input in the last tic.
    is_present: [bool; MAX_PLAYERS],
    has_begun: bool,
    /// What the players take to the next map, and how they did in the last.
    pub between_maps: Option<BetweenMaps>,
    /// How long it is until another save is allowed.
    saving_tics: u32,
    /// What our player has called the next one.
    save_name: String,
}

pub(super) struct BetweenMaps {
    pub scores: Scores,
    inventories: Vec<Option<Inventory>>,
    /// Where a deathmatch goes, whatever scenes the story has.
    next_arena: Option<String>,
    tics: u32,
}

impl Play {
    /// Loads the first map, or the saved game.
    pub fn begin(
        Started { link, lockstep, terms }: Started,
        context: &mut NetContext<'_>,
    ) -> (Box<Self>, Result<(), Ending>) {
        let mut play = Box::new(Self {
            plaque: Plaque::default(),
            signals: VecDeque::new(),
            is_present: [false; _],
            has_begun: false,
            between_maps: None,
            saving_tics: 0,
            save_name: String::new(),
            link,
            lockstep,
            terms,
        });
        let loaded = match play.terms.saved {
            Some(saved) => play.resume(SaveSlot::coop(saved.slot), context),
            None => play.enter(&play.terms.map.clone(), vec![None; play.lockstep.seats()], context),
        };
        play.end_tic(true, context);
        (play, loaded)
    }

    fn resume(&mut self, slot: SaveSlot, context: &mut NetContext<'_>) -> Result<(), Ending> {
        context.game.unload();
        let open = &mut |_, _: &mut _, _: &mut _| Err("its files are not the ones loaded".into());
        slot.load(context.game, context.services, open).map_err(|it| Ending::Fault(it.message))?;
        if let (Some(session), Some(content)) =
            (&mut context.game.session, &mut context.services.content)
        {
            session.world.set_console_player(self.lockstep.player());
            session.reset_hud(&mut content.art);
            let world = &session.world;
            (self.terms.skill, self.terms.compatibility) = (world.skill(), world.forced_rules());
            self.terms.rules = world.netgame().unwrap_or(self.terms.rules);
        }
        Ok(())
    }

    fn enter(
        &mut self,
        map: &str,
        mut inventories: Vec<Option<Inventory>>,
        context: &mut NetContext<'_>,
    ) -> Result<(), Ending> {
        let Terms { skill, seed, rules, compatibility, .. } = self.terms;
        let (inventory, console_player) = (inventories.remove(0), self.lockstep.player());
        let netgame = Some(NetgameSetup { rules, others: inventories, console_player });
        let setup = Setup { skill, seed, inventory, compatibility, netgame, ..Setup::default() };
        self.terms.seed = seed.wrapping_add(1);
        context.game.start_map(map, setup, context.services).map_err(|it| Ending::Fault(it.message))
    }

    /// Whether our player is the one who may save and end maps.
    pub fn leads(&self) -> bool {
        self.leader() == self.lockstep.player()
    }

    /// The host, or after that has gone the first who is left.
    fn leader(&self) -> PlayerId {
        let (host, first) = (self.lockstep.host(), self.is_present.iter().position(|&it| it));
        let has_host = self.is_present[usize::from(host.0)];
        first.filter(|_| !has_host).map_or(host, |seat| PlayerId(seat as u8))
    }

    /// False if there are too many waiting.
    pub fn signal(&mut self, signals: &[Signal]) -> bool {
        let fits = self.signals.len() + signals.len() <= MAX_SIGNALS;
        self.signals.extend(signals.iter().filter(|_| fits));
        fits
    }

    pub fn say(&mut self, words: &str) -> Result<(), String> {
        if words.len() > MAX_LETTERS {
            return Err(format!("a line of chat has at most {MAX_LETTERS} letters"));
        }
        let signals: Vec<_> =
            words.bytes().map(Signal::Letter).chain([Signal::EndOfLine]).collect();
        self.signal(&signals).then_some(()).ok_or("the last lines have yet to be sent".into())
    }

    /// Has every machine save, each on its own disk.
    pub fn ask_to_save(&mut self, slot: u8, name: &str) -> Result<(), String> {
        let refusal = match () {
            _ if self.terms.rules.is_deathmatch() => "a deathmatch cannot be saved".into(),
            _ if !self.leads() => format!("only {} can save this game", self.leader().name()),
            _ if self.between_maps.is_some() => "a game can be saved only in a map".into(),
            _ if self.saving_tics > 0 => "the game has only just been saved".into(),
            _ if !self.signal(&[Signal::Save(slot)]) => "the others are not answering".into(),
            _ => {
                self.save_name = name.into();
                return Ok(());
            }
        };
        Err(refusal)
    }

    pub fn is_up_to_date(&self) -> bool {
        self.lockstep.is_up_to_date()
    }

    /// Tells the others.
    pub fn leave(&mut self) {
        self.lockstep.leave(&mut *self.link);
    }

    /// Makes the inputs that are due, and runs the tics for which all have come. Gives how many.
    pub fn step(&mut self, due: u32, context: &mut NetContext<'_>) -> Result<u32, Ending> {
        let now = context.now_millis;
        self.lockstep.poll(&mut *self.link, now).map_err(|OutOfStep(other)| {
            let place = context.game.session.as_ref().map_or("between maps".into(), |it| format!("in {}", it.map()));
            Ending::Fault(format!(
                "the game has stopped {place}: {}'s world is not the same as this one. The files may differ.",
                other.name()
            ))
        })?;
        for _ in 0..due {
            if self.lockstep.wants_input() {
                let input =
                    Input { command: self.command(context), signal: self.signals.pop_front() };
                self.lockstep.push(input, now);
            }
        }
        self.lockstep.send(&mut *self.link, now);
        let mut played = 0;
        while let Some(tic) = self.lockstep.next_tic() {
            let has_used_disk = self.run(&tic, context)?;
            self.end_tic(has_used_disk, context);
            played += 1;
        }
        if played > 0 || due > 0 {
            let awaited = self.lockstep.awaited().filter(|_| played == 0);
            self.plaque.show(awaited, context);
        }
        Ok(played)
    }

    fn end_tic(&mut self, has_used_disk: bool, context: &NetContext<'_>) {
        self.lockstep.end_tic(has_used_disk, &|| context.game.world().map_or(0, digest));
    }

    /// Behind a menu, the console or a line of chat, the player stands still.
    fn command(&mut self, context: &mut NetContext<'_>) -> Command {
        let has_keys = context.shows_game()
            && !context.services.console.is_open
            && self.plaque.draft.is_none();
        let NetContext { game, settings, controls, .. } = context;
        let Some(session) = game.session.as_mut().filter(|_| has_keys) else {
            controls.forget_taps();
            return Command::WAIT;
        };
        let options = settings.options.controls;
        session.steer(controls.build_command(
            &settings.bindings,
            options,
            false,
            session.has_alt_fire,
        ))
    }

    /// Says whether it used the disk.
    fn run(&mut self, tic: &Tic, context: &mut NetContext<'_>) -> Result<bool, Ending> {
        self.note_who_is_present(tic, context);
        self.saving_tics = self.saving_tics.saturating_sub(1);
        let (mut goes_on, mut exit, mut has_saved) = (false, None, false);
        for (player, input) in (0..).map(PlayerId).zip(tic) {
            let (is_leader, is_in_map) = (player == self.leader(), self.between_maps.is_none());
            match input.and_then(|it| it.signal) {
                Some(Signal::Letter(letter)) => self.plaque.hear(player, letter),
                Some(Signal::EndOfLine) => self.plaque.end_line(player, context),
                Some(Signal::Pause) if is_in_map => {
                    self.plaque.paused_by = self.plaque.paused_by.xor(Some(player));
                }
                Some(Signal::Continue) => goes_on = true,
                Some(Signal::Save(slot)) if is_leader && is_in_map => {
                    has_saved |= self.save(slot, context)
                }
                Some(Signal::Exit) if is_leader => exit = Some(Exit::Normal),
                _ => {}
            }
        }
        if self.between_maps.is_some() {
            return self.run_between_maps(goes_on, context);
        }
        let NetContext { game, services, settings, .. } = context;
        let players = game.world().map_or(0, |it| it.players().count());
        if self.plaque.paused_by.is_none() {
            let commands = tic.map(|input| input.map_or(Command::LEAVE, |it| it.command));
            game.tick_players(&commands[..players], services);
            game.session.iter_mut().for_each(|it| it.prompt(&settings.bindings));
            context.services.display.is_stale |= context.shows_game();
        }
        match context.game.world().and_then(|it| it.exit()).or(exit) {
            Some(exit) => self.finish_map(exit, context).map(|()| true),
            None => Ok(has_saved),
        }
    }

    fn note_who_is_present(&mut self, tic: &Tic, context: &mut NetContext<'_>) {
        if !core::mem::replace(&mut self.has_begun, true) {
            context.services.console.send_line("joined");
            let (name, key) =
                (self.lockstep.player().name(), context.settings.bindings.first_name(Action::Chat));
            self.plaque.add(format!("You are {{{name}}}. {{{key}}} chats."), context);
        }
        for (player, (was_present, input)) in
            (0..).map(PlayerId).zip(self.is_present.iter_mut().zip(tic))
        {
            if core::mem::replace(was_present, input.is_some()) && input.is_none() {
                context.services.console.send_line(&format!("left {}", player.name()));
                self.plaque.add(format!("{{{}}} has left the game.", player.name()), context);
            }
        }
    }

    /// False if it is not allowed now.
    fn save(&mut self, slot: u8, context: &mut NetContext<'_>) -> bool {
        if self.terms.rules.is_deathmatch() || self.saving_tics > 0 || slot > SaveSlot::LAST.0 {
            return false;
        }
        self.saving_tics = SAVING_TICS;
        let (slot, name) = (SaveSlot::coop(slot), core::mem::take(&mut self.save_name));
        match slot.save(&name, context.game, context.services) {
            Ok(_) => {
                context.services.console.send_line(&format!("saved {}", slot.file_name()));
                context.requests.push(Request::Message("Game saved.".into()));
            }
            Err(problem) => {
                context.services.console.warn(&problem);
                context.requests.push(Request::Message(problem));
            }
        }
        true
    }

    fn finish_map(&mut self, exit: Exit, context: &mut NetContext<'_>) -> Result<(), Ending> {
        let (Some(session), Some(content)) = (&mut context.game.session, &context.services.content)
        else {
            return Ok(());
        };
        let (is_deathmatch, world) = (self.terms.rules.is_deathmatch(), &mut session.world);
        let (scores, map) = (Scores::of(world, &session.title), world.level().name.clone());
        let carried = |seat| {
            world.set_console_player(PlayerId(seat));
            (!is_deathmatch).then(|| world.inventory_to_carry())
        };
        let inventories = (0..scores.seats()).map(carried).collect();
        let next_arena = is_deathmatch.then(|| {
            let next = content.story.transition(&map, exit, &content.maps).to;
            // After the last map it begins again.
            next.filter(|it| !content.story.is_for_one(it)).unwrap_or(self.terms.map.clone())
        });
        context.game.finish_map(exit, content);
        // The players' own tally does not count up.
        context
            .game
            .intermission
            .iter_mut()
            .filter(|it| it.is_tally())
            .for_each(|it| _ = it.advance(content));
        self.between_maps = Some(BetweenMaps { scores, inventories, next_arena, tics: 0 });
        self.plaque.paused_by = None;
        match context.game.intermission {
            Some(_) => {
                show_anew(context);
                Ok(())
            }
            None => self.enter_next_map(context),
        }
    }

    fn run_between_maps(
        &mut self,
        goes_on: bool,
        context: &mut NetContext<'_>,
    ) -> Result<bool, Ending> {
        let (Some(between), Some(state), Some(content)) =
            (&mut self.between_maps, &mut context.game.intermission, &context.services.content)
        else {
            return Ok(false);
        };
        between.tics = between.tics.saturating_add(1);
        let enter = Press { key: Some(Key::Return), ..Press::default() };
        let requests = match goes_on && between.tics > TALLY_TICS {
            true if between.next_arena.is_some() => vec![Request::EndIntermission],
            true => intermission::handle(state, enter, content),
            false => intermission::tick(state, content).into_iter().flatten().collect(),
        };
        for request in requests {
            match request {
                Request::EndIntermission => return self.enter_next_map(context).map(|()| true),
                Request::NextScene => show_anew(context),
                request if context.shows_game() => context.requests.push(request),
                _ => {}
            }
        }
        Ok(false)
    }

    fn enter_next_map(&mut self, context: &mut NetContext<'_>) -> Result<(), Ending> {
        let Some(BetweenMaps { inventories, next_arena, .. }) = self.between_maps.take() else {
            return Ok(());
        };
        let by_story = context.game.intermission.take().map(Intermission::into_next_map);
        let map = next_arena.or(by_story.and_then(|it| it.0)).ok_or(Ending::Won)?;
        self.enter(&map, inventories, context).map(|()| show_anew(context))
    }
}

/// Brings the screen and the music up to date with another map or scene, even behind a menu.
fn show_anew(context: &mut NetContext<'_>) {
    context.services.display.forget_backdrop();
    match context.shows_game() {
        true => context.requests.push(Request::Resume),
        false => context.requests.extend([Request::Redraw, Request::ChangeMusic]),
    }
}
