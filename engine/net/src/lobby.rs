//! Before play: a host waits for guests, and a guest looks for hosts.
//!
//! ```text
//!   guest                            host
//!     | --- Query, to everyone ------> |
//!     | <-- Offer, with the terms ---- |    the guest compares them with its own files
//!     | --- Join, four times a second> |    each is answered by an offer, with the count so far
//!     | <-- Start, with the seating -- |    and from then on by this
//! ```

use alloc::{boxed::Box, vec::Vec};

use sector0_game::MAX_PLAYERS;

use crate::link::{Address, Link};
use crate::lockstep::Lockstep;
use crate::packet::{self, GameId, Header, MARK, Seating, Version};
use crate::terms::{Mismatch, Terms};

const ASKING_MILLIS: u64 = 250;
/// A guest or a host that is not heard from for this long has gone.
const ABSENCE_MILLIS: u64 = 5000;
/// A host answers strangers no more often than this, so a flood gets nothing out of it.
const ANSWERING_MILLIS: u64 = 20;
const MAX_OFFERS: usize = 8;

/// A game that is waiting for players.
pub struct Host {
    game: GameId,
    terms: Terms,
    seat: u8,
    wanted: u8,
    /// Each with the time at which it was last heard.
    guests: [Option<(Address, u64)>; MAX_PLAYERS],
    next_answer_millis: u64,
}

impl Host {
    /// For so many players, of whom the host has this seat. `id` should differ from game to game.
    pub fn new(id: u32, terms: Terms, seat: u8, wanted: u8) -> Self {
        let (game, seat) = (id.to_le_bytes(), seat % MAX_PLAYERS as u8);
        Self { game, terms, seat, wanted, guests: [None; _], next_answer_millis: 0 }
    }

    /// How many players there are, the host included, and how many it waits for.
    pub fn counts(&self) -> (u8, u8) {
        (1 + self.guests.iter().flatten().count() as u8, self.wanted)
    }

    /// Answers guests, and forgets those who have gone.
    pub fn poll(&mut self, link: &mut dyn Link, now_millis: u64) {
        for guest in &mut self.guests {
            guest.take_if(|it| now_millis > it.1 + ABSENCE_MILLIS);
        }
        packet::receive(link, now_millis, &mut |link, from, header, _| {
            let known = self.guests.iter().position(|it| it.is_some_and(|it| it.0 == from));
            match header {
                Header::Query(MARK) => {}
                Header::Join { game, seat } if game == self.game => {
                    if let Some(seat) = known.or_else(|| self.free_seat(seat)) {
                        self.guests[seat] = Some((from, now_millis));
                    }
                }
                Header::Cancel { game } if game == self.game => {
                    return known.into_iter().for_each(|seat| self.guests[seat] = None);
                }
                _ => return,
            }
            if now_millis >= self.next_answer_millis {
                self.next_answer_millis = now_millis + ANSWERING_MILLIS;
                let (game, version, (joined, wanted)) = (self.game, Version::OWN, self.counts());
                let header = Header::Offer { game, version, joined, wanted };
                let terms = postcard::to_allocvec(&self.terms).unwrap_or_default();
                packet::send_with(link, from, &header, &mut [&terms[..]].into_iter());
            }
        });
    }

    /// Two copies of a saved game may be of the same player, so a wish may not be met.
    fn free_seat(&self, wish: Option<u8>) -> Option<usize> {
        let seats = self.terms.saved.map_or(MAX_PLAYERS, |it| MAX_PLAYERS.min(it.seats.into()));
        let is_free =
            |&seat: &usize| seat < seats && seat != self.seat.into() && self.guests[seat].is_none();
        let seat = wish.map(usize::from).into_iter().chain(0..seats).find(is_free);
        seat.filter(|_| self.counts().0 < self.wanted)
    }

    /// Begins play with the guests that there are. Nobody joins after this.
    pub fn start(&self, link: &mut dyn Link) -> (Box<Lockstep>, Terms) {
        let seating = Seating { host_seat: self.seat, guests: self.guests.map(|it| Some(it?.0)) };
        let lockstep = Lockstep::new(self.game, self.seat, seating, Address::EVERYONE);
        seating.guests.iter().flatten().for_each(|&guest| lockstep.send_start(link, guest));
        (lockstep, self.terms.clone())
    }
}

