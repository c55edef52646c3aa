//! Music for a General MIDI synthesiser at the other end of a cable.
//!
//! A hush drops messages that were cued, and the cable is slow. So a channel's settings are not passed
//! on as they come. A copy is kept of what the synthesiser has, and a channel that has notes to play
//! is sent whatever differs. That also carries the player's volume, as a share of each channel's.

use sector0_platform::{Chip, Cue};

use super::channel::{BEND_RANGE, MidiChannel};
use super::event::{CHANNELS, Event, control};
use super::output::{Output, Pending};

// Plus a channel's number.
const NOTE_ON: u8 = 0x90;
const CONTROL: u8 = 0xB0;
const PROGRAM: u8 = 0xC0;
const BEND: u8 = 0xE0;
/// No message has this for data.
const UNKNOWN: u8 = 0xFF;

pub struct MidiOut {
    pending: Pending,
    /// As the song has set them.
    channels: [MidiChannel; CHANNELS],
    /// As the synthesiser will have them. None for those with no note since the last hush.
    sent: [Option<MidiChannel>; CHANNELS],
    volume: u8,
}

impl MidiOut {
    pub fn new() -> Self {
        let channels = [MidiChannel::INITIAL; CHANNELS];
        Self { pending: Pending::new(), channels, sent: [None; CHANNELS], volume: 127 }
    }

    fn send(&mut self, message: &[u8]) {
        message.iter().for_each(|&byte| self.pending.push(Cue::Midi(byte)));
    }

    /// Brings a channel that is in use up to date.
    fn update(&mut self, channel: u8) {
        let index = usize::from(channel);
        let Some(old) = self.sent[index] else { return };
        let mut new = self.channels[index];
        new.volume = (u32::from(new.volume) * u32::from(self.volume) / 127) as u8;
        if new.program != old.program {
            self.send(&[PROGRAM | channel, new.program]);
        }
        for (number, old, new) in [
            (control::VOLUME, old.volume, new.volume),
            (control::PAN, old.pan, new.pan),
            (control::EXPRESSION, old.expression, new.expression),
            (control::MODULATION, old.modulation, new.modulation),
            (control::PEDAL, u8::from(old.is_pedal_down) << 6, u8::from(new.is_pedal_down) << 6),
        ] {
            if new != old {
                self.send(&[CONTROL | channel, number, new]);
            }
        }
        let (semitones, cents) = (new.range_semitones, new.range_cents);
        if new.wheel == 0 {
            // The range can wait until there is a bend.
            (new.range_semitones, new.range_cents) = (old.range_semitones, old.range_cents);
        } else if (semitones, cents) != (old.range_semitones, old.range_cents) {
            let [low, high] = BEND_RANGE;
            self.send(&[CONTROL | channel, control::RPN_LOW, low, control::RPN_HIGH, high]);
            self.send(&[control::DATA, semitones, control::DATA_FINE, cents]);
        }
        if new.wheel != old.wheel {
            let wheel = new.wheel + 8192;
            self.send(&[BEND | channel, wheel as u8 & 127, (wheel >> 7) as u8]);
        }
        self.sent[index] = Some(new);
    }

    fn send_if_in_use(&mut self, channel: u8, status: u8, first: u8, second: u8) {
        if self.sent[usize::from(channel)].is_some() {
            self.send(&[status | channel, first, second]);
        }
    }
}

impl Output for MidiOut {
    fn chip(&self) -> Chip {
        Chip::Midi
    }

    fn pending(&mut self) -> &mut Pending {
        &mut self.pending
    }

    fn reset(&mut self) {
        self.pending.clear();
        self.sent = [None; CHANNELS];
    }

    fn clear_channels(&mut self) {
        self.channels = [MidiChannel::INITIAL; CHANNELS];
    }

    fn set_volume(&mut self, volume: u8) {
        if core::mem::replace(&mut self.volume, volume) != volume {
            (0..CHANNELS as u8).for_each(|channel| self.update(channel));
        }
    }

    fn play(&mut self, _: u32, event: Event) -> bool {
        match event {
            Event::Note { channel, key, velocity } => {
                if velocity > 0 {
                    self.sent[usize::from(channel)].get_or_insert_with(hushed);
                    self.update(channel);
                }
                self.send_if_in_use(channel, NOTE_ON, key, velocity);
            }
            // Those above it would change the synthesiser's mode too.
            Event::Control {
                channel,
                number: number @ (control::SOUND_OFF | control::NOTES_OFF..),
                ..
            } => {
                self.send_if_in_use(channel, CONTROL, control::NOTES_OFF, 0);
                if number == control::SOUND_OFF {
                    self.send_if_in_use(channel, CONTROL, number, 0);
                }
            }
            Event::Control { channel, number, value } => {
                self.channels[usize::from(channel)].control(number, value);
                self.update(channel);
            }
            Event::Program { channel, program } => {
                self.channels[usize::from(channel)].program = program;
            }
            Event::Bend { channel, wheel } => {
                self.channels[usize::from(channel)].wheel = wheel;
                self.update(channel);
            }
            Event::Other => {}
            Event::End => {
                for channel in 0..CHANNELS as u8 {
                    self.channels[usize::from(channel)].is_pedal_down = false;
                    self.update(channel);
                    self.send_if_in_use(channel, CONTROL, control::NOTES_OFF, 0);
                }
            }
        }
        false
    }
}

/// A channel after a hush, whose "reset all controllers" spares these four settings.
fn hushed() -> MidiChannel {
    let mut channel = MidiChannel::INITIAL;
    (channel.program, channel.volume) = (UNKNOWN, UNKNOWN);
    (channel.pan, channel.range_semitones) = (UNKNOWN, UNKNOWN);
    channel
}
