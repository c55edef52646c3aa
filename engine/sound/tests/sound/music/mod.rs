//! Music, played into a fake machine that decodes the chip's registers into notes.

mod card;
mod damage;
mod formats;
mod midi_port;
mod notes;
mod timing;

use card::{Card, Note};
use sector0_sound::music::{Bank, Sequencer, Song};

/// The programs of [`bank`]. All others are plain.
const ADDITIVE: u8 = 1;
const DOUBLE: u8 = 2;
const HALVED: u8 = 3;
const PLUCKED: u8 = 4;
const TURNED_DOWN: u8 = 5;
const NO_ATTACK: u8 = 6;

/// Plain instruments are a sine at the key's pitch. Each drum is fixed at its own key.
fn bank() -> Vec<u8> {
    let mut lump = b"#OPL_II#".to_vec();
    for number in 0..175 {
        let mut head = [0, 0, 128, 0];
        let mut patch =
            [0x21, 0xf0, 0x0f, 0, 0x40, 20, 0, 0x21, 0xf0, 0x05, 0, 0x80, 2, 0, 0xf4, 0xff];
        match number {
            ADDITIVE => patch[6] = 1,
            DOUBLE => head = [4, 0, 128 + 32, 0],
            HALVED => (patch[7], patch[14], patch[15]) = (0x20, 0, 0),
            PLUCKED => patch[7] = 0x01,
            TURNED_DOWN => patch[12] = 63,
            NO_ATTACK => patch[8] = 0,
            128.. => head = [1, 0, 128, number - 128 + 35],
            _ => {}
        }
        lump.extend([&head[..], &patch, &patch].concat());
    }
    lump
}

/// Delays in pulses, each with the event that follows it.
type Events<'a> = &'a [(u32, &'a [u8])];

const END: &[u8] = &[0xff, 0x2f, 0];

fn midi_file(division: [u8; 2], tracks: &[Events]) -> Vec<u8> {
    let format = u8::from(tracks.len() > 1);
    let mut lump =
        [&b"MThd\0\0\0\x06"[..], &[0, format, 0, tracks.len() as u8], &division].concat();
    for events in tracks {
        let mut body = Vec::new();
        for &(delay, event) in *events {
            let shifts = [21, 14, 7].into_iter().filter(|shift| delay >> shift > 0);
            body.extend(shifts.map(|shift| (delay >> shift) as u8 | 0x80));
            body.push(delay as u8 & 0x7f);
            body.extend(event);
        }
        lump.extend([&b"MTrk"[..], &(body.len() as u32).to_be_bytes(), &body].concat());
    }
    lump
}

/// One track, in which a pulse is a tick.
fn midi(events: Events) -> Vec<u8> {
    midi_file([0, 70], &[events])
}

fn mus(score: &[u8]) -> Vec<u8> {
    [&b"MUS\x1a"[..], &(score.len() as u16).to_le_bytes(), &[16, 0], &[0; 8], score].concat()
}

fn start(lump: Vec<u8>, loops: bool) -> (Sequencer, Card) {
    let mut sequencer = Sequencer::new(Bank::read(&bank()).unwrap());
    sequencer.play(Song::read(lump).unwrap(), loops);
    let mut card = Card::new();
    sequencer.update(&mut card);
    (sequencer, card)
}

/// The notes of a song that is played once, with times from the first.
fn heard(lump: Vec<u8>) -> Vec<Note> {
    let (mut sequencer, mut card) = start(lump, false);
    while sequencer.is_playing() {
        card.run(&mut sequencer, 4, 4);
    }
    card.notes()
}

fn starts(notes: &[Note]) -> Vec<u32> {
    notes.iter().map(|note| note.start).collect()
}

fn keys(notes: &[Note]) -> Vec<u8> {
    notes.iter().map(|note| note.key.round() as u8).collect()
}
