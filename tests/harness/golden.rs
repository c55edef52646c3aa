//! Screenshots against the pictures in `tests/golden`.

use std::{env, fs, path::Path};

use super::Screen;

/// Fails unless each screen equals the golden picture of that name in every pixel. Under
/// `make golden`, those that differ become the golden pictures instead.
#[track_caller]
pub fn assert_golden(screens: &[(&str, Screen)]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let mut problems = Vec::new();
    for (name, screen) in screens {
        let golden = root.join(format!("tests/golden/{name}.png"));
        match compare(name, screen, &golden) {
            Ok(()) => {}
            Err(_) if env::var_os("SECTOR0_ACCEPT").is_some() => screen.save(&golden),
            Err(problem) => problems.push(problem),
        }
    }
    assert!(problems.is_empty(), "{}\nIf they are right, run `make golden`.", problems.join("\n"));
}

fn compare(name: &str, actual: &Screen, golden: &Path) -> Result<(), String> {
    let keep_actual = || actual.keep_as(&format!("{name}.actual"));
    let bytes = fs::read(golden)
        .map_err(|error| format!("{}: {error}\n{}", golden.display(), keep_actual()))?;
    match actual.difference(&Screen::decode(&bytes)) {
        (0, _) => Ok(()),
        (count, picture) => Err(format!(
            "{count} pixels differ from {}\n{}\n{}",
            golden.display(),
            keep_actual(),
            picture.keep_as(&format!("{name}.difference"))
        )),
    }
}

#[test]
fn one_wrong_pixel_fails_and_leaves_both_pictures() {
    let golden = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    let mut screen = Screen(image::RgbImage::new(320, 200));
    screen.save(golden.path());
    assert_eq!(compare("self-test", &screen, golden.path()), Ok(()));

    screen.0[(7, 9)].0 = [0, 4, 0];
    let problem = compare("self-test", &screen, golden.path()).unwrap_err();
    let [count, actual, difference] = problem.lines().collect::<Vec<_>>().try_into().unwrap();
    let take = |path| {
        let picture = Screen::decode(&fs::read(path).unwrap());
        fs::remove_file(path).unwrap();
        picture.0
    };
    assert!(count.starts_with("1 pixels differ"), "{count}");
    assert!(take(actual) == screen.0);
    let difference = take(difference);
    assert_ne!(difference[(7, 9)], difference[(8, 9)]);
}
