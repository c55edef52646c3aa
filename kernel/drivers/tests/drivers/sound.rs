use std::cell::RefMut;

use sector0_drivers::sound::{Board, Driver, stop};
use sector0_platform::{Audio, Cards, Chip, Cue, Format, MAX_FEED_BYTES, Wiring};

use crate::fake_cards::{Blaster, Pc, TICK_MICROS};

const SILENCE: u8 = 0x80;
const KEY_ON: Cue = Cue::Opl { register: 0xB3, value: 0x31 };

/// A PC whose engine mixes a count from 0 to 100, over and over, so that any slip shows.
struct Rig {
    pc: Pc,
    audio: Driver<Pc>,
    mixed: usize,
}

impl Rig {
    fn new(blaster: Option<Blaster>, has_opl: bool) -> Self {
        let (pc, audio) = Pc::new(blaster, has_opl);
        Self { pc, audio, mixed: 0 }
    }

    fn started(blaster: Option<Blaster>) -> Self {
        let mut rig = Self::new(blaster, true);
        let cards = rig.audio.start(Wiring::default());
        assert!(cards.has_opl && cards.trouble.is_none(), "{cards:?}");
        rig.opl_writes();
        rig
    }

    fn card(&self) -> RefMut<'_, Blaster> {
        RefMut::map(self.pc.state.borrow_mut(), |state| state.blaster.as_mut().unwrap())
    }

    fn opl_writes(&self) -> Vec<(u64, u8, u8)> {
        std::mem::take(self.pc.state.borrow_mut().opl.as_mut().unwrap())
    }

    fn frames(&mut self, count: usize, millis: u64) {
        for _ in 0..count {
            self.audio.feed(&mut |samples| {
                assert!(samples.len() % 4 == 0 && samples.len() <= MAX_FEED_BYTES);
                for sample in samples {
                    *sample = (self.mixed % 101) as u8;
                    self.mixed += 1;
                }
                true
            });
            self.pc.run(millis);
        }
    }

    /// The lengths of the unbroken counts that were played since the last call.
    fn runs(&self) -> Vec<usize> {
        let output = std::mem::take(&mut self.card().output);
        let runs = output.chunk_by(|a, b| *a != SILENCE && *b == (a + 1) % 101);
        runs.filter(|run| run[0] != SILENCE).map(<[u8]>::len).collect()
    }

    #[track_caller]
    fn assert_let_go(&self) {
        let state = self.pc.state.borrow();
        assert!(state.channels.iter().all(|channel| !channel.is_open));
        assert!(state.blaster.iter().all(|card| card.transfer.is_none() && !card.is_speaker_on));
    }
}

fn sixteen() -> Option<Blaster> {
    Some(Blaster::new(4, 0x220, 5, 1))
}

#[test]
fn each_card_is_found_however_it_is_wired_and_plays_every_sample_in_order() {
    for (version, port, irq, dma, rate) in [
        (2, 0x220, 7, 1, 22_222),
        (2, 0x240, 3, 1, 22_222),
        (3, 0x240, 10, 3, 21_739),
        (3, 0x220, 9, 0, 21_739),
        (4, 0x280, 5, 3, 22_050),
        (4, 0x260, 10, 0, 22_050),
    ] {
        let mut rig = Rig::new(Some(Blaster::new(version, port, irq, dma)), false);
        // Other devices asked for attention long ago.
        rig.pc.state.borrow_mut().pending = 1 << 3 | 1 << 7;
        let format = Format { rate, is_stereo: version > 2 };
        let cards = Cards { samples: Some(format), ..Cards::default() };
        assert_eq!(rig.audio.start(Wiring::default()), cards);
        assert_eq!(rig.pc.state.borrow().listening, 1 << irq);
        rig.frames(35, 28);
        let bytes_per_second = u64::from(rate) << u8::from(format.is_stereo);
        let [played] = rig.runs()[..] else { panic!("version {version} skipped") };
        assert!(played.abs_diff(bytes_per_second as usize * 98 / 100) < 100, "{played}");
        assert!(rig.mixed - played < bytes_per_second as usize * 35 / 1000, "too far ahead");
        let card = rig.card();
        assert_eq!((card.bytes_per_second, card.is_stereo), (bytes_per_second, format.is_stereo));
        assert!(card.is_speaker_on && card.mixer.contains(&(0x04, 0xFF)) == (version > 2));
    }
}

