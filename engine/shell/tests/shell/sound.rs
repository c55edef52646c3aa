//! What the cards are given to play.

use sector0_platform::{CardKind, Cards, Cue, Event, Format, Key};
use sector0_shell::headless::Headless;
use sector0_shell::start::{self, Start};
use sector0_wad::Kind;

use crate::cheats::type_in;
use crate::small_game::wad;
use crate::{FIELD, ask, tap_all};

pub const SPEAKER: Cards =
    Cards { kind: CardKind::Isa, samples: None, has_opl: false, trouble: None };
pub const BLASTER: Cards =
    Cards { samples: Some(Format { rate: 22_050, is_stereo: true }), has_opl: true, ..SPEAKER };
const SETTINGS: &str = "SECTOR0.CFG";
/// Its thing hums once, as the map starts.
const THINGS: &str = "things 1\nthing 5 hummer radius 8 height 40\n idle: LAMP A 1, \
    A 1 sound hum, goto rest\n rest: LAMP A 9, goto rest\n";

/// A square wave.
pub fn effect(millis: u32) -> Vec<u8> {
    let wave = (0..millis * 11).map(|place| [28, 228][place as usize / 20 % 2]);
    [3, 0, 0x11, 0x2B].into_iter().chain((millis * 11).to_le_bytes()).chain(wave).collect()
}

pub fn tones(notes: &[u8]) -> Vec<u8> {
    [&[0, 0, notes.len() as u8, 0], notes].concat()
}

/// One note, over and over, ten times a second.
pub fn tune(note: u8) -> Vec<u8> {
    let score = [0x90, 0x80 | note, 100, 7, 0x80, note, 7, 0x60];
    [&b"MUS\x1a"[..], &[score.len() as u8, 0, 16, 0, 1, 0, 0, 0, 0, 0, 0, 0], &score].concat()
}

/// Its instruments have nothing but the attack that makes them sound.
pub fn bank() -> Vec<u8> {
    const CARRIER_ATTACK: usize = 12;
    let mut instrument = [0; 36];
    instrument[CARRIER_ATTACK] = 0xF0;
    [&b"#OPL_II#"[..], &instrument.repeat(175), &[0; 175 * 32]].concat()
}

/// Those that are not about what the maps lack.
fn warnings(engine: &mut Headless) -> Vec<String> {
    let is_of_map = |it: &String| it.starts_with("field.txt:") || it.starts_with("a.wad: MAP01:");
    engine.take_warnings().into_iter().filter(|it| !is_of_map(it)).collect()
}

