//! The words of one line of the table's text.

use alloc::{format, string::String};

use sector0_math::Fixed;
use sector0_wad::Name;

/// What is wrong with a line.
pub(super) type Fault = String;

/// What is left of a line. Letter case does not matter.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    /// Empty at the end of the line.
    pub fn peek(&self) -> &'a str {
        self.0.split_ascii_whitespace().next().unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.peek().is_empty()
    }

    /// Takes the next word, if something can be made of it.
    pub fn maybe<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let word = self.peek();
        let value = read(word).filter(|_| !word.is_empty())?;
        self.0 = &self.0.trim_ascii_start()[word.len()..];
        Some(value)
    }

    /// Takes the next word, if it is this one.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.maybe(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Takes the next word, if it is in a list such as `up, down`.
    pub fn among(&mut self, keywords: &'static str) -> Option<&'static str> {
        keywords.split(", ").find(|keyword| self.take(keyword))
    }

    pub fn keyword(&mut self, keywords: &'static str) -> Result<&'static str, Fault> {
        self.among(keywords).ok_or_else(|| self.expected(&format!("one of {keywords}")))
    }

    /// The value that has the same place as the next word has in `keywords`.
    pub fn choice<T: Copy>(&mut self, keywords: &'static str, values: &[T]) -> Result<T, Fault> {
        let found = self.keyword(keywords)?;
        Ok(values[keywords.split(", ").take_while(|&keyword| keyword != found).count()])
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        match self.peek() {
            "" => format!("expected {wanted}, found nothing"),
            found => format!("expected {wanted}, found `{found:.40}`"),
        }
    }

    pub fn end(&self) -> Result<(), Fault> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str, Fault> {
        self.maybe(Some).ok_or_else(|| self.expected(wanted))
    }

    pub fn number(&mut self, least: u16, most: u16) -> Result<u16, Fault> {
        self.maybe(|word| word.parse().ok().filter(|number| (least..=most).contains(number)))
            .ok_or_else(|| self.expected(&format!("a number from {least} to {most}")))
    }

    /// `N`, or `LEAST-MOST`.
    pub fn tics(&mut self) -> Result<[u16; 2], Fault> {
        let read = |word: &str| {
            let (least, most) = word.split_once('-').unwrap_or((word, word));
            Some([least.parse().ok()?, most.parse().ok()?]).filter(|it| 0 < it[0] && it[0] <= it[1])
        };
        self.maybe(read).ok_or_else(|| self.expected("tics, such as 5 or 1-8"))
    }

    /// A whole number or a fraction that is at least `least`.
    pub fn speed(&mut self, least: Fixed) -> Result<Fixed, Fault> {
        let read = |word: &str| {
            let (above, below) = word.split_once('/').unwrap_or((word, "1"));
            let (above, below) = (above.parse::<i16>().ok()?, below.parse::<u16>().ok()?);
            let speed = Fixed(Fixed::int(above.into()).0.checked_div(below.into())?);
            (least..=Fixed::int(1024)).contains(&speed).then_some(speed)
        };
        self.maybe(read).ok_or_else(|| self.expected("a speed up to 1024, such as 2 or 1/4"))
    }

    pub fn name(&mut self) -> Result<Name, Fault> {
        self.maybe(|word| (word.len() <= 8).then(|| Name::new(word)))
            .ok_or_else(|| self.expected("a name of up to 8 characters"))
    }

    /// A name, or `-` for silence.
    pub fn sound(&mut self) -> Result<Option<Name>, Fault> {
        if self.take("-") { Ok(None) } else { self.name().map(Some) }
    }
}
