//! Whose rules a Doom-format map plays by.

use sector0_shell::headless::Headless;

use crate::ask;
use crate::saves::rebooted_with;
use crate::small_game::map;
use crate::two_rooms::Lumps;
use crate::wads::{play, set_word};

const PLAIN: &str = "vanilla, since it uses nothing newer";

/// A map with one word changed, and one more lump.
fn changed((lump, index, value): (&str, usize, i32), name: &'static str, text: &str) -> Lumps {
    let mut lumps = map("MAP02");
    set_word(&mut lumps, lump, index, value);
    lumps.push((name, text.into()));
    lumps
}

fn with_line_type(number: i32, name: &'static str, text: &str) -> Headless {
    play(&changed(("LINEDEFS", 10, number), name, text))
}

#[test]
fn the_newest_feature_in_the_map_decides() {
    for (word, rules) in [
        (("LINEDEFS", 10, 141), PLAIN),
        (("LINEDEFS", 10, 0xFFFF), PLAIN),
        (("LINEDEFS", 10, 85), "boom, for line type 85"),
        (("LINEDEFS", 10, 0x3C00), "boom, for line type 15360"),
        (("LINEDEFS", 10, 271), "mbf, for line type 271"),
        (("LINEDEFS", 10, 1024), "mbf21, for line type 1024"),
        (("SECTORS", 11, 128), "boom, for sector type 128"),
        (("SECTORS", 11, 8192), "mbf21, for sector type 8192"),
    ] {
        assert_eq!(ask(&mut play(&changed(word, "NOTES", "")), "rules"), rules, "{word:?}");
    }
}

#[test]
fn lumps_count_too_but_not_a_games_own_types() {
    assert_eq!(ask(&mut with_line_type(85, "OPTIONS", ""), "rules"), "mbf, for the lump OPTIONS");
    let own = "actions 1\ndeed mine light 7\nlines 200 SR";
    assert_eq!(ask(&mut with_line_type(200, "ACTIONS", own), "rules"), PLAIN);
}

#[test]
fn complvl_decides_however_it_was_saved() {
    for text in ["vanilla", "\u{feff}Vanilla\r\n", "\n\tVANILLA "] {
        let rules = ask(&mut with_line_type(271, "COMPLVL", text), "rules");
        assert_eq!(rules, "vanilla, as COMPLVL says");
    }
    let mut engine = with_line_type(271, "COMPLVL", "21");
    assert!(engine.exchange(b"").contains("COMPLVL: `21` is not vanilla, boom, mbf or mbf21"));
    assert_eq!(ask(&mut engine, "rules"), "mbf, for line type 271");
}

#[test]
fn the_setting_overrides_it_and_saves_and_replays_keep_their_own() {
    let (chosen, forced) = ("boom, as COMPLVL says", "mbf21, as the setting says");
    let engine = with_line_type(0, "COMPLVL", "boom");
    let mut engine = rebooted_with(&engine, "SECTOR0.CFG", b"sector0 settings 1\nrules MBF21");
    assert_eq!(ask(&mut engine, "rules"), forced);
    for command in ["save 1", "record FORCED", "step 5 forward"] {
        ask(&mut engine, command);
    }
    assert!(engine.command("rules auto").unwrap_err().contains("stop it first"));
    for command in ["stop", "rules auto", "map MAP02", "save 2"] {
        ask(&mut engine, command);
    }
    for (command, rules) in [("load 1", forced), ("load 2", chosen), ("replay FORCED", forced)] {
        ask(&mut engine, command);
        assert_eq!(ask(&mut engine, "rules"), rules, "{command}");
    }
    assert!(engine.command("rules heretic").unwrap_err().contains("auto, vanilla"));
}