#[test]
fn the_settings_may_name_an_unusual_port_and_call_irq_9_2() {
    let mut rig = Rig::new(Some(Blaster::new(2, 0x230, 9, 1)), false);
    assert_eq!(rig.audio.start(Wiring::default()), Cards::default());
    let cards =
        rig.audio.start(Wiring { port: Some(0x230), irq: Some(2), dma: Some(1), midi_port: None });
    assert!(cards.samples.is_some());
}

#[test]
fn a_pc_with_no_cards_is_silent_at_once_and_without_complaint() {
    let mut rig = Rig::new(None, false);
    assert_eq!(rig.audio.start(Wiring::default()), Cards::default());
    assert!(rig.pc.state.borrow().micros < 45_000, "ten milliseconds for each of four ports");
    assert!((0..2000).all(|_| rig.audio.cue(0, KEY_ON)));
    rig.audio.feed(&mut |_| panic!("there is nothing to mix for"));
}

#[test]
fn wrong_settings_give_a_reason_and_leave_every_device_alone() {
    let none = Wiring::default();
    let ports = [0, 0x1F0, 0x221, 0x240, 0x270, 0x3F0, 0xFFFF];
    let ports = ports.map(|port| (Wiring { port: Some(port), ..none }, "port"));
    let irqs = [0, 1, 4, 6, 7, 12, 14, 15, 21, 255];
    let irqs = irqs.map(|irq| (Wiring { irq: Some(irq), ..none }, "IRQ"));
    let channels = [0, 2, 3, 4, 5, 255].map(|dma| (Wiring { dma: Some(dma), ..none }, "DMA"));
    for (wiring, word) in [&ports[..], &irqs, &channels].concat() {
        for version in [3, 4] {
            let mut rig = Rig::started(Some(Blaster::new(version, 0x220, 5, 1)));
            let Cards { samples, has_opl, trouble, .. } = rig.audio.start(wiring);
            assert!(samples.is_none() && has_opl && trouble.unwrap().contains(word), "{wiring:?}");
            rig.assert_let_go();
            assert_eq!(rig.pc.state.borrow().listening, 0);
            assert!(rig.pc.state.borrow().micros < 300_000);
            assert!(rig.audio.start(none).samples.is_some());
        }
    }
}

#[test]
fn a_card_that_cannot_be_used_gives_a_reason() {
    let trouble = |spoil: &dyn Fn(&Rig)| {
        let mut rig = Rig::new(sixteen(), false);
        spoil(&rig);
        let cards = rig.audio.start(Wiring::default());
        rig.assert_let_go();
        assert_eq!(cards.samples, None);
        cards.trouble.unwrap()
    };
    assert!(trouble(&|rig| rig.card().version = 1).contains("older"));
    assert!(trouble(&|rig| rig.pc.state.borrow_mut().level_irqs = Some(1 << 5)).contains("IRQ"));
    assert!(trouble(&|rig| rig.pc.state.borrow_mut().is_memory_full = true).contains("memory"));
    for takes in 0..11 {
        assert!(trouble(&|rig| rig.card().takes = Some(takes)).contains("stopped answering"));
    }
}

#[test]
fn slow_frames_are_mixed_further_ahead_until_they_end() {
    let mut rig = Rig::started(sixteen());
    rig.frames(2, 150);
    rig.runs();
    rig.frames(8, 150);
    assert_eq!(rig.runs().len(), 1);
    rig.frames(200, 7);
    rig.runs();
    rig.pc.run(200);
    assert!(matches!(rig.runs()[..], [1500..2048]));
}

#[test]
fn however_long_the_engine_is_away_nothing_is_played_twice_and_sound_goes_on() {
    for version in [2, 4] {
        let mut rig = Rig::started(Some(Blaster::new(version, 0x220, 5, 1)));
        for away_millis in (100..900).step_by(37) {
            let before = rig.mixed;
            rig.frames(4, 90);
            rig.pc.run(away_millis);
            let (runs, mixed) = (rig.runs(), rig.mixed - before);
            let played: usize = runs.iter().sum();
            // A few bytes go by between finding the card's place and writing there.
            assert!(played <= mixed && played + 8 > mixed, "{away_millis}: {runs:?} of {mixed}");
        }
    }
}

