//! A General MIDI synthesiser: the state of sixteen channels, played on the chip's nine voices.

use super::bank::{Bank, Patch};
use super::chip::Chip;
use super::event::{CHANNELS, DRUMS, Event, control};
use super::scales::{SEMITONE, attenuation, frequency};
use super::voices::{self, Hold, VOICES, Voice};

/// Banks expect voices to run an octave above the key. Their patches come down again, with an
/// offset of -12 or by halving the frequency.
const BANK_SEMITONES: i32 = 12;
/// What a drum plays if it has no fixed key.
const MIDDLE_C: u8 = 60;

/// The two halves of the number of the parameter that data entry sets.
const BEND_RANGE: [u8; 2] = [0, 0];
const NO_PARAMETER: [u8; 2] = [127, 127];

#[derive(Clone, Copy)]
struct Channel {
    program: u8,
    volume: u8,
    expression: u8,
    is_pedal_down: bool,
    wheel: i16,
    range_semitones: u8,
    range_cents: u8,
    parameter: [u8; 2],
}

impl Channel {
    const AT_FIRST: Self = Self {
        program: 0,
        volume: 100,
        expression: 127,
        is_pedal_down: false,
        wheel: 0,
        range_semitones: 2,
        range_cents: 0,
        parameter: NO_PARAMETER,
    };

    fn bend(&self) -> i32 {
        let range_cents = i32::from(self.range_semitones) * 100 + i32::from(self.range_cents);
        // 14 bits by 14.
        i32::from(self.wheel) * range_cents / (8192 * 100 / SEMITONE)
    }
}

pub struct Synth {
    pub chip: Chip,
    bank: Bank,
    channels: [Channel; CHANNELS],
    voices: [Voice; VOICES],
    volume: u8,
    /// The song's tick of the event in hand.
    tick: u32,
    has_cut_short: bool,
}

impl Synth {
    pub fn new(bank: Bank) -> Self {
        Self {
            chip: Chip::new(),
            bank,
            channels: [Channel::AT_FIRST; CHANNELS],
            voices: [Voice::default(); VOICES],
            volume: 127,
            tick: 0,
            has_cut_short: false,
        }
    }

    /// Forgets a song.
    pub fn clear(&mut self) {
        self.clear_channels();
        self.voices = [Voice::default(); VOICES];
    }

    pub fn clear_channels(&mut self) {
        self.channels = [Channel::AT_FIRST; CHANNELS];
    }

    /// Strikes again, on a chip that has been reset, the notes that were being sustained at `tick`.
    pub fn restore(&mut self, tick: u32) {
        for index in 0..VOICES {
            let voice = &mut self.voices[index];
            let had_begun = tick.wrapping_sub(voice.since) as i32 >= 0;
            if voice.hold != Hold::Free && had_begun && voice.sustains && voice.channel != DRUMS {
                self.sound(index);
            } else {
                *voice = Voice::default();
            }
        }
    }

    pub fn set_volume(&mut self, volume: u8) {
        if volume != self.volume {
            self.volume = volume;
            for index in 0..VOICES {
                // Those that only ring on as well, but not those that have never played.
                if self.voices[index].velocity > 0 {
                    self.set_levels(index);
                }
            }
        }
    }

    /// Says whether the event ends a note in the tick in which it began.
    pub fn play(&mut self, tick: u32, event: Event) -> bool {
        (self.tick, self.has_cut_short) = (tick, false);
        match event {
            Event::Note { channel, key, velocity: 0 } => self.lift(channel, Some(key)),
            Event::Note { channel, key, velocity } => self.strike(channel, key, velocity),
            Event::Control { channel, number, value } => self.control(channel, number, value),
            Event::Program { channel, program } => {
                self.channels[usize::from(channel)].program = program;
            }
            Event::Bend { channel, wheel } => {
                self.channels[usize::from(channel)].wheel = wheel;
                self.for_held(channel, Self::set_pitch);
            }
            Event::Other => {}
            Event::End => {
                for channel in 0..CHANNELS as u8 {
                    self.for_held(channel, Self::release);
                }
            }
        }
        self.has_cut_short
    }

