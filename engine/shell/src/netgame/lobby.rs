//! Waiting for guests, or looking for a host, on a link that has been opened for that.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, format};

use sector0_net::{Guest, Host, Lan, Link, Lockstep, NullModem, Offer, SavedGame, Terms};
use sector0_ui::printable;

use super::NetContext;
use super::choices::Choices;
use super::file_sums::file_sums;
use crate::saves::SaveSlot;

/// A guest that is to take any game waits this long after the first answer, for a better one.
const CHOOSING_MILLIS: u64 = 300;

pub(super) struct Lobby {
    pub link: Box<dyn Link>,
    pub role: Role,
    is_serial: bool,
    has_told_address: bool,
}

pub(super) enum Role {
    Host(Host),
    Guest {
        guest: Guest,
        /// It joins without being told which game.
        takes_any: bool,
        found_at_millis: Option<u64>,
    },
}

/// A game that has begun.
pub(super) struct Started {
    pub link: Box<dyn Link>,
    pub lockstep: Box<Lockstep>,
    pub terms: Terms,
}

pub(super) enum Outcome {
    Waiting(Box<Lobby>),
    Started(Started),
    Refused(String),
}

impl Lobby {
    pub fn host(choices: &Choices, context: &mut NetContext<'_>) -> Result<Box<Self>, String> {
        let &Choices { is_serial, players, rules, skill, .. } = choices;
        if is_serial && players > 2 {
            return Err("a null modem joins only two players".into());
        }
        let services = &mut *context.services;
        let saved = choices.saved.map(|it| SaveSlot::coop(it).coop_game(services)).transpose()?;
        if let Some(saved) = saved.as_ref().filter(|it| it.seats < players) {
            return Err(format!("that saved game is for {} players", saved.seats));
        }
        let map = saved.as_ref().map_or(&choices.map, |it| &it.map).clone();
        let content = services.content()?;
        content.require(&[], &map)?;
        if content.story.is_for_one(&map) {
            return Err(format!("{map} is part of a story for one player: choose another map"));
        }
        let files = file_sums(&map, services)?;
        // The time that the player took to get here is as good as a die.
        let seed = (context.now_millis as u32).wrapping_mul(0x9E37_79B1);
        let terms = Terms {
            files,
            compatibility: context.game.compatibility,
            map,
            skill,
            seed,
            rules,
            saved: choices.saved.zip(saved.as_ref()).map(|(slot, it)| SavedGame {
                slot,
                seats: it.seats,
                sum: it.sum,
            }),
        };
        let seat = saved.map_or(0, |it| it.player.0);
        Self::open(Role::Host(Host::new(seed, terms, seat, players)), choices, context)
    }

    pub fn look(
        choices: &Choices,
        takes_any: bool,
        context: &mut NetContext<'_>,
    ) -> Result<Box<Self>, String> {
        context.services.content()?;
        let role =
            Role::Guest { guest: Guest::new(choices.host), takes_any, found_at_millis: None };
        Self::open(role, choices, context)
    }

    fn open(
        role: Role,
        choices: &Choices,
        context: &mut NetContext<'_>,
    ) -> Result<Box<Self>, String> {
        let (links, now) = (&mut *context.links, context.now_millis);
        let link = match choices.is_serial {
            true => links.open_serial(choices.baud).map(|it| Box::new(NullModem::new(it)) as _),
            false => links.open_ethernet().map(|it| Box::new(Lan::new(it, now)) as _),
        };
        let link = link.map_err(|cause| cause.to_string())?;
        Ok(Box::new(Self { link, role, is_serial: choices.is_serial, has_told_address: false }))
    }

    /// A host starts when it has all its players, or with fewer if it `is_impatient`.
    pub fn step(mut self: Box<Self>, is_impatient: bool, context: &mut NetContext<'_>) -> Outcome {
        let (link, now) = (&mut *self.link, context.now_millis);
        if let Some(address) = link.address().filter(|_| !self.is_serial && !self.has_told_address)
        {
            context.services.console.send_line(&format!("address {address}"));
            self.has_told_address = true;
        }
        let started = match &mut self.role {
            Role::Host(host) => {
                host.poll(link, now);
                let (joined, wanted) = host.counts();
                (joined == wanted || is_impatient && joined > 1).then(|| host.start(link))
            }
            Role::Guest { guest, takes_any, found_at_millis } => {
                let started = guest.poll(link, now);
                let is_open = guest.chosen().is_none() && guest.offers().next().is_some();
                *found_at_millis = found_at_millis.or(Some(now)).filter(|_| is_open && *takes_any);
                if found_at_millis.is_some_and(|it| now >= it + CHOOSING_MILLIS)
                    && let Err(refusal) = join_any(guest, context)
                {
                    return Outcome::Refused(refusal);
                }
                started
            }
        };
        match started {
            Some((lockstep, terms)) => {
                Outcome::Started(Started { link: self.link, lockstep, terms })
            }
            None => Outcome::Waiting(self),
        }
    }

    /// Asks for a seat in the game at that place in the list of offers.
    pub fn join(&mut self, place: usize, context: &mut NetContext<'_>) -> Result<(), String> {
        let Role::Guest { guest, .. } = &mut self.role else { return Ok(()) };
        let offer = guest.offers().nth(place).cloned().ok_or("that game has gone")?;
        join(guest, offer, context)
    }

    pub fn cancel(&mut self) {
        if let Role::Guest { guest, .. } = &mut self.role {
            guest.cancel(&mut *self.link);
        }
    }

    /// What it is waiting for, in a line or two.
    pub fn status(&self) -> String {
        let Some(address) = self.link.address() else { return "Getting an address".into() };
        let counts = |(joined, wanted)| format!("Waiting for players: {joined} of {wanted}");
        let status = match &self.role {
            Role::Host(host) => counts(host.counts()),
            Role::Guest { guest, .. } => match guest.chosen() {
                Some(offer) => counts(offer.counts),
                None if guest.has_chosen() => "Waiting for the host".into(),
                None => "Looking for games".into(),
            },
        };
        if self.is_serial { status } else { format!("{status}\nThis PC is {address}") }
    }
}

/// Gives the first game's fault if none will do.
fn join_any(guest: &mut Guest, context: &mut NetContext<'_>) -> Result<(), String> {
    let (mut refusal, mut place) = (Ok(()), 0);
    while let Some(offer) = { guest.offers().nth(place).cloned() } {
        match join(guest, offer, context) {
            Ok(()) => return Ok(()),
            refused => (refusal, place) = (refusal.and(refused), place + 1),
        }
    }
    refusal
}

fn join(guest: &mut Guest, offer: Offer, context: &mut NetContext<'_>) -> Result<(), String> {
    let seat =
        check(&offer, context).map_err(|cause| format!("cannot join: {}", printable(&cause)))?;
    guest.join(offer, seat);
    Ok(())
}

/// Gives the seat that this machine had in a saved game.
fn check(offer: &Offer, context: &mut NetContext<'_>) -> Result<Option<u8>, String> {
    let (terms, services) =
        (offer.terms.as_ref().map_err(ToString::to_string)?, &mut *context.services);
    let files = file_sums(&terms.map, services)?;
    terms.compare(&files, context.game.compatibility).map_err(|it| it.to_string())?;
    services.content()?.require(&[], &terms.map)?;
    let Some(SavedGame { slot, sum, .. }) = terms.saved else { return Ok(None) };
    let slot = SaveSlot::coop(slot);
    match slot.coop_game(services)? {
        own if own.sum == sum => Ok(Some(own.player.0)),
        _ => Err(format!("{} is not the game that the host has saved", slot.file_name())),
    }
}
