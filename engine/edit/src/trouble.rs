//! The problems of a document, with their places on the plan.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use sector0_level::{Level, Severity, Stock, inspect};
use sector0_math::Point;

/// Something that `sector0 check` would report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    /// Where to mark it, unless it is about the whole level.
    pub at: Option<Point>,
    /// Whether it forbids play.
    pub severity: Severity,
    /// What is wrong.
    pub words: String,
    /// What to do about it. It may be empty.
    pub hint: &'static str,
}

/// What `inspect` finds in a sketch.
pub(crate) fn inspected(sketch: Option<Level>, stock: &mut dyn Stock) -> Vec<Trouble> {
    let findings = sketch.map(|level| inspect(&level, stock)).unwrap_or_default();
    let troubles = findings.iter().map(|it| Trouble {
        at: Some(it.at),
        severity: it.flaw.severity(),
        words: it.flaw.to_string(),
        hint: it.flaw.hint(),
    });
    troubles.collect()
}