    fn control(&mut self, channel: u8, number: u8, value: u8) {
        let state = &mut self.channels[usize::from(channel)];
        match number {
            control::VOLUME => state.volume = value,
            control::EXPRESSION => state.expression = value,
            control::PEDAL => state.is_pedal_down = value >= 64,
            control::RESET => {
                (state.expression, state.is_pedal_down) = (127, false);
                (state.wheel, state.parameter) = (0, NO_PARAMETER);
            }
            control::DATA if state.parameter == BEND_RANGE => {
                (state.range_semitones, state.range_cents) = (value, 0);
            }
            control::DATA_FINE if state.parameter == BEND_RANGE => state.range_cents = value,
            control::PARAMETER_LOW => return state.parameter[0] = value,
            control::PARAMETER_HIGH => return state.parameter[1] = value,
            control::MAKERS_PARAMETER_LOW | control::MAKERS_PARAMETER_HIGH => {
                return state.parameter = NO_PARAMETER;
            }
            control::SOUND_OFF => return self.cut(channel),
            control::NOTES_OFF.. => return self.lift(channel, None),
            _ => return,
        }
        self.for_held(channel, Self::follow_channel);
    }

    fn for_held(&mut self, channel: u8, act: fn(&mut Self, usize)) {
        for index in 0..VOICES {
            if self.voices[index].is_held_on(channel) {
                act(self, index);
            }
        }
    }

    fn follow_channel(&mut self, index: usize) {
        let voice = &self.voices[index];
        if voice.hold == Hold::Pedal && !self.channels[usize::from(voice.channel)].is_pedal_down {
            self.release(index);
        } else {
            self.set_levels(index);
            self.set_pitch(index);
        }
    }

    fn strike(&mut self, channel: u8, key: u8, velocity: u8) {
        for index in 0..VOICES {
            if self.voices[index].key == key && self.voices[index].is_held_on(channel) {
                self.release(index);
            }
        }
        let (number, played_key) = match channel {
            DRUMS => (Bank::drum(key), MIDDLE_C),
            _ => (Some(self.channels[usize::from(channel)].program), key),
        };
        let Some(number) = number else { return };
        for is_second in [false, true] {
            let instrument = self.bank.instrument(number);
            let patch = &instrument.patches[usize::from(is_second)];
            if is_second && !instrument.has_two_voices() || patch.is_mute() {
                continue;
            }
            let semitones = match instrument.fixed_key() {
                Some(key) => i32::from(key),
                None => i32::from(played_key) + i32::from(patch.offset_semitones.get()),
            };
            let detuning = if is_second { i32::from(instrument.fine_tuning) - 128 } else { 0 };
            let voice = Voice {
                hold: Hold::Key,
                channel,
                key,
                velocity,
                instrument: number,
                is_second,
                sustains: patch.sustains(),
                pitch: (semitones + BANK_SEMITONES) * SEMITONE + detuning,
                since: self.tick,
            };
            let Some(index) = voices::choose(&self.voices, &voice) else { return };
            self.voices[index] = voice;
            self.sound(index);
        }
    }

    /// Lets one of a channel's keys up, or all.
    fn lift(&mut self, channel: u8, key: Option<u8>) {
        let is_pedal_down = self.channels[usize::from(channel)].is_pedal_down;
        for index in 0..VOICES {
            let voice = &mut self.voices[index];
            if voice.channel == channel
                && voice.hold == Hold::Key
                && key.unwrap_or(voice.key) == voice.key
            {
                if is_pedal_down {
                    voice.hold = Hold::Pedal;
                } else {
                    self.has_cut_short |= voice.since == self.tick;
                    self.release(index);
                }
            }
        }
    }

    /// Silences a channel, ring and all.
    fn cut(&mut self, channel: u8) {
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if voice.channel == channel {
                *voice = Voice::default();
                self.chip.cut(index);
            }
        }
    }

    fn release(&mut self, index: usize) {
        let voice = &mut self.voices[index];
        (voice.hold, voice.since) = (Hold::Free, self.tick);
        self.chip.key_off(index);
    }

    fn sound(&mut self, index: usize) {
        // An envelope starts only when its key goes from up to down.
        self.chip.key_off(index);
        self.chip.load(index, patch(&self.bank, &self.voices[index]));
        self.set_levels(index);
        self.set_pitch(index);
    }

    fn set_levels(&mut self, index: usize) {
        let voice = &self.voices[index];
        let channel = &self.channels[usize::from(voice.channel)];
        let steps = attenuation([voice.velocity, channel.volume, channel.expression, self.volume]);
        self.chip.set_levels(index, patch(&self.bank, voice), steps);
    }

    fn set_pitch(&mut self, index: usize) {
        let voice = &self.voices[index];
        let bend = self.channels[usize::from(voice.channel)].bend();
        self.chip.key_on(index, frequency(voice.pitch + bend));
    }
}

fn patch<'a>(bank: &'a Bank, voice: &Voice) -> &'a Patch {
    &bank.instrument(voice.instrument).patches[usize::from(voice.is_second)]
}
