//! The bytes that a General MIDI synthesiser is sent.

use sector0_platform::{Audio, Cards, Chip, Cue, Wiring};

use super::*;

/// A hush is noted as this byte, which no song sends.
const HUSH: u8 = 0xFF;

#[derive(Default)]
struct Port {
    now: u32,
    cues: Vec<(u32, u8)>,
}

impl Port {
    fn playing(lump: Vec<u8>) -> (Sequencer, Self) {
        let mut sequencer = Sequencer::for_midi();
        sequencer.play(Song::read(lump).unwrap(), true);
        (sequencer, Self::default())
    }

    /// What is sent in the next ticks.
    fn run(&mut self, sequencer: &mut Sequencer, ticks: u32) -> Vec<u8> {
        for _ in 0..ticks {
            sequencer.update(self);
            self.now += 1;
        }
        self.cues.extract_if(.., |cue| cue.0 < self.now).map(|cue| cue.1).collect()
    }
}

impl Audio for Port {
    fn start(&mut self, _: Wiring) -> Cards {
        Cards::default()
    }

    fn feed(&mut self, _: &mut dyn FnMut(&mut [u8]) -> bool) {}

    fn now(&self) -> u32 {
        self.now
    }

    fn cue(&mut self, tick: u32, cue: Cue) -> bool {
        let Cue::Midi(byte) = cue else { panic!("a MIDI port has no use for {cue:?}") };
        self.cues.push((tick, byte));
        true
    }

    fn hush(&mut self, chip: Chip) {
        assert_eq!(chip, Chip::Midi);
        self.cues = vec![(self.now, HUSH)];
    }

    fn stalls(&self) -> u32 {
        0
    }
}

/// What precedes a channel's first note after a hush.
fn settings(channel: u8, program: u8, volume: u8, pan: u8) -> Vec<u8> {
    vec![0xC0 | channel, program, 0xB0 | channel, 7, volume, 0xB0 | channel, 10, pan]
}

#[test]
fn a_mus_score_is_sent_in_time_with_its_drums_on_channel_ten() {
    // Program 30 and pan 20; a note and a drum; twenty ticks later, the note's end.
    let score = [0x40, 0, 30, 0x40, 4, 20, 0x10, 0xC5, 90, 0x9F, 0xA4, 80, 20, 0x80, 69, 99, 0x60];
    let (mut sequencer, mut port) = Port::playing(mus(&score));
    let [note, drum] = [vec![0x90, 69, 90], vec![0x99, 36, 80]];
    let start = [vec![HUSH], settings(0, 30, 100, 20), note, settings(9, 0, 100, 64), drum];
    assert_eq!(port.run(&mut sequencer, 18), start.concat());
    assert_eq!(port.run(&mut sequencer, 5), [0x90, 69, 0]);
}

#[test]
fn a_bend_brings_its_range_and_a_lap_ends_with_the_pedal_up_and_no_note_held() {
    let (mut sequencer, mut port) = Port::playing(midi(&[
        (0, &[0xB1, 101, 0]),
        (0, &[0xB1, 100, 0]),
        (0, &[0xB1, 6, 12]),
        (0, &[0x91, 60, 99]),
        (10, &[0xE1, 5, 96]),
        (0, &[0xB1, 64, 127]),
        (10, END),
    ]));
    port.run(&mut sequencer, 5);
    let range = [0xB1, 100, 0, 101, 0, 6, 12, 38, 0];
    assert_eq!(port.run(&mut sequencer, 10), [&range[..], &[0xE1, 5, 96, 0xB1, 64, 64]].concat());
    assert_eq!(
        port.run(&mut sequencer, 10),
        [0xB1, 64, 0, 0xB1, 123, 0, 0xE1, 0, 64, 0x91, 60, 99]
    );
}

#[test]
fn the_volume_scales_each_channel_and_a_pause_loses_no_setting() {
    let (mut sequencer, mut port) = Port::playing(midi(&[
        (0, &[0xC2, 48]),
        (0, &[0x92, 60, 99]),
        (100, &[0x92, 62, 99]),
        (999, END),
    ]));
    port.run(&mut sequencer, 10);
    sequencer.set_volume(64);
    assert_eq!(port.run(&mut sequencer, 70), [0xB2, 7, 50]);
    sequencer.set_paused(true);
    assert_eq!(port.run(&mut sequencer, 200), [HUSH]);
    sequencer.set_paused(false);
    let resumed = [vec![HUSH], settings(2, 48, 50, 64), vec![0x92, 62, 99]];
    assert_eq!(port.run(&mut sequencer, 30), resumed.concat());
}
