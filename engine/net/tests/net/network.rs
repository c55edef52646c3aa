//! A network that mistreats packets, and machines that play over it.

use std::{cell::RefCell, rc::Rc};

use fastrand::Rng;
use sector0_game::{Buttons, Command, GameMode, NetgameRules, Skill};
use sector0_net::{
    Address, FileSum, Guest, Host, Input, Link, Lockstep, OutOfStep, Signal, Terms, Tic,
};

/// The time from one turn of the machines to the next.
pub const TURN_MILLIS: u64 = 7;

/// What happens to so many packets in a hundred, and the least and most time that they take.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub lost: u8,
    pub repeated: u8,
    pub damaged: u8,
    pub millis: (u64, u64),
}

pub const BAD: Faults = Faults { lost: 20, repeated: 10, damaged: 10, millis: (5, 90) };

pub struct Packet {
    pub from: Address,
    pub to: Address,
    pub bytes: Vec<u8>,
    pub due_millis: u64,
}

pub struct Wires {
    pub faults: Faults,
    pub in_flight: Vec<Packet>,
    /// Nothing goes from the first of each pair to the second.
    pub cuts: Vec<(u8, u8)>,
    pub sent: usize,
    random: Rng,
}

pub type Network = Rc<RefCell<Wires>>;

pub fn network(faults: Faults, seed: u64) -> Network {
    let random = Rng::with_seed(seed);
    Rc::new(RefCell::new(Wires {
        faults,
        in_flight: Vec::new(),
        cuts: Vec::new(),
        sent: 0,
        random,
    }))
}

pub fn address(machine: u8) -> Address {
    Address([10, 0, 0, machine])
}

pub struct Plug {
    network: Network,
    own: Address,
    now_millis: u64,
}

impl Plug {
    pub fn new(network: &Network, machine: u8) -> Self {
        Self { network: network.clone(), own: address(machine), now_millis: 0 }
    }
}

impl Link for Plug {
    fn poll(&mut self, now_millis: u64) {
        self.now_millis = now_millis;
    }

    fn address(&self) -> Option<Address> {
        Some(self.own)
    }

    fn receive(&mut self, packet: &mut sector0_net::Packet) -> Option<Address> {
        let all = &mut self.network.borrow_mut().in_flight;
        let place =
            all.iter().position(|it| it.to == self.own && it.due_millis <= self.now_millis)?;
        let Packet { from, bytes, .. } = all.remove(place);
        packet.extend_from_slice(&bytes).map(|()| from).ok()
    }

    fn send(&mut self, to: Address, packet: &[u8]) {
        let Wires { faults, in_flight, cuts, sent, random } = &mut *self.network.borrow_mut();
        // The host is machine 0.
        let to = if to == Address::EVERYONE { address(0) } else { to };
        *sent += 1;
        let is_lost = random.u8(..100) < faults.lost || cuts.contains(&(self.own.0[3], to.0[3]));
        for _ in 0..if is_lost { 0 } else { 1 + u8::from(random.u8(..100) < faults.repeated) } {
            let mut bytes = packet.to_vec();
            if random.u8(..100) < faults.damaged {
                bytes[random.usize(..packet.len())] ^= random.u8(1..);
                bytes.truncate(random.usize(packet.len() / 2..2 * packet.len()));
            }
            let due_millis = self.now_millis + random.u64(faults.millis.0..=faults.millis.1);
            in_flight.push(Packet { from: self.own, to, bytes, due_millis });
        }
    }
}

pub fn terms() -> Terms {
    Terms {
        files: vec![FileSum { name: "GAME.WAD".into(), sum: 1 }],
        compatibility: None,
        map: "MAP01".into(),
        skill: Skill::Hard,
        seed: 5,
        rules: NetgameRules::of(GameMode::Coop),
        saved: None,
    }
}

pub struct Machine {
    pub link: Box<dyn Link>,
    pub lockstep: Box<Lockstep>,
    /// All that it has played.
    pub tics: Vec<Tic>,
    pub is_on: bool,
    random: Rng,
    command: Command,
}

/// The machines of a game, in the order of their seats.
pub struct Table {
    pub machines: Vec<Machine>,
    pub now_millis: u64,
}

