//! The OPL and the speaker, and the timer interrupt's job of playing every chip's cues.

use core::sync::atomic::Ordering::Relaxed;

use sector0_handover::Sound;
use sector0_platform::Chip;

use super::{dma::DmaChannel, mpu};
use crate::ports::{Ports, delay};

/// A write selects a register, and a read gives the status. Every Sound Blaster answers here too.
const OPL_PORT: u16 = 0x388;
const OPL_VALUE_PORT: u16 = 0x389;
const TONE_COUNTER_PORT: u16 = 0x42;
const TIMER_COMMAND_PORT: u16 = 0x43;
const SPEAKER_PORT: u16 = 0x61;

/// Looks for the OPL, and readies both chips. Interrupts must be off.
pub fn start(ports: &mut impl Ports, shared: &Sound) {
    /// Counter 2, low byte then high. Set once, so that a new pitch does not restart the wave.
    const SQUARE_WAVE: u8 = 0xB6;
    const RHYTHM: u8 = 0xBD;
    ports.write(TIMER_COMMAND_PORT, SQUARE_WAVE);
    let has_opl = has_opl(ports);
    shared.has_opl.store(has_opl, Relaxed);
    if has_opl {
        write_opl(ports, RHYTHM, 0);
        hush(ports, shared, Chip::Opl);
    }
}

/// An OPL's registers cannot be read, but its status shows when one of its timers has run out.
fn has_opl(ports: &mut impl Ports) -> bool {
    const FIRST_TIMER: u8 = 2;
    const CONTROL: u8 = 4;
    const STOP_BOTH: u8 = 0x60;
    const CLEAR_FLAGS: u8 = 0x80;
    const RUN_FIRST: u8 = 0x21;
    const FLAGS: u8 = 0xE0;
    const FIRST_RAN_OUT: u8 = 0xC0;
    fn reset(ports: &mut impl Ports) {
        write_opl(ports, CONTROL, STOP_BOTH);
        write_opl(ports, CONTROL, CLEAR_FLAGS);
    }

    reset(ports);
    if ports.read(OPL_PORT) & FLAGS != 0 {
        return false;
    }
    // One step from its end, which takes 80 microseconds.
    write_opl(ports, FIRST_TIMER, 0xFF);
    write_opl(ports, CONTROL, RUN_FIRST);
    let ran_out = (0..2000).any(|_| ports.read(OPL_PORT) & FLAGS == FIRST_RAN_OUT);
    reset(ports);
    ran_out
}

/// An OPL2 needs 3.3 microseconds after a register's number and 23 after its value. These counts of
/// reads give that even on a bus that is half again as fast as the usual one.
#[inline(never)]
fn write_opl(ports: &mut impl Ports, register: u8, value: u8) {
    ports.write(OPL_PORT, register);
    delay(ports, OPL_PORT, 6);
    ports.write(OPL_VALUE_PORT, value);
    delay(ports, OPL_PORT, 35);
}

fn set_speaker_tone(ports: &mut impl Ports, divisor: u16) {
    /// The port's other settings, which are about memory and bus errors.
    const CHECKS: u8 = 0x0C;
    const COUNT_AND_SOUND: u8 = 0x03;
    let mut switches = ports.read(SPEAKER_PORT) & CHECKS;
    if divisor != 0 {
        divisor.to_le_bytes().into_iter().for_each(|byte| ports.write(TONE_COUNTER_PORT, byte));
        switches |= COUNT_AND_SOUND;
    }
    ports.write(SPEAKER_PORT, switches);
}

/// Drops a chip's cues and ends its notes. Interrupts must be off.
pub fn hush(ports: &mut impl Ports, shared: &Sound, chip: Chip) {
    match chip {
        Chip::Speaker => {
            shared.tones.clear();
            set_speaker_tone(ports, 0);
        }
        Chip::Opl if shared.has_opl.load(Relaxed) => {
            shared.opl.clear();
            // A note whose release rate is 0 would outlast its key, so all get the fastest.
            (0x80..0x96).for_each(|release| write_opl(ports, release, 0xFF));
            (0xB0..0xB9).for_each(|key| write_opl(ports, key, 0));
        }
        Chip::Opl => {}
        Chip::Midi => mpu::hush(shared),
    }
}

#[cold]
pub fn silence_chips(ports: &mut impl Ports, shared: &Sound) {
    hush(ports, shared, Chip::Speaker);
    hush(ports, shared, Chip::Opl);
    mpu::hush(shared);
}

/// Called by the timer interrupt. Plays the cues that are due at `now`, or silences the chips if
/// the engine has stalled. It calls `meanwhile` after each slow write.
pub fn on_tick<P: Ports>(ports: &mut P, shared: &Sound, now: u32, meanwhile: impl Fn(&mut P)) {
    if shared.is_dma_pulsed.load(Relaxed) {
        DmaChannel(shared.card_dma.load(Relaxed)).pulse(ports);
    }
    let patience = shared.patience_ticks.load(Relaxed);
    shared.patience_ticks.store(patience.saturating_sub(1), Relaxed);
    if patience == 1 {
        shared.stalls.fetch_add(1, Relaxed);
        silence_chips(ports, shared);
    }
    for _ in 0..Sound::CUES_PER_TICK {
        let Some(divisor) = shared.tones.pop_due(now as u16) else { break };
        set_speaker_tone(ports, divisor);
    }
    for _ in 0..Sound::CUES_PER_TICK {
        let Some(word) = shared.opl.pop_due(now as u16) else { break };
        let [register, value] = word.to_le_bytes();
        write_opl(ports, register, value);
        meanwhile(ports);
    }
    if shared.midi_port.load(Relaxed) != 0 {
        mpu::play(ports, shared, now as u16, &meanwhile);
    }
}
