//! Reading a command's words.

use alloc::{format, string::String, vec::Vec};

use sector0_text::Lexer;

/// Words end at white space, unless they are in double quotes, which no FAT name can hold.
pub(crate) fn split(line: &str) -> Result<Vec<&str>, String> {
    let (mut words, mut line) = (Vec::new(), Lexer::new(line, 1));
    while !line.is_empty() {
        words.push(line.quotable().map_err(|error| error.cause)?.text);
    }
    Ok(words)
}

pub(crate) fn number(word: &str, least: i32, most: i32) -> Result<i32, String> {
    let value = word.parse().ok().filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| format!("{word} is not a whole number from {least} to {most}"))
}

pub(crate) fn is_second(word: &str, [first, second]: [&str; 2]) -> Result<bool, String> {
    let place = [first, second].iter().position(|choice| choice.eq_ignore_ascii_case(word));
    place.map(|place| place == 1).ok_or_else(|| format!("{word} is neither {first} nor {second}"))
}
