//! Play: every machine sends its inputs to every other, and runs a tic when it has them all.
//!
//! A packet holds all the inputs that its receiver has not confirmed, so a lost one needs no
//! remedy but the next. No machine is in charge, and any may go:
//!
//! ```text
//!   present --leaves, falls silent, or is dropped by another--> dropped --> settled
//! ```
//!
//! The others may hold different numbers of a dropped player's inputs. They take no more from
//! that player, and pass on what they have. When all report the same count the seat is settled,
//! and is empty from that tic on, on every machine.

use alloc::boxed::Box;

use sector0_game::{MAX_PLAYERS, PlayerId, TICS_PER_SECOND};

use crate::input::{Encoded, Input};
use crate::link::{Address, Link};
use crate::packet::{self, Check, GameId, Header, Seating, Status};

/// A player who is silent for this long is dropped.
pub const SILENCE_MILLIS: u32 = 10_000;
/// The same while that player's machine may be busy with a disk.
pub const LOADING_MILLIS: u32 = 120_000;
/// Of a longer time between two polls, only this much counts as the others' silence.
const MAX_GAP_MILLIS: u64 = 500;
/// With nothing new to say, a machine repeats itself this often.
const RESEND_MILLIS: u64 = 40;
/// The least and the most tics by which a player's inputs may run ahead of the world.
const MIN_DELAY: u32 = 2;
const MAX_DELAY: u32 = 24;
/// The inputs that are kept of each seat. No machine can be more than two delays from another.
const KEPT: usize = 128;
/// The tics from one checksum to the next, and for how many each is sent.
const CHECK_TICS: u32 = 128;
const CHECK_REPEATS: u32 = 6;
/// How often last words are sent, since nothing confirms them.
const FAREWELLS: usize = 3;

/// Each seat's input. None if it is empty.
pub type Tic = [Option<Input>; MAX_PLAYERS];

/// This player's world is not the same as ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfStep(pub PlayerId);

/// The newest inputs of one seat.
struct Log {
    inputs: [Encoded; KEPT],
    /// All that there have been.
    count: u32,
}

impl Log {
    fn push(&mut self, input: Encoded) {
        self.inputs[self.count as usize % KEPT] = input;
        self.count += 1;
    }

    fn get(&self, number: u32) -> &Encoded {
        &self.inputs[number as usize % KEPT]
    }
}

/// Another machine, and the most that it has told of itself.
#[derive(Clone, Copy)]
struct Peer {
    address: Address,
    counts: [u32; MAX_PLAYERS],
    dropped: u8,
    check: Option<Check>,
    silent_millis: u32,
}

/// One machine's part in a game.
pub struct Lockstep {
    game: GameId,
    seating: Seating,
    seat: usize,
    logs: [Log; MAX_PLAYERS],
    /// None for our own seat, and for any that is dropped.
    peers: [Option<Peer>; MAX_PLAYERS],
    /// A bit for each seat. One that was empty from the start is in both.
    dropped: u8,
    settled: u8,
    played: u32,
    /// Our own, the newest first.
    checks: [Option<Check>; 4],
    /// The tic after which we last used a disk, as every machine does in that tic.
    loaded_at: u32,
    out_of_step: Option<OutOfStep>,
    /// For each of our inputs, when it was made.
    made_at_millis: [u32; KEPT],
    /// How many of them all the others have confirmed.
    confirmed: u32,
    /// The time that this takes, on average.
    round_trip_millis: u32,
    polled_at_millis: Option<u64>,
    next_send_millis: u64,
}

impl Lockstep {
    pub(crate) fn new(game: GameId, seat: u8, seating: Seating, host: Address) -> Box<Self> {
        let mut addresses = seating.guests;
        addresses[usize::from(seating.host_seat)] = Some(host);
        let empty =
            (0..MAX_PLAYERS).fold(0, |bits, it| bits | u8::from(addresses[it].is_none()) << it);
        addresses[usize::from(seat)] = None;
        let peer =
            |address| Peer { address, counts: [0; _], dropped: 0, check: None, silent_millis: 0 };
        Box::new(Self {
            game,
            seating,
            seat: seat.into(),
            logs: core::array::from_fn(|_| Log { inputs: [Encoded::default(); KEPT], count: 0 }),
            peers: addresses.map(|it| it.map(peer)),
            dropped: empty,
            settled: empty,
            played: 0,
            checks: [None; _],
            loaded_at: 0,
            out_of_step: None,
            made_at_millis: [0; KEPT],
            confirmed: 0,
            round_trip_millis: 0,
            polled_at_millis: None,
            next_send_millis: 0,
        })
    }

    /// The player at this machine.
    pub fn player(&self) -> PlayerId {
        PlayerId(self.seat as u8)
    }

    /// The player who started the game.
    pub fn host(&self) -> PlayerId {
        PlayerId(self.seating.host_seat)
    }

    /// The seats up to the last that was taken at the start.
    pub fn seats(&self) -> usize {
        let last_guest = self.seating.guests.iter().rposition(Option::is_some).unwrap_or(0);
        1 + last_guest.max(self.seating.host_seat.into())
    }