#[test]
fn what_the_mixer_calls_silence_is_silent() {
    let mut rig = Rig::started(sixteen());
    rig.frames(20, 28);
    for _ in 0..30 {
        rig.audio.feed(&mut |_| false);
        rig.pc.run(28);
    }
    assert!(rig.runs().iter().sum::<usize>() <= rig.mixed);
}

#[test]
fn in_qemu_the_channel_is_shut_between_ticks() {
    let mut rig = Rig::started(sixteen());
    rig.card().is_qemus = true;
    rig.audio.start(Wiring::default());
    rig.frames(35, 28);
    assert!(matches!(rig.runs()[..], [42_000..44_100]));
    assert!(!rig.pc.state.borrow().channels[1].is_open);
}

#[test]
fn cues_are_played_at_their_ticks_in_order_and_a_few_at_a_time() {
    let mut rig = Rig::started(None);
    // The queues' 16 bits of time wrap on the way.
    rig.pc.state.borrow_mut().micros = 65_530 * TICK_MICROS;
    rig.pc.state.borrow_mut().ticks = 65_530;
    let now = rig.audio.now();
    let ticks = [0, now + 10, now + 3].into_iter().chain([now + 20; 40]);
    for (value, tick) in (0..).zip(ticks) {
        assert!(rig.audio.cue(tick, Cue::Opl { register: 0xA0, value }));
    }
    rig.pc.run(200);
    let writes = rig.opl_writes();
    assert!(writes.iter().map(|write| write.2).eq(0..43));
    let ticks: Vec<_> = writes.iter().map(|write| write.0 / TICK_MICROS - u64::from(now)).collect();
    assert_eq!(ticks, [&[1, 10, 10][..], &[20; 32], &[21; 8]].concat());
}

#[test]
fn a_full_queue_refuses_and_a_hush_empties_it() {
    let mut rig = Rig::started(None);
    for (chip, cue) in [(Chip::Opl, KEY_ON), (Chip::Speaker, Cue::Tone(1000))] {
        let taken = (0..2000).filter(|_| rig.audio.cue(30, cue)).count();
        assert_eq!(taken, chip.capacity());
        rig.audio.hush(chip);
    }
    rig.frames(10, 50);
    assert!(rig.opl_writes().iter().all(|write| write.2 != 0x31));
    assert_eq!((rig.pc.state.borrow().tone(), rig.audio.stalls()), (None, 0));
}

#[test]
fn notes_last_through_a_short_absence_and_end_in_a_long_one() {
    let mut rig = Rig::started(None);
    for stalls in 0..2 {
        let now = rig.audio.now();
        for tick in [now, now + 100] {
            assert!(rig.audio.cue(tick, KEY_ON) && rig.audio.cue(tick, Cue::Tone(2711)));
        }
        rig.pc.run(450);
        assert_eq!((rig.opl_writes().len(), rig.pc.state.borrow().tone()), (1, Some(2711)));
        rig.pc.run(1000);
        assert_eq!((rig.pc.state.borrow().tone(), rig.audio.stalls()), (None, stalls + 1));
        let writes: Vec<_> = rig.opl_writes().iter().map(|write| (write.1, write.2)).collect();
        assert!((0xB0..0xB9).all(|key| writes.contains(&(key, 0))));
        assert!(writes.contains(&(0x95, 0xFF)) && !writes.contains(&(0xB3, 0x31)));
    }
}

#[test]
fn stopping_silences_every_card() {
    for version in 2..=4 {
        let mut rig = Rig::started(Some(Blaster::new(version, 0x220, 7, 1)));
        assert!(rig.audio.cue(0, KEY_ON) && rig.audio.cue(0, Cue::Tone(2711)));
        rig.frames(2, 28);
        let shared = rig.pc.shared;
        rig.pc.without_interrupts(|pc| stop(pc, shared));
        rig.assert_let_go();
        assert_eq!(rig.pc.state.borrow().tone(), None);
        assert_eq!(rig.opl_writes().iter().rfind(|write| write.1 == 0xB3).unwrap().2, 0);
    }
}
