//! Text of one statement to a line, after a line that gives its version.

use alloc::{format, string::String, vec::Vec};

/// More faults than this in one text go unreported.
const MAX_FAULTS: usize = 8;

/// Gives `obey` each statement's first word, in lower case, and the rest. A line that it refuses is
/// added to `faults`, and the reading goes on.
pub(crate) fn read(
    text: &[u8],
    header: &str,
    faults: &mut Vec<String>,
    obey: &mut dyn FnMut(&str, &str) -> Result<(), String>,
) {
    let text = String::from_utf8_lossy(text);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_ascii);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().map(|(_, line)| line.to_ascii_lowercase()).unwrap_or_default();
    if !first.split_ascii_whitespace().eq(header.split(' ')) {
        let version = "the only version that this release reads";
        return faults.push(format!("it does not begin with `{header}`, {version}"));
    }
    for (number, line) in lines {
        let (word, rest) = first_word(line);
        note(faults, number, obey(&word.to_ascii_lowercase(), rest));
    }
}

/// Adds a line's fault, if it has one.
pub(crate) fn note(faults: &mut Vec<String>, line: usize, outcome: Result<(), String>) {
    if let Some(fault) = outcome.err().filter(|_| faults.len() < MAX_FAULTS) {
        faults.push(format!("line {line}: {}", &fault[..fault.floor_char_boundary(120)]));
    }
}

/// A word, and what follows it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
    (word, rest.trim_ascii_start())
}

pub(crate) fn number(word: &str, least: i32, most: i32) -> Result<i32, String> {
    let value = word.parse().ok().filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| format!("{word} is not a whole number from {least} to {most}"))
}

pub(crate) fn is_second(word: &str, [first, second]: [&str; 2]) -> Result<bool, String> {
    let place = [first, second].iter().position(|choice| choice.eq_ignore_ascii_case(word));
    place.map(|place| place == 1).ok_or_else(|| format!("{word} is neither {first} nor {second}"))
}