impl Table {
    pub fn over(network: &Network, players: u8) -> Self {
        Self::seat((0..players).map(|it| Box::new(Plug::new(network, it)) as _).collect())
    }

    /// The first hosts, and the others find it.
    pub fn seat(mut links: Vec<Box<dyn Link>>) -> Self {
        let mut host = Host::new(77, terms(), 0, links.len() as u8);
        let mut guests = Vec::from_iter(links.iter().map(|_| Guest::new(Address::EVERYONE)));
        let (mut started, mut now_millis) = (Vec::from_iter(links.iter().map(|_| None)), 0);
        while started.iter().any(Option::is_none) {
            now_millis += TURN_MILLIS;
            assert!(now_millis < 60_000, "the game never started");
            for (place, link) in links.iter_mut().map(|it| &mut **it).enumerate() {
                let (guest, started): (_, &mut Option<(Box<Lockstep>, Terms)>) =
                    (&mut guests[place], &mut started[place]);
                match started {
                    Some((lockstep, _)) => lockstep.poll(link, now_millis).unwrap(),
                    None if place == 0 => {
                        host.poll(link, now_millis);
                        *started = (host.counts().0 == host.counts().1).then(|| host.start(link));
                    }
                    None => {
                        *started = guest.poll(link, now_millis);
                        let offer = guest.offers().next().filter(|_| !guest.has_chosen()).cloned();
                        offer.into_iter().for_each(|offer| guest.join(offer, None));
                    }
                }
            }
        }
        let machine = |(link, started): (_, Option<(Box<Lockstep>, Terms)>)| {
            let (mut lockstep, agreed) = started.unwrap();
            assert_eq!(agreed, terms());
            lockstep.end_tic(true, &|| 0);
            let random = Rng::with_seed(lockstep.player().0.into());
            Machine {
                link,
                lockstep,
                tics: Vec::new(),
                is_on: true,
                random,
                command: Command::WAIT,
            }
        };
        let mut machines = Vec::from_iter(links.into_iter().zip(started).map(machine));
        machines.sort_by_key(|it| it.lockstep.player().0);
        Self { machines, now_millis }
    }

    /// Gives each machine a turn. `run` plays a seat's tic, and gives the checksum after it.
    pub fn turn(
        &mut self,
        run: &mut dyn FnMut(usize, &Tic) -> u32,
    ) -> Result<(), (usize, OutOfStep)> {
        let (before, now) = (self.now_millis, self.now_millis + TURN_MILLIS);
        self.now_millis = now;
        for (seat, machine) in self.machines.iter_mut().enumerate().filter(|it| it.1.is_on) {
            let Machine { link, lockstep, tics, random, command, .. } = machine;
            lockstep.poll(&mut **link, now).map_err(|fault| (seat, fault))?;
            if now * 35 / 1000 > before * 35 / 1000 {
                if random.u8(..8) == 0 {
                    let (forward, left, turn) =
                        (random.i8(-20..=50), random.i8(-40..=40), random.i16(-900..900));
                    let buttons = Buttons::from_bits_retain(random.u8(..4));
                    *command =
                        Command { forward, left, turn, buttons, slot: random.u8(..8), look: 0 };
                }
                let signal = (random.u8(..9) == 0).then(|| Signal::Letter(random.u8(b' '..=b'~')));
                lockstep.push(Input { command: *command, signal }, now);
            }
            lockstep.send(&mut **link, now);
            while let Some(tic) = lockstep.next_tic() {
                let sum = run(seat, &tic);
                lockstep.end_tic(false, &|| sum);
                tics.push(tic);
            }
        }
        Ok(())
    }

    /// With no worlds.
    pub fn run_for(&mut self, millis: u64) {
        (0..millis / TURN_MILLIS).for_each(|_| self.turn(&mut |_, _| 0).unwrap());
    }

    /// Requires these machines to have played the same tics. Gives who was in the last of them.
    #[track_caller]
    pub fn assert_agreed(&self, seats: &[usize]) -> Vec<usize> {
        let all = Vec::from_iter(seats.iter().map(|&it| &self.machines[it].tics));
        let common = all.iter().map(|it| it.len()).min().unwrap();
        assert!(all.iter().all(|it| it[..common] == all[0][..common]));
        (0..4).filter(|&seat| all[0][common - 1][seat].is_some()).collect()
    }
}