    /// The most tics between a key and its effect. It covers the link's round trip.
    pub fn delay(&self) -> u32 {
        (MIN_DELAY + self.round_trip_millis * TICS_PER_SECOND / 1000).min(MAX_DELAY)
    }

    /// Whether it has played all its own inputs. Nothing that arrives matters then, until the next.
    pub fn is_up_to_date(&self) -> bool {
        self.played == self.logs[self.seat].count
    }

    /// A player without whose input the next tic cannot run.
    pub fn awaited(&self) -> Option<PlayerId> {
        let lacks =
            |&seat: &usize| seat != self.seat && self.count_to_wait_for(seat) <= self.played;
        (0..MAX_PLAYERS).find(lacks).map(|seat| PlayerId(seat as u8))
    }

    /// Reads what has come, and drops whoever has gone. After an error the game is over.
    pub fn poll(&mut self, link: &mut dyn Link, now_millis: u64) -> Result<(), OutOfStep> {
        let gap = now_millis - self.polled_at_millis.replace(now_millis).unwrap_or(now_millis);
        for peer in self.peers.iter_mut().flatten() {
            peer.silent_millis += gap.min(MAX_GAP_MILLIS) as u32;
        }
        let mut has_answered = false;
        packet::receive(link, now_millis, &mut |link, from, header, rest| {
            let sender = self.peers.iter().position(|it| it.is_some_and(|it| it.address == from));
            match (header, sender) {
                (Header::Play { game, status }, Some(sender)) if game == self.game => {
                    self.read(sender, status, rest);
                }
                (Header::Join { game, .. }, Some(_)) if game == self.game && !has_answered => {
                    has_answered = true;
                    self.send_start(link, from);
                }
                _ => {}
            }
        });
        self.drop_the_silent();
        self.settle();
        self.time_round_trip(now_millis);
        self.out_of_step.map_or(Ok(()), Err)
    }

    /// Whether there is room for another input of our own.
    pub fn wants_input(&self) -> bool {
        let complete = (0..MAX_PLAYERS).map(|seat| self.count_to_wait_for(seat)).min();
        let made = self.logs[self.seat].count;
        made < complete.unwrap_or(made) + self.delay() && made < self.played + 2 * MAX_DELAY
    }

    /// Adds the next input of our own, if one is [wanted](Self::wants_input).
    pub fn push(&mut self, input: Input, now_millis: u64) {
        if self.wants_input() {
            let log = &mut self.logs[self.seat];
            self.made_at_millis[log.count as usize % KEPT] = now_millis as u32;
            log.push(Encoded::of(input.limited()));
            self.next_send_millis = 0;
        }
    }

    /// Tells the others what is new, or from time to time what they have not confirmed.
    pub fn send(&mut self, link: &mut dyn Link, now_millis: u64) {
        if now_millis >= self.next_send_millis {
            self.next_send_millis = now_millis + RESEND_MILLIS;
            self.send_to_all(link);
        }
    }

    /// The inputs of the next tic, once they are all here. [`Self::end_tic`] has to follow.
    pub fn next_tic(&mut self) -> Option<Tic> {
        let number = self.played;
        (0..MAX_PLAYERS).all(|seat| self.count_to_wait_for(seat) > number).then_some(())?;
        self.played += 1;
        let mut tic = Tic::default();
        for (input, log) in tic.iter_mut().zip(&self.logs).filter(|it| it.1.count > number) {
            *input = log.get(number).input();
        }
        Some(tic)
    }

    /// To be called after each tic, and before the first. It asks now and then for the checksum
    /// of the world, and always if a disk has been used.
    pub fn end_tic(&mut self, has_used_disk: bool, checksum: &dyn Fn() -> u32) {
        if has_used_disk {
            self.loaded_at = self.played;
        }
        if has_used_disk || self.played.is_multiple_of(CHECK_TICS) {
            self.checks.rotate_right(1);
            self.checks[0] = Some(Check { tic: self.played, sum: checksum().to_le_bytes() });
            (0..MAX_PLAYERS).for_each(|seat| self.compare_checks(seat));
        }
    }

    /// Tells the others that this machine has left, or has stopped for being out of step.
    pub fn leave(&mut self, link: &mut dyn Link) {
        self.dropped |= 1 << self.seat;
        (0..FAREWELLS).for_each(|_| self.send_to_all(link));
    }

    pub(crate) fn send_start(&self, link: &mut dyn Link, to: Address) {
        if let Some(seat) = self.seating.guests.iter().position(|&it| it == Some(to)) {
            let (game, seat, seating) = (self.game, seat as u8, self.seating);
            packet::send(link, to, &Header::Start { game, seat, seating });
        }
    }

    /// How many tics a seat has inputs for. A settled one holds up none.
    fn count_to_wait_for(&self, seat: usize) -> u32 {
        if self.settled >> seat & 1 != 0 { u32::MAX } else { self.logs[seat].count }
    }

