//! Seeded mutation tests: no file makes the engine panic, hang or allocate without bound.
//!
//! Each case damages a sound file, boots the whole engine on it, and draws and walks whatever
//! loads. `SECTOR0_FUZZ=N` runs N cases of each kind, and `SECTOR0_FUZZ=A..B` those seeds alone.

mod boom;
mod effects;
mod mutate;
mod readers;
mod stored;
mod trees;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::{env, ops::Range, panic::catch_unwind, thread, time::Duration};

use fastrand::Rng;
use sector0_platform::{Event, Key};
use sector0_render::Method;
use sector0_shell::headless::Headless;

use crate::place;

const CASES: u64 = 200;
/// The files are a few kilobytes, and may name a few pictures of the greatest size.
const MAX_HEAP_BYTES: u64 = 24 << 20;
const HANG: Duration = Duration::from_secs(60);

fn seeds() -> Range<u64> {
    let Ok(text) = env::var("SECTOR0_FUZZ") else { return 0..CASES };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("SECTOR0_FUZZ is N or A..B");
    number(first)..number(end)
}

/// Runs `boot` for each seed, and plays what it loads.
fn fuzz(boot: fn(&mut Rng) -> Headless) {
    let (sender, outcomes) = channel();
    thread::spawn(move || {
        seeds().try_for_each(|seed| sender.send(catch_unwind(|| case(seed, boot)).ok()))
    });
    let (mut failed, mut played) = (Vec::new(), 0);
    for seed in seeds() {
        match outcomes.recv_timeout(HANG) {
            Ok(Some(was_played)) => played += u64::from(was_played),
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            _ => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    let cases = seeds().end - seeds().start;
    assert!(cases < CASES || played > cases / 20, "only {played} of {cases} cases were played");
}

/// Tells whether the files were accepted and a map was played.
fn case(seed: u64, boot: fn(&mut Rng) -> Headless) -> bool {
    let (mut random, mut was_played) = (Rng::with_seed(seed), false);
    let heap = allocation_counter::measure(|| {
        let mut engine = boot(&mut random);
        if engine.command("play").is_ok() {
            play(&mut engine, &mut random);
            was_played = engine.problems().is_empty();
        }
        // On through whatever follows the map, and into the menus.
        _ = engine.command("exit");
        for key in [[Key::Return; 5], [Key::Escape, Key::L, Key::F1, Key::F4, Key::Return]].concat()
        {
            engine.tap(key);
            engine.step_after(60);
        }
    });
    assert!(heap.bytes_max < MAX_HEAP_BYTES, "the heap reached {} bytes", heap.bytes_max);
    was_played
}

/// Walks from the start and from other places, near and far, and draws with every renderer.
fn play(engine: &mut Headless, random: &mut Rng) {
    let [x, y, ..] = place(engine);
    engine.tap(Key::Tab);
    for reach in [0, 80, 400, 40_000] {
        let mut near = |own: i32| (own + random.i32(-reach..=reach)).clamp(-32768, 32767);
        let (x, y) = (near(x), near(y));
        let angle = if random.bool() { 45 * random.i32(0..8) } else { random.i32(0..360) };
        // A place too far off, or a renderer that does not suit the map, is refused.
        for method in Method::ALL {
            if engine.command(&format!("renderer {}", method.name())).is_ok() {
                _ = engine.command(&format!("view {x} {y} {angle}"));
            }
        }
        if reach >= 400 {
            let method = Method::ALL[random.usize(..Method::ALL.len())];
            engine.command(&format!("renderer {}", method.name())).unwrap();
            engine.command(&format!("slow {}", random.u8(1..))).unwrap();
        }
        engine.command(&format!("size {}", random.u8(1..=7))).unwrap();
        engine.command("play").unwrap();
        let keys = [Key::W, Key::LShift, [Key::A, Key::D, Key::ArrowLeft][random.usize(..3)]];
        keys.into_iter().for_each(|key| engine.send(Event::Press(key)));
        engine.tap(Key::Spacebar);
        engine.tap(Key::X);
        (0..2).for_each(|_| engine.step_after(450));
        keys.into_iter().for_each(|key| engine.send(Event::Release(key)));
    }
}
