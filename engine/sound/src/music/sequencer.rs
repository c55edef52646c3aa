//! Turns a song into timed cues for a chip, a little before they are due.
//!
//! ```text
//!            heard           cued          unread
//! song   ---------------|~~~~~~~~~~~~~|---------------
//!                      now       now + lead
//! ```
//!
//! The timer plays the cues, so frames may come at any rate that the lead covers. A pause drops
//! what is cued. The song is therefore rewound to what was heard, and the rest is played
//! again. A song that falls behind is moved later as a whole: it hesitates, and never rushes.

use alloc::boxed::Box;

use sector0_platform::{Audio, TICKS_PER_SECOND};

use super::bank::Bank;
use super::event::Event;
use super::event_buffer::{EventBuffer, ticks_after};
use super::midi_out::MidiOut;
use super::output::Output;
use super::song::Song;
use super::synth::Synth;

/// Long enough for slow frames and short reads, and short enough to be heard before a stall.
const LEAD_TICKS: u32 = TICKS_PER_SECOND * 2 / 5;
/// The lead while the volume may change, and how long it stays so.
const CLOSE_LEAD_TICKS: u32 = TICKS_PER_SECOND / 10;
const CLOSE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// An event that is later than this moves the song.
const MOST_LATE_TICKS: i32 = 4;
/// How long the last notes of a song that does not loop may ring.
const RING_TICKS: i32 = 2 * TICKS_PER_SECOND as i32;

/// Each tick adds to a budget of work, so that no song can slow a frame. A plain event costs 1.
const BUDGET_PER_TICK: u32 = 16;
const MOST_BUDGET: i32 = 1536;
const NOTE_COST: i32 = 4;
const END_COST: i32 = 32;

/// Plays one song at a time. Only [`update`](Self::update) touches the machine.
pub struct Sequencer {
    output: Box<dyn Output>,
    events: Option<EventBuffer>,
    /// Every event up to this tick of the song has been cued.
    cued_to: u32,
    is_paused: bool,
    volume: u8,
    /// Whether the chip may be sounding.
    is_running: bool,
    /// Whether the song is not the one that the chip has been playing.
    is_new: bool,
    /// The machine's tick less the song's.
    origin: u32,
    /// The machine's tick at which the pending writes are due. It never goes back while running.
    cue_tick: u32,
    last_update: u32,
    stalls: u32,
    budget: i32,
    close_ticks: u32,
}

impl Sequencer {
    /// A silent sequencer at full volume, for the OPL.
    pub fn new(bank: Bank) -> Self {
        Self::on(Box::new(Synth::new(bank)))
    }

    /// The same for a MIDI port.
    pub fn for_midi() -> Self {
        Self::on(Box::new(MidiOut::new()))
    }

    fn on(output: Box<dyn Output>) -> Self {
        Self {
            output,
            events: None,
            cued_to: 0,
            is_paused: false,
            volume: 127,
            is_running: false,
            is_new: false,
            origin: 0,
            cue_tick: 0,
            last_update: 0,
            stalls: 0,
            budget: 0,
            close_ticks: 0,
        }
    }

    /// Starts a song, in place of any other.
    pub fn play(&mut self, song: Song, loops: bool) {
        self.events = Some(EventBuffer::new(song, loops));
        self.cued_to = 0_u32.wrapping_sub(1);
        self.is_new = true;
        self.output.clear();
    }

    /// Ends the song, and frees its memory.
    pub fn stop(&mut self) {
        self.events = None;
    }

    /// Whether there is a song, paused or not. One that does not loop goes once it has rung out.
    pub fn is_playing(&self) -> bool {
        self.events.is_some()
    }

    /// Silences the song at once, or carries on from there.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// From 0, which pauses, to 127. As in MIDI, half of that is 12 dB down.
    pub fn set_volume(&mut self, volume: u8) {
        if volume.min(127) != self.volume {
            self.volume = volume.min(127);
            if self.is_running {
                self.expect_volume_change();
            }
        }
    }