    fn read(&mut self, sender: usize, status: Status, mut rest: &[u8]) -> Option<()> {
        let (seat, own) = (usize::from(status.seat), self.seat);
        let is_passed_on = seat < MAX_PLAYERS && status.dropped >> seat & 1 != 0;
        let is_honest = (seat == sender || is_passed_on && seat != own)
            && status.dropped >> MAX_PLAYERS == 0
            && status.counts[own] <= self.logs[own].count;
        is_honest.then_some(())?;
        let mut number = status.first;
        while !rest.is_empty() {
            let input = Encoded::take(&mut rest)?;
            let is_wanted =
                self.settled >> seat & 1 == 0 && number < self.played.saturating_add(3 * MAX_DELAY);
            if is_wanted && number == self.logs[seat].count {
                input.input().filter(|&it| it == it.limited())?;
                self.logs[seat].push(input);
            }
            number = number.checked_add(1)?;
        }

        let peer = self.peers[sender].as_mut()?;
        (peer.silent_millis, peer.dropped) = (0, peer.dropped | status.dropped);
        peer.counts.iter_mut().zip(status.counts).for_each(|(old, new)| *old = new.max(*old));
        if status.check.is_some_and(|new| peer.check.is_none_or(|old| new.tic > old.tic)) {
            peer.check = status.check;
            self.compare_checks(sender);
        }
        if status.is_out_of_step {
            self.out_of_step.get_or_insert(OutOfStep(PlayerId(sender as u8)));
        }
        // One that leaves, or has dropped us, has no say about the others.
        let is_gone = status.dropped & (1 << own | 1 << sender) != 0;
        self.drop_seats(if is_gone { 1 << sender } else { status.dropped });
        Some(())
    }

    fn compare_checks(&mut self, seat: usize) {
        let Some(theirs) = self.peers[seat].and_then(|it| it.check) else { return };
        if self.checks.iter().flatten().any(|own| own.tic == theirs.tic && *own != theirs) {
            self.out_of_step.get_or_insert(OutOfStep(PlayerId(seat as u8)));
        }
    }

    /// A machine that hears nobody must not have the others drop each other. So with the first
    /// go all who are half way there.
    fn drop_the_silent(&mut self) {
        let silent_for = |share: u32| {
            let is_silent = |peer: &Peer| {
                let has_loaded = peer.check.is_some_and(|it| it.tic >= self.loaded_at);
                peer.silent_millis * share
                    >= if has_loaded { SILENCE_MILLIS } else { LOADING_MILLIS }
            };
            let bit =
                |seat: usize| u8::from(self.peers[seat].as_ref().is_some_and(is_silent)) << seat;
            (0..MAX_PLAYERS).fold(0, |bits, seat| bits | bit(seat))
        };
        if silent_for(1) != 0 {
            self.drop_seats(silent_for(2));
        }
    }

    fn drop_seats(&mut self, seats: u8) {
        self.dropped |= seats;
        (0..MAX_PLAYERS).filter(|it| seats >> it & 1 != 0).for_each(|it| self.peers[it] = None);
    }

    fn settle(&mut self) {
        let agrees = |peer: &Peer| {
            let mut dropped = (0..MAX_PLAYERS).filter(|it| self.dropped >> it & 1 != 0);
            peer.dropped == self.dropped && dropped.all(|it| peer.counts[it] == self.logs[it].count)
        };
        if self.dropped != self.settled && self.peers.iter().flatten().all(agrees) {
            self.settled = self.dropped;
        }
    }

    fn time_round_trip(&mut self, now_millis: u64) {
        let least = self.peers.iter().flatten().map(|it| it.counts[self.seat]).min();
        if let Some(count) = least.filter(|&it| it > self.confirmed) {
            let made_at = self.made_at_millis[self.confirmed as usize % KEPT];
            let taken = (now_millis as u32).wrapping_sub(made_at).min(1000);
            (self.confirmed, self.round_trip_millis) =
                (count, (7 * self.round_trip_millis + taken) / 8);
        }
    }

    fn send_to_all(&self, link: &mut dyn Link) {
        let counts = self.logs.each_ref().map(|log| log.count);
        for peer in self.peers.iter().flatten() {
            let is_owed = |&seat: &usize| {
                seat == self.seat
                    || self.dropped >> seat & 1 != 0 && peer.counts[seat] < counts[seat]
            };
            for seat in (0..MAX_PLAYERS).filter(is_owed) {
                let first = peer.counts[seat].max(counts[seat].saturating_sub(KEPT as u32));
                let status = Status {
                    dropped: self.dropped,
                    counts,
                    check: self.checks[0].filter(|it| self.played < it.tic + CHECK_REPEATS),
                    is_out_of_step: self.out_of_step.is_some(),
                    seat: seat as u8,
                    first,
                };
                let inputs =
                    &mut (first..counts[seat]).map(|number| self.logs[seat].get(number).bytes());
                packet::send_with(
                    link,
                    peer.address,
                    &Header::Play { game: self.game, status },
                    inputs,
                );
            }
        }
    }
}
