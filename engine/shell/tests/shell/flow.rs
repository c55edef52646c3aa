//! From the title to the ending.

use sector0_platform::{Event, Key};
use sector0_shell::headless::Headless;
use sector0_wad::Kind;

use crate::small_game::{art, map, wad};
use crate::{ask, boot, place, shows, tap_all};

/// A small game with these maps, and these lumps of text.
pub fn game(maps: &[&'static str], texts: &[(&'static str, &[u8])]) -> Headless {
    let mut lumps = art();
    lumps.extend(maps.iter().flat_map(|name| map(name)));
    lumps.extend(texts.iter().map(|&(name, text)| (name, text.to_vec())));
    boot(&[("a.wad", &wad(Kind::Iwad, &lumps))])
}

pub fn freedoom(name: &str) -> Headless {
    let wad = sector0_installed::freedoom(name);
    boot(&[(name, &wad)])
}

/// Leaves a map, and gives each screen that Enter leads through, up to the next map or the menu.
pub fn screens_after(engine: &mut Headless, map: &str, exit: &str) -> Vec<String> {
    ask(engine, &format!("map {map}"));
    ask(engine, exit);
    let mut screens = vec![ask(engine, "screen")];
    for _ in 0..50 {
        engine.tap(Key::Return);
        screens.push(ask(engine, "screen").split(':').next().unwrap().into());
        if ["playing", "menu"].iter().any(|end| screens.last().unwrap().starts_with(end)) {
            break;
        }
    }
    screens.dedup();
    screens
}

#[test]
fn freedoom_opens_on_its_title_and_the_menu_starts_an_episode() {
    let mut engine = freedoom("freedoom1.wad");
    assert_eq!(ask(&mut engine, "screen"), "title");
    tap_all(&mut engine, &[Key::Spacebar, Key::Return, Key::ArrowDown]);
    assert_eq!(ask(&mut engine, "screen"), "menu Which episode?: Episode 2");
    tap_all(&mut engine, &[Key::Return, Key::ArrowDown, Key::Return]);
    assert_eq!(ask(&mut engine, "screen"), "playing E2M1");
    assert_eq!(ask(&mut engine, "skill"), "4");
    tap_all(&mut engine, &[Key::Escape, Key::L]);
    assert_eq!(ask(&mut engine, "screen"), "menu Choose a level: C2M1: Ruins");
    assert!(!engine.take_warnings().concat().contains("DEHACKED"));
}

#[test]
fn episodes_follow_dooms_order() {
    let maps = ["E1M3", "E1M4", "E1M8", "E1M9", "E2M5", "E2M6", "E3M6", "E3M9", "E4M3", "E4M9"];
    let mut engine = game(&maps, &[]);
    for (map, exit, next) in [
        ("E1M3", "exit", "E1M4"),
        ("E1M3", "exit secret", "E1M9"),
        ("E1M9", "exit", "E1M4"),
        ("E3M6", "exit secret", "E3M9"),
        ("E4M9", "exit", "E4M3"),
        // Its secret map is missing.
        ("E2M5", "exit secret", "E2M6"),
    ] {
        let expected = [format!("tally {map}"), format!("playing {next}")];
        assert_eq!(screens_after(&mut engine, map, exit), expected);
    }
    let ending = screens_after(&mut engine, "E1M8", "exit");
    assert_eq!(ending, ["tally E1M8", "text E1M8", "menu Sector Zero"]);
    assert_eq!(screens_after(&mut engine, "E1M4", "exit"), ["tally E1M4", "menu Sector Zero"]);
}

#[test]
fn freedoom_2_has_its_texts_secrets_and_cast_call() {
    let mut engine = freedoom("freedoom2.wad");
    for (map, exit, expected) in [
        ("MAP06", "exit", "tally MAP06, text MAP06, playing MAP07"),
        ("MAP15", "exit", "tally MAP15, playing MAP16"),
        ("MAP15", "exit secret", "tally MAP15, text MAP15, playing MAP31"),
        ("MAP31", "exit secret", "tally MAP31, text MAP31, playing MAP32"),
        ("MAP32", "exit", "tally MAP32, playing MAP16"),
        ("MAP30", "exit", "tally MAP30, text MAP30, cast MAP30, menu Sector Zero"),
    ] {
        assert_eq!(screens_after(&mut engine, map, exit).join(", "), expected);
    }
}

#[test]
fn a_game_brings_its_own_story() {
    let story = "\u{feff}Story 1\r\n\r\nepisode Up\r\nmap\ttop\r\nname The top\r\nnext BOTTOM\r\n\
        text WHY FLAT1\r\nepisode Down\r\nmap BOTTOM\r\nfly\r\nstring WHY Down\\nwe go.\r\n";
    let mut engine = game(&["BOTTOM", "TOP"], &[("STORYDEF", story.as_bytes())]);
    let fault = "a.wad: lump STORYDEF:10:1: unknown statement `fly`";
    assert_eq!(engine.take_warnings(), [fault]);
    tap_all(&mut engine, &[Key::Escape, Key::Return, Key::Return, Key::Return]);
    assert_eq!(ask(&mut engine, "screen"), "playing TOP");
    ask(&mut engine, "exit");
    tap_all(&mut engine, &[Key::Spacebar, Key::LControl]);
    engine.run_for(300);
    assert!(shows(&engine, "Down") && !shows(&engine, "we go."));
    engine.run_for(600);
    assert!(shows(&engine, "we go."));
    engine.tap(Key::Return);
    assert_eq!(ask(&mut engine, "screen"), "playing BOTTOM");
    tap_all(&mut engine, &[Key::Escape, Key::L]);
    assert!(shows(&engine, "The top"));
}

