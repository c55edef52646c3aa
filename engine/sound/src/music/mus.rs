//! MUS, the format of Doom's own tunes: one track, timed in ticks of 140 Hz.
//!
//! An event's first byte is `DKKKCCCC`: its kind, its channel, and whether a delay follows it.

use super::error::{MusicError, fault};
use super::event::{CHANNELS, DRUMS, Event, control};
use super::track::{TimeBase, Track, TrackEvent};

pub const MAGIC: &[u8] = b"MUS\x1a";
pub const TIME_BASE: TimeBase = TimeBase { ticks: 1, pulses: 1, follows_tempo: false };

const HEADER_BYTES: usize = 16;
const MUS_DRUMS: u8 = 15;

/// MIDI's numbers for controllers 1 to 14. From 10 up they are "system events", with no value.
const CONTROLS: [u8; 14] = {
    use control::*;
    [
        0, MODULATION, VOLUME, PAN, EXPRESSION, 91, 93, PEDAL, 67, SOUND_OFF, NOTES_OFF, 126, 127,
        RESET,
    ]
};

/// Finds the score. Its stated length has only 16 bits, so its end mark is trusted instead.
pub fn score(lump: &[u8]) -> Result<Track, MusicError> {
    if lump.len() < HEADER_BYTES {
        return fault(lump.len(), "the header is cut short");
    }
    let start = usize::from(u16::from_le_bytes([lump[6], lump[7]]));
    if !(HEADER_BYTES..lump.len()).contains(&start) {
        return fault(6, "the score starts in the header or past the end");
    }
    Ok(Track::new(start, lump.len()))
}

/// Reads an event and the delay after it. A note may leave out its channel's last velocity.
pub fn read_event(
    track: &mut Track,
    lump: &[u8],
    velocities: &mut [u8; CHANNELS],
) -> Result<TrackEvent, MusicError> {
    let first = track.byte(lump)?;
    let channel = match first & 15 {
        MUS_DRUMS => DRUMS,
        DRUMS => MUS_DRUMS,
        channel => channel,
    };
    let controller = |number: u8, value| match CONTROLS.get(usize::from(number).wrapping_sub(1)) {
        Some(&number) => Event::Control { channel, number, value },
        None => Event::Other,
    };
    let event = match first >> 4 & 7 {
        0 => Event::Note { channel, key: track.byte(lump)? & 0x7f, velocity: 0 },
        1 => {
            let (key, velocity) = (track.byte(lump)?, &mut velocities[usize::from(channel)]);
            if key >= 0x80 {
                *velocity = track.byte(lump)?.min(127);
            }
            Event::Note { channel, key: key & 0x7f, velocity: *velocity }
        }
        2 => Event::Bend { channel, wheel: (i16::from(track.byte(lump)?) - 128) * 64 },
        3 => match track.byte(lump)? {
            number @ 10.. => controller(number, 0),
            _ => Event::Other,
        },
        4 => match (track.byte(lump)?, track.byte(lump)?.min(127)) {
            (0, program) => Event::Program { channel, program },
            (number, value) => controller(number, value),
        },
        // The end of a bar.
        5 => Event::Other,
        6 => return Ok(TrackEvent::Event(Event::End)),
        _ => return track.refuse("MUS has no event of kind 7"),
    };
    if first >= 0x80 {
        track.read_delay(lump)?;
    }
    Ok(TrackEvent::Event(event))
}
