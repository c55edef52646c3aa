//! Lending a netgame what it needs, and holding its overlay for as long as it lasts.

use alloc::{format, string::String, vec::Vec};

use sector0_platform::{Event, Overlay};

use super::{CONSOLE_KEY, Shell};
use crate::controls::Press;
use crate::modes::{Mode, Request};
use crate::netgame::{NetContext, Netplay, Stage};
use crate::overlays;
use crate::services::Services;

type Work<'a> = &'a mut dyn FnMut(&mut dyn Netplay, &mut NetContext<'_>);

impl Shell {
    pub(super) fn netgame_stage(&self) -> Stage {
        self.netgame.as_ref().map_or(Stage::Over, |it| it.stage())
    }

    /// Gives the tics that ran, or if play has not begun those that are still due.
    pub(super) fn step_netgame(&mut self, due: u32, now_millis: u64) -> u32 {
        if due == 0 && self.netgame.as_ref().is_some_and(|it| it.is_idle(&self.game)) {
            return 0;
        }
        let (was_shared, mut played) = (self.game.is_shared, 0);
        self.with_netgame_at(now_millis, &mut |netgame, context| {
            played = netgame.step(due, context)
        });
        if played > 0 {
            self.services.display.frame_rate.count_frame(now_millis);
        }
        if was_shared || self.game.is_shared { played } else { due }
    }

    /// Says whether it took the key. The console's key is a letter only in a line of chat.
    pub(super) fn offer_to_netgame(&mut self, event: Event, press: Press) -> bool {
        let mut is_taken = false;
        if event != Event::Press(CONSOLE_KEY) || self.netgame_stage() == Stage::Typing {
            self.with_netgame(&mut |netgame, context| is_taken = netgame.handle(press, context));
        }
        is_taken
    }

    /// Says whether the netgame has dealt with it.
    pub(super) fn netgame_intercepts(&mut self, request: &Request) -> bool {
        let mut is_taken = false;
        self.with_netgame(&mut |netgame, context| is_taken = netgame.intercept(request, context));
        is_taken
    }

    /// Lets the netgame work, if there is one, and then does what it has asked for.
    fn with_netgame(&mut self, work: Work<'_>) {
        if self.netgame.is_some() {
            self.with_netgame_at(self.clock.millis(), work);
        }
    }

    fn with_netgame_at(&mut self, now_millis: u64, work: Work<'_>) {
        let Self {
            netgame: Some(netgame), game, services, settings, controls, links, mode, ..
        } = self
        else {
            return;
        };
        let (links, requests) = (&mut **links, Vec::new());
        let mut context =
            NetContext { game, services, settings, controls, links, mode, now_millis, requests };
        work(&mut **netgame, &mut context);
        let requests = context.requests;
        self.netgame.take_if(|it| it.stage() == Stage::Over);
        self.game.is_shared = matches!(self.netgame_stage(), Stage::Playing | Stage::Typing);
        requests.into_iter().for_each(|request| self.carry_out(request));
    }

    /// Loads the overlay, unless it is in memory.
    pub(super) fn load_netgame(&mut self) -> Result<(), String> {
        if self.game.replay.is_playing() {
            self.end_replay();
        }
        if self.netgame.is_none() {
            let Services { overlays, files, .. } = &mut self.services;
            let opened = Overlay::<dyn Netplay>::open(&**overlays, &mut **files, overlays::netgame);
            self.netgame =
                Some(opened.map_err(|cause| format!("multiplayer cannot be loaded: {cause}"))?);
        }
        Ok(())
    }

    pub(super) fn open_multiplayer(&mut self) -> Result<(), String> {
        self.load_netgame()?;
        self.with_netgame(&mut |netgame, context| netgame.open_menu(context));
        self.set_mode(Mode::Multiplayer);
        Ok(())
    }

    /// Passes on a command of the console.
    pub(super) fn command_netgame(&mut self, name: &str, words: &[&str]) -> Result<(), String> {
        let mut outcome = Err("there is no multiplayer game".into());
        let words = [&[name], words].concat();
        self.with_netgame(&mut |netgame, context| outcome = netgame.command(&words, context));
        outcome
    }
}