    /// Cues less far ahead for some seconds, since a new volume waits behind what is cued.
    pub fn expect_volume_change(&mut self) {
        self.close_ticks = CLOSE_TICKS;
    }

    /// Cues what is nearly due. Call it in every turn of the main loop.
    pub fn update(&mut self, audio: &mut dyn Audio) {
        let is_wanted = self.events.is_some() && !self.is_paused && self.volume > 0;
        if !is_wanted && !self.is_running {
            self.output.pending().send(audio, self.cue_tick);
            return;
        }
        let (stalls, now) = (audio.stalls(), audio.now());
        let gap_ticks = now.wrapping_sub(self.last_update).min(CLOSE_TICKS);
        if !is_wanted || !self.is_running || self.is_new || stalls != self.stalls {
            self.restart(audio, now, is_wanted);
        } else if gap_ticks == 0 {
            return;
        }
        (self.last_update, self.stalls) = (now, stalls);
        self.budget = MOST_BUDGET.min(self.budget + (gap_ticks * BUDGET_PER_TICK) as i32);
        self.close_ticks = self.close_ticks.saturating_sub(gap_ticks);
        let lead_ticks = match self.close_ticks {
            0 => LEAD_TICKS,
            _ => (2 * gap_ticks).clamp(CLOSE_LEAD_TICKS, LEAD_TICKS),
        };
        if self.output.pending().send(audio, self.cue_tick) && is_wanted {
            self.output.set_volume(self.volume);
            self.cue_events(audio, now, lead_ticks);
        }
    }

    /// Silences the chip, rewinds to what was last heard, and goes on from there if it `resumes`.
    fn restart(&mut self, audio: &mut dyn Audio, now: u32, resumes: bool) {
        audio.hush(self.output.chip());
        // The chip's own reset comes next, and takes the place of these writes.
        self.output.set_volume(self.volume);
        self.output.reset();
        if let Some(events) = &mut self.events {
            let song_now = now.wrapping_sub(self.origin);
            if self.is_running && !self.is_new && ticks_after(self.cued_to, song_now) > 0 {
                self.cued_to = song_now;
            }
            events.rewind_to(self.cued_to);
            if resumes {
                self.origin = now.wrapping_sub(self.cued_to);
                self.output.restore(self.cued_to);
            }
        }
        (self.is_running, self.is_new) = (resumes, false);
        (self.cue_tick, self.budget) = (now, MOST_BUDGET);
    }

    fn cue_events(&mut self, audio: &mut dyn Audio, now: u32, lead_ticks: u32) {
        let Some(events) = &mut self.events else { return };
        while self.output.pending().send(audio, self.cue_tick) && self.budget > 0 {
            let horizon = now.wrapping_add(lead_ticks).wrapping_sub(self.origin);
            let next = events.peek().filter(|&(tick, _)| ticks_after(tick, horizon) <= 0);
            let Some((tick, event)) = next else {
                if ticks_after(horizon, self.cued_to) > 0 {
                    self.cued_to = horizon;
                }
                let song_now = now.wrapping_sub(self.origin);
                if events.end().is_some_and(|end| ticks_after(song_now, end) > RING_TICKS) {
                    self.stop();
                }
                return;
            };
            if ticks_after(now, tick.wrapping_add(self.origin)) > MOST_LATE_TICKS {
                self.origin = now.wrapping_sub(tick);
            }
            let mut due = tick.wrapping_add(self.origin);
            if self.output.play(tick, event) {
                // A note of no length would not be heard, and drums are often written so.
                due = due.wrapping_add(1);
            }
            if ticks_after(due, self.cue_tick) > 0 {
                self.cue_tick = due;
            }
            if event == Event::End && events.end().is_none() {
                self.output.clear_channels();
            }
            events.advance();
            self.cued_to = tick;
            self.budget -= match event {
                Event::Note { velocity: 1.., .. } => NOTE_COST,
                Event::End => END_COST,
                _ => 1,
            };
        }
    }
}
