//! The MPU-401.

use std::cell::RefMut;

use sector0_drivers::sound::{Board, Driver, stop};
use sector0_platform::{Audio, Cue, Wiring};

use crate::fake_cards::{Pc, TICK_MICROS};
use crate::fake_mpu::{MPU_PORT, Mpu};

const NOTE: [u8; 3] = [0x90, 69, 100];

fn mpu(pc: &Pc) -> RefMut<'_, Mpu> {
    RefMut::map(pc.state.borrow_mut(), |state| state.mpu.as_mut().unwrap())
}

fn take_sent(pc: &Pc) -> Vec<u8> {
    mpu(pc).sent.drain(..).map(|(_, byte)| byte).collect()
}

fn hush() -> Vec<u8> {
    (0xB0..=0xBF).rev().flat_map(|control| [control, 121, 0, 123, 0]).collect()
}

fn cue_note(audio: &mut Driver<Pc>, ticks_away: u32) {
    let tick = audio.now() + ticks_away;
    assert!(NOTE.iter().all(|&byte| audio.cue(tick, Cue::Midi(byte))));
}

fn started(is_uart: bool) -> (Pc, Driver<Pc>) {
    let (mut pc, mut audio) = Pc::new(None, false);
    // Until there is an MPU-401, the fake panics at a write to its port.
    audio.start(Wiring::default());
    pc.state.borrow_mut().mpu = Some(Mpu { is_uart, ..Mpu::default() });
    assert!(audio.start_midi(MPU_PORT));
    pc.run(100);
    assert_eq!(take_sent(&pc), hush());
    (pc, audio)
}

#[test]
fn an_empty_port_is_refused_and_never_written() {
    let (mut pc, mut audio) = Pc::new(None, false);
    audio.start(Wiring::default());
    assert!(!audio.start_midi(MPU_PORT));
    assert!(pc.state.borrow().micros < 200_000);
    cue_note(&mut audio, 0);
    pc.run(50);
}

#[test]
fn bytes_go_out_at_their_ticks_whatever_mode_the_port_was_in_and_whatever_comes_in() {
    for is_uart in [false, true] {
        let (mut pc, mut audio) = started(is_uart);
        let now = u64::from(audio.now());
        mpu(&pc).received.extend([0xFE; 5]);
        [5, 20].into_iter().for_each(|ticks_away| cue_note(&mut audio, ticks_away));
        pc.run(200);
        let ticks: Vec<_> = mpu(&pc).sent.iter().map(|it| it.0 / TICK_MICROS - now).collect();
        assert_eq!((ticks, take_sent(&pc)), (vec![5, 5, 5, 20, 20, 20], NOTE.repeat(2)));
    }
}

#[test]
fn a_stall_and_a_stop_end_every_note_and_drop_those_that_wait() {
    let (mut pc, mut audio) = started(false);
    [0, 100].into_iter().for_each(|ticks_away| cue_note(&mut audio, ticks_away));
    pc.run(1000);
    assert_eq!((take_sent(&pc), audio.stalls()), ([&NOTE[..], &hush()].concat(), 1));
    cue_note(&mut audio, 0);
    let shared = pc.shared;
    pc.without_interrupts(|pc| stop(pc, shared));
    assert_eq!(take_sent(&pc), hush());
}

#[test]
fn a_port_that_stays_full_leaves_the_engine_most_of_its_time() {
    let (mut pc, mut audio) = started(false);
    mpu(&pc).full_until = u64::MAX;
    cue_note(&mut audio, 0);
    let before = pc.state.borrow().micros;
    pc.run(200);
    assert!(pc.state.borrow().micros - before < 400_000);
}
