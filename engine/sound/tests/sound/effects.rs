//! Reading effects, and what the mixer makes of them.

use std::rc::Rc;

use sector0_math::{Angle, Point};
use sector0_sound::{Error, Listener, Mixer, SILENCE, Sample, Source, VOICES};

const RATE: u32 = 22_050;

fn lump(rate: u32, data: &[u8]) -> Vec<u8> {
    let count = (data.len() as u32 + 32).to_le_bytes();
    [&[3, 0], &(rate as u16).to_le_bytes()[..], &count, &[1; 16], data, &[2; 16]].concat()
}

fn read(rate: u32, data: &[u8]) -> Rc<Sample> {
    Rc::new(Sample::read(lump(rate, data), RATE, usize::MAX).unwrap())
}

/// A second of one level.
fn level(level: u8) -> Rc<Sample> {
    read(RATE, &[level; RATE as usize])
}

fn at(x: i32, y: i32) -> Source {
    Source { origin: Some(Point::int(x, y)), pauses_with_game: true, never_replaces: false }
}

fn facing(degrees: i32) -> Listener {
    Listener::new(Point::ZERO, Angle::degrees(degrees))
}

/// Each ear's distance from rest.
fn frames(mixer: &mut Mixer, count: usize, listener: &Listener) -> Vec<[i32; 2]> {
    let mut out = vec![SILENCE; 2 * count];
    out.chunks_mut(100).for_each(|piece| _ = mixer.mix(piece, listener));
    out.chunks(2).map(|frame| [0, 1].map(|ear| i32::from(frame[ear]) - 128)).collect()
}

fn settled(mixer: &mut Mixer, listener: &Listener) -> [i32; 2] {
    frames(mixer, 1280, listener)[1279]
}

#[test]
fn padding_is_dropped_and_high_rates_come_down() {
    let plain = read(11_025, &[200; 100]);
    assert_eq!((plain.rate(), plain.data().len()), (11_025, 100));
    assert_eq!([0, 67, 99].map(|place| plain.data()[place]), [200, 200, SILENCE]);
    let fast = read(44_100, &[100, 200].repeat(100));
    assert_eq!((fast.rate(), fast.data().len(), fast.data()[0]), (RATE, 100, 150));
    let long = Sample::read(lump(44_100, &[9; 60_000]), RATE, 1000).unwrap();
    assert_eq!((long.rate(), long.data().len()), (7350, 10_000));
}

#[test]
fn damage_is_refused_and_a_blank_is_silent() {
    let read = |bytes: &[u8]| Sample::read(bytes.into(), RATE, usize::MAX);
    assert_eq!(read(&lump(RATE, &[0; 100])[..50]), Err(Error::Short { has: 42, claims: 132 }));
    assert_eq!(read(&lump(0, &[0; 100])), Err(Error::Rate(0)));
    assert_eq!(read(b"RIFF....WAVE"), Err(Error::Wav));
    assert_eq!(read(b"OggS...."), Err(Error::Compressed));
    assert_eq!(read(b"some words"), Err(Error::Foreign));
    assert_eq!(read(&[3, 0, 1]), Err(Error::NoHeader));
    for blank in [&[][..], &[0; 4], &[3, 0, 0x11, 0x2B, 2, 0, 0, 0, 9, 9]] {
        assert_eq!(read(blank).unwrap().data(), []);
    }
    assert_eq!(Sample::read_tones(vec![0, 0, 2, 0, 7, 8, 9]).unwrap().data(), [7, 8]);
    assert_eq!(Sample::read_tones(vec![0, 0, 2, 0, 7]), Err(Error::Short { has: 1, claims: 2 }));
}

#[test]
fn every_rate_keeps_its_pitch_and_length_on_every_card() {
    for card_rate in [21_739, RATE, 22_222] {
        for rate in [8000, 11_025, 16_000, 17_990, RATE, 24_000, 32_000, 44_100, 48_000] {
            let wave: Vec<_> =
                (0..rate).map(|at| [60, 196][(at * 880 / rate % 2) as usize]).collect();
            let sample = Sample::read(lump(rate, &wave), card_rate, usize::MAX).unwrap();
            let mut mixer = Mixer::new(card_rate, true);
            mixer.play(&Rc::new(sample), Source::default(), &facing(0));
            let heard = frames(&mut mixer, 23_000, &facing(0));
            let rises = heard.windows(2).filter(|two| two[0][0] < 0 && two[1][0] >= 0).count();
            let length = heard.iter().rposition(|frame| frame[0] != 0).unwrap() as u32;
            assert!(rises == 440 && length.abs_diff(card_rate) < 9, "{rate}: {rises} {length}");
        }
    }
}

