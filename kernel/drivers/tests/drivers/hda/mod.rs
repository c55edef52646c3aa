//! HDA, with codecs that are laid out as real ones are. QEMU's has only two widgets.

mod fake_codec;
mod fake_controller;

use std::sync::atomic::AtomicU8;

use sector0_drivers::sound::pci::{self, Driver};
use sector0_platform::Audio;

use fake_codec::*;
use fake_controller::Controller;

const SPEAKER_PIN: u8 = 0x14;
const HEADPHONE_PIN: u8 = 0x21;
/// The frames in a tenth of a second.
const TENTH: usize = 4800;

/// Its mixers take the microphone too, by way of another.
fn laptop() -> Codec {
    Codec::new(&[
        (0x02, CONVERTER, 0, &[]),
        (0x03, CONVERTER, 0, &[]),
        (0x06, CONVERTER | DIGITAL, 0, &[]),
        (0x0B, MIXER, 0, &[0x12]),
        (0x0C, MIXER, 0, &[0x0B, 0x02]),
        (0x0D, MIXER, 0, &[0x03, 0x0B]),
        (0x12, PIN, MICROPHONE, &[0x0C]),
        (SPEAKER_PIN, PIN, SPEAKER, &[0x0C, 0x0D]),
        (0x1B, PIN, UNWIRED, &[0x0C]),
        (0x1E, PIN | DIGITAL, LINE_OUT, &[0x06]),
        (HEADPHONE_PIN, PIN, HEADPHONES, &[0x06, 0x0B, 0x0D]),
    ])
}

fn hdmi() -> Codec {
    Codec::new(&[(2, CONVERTER | DIGITAL, 0, &[]), (3, PIN | DIGITAL, LINE_OUT, &[2])])
}

fn start(card: &Controller) -> Option<Driver> {
    Driver::new(card.clone(), Box::leak(Box::default()))
}

fn heard(card: &Controller, address: u32) -> Vec<u8> {
    card.0.borrow().codecs[&address].heard()
}

fn feed_silence(driver: &mut Driver) {
    driver.feed(&mut |_| false);
}

#[test]
fn a_laptop_plays_through_its_speaker_until_headphones_are_plugged_in() {
    for (class, entries) in [(0x0403, 256), (0x0401, 16)] {
        let card = Controller::new([(0, hdmi()), (2, laptop())]);
        card.0.borrow_mut().class = class;
        card.0.borrow_mut().entries = entries;
        let mut driver = start(&card).unwrap();
        assert_eq!((heard(&card, 0), heard(&card, 2)), (vec![], vec![SPEAKER_PIN, HEADPHONE_PIN]));
        for (plugged, pins) in
            [(HEADPHONE_PIN, &[HEADPHONE_PIN][..]), (0x12, &[SPEAKER_PIN, HEADPHONE_PIN])]
        {
            card.0.borrow_mut().codecs.get_mut(&2).unwrap().plugged = [plugged].into();
            card.play(4 * TENTH);
            feed_silence(&mut driver);
            assert_eq!(heard(&card, 2), pins);
        }
    }
}

#[test]
fn ranges_long_lists_loops_and_dead_ends_are_walked() {
    for has_long_lists in [false, true] {
        let mut codec = Codec::new(&[
            (0x05, CONVERTER, 0, &[]),
            (0x08, SELECTOR, 0, &[0x09, 0x70, 0x02, 0x03, 0x80 | 0x06]),
            (0x09, MIXER, 0, &[0x08, 0x09]),
            (0x0A, SELECTOR, 0, &[0x0A]),
            (0x10, PIN, LINE_OUT, &[0x0A, 0x09]),
            (0x11, PIN, SPEAKER, &[0x0A]),
            (0x12, PIN, SPEAKER, &[0x0A, 0x08]),
        ]);
        codec.has_long_lists = has_long_lists;
        let card = Controller::new([(0, codec)]);
        assert!(start(&card).is_some());
        assert_eq!(heard(&card, 0), [0x10, 0x12]);
    }
}

#[test]
fn a_graphics_cards_controller_is_put_back_to_sleep_and_other_devices_are_left_alone() {
    let card = Controller::new([(0, hdmi())]);
    assert!(start(&card).is_none() && card.0.borrow().get(0x08) == 0);
    let card = Controller::new([(0, laptop())]);
    card.0.borrow_mut().class = 0x0106;
    assert!(start(&card).is_none());
}

#[test]
fn a_codec_that_stops_answering_is_soon_passed_over() {
    for answers in (0..80).step_by(7) {
        let mut dying = laptop();
        dying.answers = Some(answers);
        let card = Controller::new([(0, dying), (1, laptop())]);
        assert!(start(&card).is_some() && card.0.borrow().micros < 200_000);
        assert_eq!(heard(&card, 1), [SPEAKER_PIN, HEADPHONE_PIN]);
    }
}

#[test]
fn effects_play_unbroken_in_their_own_ears_and_never_twice() {
    static BLOCKS_UNFED: AtomicU8 = AtomicU8::new(0);
    const FRAME: [i16; 2] = [64 << 7, -32 << 7];
    let quarter_frames = (pci::TIMER_MICROS * 48 / 1000) as usize;
    let card = Controller::new([(0, laptop())]);
    let mut driver = Driver::new(card.clone(), &BLOCKS_UNFED).unwrap();
    let feed = |driver: &mut Driver| {
        driver.feed(&mut |samples| {
            samples.as_chunks_mut().0.fill([128 + 64, 128 - 32]);
            true
        });
    };
    // For over a lap, once the lead has grown to suit these frames.
    for frame in 0..120 {
        feed(&mut driver);
        let played = card.play(TENTH);
        assert!(frame == 0 || played.iter().all(|&it| it == FRAME), "{frame}");
    }
    assert!(matches!(driver.now(), 1660..1700), "{}", driver.now());
    // The timer is held back for ten seconds, and then runs.
    feed(&mut driver);
    card.play(2 * TENTH);
    assert!(card.play(100 * TENTH).iter().all(|&it| it == [0; 2]));
    feed(&mut driver);
    card.play(2 * TENTH);
    for _ in 0..5 {
        assert!(card.play(quarter_frames).iter().all(|&it| it == [0; 2]));
        pci::on_timer::<Controller>(driver.ring(), &BLOCKS_UNFED);
    }
    feed(&mut driver);
    assert_eq!(card.play(1), [FRAME]);

    card.0.borrow_mut().codecs.get_mut(&0).unwrap().plugged = [HEADPHONE_PIN].into();
    card.play(4 * TENTH);
    feed(&mut driver);
    assert_eq!(card.play(1), [FRAME.map(|it| it / 4)], "headphones are softer");
}
