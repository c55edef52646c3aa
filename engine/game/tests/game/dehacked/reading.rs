use sector0_game::dehacked::{Statement, statements};
use sector0_game::things::labels;
use sector0_wad::Name;

use super::{clean, rules};

const PATCH: &str = "Patch File for DeHackEd v3.0\n# A note\nDoom version = 19\nPatch format = 6\n\n\
    Thing 12 (Imp = fast)\nHit points = 5\nBits = SOLID\n\nFrame 442\nSprite number = 29\n\n\
    Pointer 1 (Frame 454)\nCodep Frame = 185\n\n[CODEPTR]\nFrame 185 = NULL\n";

#[test]
fn a_patch_reads_the_same_however_it_was_saved() {
    for messy in [
        format!("\u{feff}{}\x1A", PATCH.replace('\n', " \r\n")),
        PATCH.replace('\n', "\n\n\t").replace(' ', "\t").to_uppercase(),
        PATCH.replace(" = ", "=").replace('\n', "\r").to_lowercase(),
    ] {
        assert!(clean(&messy) == clean(PATCH), "{messy}");
    }
    assert!(clean(PATCH) != clean(""));
}

#[test]
fn later_patches_build_on_earlier_ones() {
    let (first, second) = PATCH.split_at(PATCH.find("Frame 442").unwrap());
    assert!(rules(&[first.as_bytes(), second.as_bytes()]) == clean(PATCH));
}

#[test]
fn sprites_sounds_and_tunes_are_renamed_by_text_or_by_bex() {
    for patch in [
        "Text 4 4\nTROOGOAT\n\nText 6 4\npistolbang\n\nText 6 6\nrunninmarch \n",
        "[SPRITES]\ntroo = goat\n[SOUNDS]\npistol = bang\n[MUSIC]\nrunnin = march",
    ] {
        let rules = clean(patch);
        let first = rules.types.film(rules.types.named("imp").unwrap(), labels::IDLE).next();
        assert_eq!(&first.unwrap().0.sprite, b"GOAT");
        for pair in [["DSPISTOL", "DSBANG"], ["DPPISTOL", "DPBANG"], ["D_RUNNIN", "D_MARCH"]] {
            assert!(rules.patching.renamed.contains(&pair.map(Name::new).into()), "{pair:?}");
        }
    }
}

#[test]
fn dooms_strings_are_known_by_their_digests() {
    for (old, wanted) in [("FLOOR4_8", "BGFLATE1"), ("IMP", "CC_IMP"), ("E2M3: any", "HUSTR_E2M3")]
    {
        let patch = format!("Text {} 3\n{old}a\nb", old.len());
        let (_, statement) = statements(&patch).next().unwrap().unwrap();
        assert!(
            matches!(statement, Statement::String { key, words } if key == wanted && words == "a\\nb")
        );
    }
}

#[test]
fn what_cannot_be_honoured_is_named_with_its_place() {
    for (patch, warning) in [
        ("Thing 0\nSpeed = 1", "my.deh:2:1: Doom has no thing 0"),
        ("Thing 2\nSpede = 1", "my.deh:2:1: `spede` is not known here"),
        ("Thing 2\nSpeed = fast", "my.deh:2:9: expected a number, found `fast`"),
        ("Thing 2\nSpeed = -8", "my.deh:2:1: 0 is used in place of -8"),
        ("Thing 2\nBits = SOLID+SLIMY", "my.deh:2:8: unknown flag `SLIMY`"),
        ("Thing 2\nBits = 67108864", "my.deh:2:1: thing 2 keeps its colours"),
        ("Frame 5\nNext frame = -2", "my.deh:2:1: Doom has no frame -2"),
        ("[CODEPTR]\nFrame 5 = Dance", "my.deh:2:11: unknown code pointer `Dance`"),
        ("[CODEPTR]\nFrame 151 = Fall", "my.deh: the player does not run the pointers"),
        ("Frame 886\nDuration = 0\nNext frame = 886", "my.deh: from frame 886, over 256 frames"),
        (
            "Frame 5\nArgs3 = 1\n[CODEPTR]\nFrame 5 = WeaponSound",
            "my.deh: WeaponSound does not take Args3",
        ),
        ("Sprite 3\nOffset = 150000", "my.deh:2:1: a name's offset is not used"),
        ("Text 4 4\nSKY1SKY9", "my.deh:1:1: `SKY1` is not a name"),
        ("Text 12 2\nfrom nowhereto", "1:1: the text `from nowhere` is none"),
        ("Thing 2\nSpeed = 1\nThnig 3\nSpeed = 2", "4:1: `speed` follows no heading"),
        ("INCLUDE other.deh", "1:1: INCLUDE is not followed"),
        ("Doom version = 12", "1:1: it is for Doom 1.2"),
    ] {
        let mut warnings = rules(&[patch.as_bytes()]).patching.warnings;
        warnings.extend(statements(patch).filter_map(|it| Some(it.err()?.to_string())));
        assert!(matches!(&warnings[..], [only] if only.starts_with(warning)), "{warnings:?}");
    }
}