/// A game that a guest has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Where it is.
    pub host: Address,
    /// How many players it has, and how many it waits for.
    pub counts: (u8, u8),
    /// An error if the host is of another version.
    pub terms: Result<Terms, Mismatch>,
    game: GameId,
}

/// A machine that looks for a game.
pub struct Guest {
    /// Whom it asks.
    asks: Address,
    /// Each with the time at which it was last heard.
    offers: Vec<(Offer, u64)>,
    /// The one that has been taken, and the seat that is wished for.
    chosen: Option<(Offer, Option<u8>)>,
    next_ask_millis: u64,
}

impl Guest {
    /// It asks one host, or [`Address::EVERYONE`].
    pub fn new(asks: Address) -> Self {
        Self { asks, offers: Vec::new(), chosen: None, next_ask_millis: 0 }
    }

    /// The games that are waiting, the first found first.
    pub fn offers(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().map(|it| &it.0)
    }

    /// The game that it has asked to join, as it was last heard of. None once that has gone.
    pub fn chosen(&self) -> Option<&Offer> {
        let (chosen, _) = self.chosen.as_ref()?;
        self.offers().find(|it| it.game == chosen.game)
    }

    /// Whether it has asked to join one.
    pub fn has_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    /// Asks for a seat: any, or if it is free the one that it had in a saved game.
    pub fn join(&mut self, offer: Offer, seat: Option<u8>) {
        (self.chosen, self.next_ask_millis) = (Some((offer, seat)), 0);
    }

    /// Gives up its seat.
    pub fn cancel(&mut self, link: &mut dyn Link) {
        if let Some((Offer { host, game, .. }, _)) = self.chosen.take() {
            packet::send(link, host, &Header::Cancel { game });
        }
    }

    /// Asks and listens. When the host starts, it gives the game, and the terms that it joined on.
    pub fn poll(&mut self, link: &mut dyn Link, now_millis: u64) -> Option<(Box<Lockstep>, Terms)> {
        let mut started = None;
        packet::receive(link, now_millis, &mut |_, host, header, rest| match header {
            Header::Offer { game, version, joined, wanted } => {
                let terms = match version == Version::OWN {
                    true => postcard::from_bytes(rest).or(Err(Mismatch::Unreadable)),
                    false => Err(Mismatch::Version(version)),
                };
                self.note(Offer { host, counts: (joined, wanted), terms, game }, now_millis);
            }
            Header::Start { game, seat, seating }
                if let Some((offer, _)) = &self.chosen
                    && (offer.game, offer.host) == (game, host)
                    && is_sound(seating, seat) =>
            {
                let terms = offer.terms.clone().ok();
                started = terms.map(|it| (Lockstep::new(game, seat, seating, host), it));
            }
            _ => {}
        });
        self.offers.retain(|it| now_millis <= it.1 + ABSENCE_MILLIS);
        if now_millis >= self.next_ask_millis && link.address().is_some() && started.is_none() {
            self.next_ask_millis = now_millis + ASKING_MILLIS;
            if let Some((Offer { host, game, .. }, seat)) = self.chosen {
                packet::send(link, host, &Header::Join { game, seat });
            }
            // A host that does not answer may be loading the map, or may have begun another game.
            if self.chosen().is_none() {
                packet::send(link, self.asks, &Header::Query(MARK));
            }
        }
        started
    }

    fn note(&mut self, offer: Offer, now_millis: u64) {
        let has_room = self.offers.len() < MAX_OFFERS;
        let is_asked = self.asks == Address::EVERYONE || self.asks == offer.host;
        match self.offers.iter_mut().find(|it| it.0.host == offer.host) {
            Some(old) => *old = (offer, now_millis),
            None if has_room && is_asked => self.offers.push((offer, now_millis)),
            None => {}
        }
    }
}

/// Whether a guest can sit in a seating, and each of the others is one machine.
fn is_sound(Seating { host_seat, guests }: Seating, seat: u8) -> bool {
    guests.get(usize::from(host_seat)) == Some(&None)
        && guests.get(usize::from(seat)).is_some_and(Option::is_some)
        && guests.iter().flatten().all(|it| it.is_of_one())
}
