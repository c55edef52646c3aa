//! What the text formats have in common.

use proptest::prelude::*;
use sector0_level::{MAX_PROBLEMS, MAX_TEXT_BYTES, Severity};
use sector0_math::{Fixed, Point};

use crate::{level, manual_examples, refused, seeded, try_text};

#[test]
fn the_way_that_a_file_is_saved_does_not_matter() {
    for clean in
        manual_examples().into_iter().chain([crate::doomenstein::STEPS, crate::links::SWITCHES])
    {
        for variant in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{FEFF}{clean}"),
            clean.replace("  ", "\t"),
            clean.replace('\n', " \t\n\n"),
            clean.replace('\n', "\n    "),
            clean.replace('\n', " // déjà vu\n"),
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.trim_end().into(),
        ] {
            assert!(level(&variant) == level(clean), "{variant}");
        }
    }
}

#[test]
fn foreign_files_are_named_as_such() {
    refused("", &["t.txt: it is empty"]);
    refused("Dear diary", &["t.txt:1:1: not a map"]);
    refused(b"\x89PNG\r\n", &["t.txt:1:1: not a map: it is not UTF-8"]);
    refused(b"sector0 grid 1\n// caf\xE9", &["t.txt:2:7: not a map: it is not UTF-8"]);
    refused("sector0 grid 2", &["t.txt:1:14: the map is of version 2, and this release reads 1"]);
    refused("sector0 hexes 1", &["t.txt:1:9: unknown format `hexes`"]);
    refused(vec![b' '; MAX_TEXT_BYTES + 1], &["t.txt: it has 16777217 bytes"]);
}

#[test]
fn a_flood_of_problems_is_counted_but_not_kept() {
    let problems = try_text(format!("sector0 grid 1\n{}map\n>", "oops\n".repeat(500))).unwrap_err();
    assert_eq!((problems.len(), problems.total()), (MAX_PROBLEMS, 500));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_length_reads_back_from_its_display(x: i32, y in prop_oneof![Just(i32::MIN), Just(i32::MAX), -9..9]) {
        let at = Point { x: Fixed(x), y: Fixed(y) };
        let text = format!("sector0 sectors 1\nsector a\n0,0 0,9 9,0\nthing 1 {},{}", at.x, at.y);
        prop_assert_eq!(level(&text).things[0].at, at);
    }

    #[test]
    fn no_edit_breaks_the_invariants(
        example in 0..5_usize,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3_usize, "[0-9]{1,3}|[ -~\n\t]|é|\nhole\n|-32768|"),
            1..5,
        ),
    ) {
        let mut letters: Vec<_> = [&manual_examples()[..], &[crate::doomenstein::STEPS, crate::links::SWITCHES]].concat()[example].chars().collect();
        for (place, removed, added) in edits {
            let at = place.index(letters.len() - removed);
            letters.splice(at..at + removed, added.chars());
        }
        if let Err(problems) = try_text(String::from_iter(letters)) {
            prop_assert_eq!(problems.worst().unwrap().severity, Severity::Error);
            prop_assert!(!problems.to_string().contains(char::is_control));
        }
    }
}