pub const PATCH: &str = "Patch File for DeHackEd v3.0\r\nDoom version = 19\r\n\r\n\
    Text 13 15\r\nlevel 2: a\r\nb.Second\r\n[PARS]xy\r\n[PARS]\r\npar 6 75 # quick\r\n\
    [STRINGS]\r\n# Names\r\nhustr_6 = The sixth\r\nC1TEXT=One\\n\\\r\n   two \\\r\n   three\r\n";

#[test]
fn dehacked_gives_names_texts_and_pars() {
    let maps = ["MAP02", "MAP06", "MAP07"];
    let mut engine = game(&maps, &[("DEHACKED", PATCH.as_bytes())]);
    assert_eq!(engine.take_warnings(), [""; 0]);
    tap_all(&mut engine, &[Key::Escape, Key::L]);
    assert!(["Second", "The sixth", "MAP07"].iter().all(|title| shows(&engine, title)));
    let tally = |engine: &mut Headless| {
        ask(engine, "map MAP06");
        ask(engine, "exit");
        engine.run_for(4000);
        engine.frame().clone()
    };
    let slower = PATCH.replace("75", "76");
    assert!(tally(&mut engine) != tally(&mut game(&maps, &[("DEHACKED", slower.as_bytes())])));
    tap_all(&mut engine, &[Key::Return; 2]);
    assert!(shows(&engine, "One") && shows(&engine, "two three"));
}

#[test]
fn dehacked_that_cannot_be_used_is_named() {
    let many = "[STRINGS]\n".to_owned() + &"A=b\n".repeat(3000);
    for (patch, fault) in [
        ("[PARS]\npar x 1", "2:5: expected a whole number"),
        ("Thing 1 (Player)\nHit points = 5", "its changes to things"),
        (&many, "there are over 2048 strings"),
        (&" ".repeat(5_000_000), "it is longer than"),
    ] {
        let mut engine = game(&["MAP01"], &[("DEHACKED", patch.as_bytes())]);
        let warning = engine.take_warnings().remove(0);
        assert!(
            warning.starts_with("a.wad: lump DEHACKED:") && warning.contains(fault),
            "{warning}"
        );
        assert_eq!(ask(&mut engine, "screen"), "playing MAP01");
    }
}

/// Two corridors, one after the other, with armour on the way and an exit at the end.
fn corridors(extra: &str) -> Headless {
    let corridor = format!(
        "sector0 sectors 1\nsector a\n0,0 200,0 action=11 200,96 0,96\nthing 1 32,48\n\
         thing 2018 100,48\n{extra}"
    );
    let art = crate::small_game::art().into_iter().filter(|lump| lump.0 != "THINGDEF").collect();
    let maps = ["map02.txt", "map01.txt"].map(|name| (name, corridor.as_bytes()));
    boot(&[("a.wad", &wad(Kind::Iwad, &art)), maps[0], maps[1]])
}

#[test]
fn an_exit_switch_leads_to_the_next_map_with_the_inventory() {
    let mut engine = corridors("");
    engine.send(Event::Press(Key::W));
    engine.run_for(1500);
    engine.send(Event::Release(Key::W));
    engine.tap(Key::Spacebar);
    engine.run_for(5000);
    assert_eq!(ask(&mut engine, "screen"), "tally MAP01");
    let shown = engine.frames_shown();
    engine.run_for(1000);
    assert_eq!(engine.frames_shown(), shown, "a tally that has finished costs nothing");
    tap_all(&mut engine, &[Key::Escape, Key::Escape, Key::Spacebar]);
    assert_eq!(ask(&mut engine, "screen"), "playing MAP02");
    assert_eq!(ask(&mut engine, "health"), "100 health 100 armour");
    ask(&mut engine, "map MAP02");
    assert_eq!(ask(&mut engine, "health"), "100 health 0 armour");
}

#[test]
fn after_death_the_use_key_starts_the_map_afresh() {
    let mut engine = corridors("thing 16 155,48 angle=180");
    assert_eq!(engine.problems(), [""; 0]);
    engine.send(Event::Press(Key::W));
    engine.run_for(400);
    engine.send(Event::Release(Key::W));
    engine.tap(Key::Spacebar);
    assert_ne!(place(&mut engine)[0], 32, "the living do not start again");
    (0..60).for_each(|_| engine.step_after(500));
    assert!(shows(&engine, "Press Space to try again."));
    engine.tap(Key::Spacebar);
    assert_eq!(place(&mut engine)[0], 32);
    assert_eq!(ask(&mut engine, "health"), "100 health 0 armour");
}

#[test]
fn an_ending_points_to_the_next_episode_only_if_the_game_has_it() {
    for (last, next) in [("E1M8", "E2M1"), ("E2M8", "E3M1")] {
        for maps in [&[last][..], &[last, next]] {
            let mut engine = game(maps, &[]);
            ask(&mut engine, &format!("map {last}"));
            ask(&mut engine, "exit");
            tap_all(&mut engine, &[Key::Return; 3]);
            assert!(shows(&engine, "episode is won."), "{maps:?}");
            assert_eq!(shows(&engine, "is in the menu"), maps.contains(&next), "{maps:?}");
        }
    }
}

#[test]
fn quitting_asks_first() {
    let mut engine = boot(&[]);
    tap_all(&mut engine, &[Key::F10, Key::Return, Key::F10, Key::N]);
    assert!(!engine.is_off());
    tap_all(&mut engine, &[Key::F10, Key::Y]);
    assert!(engine.is_off());
}
