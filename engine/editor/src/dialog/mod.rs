//! Questions, and their answers.

use alloc::{string::String, vec::Vec};

use sector0_edit::{Document, Element, Field, Value};
use sector0_pen::Pen;
use sector0_platform::{Event, Key};

use crate::{Studio, desk::Pixel};

/// Its pages of the help screen.
pub(crate) const HELP: &[&str] = &[];

/// What a dialog asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// One of a list.
    Choose {
        /// What it is for.
        title: String,
        /// The list.
        choices: Vec<String>,
    },
    /// A line of text.
    Type {
        /// What it is for.
        title: String,
        /// What it starts as.
        text: String,
    },
}

/// How a dialog was closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// With this choice, counted from 0.
    Chosen(usize),
    /// With this text.
    Typed(String),
    /// With Esc.
    Cancelled,
}

pub(crate) enum Outcome {
    Answer(Answer),
    Picked(Field, Value),
    Say(String),
}

#[derive(Default)]
pub(crate) struct Dialogs(Option<Question>);

impl Dialogs {
    pub fn ask(&mut self, question: Question) {
        self.0 = Some(question);
    }

    pub fn open_panel(&mut self, _: Element) {}

    pub fn keep_clear_of(&mut self, _screen_x: i32) {}

    pub fn browse(&mut self, _: Element, _: Field, _: &Document, _: &mut Studio<'_>) {}

    pub fn pick(&mut self, _: Field, _: Value, _: &Document, _: &mut Studio<'_>) {}

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// A question awaits its answer, so every key is the dialog's.
    pub fn is_asking(&self) -> bool {
        self.0.is_some()
    }

    pub fn element(&self) -> Option<Element> {
        None
    }

    pub fn handle(
        &mut self,
        event: Event,
        _: Pixel,
        _: &mut Document,
        _: &mut Studio<'_>,
    ) -> Option<Outcome> {
        self.0
            .take_if(|_| event == Event::Press(Key::Escape))
            .map(|_| Outcome::Answer(Answer::Cancelled))
    }

    pub fn draw(&mut self, _: &Document, _: &mut Studio<'_>, _: &mut Pen<'_>) {}

    pub fn hints(&self) -> &'static str {
        "Esc:cancel"
    }

    pub fn describe(&self) -> String {
        "dialog".into()
    }
}
