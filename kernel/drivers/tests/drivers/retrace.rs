use std::cell::Cell;

use sector0_drivers::ports::Ports;
use sector0_drivers::retrace::{CYCLES_PER_MILLI as MILLI, Retrace, Timer};

const TICK: u64 = sector0_handover::TIMER_DIVISOR as u64;
/// Two scan lines.
const PULSE: u64 = 76;
const AT_70_HZ: u64 = 17_025;

/// A PC whose time passes as it uses ports or halts. Its clock is about to wrap round.
struct Pc<Bit> {
    time: Cell<u64>,
    polls: Cell<u64>,
    /// The retrace bit, from the time and the number of polls.
    bit: Bit,
}

fn pc<Bit: Fn(u64, u64) -> bool>(bit: Bit) -> Pc<Bit> {
    Pc { time: Cell::new(u64::from(u32::MAX) - 1_000_000), polls: Cell::new(0), bit }
}

impl<Bit: Fn(u64, u64) -> bool> Ports for &Pc<Bit> {
    fn read(&mut self, _: u16) -> u8 {
        self.time.update(|time| time + 2);
        self.polls.update(|polls| polls + 1);
        u8::from((self.bit)(self.time.get(), self.polls.get())) << 3
    }

    fn write(&mut self, _: u16, _: u8) {}
}

impl<Bit> Timer for &Pc<Bit> {
    fn now(&mut self) -> u32 {
        self.time.update(|time| time + 4);
        self.time.get() as u32
    }

    fn until_tick(&mut self) -> u32 {
        (TICK - self.time.get() % TICK) as u32
    }

    fn halt(&mut self) {
        self.time.update(|time| (time + 1).next_multiple_of(TICK));
    }
}

/// When each of a minute's frames began and ended its wait, if drawing takes so many cycles.
fn play(pc: &Pc<impl Fn(u64, u64) -> bool>, drawing: u32) -> Vec<(u64, u64)> {
    let mut retrace = Retrace::default();
    let frame = |_| {
        let began = pc.time.get().next_multiple_of(4 * TICK) + u64::from(drawing);
        pc.time.set(began);
        retrace.wait(&mut &*pc, &mut &*pc, (28 * MILLI).saturating_sub(drawing));
        (began, pc.time.get())
    };
    (0..2100).map(frame).collect()
}

#[test]
fn a_fast_pc_meets_every_retrace_and_mostly_halts() {
    for period in [AT_70_HZ, 19_886] {
        let pc = pc(|time, _| time % period < PULSE);
        let frames = play(&pc, 2 * MILLI);
        let off_by = |time: u64| (time % period).min(period - time % period);
        assert!(frames.iter().all(|&(_, end)| off_by(end) < u64::from(MILLI / 2)));
        assert!(frames[1..].iter().all(|&(began, end)| end - began <= period + PULSE));
        let polling = 6 * pc.polls.get();
        assert!(polling < (frames[2099].1 - frames[0].0) / 6, "{polling} cycles");
    }
}

#[test]
fn a_slow_pc_never_waits() {
    let pc = pc(|time, _| time % AT_70_HZ < PULSE);
    assert!(play(&pc, 30 * MILLI).iter().all(|(began, end)| end - began < 10));
    assert_eq!(pc.polls.get(), 0);
}

#[test]
fn a_retrace_beyond_the_budget_is_not_waited_for() {
    let (pc, mut retrace) = (pc(|time, _| time % AT_70_HZ < PULSE), Retrace::default());
    retrace.wait(&mut &pc, &mut &pc, 28 * MILLI);
    let seen = pc.time.get();
    retrace.wait(&mut &pc, &mut &pc, 13 * MILLI);
    assert!(pc.time.get() - seen < 10);
    pc.time.set(seen + u64::from(2 * MILLI));
    retrace.wait(&mut &pc, &mut &pc, 13 * MILLI);
    assert!((pc.time.get() - seen).abs_diff(AT_70_HZ) < PULSE);
}

#[test]
fn a_fake_or_stuck_bit_costs_next_to_nothing() {
    for bit in [|_, polls| polls % 2 == 0, |_, _| true, |_, _| false] {
        let waited: u64 = play(&pc(bit), MILLI).iter().map(|(began, end)| end - began).sum();
        assert!(waited < u64::from(250 * MILLI), "{waited} cycles in a minute");
    }
}