#[test]
fn the_ears_follow_the_listener() {
    let mut mixer = Mixer::new(RATE, true);
    mixer.play(&level(255), at(0, 100), &facing(0));
    let heard = [0, 90, 180, 270].map(|degrees| settled(&mut mixer, &facing(degrees)));
    assert_eq!(heard, [[95, 24], [95, 95], [24, 95], [95, 95]]);
    let from = |y| Listener::new(Point::int(0, y), Angle::degrees(90));
    let heard = [-680, -1300, -32_768, 0].map(|y| settled(&mut mixer, &from(y))[0]);
    assert_eq!(heard, [48, 0, 0, 95]);

    let (mut mono, mut out) = (Mixer::new(RATE, false), [0; 256]);
    mono.play(&level(255), at(0, -100), &facing(0));
    assert!(mono.mix(&mut out, &facing(0)) && out[64..] == [128 + 95; 192]);
}

#[test]
fn a_crowd_clips_and_nothing_clicks() {
    for (extreme, peak) in [(0, -127), (255, 127)] {
        let (mut mixer, ahead) = (Mixer::new(RATE, true), facing(0));
        let distinct = Source { never_replaces: true, ..Source::default() };
        (0..VOICES).for_each(|_| mixer.play(&level(extreme), distinct, &ahead));
        assert_eq!(settled(&mut mixer, &ahead), [peak; 2]);
        mixer.cut(&|_| true);
        assert!(frames(&mut mixer, 256, &ahead).iter().all(|frame| frame[0] * peak >= 0));

        mixer.play(&level(extreme), at(0, 100), &ahead);
        let mut heard = frames(&mut mixer, 256, &ahead);
        heard.extend(frames(&mut mixer, 1280, &facing(180)));
        for is_stopped in [true, false] {
            mixer.set_game_paused(is_stopped);
            heard.extend(frames(&mut mixer, 256, &ahead));
        }
        mixer.play(&level(255 - extreme), at(0, 100), &ahead);
        heard.extend(frames(&mut mixer, 23_000, &ahead));
        assert!(heard[0][0].abs() <= 2 && heard.last() == Some(&[0, 0]));
        assert!(
            heard.windows(2).all(|two| (0..2).all(|ear| two[0][ear].abs_diff(two[1][ear]) <= 4))
        );
        let mut untouched = [7; 64];
        assert!(!mixer.mix(&mut untouched, &ahead) && untouched == [7; 64]);
    }
}

#[test]
fn one_source_takes_one_voice_and_the_faintest_gives_way() {
    let (mut mixer, ahead) = (Mixer::new(RATE, true), facing(0));
    let (near, far, newcomer) = (level(140), level(141), level(142));
    (0..20).for_each(|step| mixer.play(&far, at(1000 + step, 0), &ahead));
    assert_eq!(mixer.sounding(), 1);
    (1..8).for_each(|place| mixer.play(&near, at(60 * place, 0), &ahead));
    let holders = || [&near, &far, &newcomer].map(|sample| Rc::strong_count(sample) - 1);
    mixer.play(&newcomer, at(1300, 0), &ahead);
    assert_eq!(holders(), [7, 1, 0]);
    mixer.play(&newcomer, at(0, 500), &ahead);
    assert_eq!(holders(), [7, 0, 1]);
}

#[test]
fn each_volume_is_louder_than_the_last() {
    let mut mixer = Mixer::new(RATE, true);
    mixer.play(&level(255), Source::default(), &facing(0));
    let heard = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|volume| {
        mixer.set_volume(volume);
        settled(&mut mixer, &facing(0))[0]
    });
    assert!(heard[0] == 0 && heard.is_sorted_by(|less, more| less < more), "{heard:?}");
}
