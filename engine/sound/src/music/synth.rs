//! A General MIDI synthesiser: the state of sixteen channels, played on the chip's nine voices.

use sector0_platform::Chip;

use super::bank::{Bank, FmPatch};
use super::channel::MidiChannel;
use super::event::{CHANNELS, DRUMS, Event, control};
use super::opl::Opl;
use super::output::{Output, Pending};
use super::scales::{SEMITONE, attenuation, frequency};
use super::voice_allocation::{self, FmVoice, KeyState, VOICES};

/// Banks expect voices to run an octave above the key. Their patches come down again, with an
/// offset of -12 or by halving the frequency.
const BANK_SEMITONES: i32 = 12;
/// What a drum plays if it has no fixed key.
const MIDDLE_C: u8 = 60;

pub struct Synth {
    opl: Opl,
    bank: Bank,
    channels: [MidiChannel; CHANNELS],
    voices: [FmVoice; VOICES],
    volume: u8,
    /// The song's tick of the current event.
    tick: u32,
    has_cut_short: bool,
}

impl Synth {
    pub fn new(bank: Bank) -> Self {
        Self {
            opl: Opl::new(),
            bank,
            channels: [MidiChannel::INITIAL; CHANNELS],
            voices: [FmVoice::default(); VOICES],
            volume: 127,
            tick: 0,
            has_cut_short: false,
        }
    }
}

impl Output for Synth {
    fn chip(&self) -> Chip {
        Chip::Opl
    }

    fn pending(&mut self) -> &mut Pending {
        &mut self.opl.pending
    }

    fn reset(&mut self) {
        self.opl.reset();
    }

    fn clear(&mut self) {
        self.clear_channels();
        self.voices = [FmVoice::default(); VOICES];
    }

    fn clear_channels(&mut self) {
        self.channels = [MidiChannel::INITIAL; CHANNELS];
    }

    fn restore(&mut self, tick: u32) {
        for index in 0..VOICES {
            let voice = &mut self.voices[index];
            let had_begun = tick.wrapping_sub(voice.since) as i32 >= 0;
            if voice.key_state != KeyState::Released
                && had_begun
                && voice.sustains
                && voice.channel != DRUMS
            {
                self.start_voice(index);
            } else {
                *voice = FmVoice::default();
            }
        }
    }

    fn set_volume(&mut self, volume: u8) {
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

    fn play(&mut self, tick: u32, event: Event) -> bool {
        (self.tick, self.has_cut_short) = (tick, false);
        match event {
            Event::Note { channel, key, velocity: 0 } => self.note_off(channel, Some(key)),
            Event::Note { channel, key, velocity } => self.note_on(channel, key, velocity),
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
}

impl Synth {
    fn control(&mut self, channel: u8, number: u8, value: u8) {
        if self.channels[usize::from(channel)].control(number, value) {
            self.for_held(channel, Self::follow_channel);
        } else if number == control::SOUND_OFF {
            self.cut(channel);
        } else if number >= control::NOTES_OFF {
            self.note_off(channel, None);
        }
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
        if voice.key_state == KeyState::HeldByPedal
            && !self.channels[usize::from(voice.channel)].is_pedal_down
        {
            self.release(index);
        } else {
            self.set_levels(index);
            self.set_pitch(index);
        }
    }

    fn note_on(&mut self, channel: u8, key: u8, velocity: u8) {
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
            let voice = FmVoice {
                key_state: KeyState::Down,
                channel,
                key,
                velocity,
                instrument: number,
                is_second,
                sustains: patch.sustains(),
                pitch: (semitones + BANK_SEMITONES) * SEMITONE + detuning,
                since: self.tick,
            };
            let Some(index) = voice_allocation::choose(&self.voices, &voice) else { return };
            self.voices[index] = voice;
            self.start_voice(index);
        }
    }

    /// Releases one key of a channel, or with none, all of them.
    fn note_off(&mut self, channel: u8, key: Option<u8>) {
        let is_pedal_down = self.channels[usize::from(channel)].is_pedal_down;
        for index in 0..VOICES {
            let voice = &mut self.voices[index];
            if voice.channel == channel
                && voice.key_state == KeyState::Down
                && key.unwrap_or(voice.key) == voice.key
            {
                if is_pedal_down {
                    voice.key_state = KeyState::HeldByPedal;
                } else {
                    self.has_cut_short |= voice.since == self.tick;
                    self.release(index);
                }
            }
        }
    }

    /// Silences a channel at once, even notes that are ringing out.
    fn cut(&mut self, channel: u8) {
        for (index, voice) in self.voices.iter_mut().enumerate() {
            if voice.channel == channel {
                *voice = FmVoice::default();
                self.opl.cut(index);
            }
        }
    }

    fn release(&mut self, index: usize) {
        let voice = &mut self.voices[index];
        (voice.key_state, voice.since) = (KeyState::Released, self.tick);
        self.opl.key_off(index);
    }

    fn start_voice(&mut self, index: usize) {
        // An envelope starts only when its key goes from up to down.
        self.opl.key_off(index);
        self.opl.load(index, patch(&self.bank, &self.voices[index]));
        self.set_levels(index);
        self.set_pitch(index);
    }

    fn set_levels(&mut self, index: usize) {
        let voice = &self.voices[index];
        let channel = &self.channels[usize::from(voice.channel)];
        let steps = attenuation([voice.velocity, channel.volume, channel.expression, self.volume]);
        self.opl.set_levels(index, patch(&self.bank, voice), steps);
    }

    fn set_pitch(&mut self, index: usize) {
        let voice = &self.voices[index];
        let channel = &self.channels[usize::from(voice.channel)];
        let range_cents = i32::from(channel.range_semitones) * 100 + i32::from(channel.range_cents);
        // 14 bits by 14.
        let bend = i32::from(channel.wheel) * range_cents / (8192 * 100 / SEMITONE);
        self.opl.key_on(index, frequency(voice.pitch + bend));
    }
}

fn patch<'a>(bank: &'a Bank, voice: &FmVoice) -> &'a FmPatch {
    &bank.instrument(voice.instrument).patches[usize::from(voice.is_second)]
}
