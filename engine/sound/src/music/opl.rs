//! The OPL2's registers, and the writes that are still to be sent to them.
//!
//! A write keeps the processor waiting for 26 microseconds, and the registers cannot be read. So a
//! copy is kept here, and a write that would change nothing is dropped.

use alloc::vec;
use alloc::vec::Vec;

use sector0_platform::Cue;

use super::bank::{FmPatch, Operator, QUIETEST};
use super::output::Pending;
use super::voice_allocation::VOICES;

// For the whole chip.
const TEST: u8 = 0x01;
const ALLOW_WAVEFORMS: u8 = 0x20;
const SPEECH_MODE: u8 = 0x08;
const RHYTHM_MODE: u8 = 0xbd;
// Plus an operator's slot.
const CHARACTER: u8 = 0x20;
const LEVEL: u8 = 0x40;
const ATTACK_DECAY: u8 = 0x60;
const SUSTAIN_RELEASE: u8 = 0x80;
const WAVEFORM: u8 = 0xe0;
// Plus a voice's number.
const FREQUENCY_LOW: u8 = 0xa0;
const KEY_FREQUENCY_HIGH: u8 = 0xb0;
const KEY_ON: u8 = 0x20;
const FEEDBACK_CONNECTION: u8 = 0xc0;

const MODULATOR_SLOTS: [u8; VOICES] = [0, 1, 2, 8, 9, 10, 16, 17, 18];
const TO_CARRIER: u8 = 3;

/// What the copy holds for a register that may hold anything.
const UNKNOWN: u16 = 0x100;

pub struct Opl {
    /// As they will be once `pending` is sent.
    registers: Vec<u16>,
    pub pending: Pending,
}

impl Opl {
    pub fn new() -> Self {
        Self { registers: vec![UNKNOWN; 256], pending: Pending::new() }
    }

    fn write(&mut self, register: u8, value: u8) {
        let known = &mut self.registers[usize::from(register)];
        if *known != u16::from(value) {
            *known = u16::from(value);
            self.pending.push(Cue::Opl { register, value });
        }
    }

    /// Brings a chip in any state to silence, ready for nine melodic voices.
    pub fn reset(&mut self) {
        self.registers.fill(UNKNOWN);
        self.pending.clear();
        self.write(TEST, ALLOW_WAVEFORMS);
        self.write(SPEECH_MODE, 0);
        self.write(RHYTHM_MODE, 0);
        for voice in 0..VOICES {
            self.cut(voice);
        }
    }

    /// Ends a note with the fastest release. A patch's own may never end.
    pub fn cut(&mut self, voice: usize) {
        self.write(SUSTAIN_RELEASE + MODULATOR_SLOTS[voice], 0xff);
        self.write(SUSTAIN_RELEASE + MODULATOR_SLOTS[voice] + TO_CARRIER, 0xff);
        self.key_off(voice);
    }

    /// Releases a note, which rings on at its pitch.
    pub fn key_off(&mut self, voice: usize) {
        let register = KEY_FREQUENCY_HIGH + voice as u8;
        self.write(register, self.registers[usize::from(register)] as u8 & !KEY_ON);
    }

    /// Starts a note, or changes the pitch of one that is on.
    pub fn key_on(&mut self, voice: usize, frequency: u16) {
        self.write(FREQUENCY_LOW + voice as u8, frequency as u8);
        self.write(KEY_FREQUENCY_HIGH + voice as u8, (frequency >> 8) as u8 | KEY_ON);
    }

    /// Sets all of a patch but its levels.
    pub fn load(&mut self, voice: usize, patch: &FmPatch) {
        self.load_operator(MODULATOR_SLOTS[voice], &patch.modulator);
        self.load_operator(MODULATOR_SLOTS[voice] + TO_CARRIER, &patch.carrier);
        // An OPL3 takes the two bits above for its left and right outputs.
        self.write(FEEDBACK_CONNECTION + voice as u8, patch.feedback_connection & 15 | 0x30);
    }

    fn load_operator(&mut self, slot: u8, operator: &Operator) {
        self.write(CHARACTER + slot, operator.character);
        self.write(ATTACK_DECAY + slot, operator.attack_decay);
        self.write(SUSTAIN_RELEASE + slot, operator.sustain_release);
        self.write(WAVEFORM + slot, operator.waveform & 3);
    }

    /// Makes a patch quieter by some steps. A modulator's level is its timbre, unless it is heard.
    pub fn set_levels(&mut self, voice: usize, patch: &FmPatch, steps: u8) {
        let slot = MODULATOR_SLOTS[voice];
        let added = if patch.is_additive() { steps } else { 0 };
        let modulator_steps = (patch.modulator.attenuation & QUIETEST).saturating_add(added);
        self.set_level(slot, &patch.modulator, modulator_steps);
        self.set_level(slot + TO_CARRIER, &patch.carrier, steps);
    }

    fn set_level(&mut self, slot: u8, operator: &Operator, steps: u8) {
        self.write(LEVEL + slot, operator.key_scaling & !QUIETEST | steps.min(QUIETEST));
    }
}
