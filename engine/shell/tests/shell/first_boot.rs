//! The view that a PC starts with, by its speed.

use sector0_shell::{headless::Headless, start};

use crate::{ask, shows};

const FILE: &str = "SECTOR0.CFG";
const DEFAULT_VIEW: &str = "size 7 detail high";
const NOTICE: &str = "Slow PC: view size";
/// Whatever is timed takes this long.
const SLOW: &[u64] = &[35];

fn boot(file: Option<(&str, &str)>, look_millis: &[u64]) -> Headless {
    let mut files = vec![(start::BUILT_IN.into(), sector0_maps::WAD.to_vec())];
    files.extend(file.map(|(name, text)| (name.into(), text.into())));
    Headless::with_slow_clock(files, look_millis)
}

#[test]
fn a_slow_pc_is_told_once_and_keeps_its_view() {
    let mut first = boot(Some((FILE, "sector0 settings 1\n# Mine\ngamma 2")), SLOW);
    assert!(shows(&first, NOTICE) && first.shows_back_buffer());
    let view = ask(&mut first, "hold");
    assert!(view.ends_with("low"), "{view}");
    assert!(first.file(FILE).unwrap().ends_with(b"# Mine\r\ngamma 2\r\n"));
    let mut second = Headless::with_slow_clock(first.files(), &[500]);
    assert!(!shows(&second, NOTICE));
    assert_eq!(ask(&mut second, "hold"), view);
}

#[test]
fn the_slower_the_pc_the_cheaper_the_view() {
    let views = [15, 20, 100_000].map(|millis| ask(&mut boot(None, &[millis]), "hold"));
    assert_eq!(views, [DEFAULT_VIEW, "size 6 detail high", "size 3 detail low"]);
}

#[test]
fn a_busy_host_is_not_taken_for_a_slow_pc() {
    // Each list has an odd length, so that all of its times fall within samples.
    for look_millis in [&[0][..], &[90, 90, 90, 90, 90, 90, 90, 90, 1], &[40, 70, 55]] {
        let mut engine = boot(None, look_millis);
        assert!(!shows(&engine, NOTICE));
        assert_eq!((ask(&mut engine, "hold").as_str(), engine.file(FILE)), (DEFAULT_VIEW, None));
    }
}

#[test]
fn nothing_is_measured_if_the_player_has_chosen_or_the_clock_is_off() {
    for file in [
        (FILE, "sector0 settings 1\nVIEW-SIZE 7"),
        (FILE, "sector0 settings 1\ndetail high"),
        (FILE, "sector0 settings 1\nhold-frame-rate 20"),
        (start::FILE_NAME, "sector0 start 1\nclock off"),
    ] {
        let mut engine = boot(Some(file), SLOW);
        assert_eq!(ask(&mut engine, "hold"), DEFAULT_VIEW, "{file:?}");
        assert_eq!(engine.files().len(), 2);
    }
}

#[test]
fn a_settings_file_that_cannot_be_read_is_left_alone() {
    let mut engine = boot(Some((FILE, "sector0 settings 2")), SLOW);
    assert_ne!(ask(&mut engine, "hold"), DEFAULT_VIEW);
    assert_eq!(engine.file(FILE).unwrap(), b"sector0 settings 2");
}