/// The small game, with these lumps and settings.
pub fn game(cards: Cards, lumps: &[(&'static str, Vec<u8>)], settings: &str) -> Headless {
    let own = [("THINGDEF", THINGS.into()), ("GENMIDI", bank())];
    let lumps = [&crate::small_game::game("MAP01"), &own[..], lumps].concat();
    let start = Start { files: vec!["a.wad".into(), "field.txt".into()], ..Start::default() };
    let files = [
        (start::FILE_NAME, start.to_string().into()),
        ("a.wad", wad(Kind::Iwad, &lumps)),
        ("field.txt", FIELD.into()),
        (SETTINGS, format!("sector0 settings 1\n{settings}").into()),
    ];
    let engine =
        Headless::with_cards(files.map(|(name, bytes)| (name.into(), bytes)).into(), cards);
    assert_eq!(engine.problems(), [""; 0]);
    engine
}

/// The peak in each ear, for a while after what has just changed has settled.
fn peaks(engine: &mut Headless) -> [u8; 2] {
    engine.run_for(70);
    engine.take_recording();
    engine.run_for(30);
    let samples = engine.take_recording().samples;
    [0, 1].map(|ear| samples[ear..].iter().step_by(2).map(|it| it.abs_diff(128)).max().unwrap())
}

/// The octave, as the OPL counts them, of the notes that now start.
pub fn octave(engine: &mut Headless) -> Option<u8> {
    engine.run_for(30);
    engine.take_recording();
    engine.run_for(220);
    engine.take_recording().cues.into_iter().rev().find_map(|(_, cue)| match cue {
        Cue::Opl { register: 0xB0..=0xB8, value } if value & 0x20 != 0 => Some(value >> 2 & 7),
        _ => None,
    })
}

fn beeps(engine: &mut Headless, millis: u64) -> Vec<(u32, u16)> {
    engine.run_for(millis);
    let cues = engine.take_recording().cues;
    let tone = |&(tick, cue): &(u32, Cue)| match cue {
        Cue::Tone(divisor) => Some((tick - cues[0].0, divisor)),
        _ => None,
    };
    cues.iter().filter_map(tone).collect()
}

#[test]
fn the_worlds_sounds_wait_with_it_and_end_with_it() {
    let mut engine = game(BLASTER, &[("DSHUM", effect(3000))], "");
    let hum_after = |engine: &mut Headless, command| {
        ask(engine, command);
        peaks(engine) != [0, 0]
    };
    assert!(!hum_after(&mut engine, "map MAP01"));
    assert!(hum_after(&mut engine, "play") && hum_after(&mut engine, "save 1"));
    engine.tap(Key::P);
    assert_eq!(peaks(&mut engine), [0, 0]);
    assert!(hum_after(&mut engine, "play"));
    assert!(!hum_after(&mut engine, "load 1") && !hum_after(&mut engine, "play"));
    assert!(hum_after(&mut engine, "record A") && hum_after(&mut engine, "stop"));
    assert!(!hum_after(&mut engine, "exit"));
    assert!(hum_after(&mut engine, "replay A"));
    assert!(!hum_after(&mut engine, "map field") && !hum_after(&mut engine, "play"));
    ask(&mut engine, "sound");
    engine.slow_display(30);
    ask(&mut engine, "timedemo A");
    assert!(ask(&mut engine, "sound").ends_with("1 at most"));
    assert!(engine.take_recording().samples.iter().any(|&it| it > 180));
}

#[test]
fn the_console_plays_from_a_place_and_counts_voices() {
    let mut engine = game(BLASTER, &[("DSBANG", effect(300))], "");
    ask(&mut engine, "view 2000 2000 0");
    ask(&mut engine, "sound bang 2000 2100");
    assert_eq!(peaks(&mut engine), [75, 19]);
    ask(&mut engine, "view 2000 2000 180");
    assert_eq!(peaks(&mut engine), [19, 75]);
    (0..9).for_each(|_| _ = ask(&mut engine, "sound BANG"));
    engine.run_for(400);
    assert_eq!(ask(&mut engine, "sound"), "samples 22050 stereo, opl, 0 voices, 8 at most");
    assert!(ask(&mut engine, "sound").ends_with("0 at most"));
    assert_eq!(engine.command("sound boom"), Err("there is no sound called boom".into()));
    assert_eq!(engine.command("sound bang 3"), Err("a place is both X and Y".into()));
}

#[test]
fn the_speaker_plays_the_weightier_sound_and_no_sample_is_read() {
    let lumps =
        [("DPUP", tones(&[1, 1, 25, 0, 49])), ("DPLONG", tones(&[33; 140])), ("DSHUM", vec![1])];
    let mut engine = game(SPEAKER, &lumps, "");
    ask(&mut engine, "sound up");
    assert_eq!(beeps(&mut engine, 100), [(0, 6818), (2, 3409), (3, 0), (4, 1704), (5, 0)]);
    ask(&mut engine, "sound long");
    ask(&mut engine, "sound up 2300 2000");
    assert_eq!(beeps(&mut engine, 1100), [(0, 2706), (140, 0)]);
    ask(&mut engine, "sound long 2300 2000");
    ask(&mut engine, "sound up");
    assert_eq!(beeps(&mut engine, 1100).last(), Some(&(5, 0)));
    ask(&mut engine, "map MAP01");
    assert_eq!(ask(&mut engine, "sound"), "speaker, no opl, 0 voices, 1 at most");
    assert_eq!(warnings(&mut engine), [""; 0]);
}

#[test]
fn each_screen_has_its_tune_and_a_stopped_world_has_none() {
    let story = "story 1\nmusic title LOW\nmusic TALLY high\nepisode A\nmap MAP01\nmusic MID\n\
        text WORDS FLAT1\n";
    let lumps = [("D_LOW", 36), ("D_MID", 48), ("D_HIGH", 60), ("D_VICTOR", 72)];
    let mut lumps = lumps.map(|(name, note)| (name, tune(note))).to_vec();
    lumps.push(("STORYDEF", story.into()));
    let mut engine = game(BLASTER, &lumps, "");
    let mid = octave(&mut engine).expect("a map with no tune borrows the first");
    let mut after = |keys: &[Key], command: &str| {
        tap_all(&mut engine, keys);
        _ = (!command.is_empty()).then(|| ask(&mut engine, command));
        octave(&mut engine).map(|octave| i32::from(octave) - i32::from(mid))
    };
    assert_eq!(after(&[], "map MAP01"), None);
    assert_eq!(after(&[], "play"), Some(0));
    assert_eq!(after(&[Key::Escape], "save 1"), None);
    assert_eq!(after(&[Key::F4], ""), Some(0));
    assert_eq!(after(&[], "exit"), Some(1));
    assert_eq!(after(&[Key::Return; 2], ""), Some(2));
    assert_eq!(after(&[Key::Return; 2], ""), Some(-1));
    assert_eq!(after(&[], "load 1"), None);
    assert_eq!(after(&[], "play"), Some(0));
    assert_eq!(after(&[Key::P], "music high"), Some(1));
    assert_eq!(after(&[], "music off"), None);
    assert_eq!(after(&[], "edit field"), None);
    assert_eq!(after(&[Key::F5], ""), Some(0));
    assert_eq!(after(&[Key::F5], ""), None);
}

#[test]
fn a_cheat_changes_the_tune_until_the_map_is_left() {
    let mut engine = game(BLASTER, &[("D_FIELD", tune(48)), ("D_RUNNIN", tune(60))], "");
    let own = octave(&mut engine).unwrap();
    type_in(&mut engine, "idmus01");
    tap_all(&mut engine, &[Key::P; 2]);
    assert_eq!(octave(&mut engine), Some(own + 1));
    ask(&mut engine, "map field");
    ask(&mut engine, "play");
    assert_eq!(octave(&mut engine), Some(own));
}

#[test]
fn a_damaged_lump_is_told_once_and_skipped() {
    let lumps = [("DSHUM", effect(100)[..50].to_vec()), ("D_MAP01", b"a tune".to_vec())];
    let mut engine = game(BLASTER, &lumps, "");
    for command in ["map MAP01", "play", "exit", "map MAP01", "play"] {
        ask(&mut engine, command);
        assert_eq!(peaks(&mut engine), [0, 0]);
    }
    let [tune, effect] = warnings(&mut engine).try_into().unwrap();
    assert!(tune.starts_with("a.wad: lump D_MAP01: "), "{tune}");
    assert_eq!(effect, "a.wad: lump DSHUM: it is cut short: it has 42 of its 1100 samples");
}

#[test]
fn volumes_go_down_to_off_and_the_wiring_is_kept() {
    let lumps = [("DSSTNMOV", effect(300)), ("D_FIELD", tune(60))];
    let mut engine = game(BLASTER, &lumps, "sound-port 0x220\nSound-IRQ 5\nmusic-volume 1");
    tap_all(&mut engine, &[&[Key::F4][..], &[Key::ArrowDown; 8], &[Key::ArrowLeft]].concat());
    assert_eq!(peaks(&mut engine), [59, 59]);
    (0..9).for_each(|_| engine.send(Event::Repeat(Key::ArrowLeft)));
    assert!(peaks(&mut engine) == [0, 0] && octave(&mut engine).is_some());
    tap_all(&mut engine, &[Key::ArrowDown, Key::ArrowLeft]);
    engine.run_for(1100);
    assert_eq!(octave(&mut engine), None);
    let text = String::from_utf8(engine.file(SETTINGS).unwrap()).unwrap();
    assert!(text.contains("\nsound-volume 0\r\n"), "{text}");
    assert!(text.ends_with("\nsound-port 220\r\nsound-irq 5\r\nmusic-volume 0\r\n"), "{text}");

    let mut engine = game(BLASTER, &[], "sound-port 240\nsound-dma 3");
    let warning = "SECTOR0.CFG: sound-port 240, sound-dma 3: no Sound Blaster answers there";
    assert_eq!(warnings(&mut engine), [warning]);
    assert_eq!(ask(&mut engine, "screen"), "playing FIELD");
}

#[test]
fn a_rewind_ends_a_shot_and_is_heard_itself() {
    let lumps = [("DSPISTOL", effect(3000)), ("DSREWIND", effect(100))];
    let start = "sector0 start 1\nfile a.wad\nfile plate.txt";
    let files = [
        (start::BUILT_IN, sector0_maps::WAD.into()),
        (start::FILE_NAME, start.into()),
        ("a.wad", wad(Kind::Pwad, &lumps.into())),
        ("plate.txt", crate::rewinding::PLATE.into()),
    ];
    let mut engine =
        Headless::with_cards(files.map(|(name, it)| (name.into(), it)).into(), BLASTER);
    engine.run_for(1000);
    crate::saves::hold(&mut engine, &[Key::LControl], 100);
    engine.run_for(900);
    assert_eq!(peaks(&mut engine), [75, 75]);
    engine.send(Event::Press(Key::T));
    engine.run_for(90);
    assert!(ask(&mut engine, "sound").contains(" 1 voices"));
    engine.send(Event::Release(Key::T));
    engine.run_for(100);
    assert_eq!(peaks(&mut engine), [0, 0]);
}

#[test]
fn a_patch_renames_sounds_and_tunes() {
    let patch = b"Text 3 4\nhumbuzz\n\n[MUSIC]\nrunnin = march".to_vec();
    let lumps = [("DSBUZZ", effect(3000)), ("D_RUNNIN", tune(30)), ("D_MARCH", tune(80))];
    let heard = |lumps: &[_]| {
        let mut engine = game(BLASTER, lumps, "");
        ask(&mut engine, "map MAP01");
        ask(&mut engine, "play");
        (peaks(&mut engine) != [0, 0], octave(&mut engine).unwrap())
    };
    let (plain, patched) = (heard(&lumps), heard(&[&lumps[..], &[("DEHACKED", patch)]].concat()));
    assert!(!plain.0 && patched.0 && patched.1 > plain.1, "{plain:?} {patched:?}");
}

#[test]
fn midi_plays_only_once_it_is_chosen_and_where_a_port_answers() {
    let lumps = [("D_FIELD", tune(60))];
    let plays_midi = |engine: &mut Headless| {
        engine.run_for(500);
        let has_opl_notes = octave(engine).is_some();
        engine.run_for(220);
        let has_midi_notes = engine.take_recording().cues.iter().any(|it| it.1 == Cue::Midi(0x90));
        assert_ne!(has_opl_notes, has_midi_notes);
        assert_eq!(ask(engine, "sound").contains(", midi,"), has_midi_notes);
        has_midi_notes
    };
    let mut engine = game(BLASTER, &lumps, "");
    assert!(!plays_midi(&mut engine));
    tap_all(&mut engine, &[&[Key::F4][..], &[Key::ArrowDown; 10], &[Key::Return]].concat());
    assert!(plays_midi(&mut engine));
    engine.run_for(1100);
    assert!(
        String::from_utf8(engine.file(SETTINGS).unwrap())
            .unwrap()
            .contains("\nmusic-device midi\r")
    );
    tap_all(&mut engine, &[Key::Return]);
    assert!(!plays_midi(&mut engine));

    assert!(plays_midi(&mut game(SPEAKER, &lumps, "Music-Device MIDI\nmidi-port 330h")));
    let mut engine = game(BLASTER, &lumps, "music-device midi\nmidi-port 300");
    assert_eq!(warnings(&mut engine), ["no MPU-401 answers at port 300"]);
    assert!(!plays_midi(&mut engine));
}
