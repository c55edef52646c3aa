//! The synthesiser against the figures of the YM3812's manual.

use sector0_opl::Opl;

const RATE: usize = 48_000;
const LOUDEST: f64 = 4084.0;

/// The first voice, with only its carrier heard, at `number * 2^block * 49716 / 2^20` Hz.
fn note(carrier: &[(u8, u8)], number: u16, block: u8) -> Opl {
    let mut opl = Opl::new(RATE as u32);
    let steady_sine = [(0x01, 0x20), (0x40, 0x3F), (0x23, 0x21), (0x63, 0xF0), (0x83, 0x0F)];
    steady_sine.iter().chain(carrier).for_each(|&(register, value)| opl.write(register, value));
    key_down(&mut opl, number, block);
    opl
}

fn key_down(opl: &mut Opl, number: u16, block: u8) {
    opl.write(0xA0, number as u8);
    opl.write(0xB0, 0x20 | block << 2 | (number >> 8) as u8);
}

fn play(opl: &mut Opl, millis: usize) -> Vec<i16> {
    let mut samples = vec![1; RATE * millis / 1000];
    opl.fill(&mut samples);
    samples
}

fn cycles(samples: &[i16]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}

/// The peak, below that of an operator at its loudest.
fn decibels_down(samples: &[i16]) -> f64 {
    let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    20.0 * (LOUDEST / f64::from(peak)).log10()
}

#[test]
fn pitch_follows_the_number_the_block_and_the_multiple() {
    for (number, block, multiple, hz) in
        [(580, 4, 1, 440), (580, 2, 1, 110), (290, 7, 1, 1760), (580, 4, 0, 220), (580, 4, 3, 1320)]
    {
        let heard = cycles(&play(&mut note(&[(0x23, 0x20 | multiple)], number, block), 1000));
        assert!(heard.abs_diff(hz) <= 1, "{heard} Hz for {hz}");
    }
}

#[test]
fn a_step_of_level_is_three_quarters_of_a_decibel() {
    for steps in [0, 8, 32] {
        let down = decibels_down(&play(&mut note(&[(0x43, steps)], 580, 4), 50));
        assert!((down - 0.75 * f64::from(steps)).abs() < 0.2, "{down} dB at {steps}");
    }
}

#[test]
fn an_envelope_rises_falls_to_its_sustain_level_and_is_released() {
    // In block 1, attack rate 5 takes 177 ms, and decay rate 6 takes 1,228 ms for 96 dB.
    let is_near = |decibels: f64, wanted: f64| (decibels / wanted - 1.0).abs() < 0.1;
    let mut opl = note(&[(0x23, 0x2F), (0x63, 0x56), (0x83, 0x46)], 500, 1);
    let levels: Vec<_> = play(&mut opl, 600).chunks(RATE / 100).map(decibels_down).collect();
    let top = (0..levels.len()).min_by(|&a, &b| levels[a].total_cmp(&levels[b])).unwrap();
    assert!((16..=19).contains(&top) && levels[2] > 40.0, "{levels:?}");
    assert!(is_near(levels[30] - levels[20], 7.8) && (levels[59] - 12.0).abs() < 0.3, "{levels:?}");
    opl.write(0xB0, 1 << 2 | 1);
    play(&mut opl, 300);
    assert!(is_near(decibels_down(&play(&mut opl, 10)) - 12.0, 23.5));
    play(&mut opl, 900);
    assert!(play(&mut opl, 10).iter().all(|&sample| sample == 0));
}

#[test]
fn the_four_waveforms_keep_their_parts_of_a_sine() {
    // The shares of the time that are spent above and below zero.
    for (waveform, wanted) in (0..).zip([[0.5, 0.5], [0.5, 0.0], [1.0, 0.0], [0.5, 0.0]]) {
        let samples = play(&mut note(&[(0xE3, waveform)], 580, 2), 200);
        let shares = [1, -1].map(|sign| {
            samples.iter().filter(|&&it| it * sign > 40).count() as f64 / samples.len() as f64
        });
        assert!((0..2).all(|at| (shares[at] - wanted[at]).abs() < 0.04), "{waveform}: {shares:?}");
        let humps = samples.windows(2).filter(|pair| pair[0] < 2000 && pair[1] >= 2000).count();
        assert_eq!(humps, if waveform < 2 { 22 } else { 44 });
    }
}

#[test]
fn a_bend_changes_the_pitch_and_does_not_strike_the_note_again() {
    let mut opl = note(&[(0x63, 0xFA), (0x83, 0x4F)], 580, 4);
    play(&mut opl, 200);
    key_down(&mut opl, 870, 4);
    let bent = play(&mut opl, 1000);
    assert!(cycles(&bent).abs_diff(660) <= 1 && decibels_down(&bent) > 11.5);
    // The low byte alone keeps the high bits of the bend.
    opl.write(0xA0, 0x17);
    assert!(cycles(&play(&mut opl, 1000)).abs_diff(600) <= 1);
    opl.write(0xB0, 0);
    key_down(&mut opl, 580, 4);
    assert!(decibels_down(&play(&mut opl, 10)) < 2.0);
}

#[test]
fn any_writes_are_taken_and_a_hush_ends_what_they_began() {
    let mut random = fastrand::Rng::with_seed(19);
    let mut opl = Opl::new(44_100);
    for _ in 0..2000 {
        (0..10).for_each(|_| opl.write(random.u8(..), random.u8(..)));
        opl.fill(&mut [0; 50]);
    }
    // The drums' keys are apart from the voices', and the game never uses them.
    opl.write(0xBD, 0);
    assert!(decibels_down(&play(&mut opl, 20)) < 40.0);
    opl.hush();
    play(&mut opl, 10);
    assert!(play(&mut opl, 10).iter().all(|&sample| sample == 0));
}
