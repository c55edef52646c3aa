//! The MPU-401, a MIDI port. In its UART mode it sends each byte as it is.
//!
//! The cable carries 22 bytes in a tick, and a Sound Blaster's port holds only one. So the timer's
//! handler waits for room, though never for long, and even a hush is sent by it, bit by bit.

use core::sync::atomic::Ordering::Relaxed;

use sector0_handover::Sound;

use crate::ports::{Ports, wait_until};

/// Commands are written there too.
const TO_STATUS: u16 = 1;
const IS_FULL: u8 = 0x40;
const HAS_NO_BYTE: u8 = 0x80;

/// Says whether an MPU-401 answers at `port`, and readies it if so.
pub fn start(ports: &mut impl Ports, shared: &Sound, port: u16) -> bool {
    const RESET: u8 = 0xFF;
    const UART_MODE: u8 = 0x3F;
    // One that is in UART mode leaves it without an answer.
    let is_there = (0..2).any(|_| command(ports, port, RESET));
    if is_there {
        // Some imitations do not answer this.
        command(ports, port, UART_MODE);
        shared.midi_port.store(port, Relaxed);
    }
    is_there
}

/// Says whether the command was acknowledged.
fn command(ports: &mut impl Ports, port: u16, command: u8) -> bool {
    const ACKNOWLEDGED: u8 = 0xFE;
    if !wait_until(|| ports.read(port + TO_STATUS) & IS_FULL == 0) {
        return false;
    }
    ports.write(port + TO_STATUS, command);
    wait_until(|| {
        ports.read(port + TO_STATUS) & HAS_NO_BYTE == 0 && ports.read(port) == ACKNOWLEDGED
    })
}

/// Drops the cues, and has every channel's controllers reset and its notes ended. Interrupts must be off.
pub fn hush(shared: &Sound) {
    shared.midi.clear();
    shared.midi_hush_left.store(Sound::MIDI_HUSH_BYTES, Relaxed);
}

/// Sends what is left of a hush, and then the cues that are due, for as long as a tick allows.
/// It calls `meanwhile` as it waits.
pub fn play<P: Ports>(ports: &mut P, shared: &Sound, now: u16, meanwhile: &dyn Fn(&mut P)) {
    let port = shared.midi_port.load(Relaxed);
    for _ in 0..Sound::MIDI_POLLS_PER_TICK {
        let left = shared.midi_hush_left.load(Relaxed);
        if left == 0 && !shared.midi.is_due(now) {
            return;
        }
        let status = ports.read(port + TO_STATUS);
        if status & HAS_NO_BYTE == 0 {
            // What a keyboard sends would block the port.
            ports.read(port);
        } else if status & IS_FULL != 0 {
            meanwhile(ports);
        } else if let Some(left) = left.checked_sub(1) {
            shared.midi_hush_left.store(left, Relaxed);
            ports.write(port, hush_byte(left));
        } else if let Some(byte) = shared.midi.pop_due(now) {
            ports.write(port, byte as u8);
        }
    }
}

/// The byte of a hush that has so many after it. The reset lifts the pedal, which would hold notes.
fn hush_byte(left: u8) -> u8 {
    const CONTROL: u8 = 0xB0;
    const RESET_CONTROLLERS: u8 = 121;
    const NOTES_OFF: u8 = 123;
    [0, NOTES_OFF, 0, RESET_CONTROLLERS, CONTROL | (left / 5)][usize::from(left % 5)]
}

/// Sends a whole hush now, and lets go of the port. Interrupts must be off.
pub fn stop(ports: &mut impl Ports, shared: &Sound) {
    if shared.midi_port.load(Relaxed) != 0 {
        hush(shared);
        (0..Sound::MIDI_HUSH_BYTES).for_each(|_| play(ports, shared, 0, &|_| ()));
        shared.midi_port.store(0, Relaxed);
    }
}
