//! What the editor asks before it drops or overwrites work.
//!
//! ```text
//!   new, open, leave --unsaved?--> save it? --yes--> name? --taken--> replace? --> saved
//!          |                          | no                                          |
//!          +--------------------------+---------------> the errand <----------------+
//! ```
//!
//! An errand is carried from question to question. Cancelling one, or a save that fails, ends it.

use alloc::{format, string::String, vec::Vec};

use sector0_editor::{Answer, Question};

use super::Source;
use crate::Shell;
use crate::screens::Page;

/// Something that ends the editing of this level.
pub(super) enum Errand {
    New,
    Open,
    Load(Source),
    Leave,
}

/// A question, with what is to follow its answer.
pub(super) enum Asking {
    Unsaved(Errand),
    /// Which of these levels.
    Which(Vec<Source>),
    Name(Option<Errand>),
    Replace(String, Option<Errand>),
}

impl Shell {
    /// Starts an errand, with a question if it would lose work.
    pub(super) fn set_out(&mut self, errand: Errand) {
        match self.editing.as_ref().filter(|editing| !editing.is_saved()) {
            Some(editing) => {
                let title = format!("{} has changes that are not saved.", editing.name());
                let choices = ["Save them", "Drop them", "Go on editing"];
                self.offer(Asking::Unsaved(errand), &title, &choices);
            }
            None => self.run_errand(errand),
        }
    }

    fn run_errand(&mut self, errand: Errand) {
        match errand {
            Errand::New => {
                let kinds = Asking::Which([Source::Sectors, Source::Grid].into());
                self.offer(kinds, "New level", &["Sectors, of any shape", "A grid of cells"]);
            }
            Errand::Open => match self.sources() {
                Ok((sources, choices)) => {
                    let title = "Open a level".into();
                    self.ask(Asking::Which(sources), Question::Choose { title, choices });
                }
                Err(problem) => self.tell(problem),
            },
            Errand::Load(source) => {
                if let Err(problem) = self.open_level(&source, None) {
                    self.warn(&problem);
                    self.tell(problem);
                }
            }
            Errand::Leave => {
                self.editing = None;
                self.renderer.forget_level();
                self.open_menu(Page::Main);
            }
        }
    }

    /// Saves to the level's own file, or asks for one.
    pub(super) fn save_level(&mut self, then: Option<Errand>) {
        match self.editing.as_ref().and_then(|editing| editing.file.clone()) {
            Some(file) => self.save_level_as(&file, then),
            None => self.ask_name(then),
        }
    }

    fn save_level_as(&mut self, file: &str, then: Option<Errand>) {
        match self.write_level(file) {
            Ok(()) => {
                self.tell(format!("Saved {file}."));
                then.into_iter().for_each(|errand| self.run_errand(errand));
            }
            Err(problem) => {
                self.warn(&problem);
                self.tell(problem);
            }
        }
    }

    pub(super) fn ask_name(&mut self, then: Option<Errand>) {
        let text = self.editing.as_ref().map_or("", |editing| editing.name()).into();
        self.ask(Asking::Name(then), Question::Type { title: "Save the level as".into(), text });
    }

    pub(super) fn take_answer(&mut self, answer: Answer) {
        let Some(asking) = self.editing.as_mut().and_then(|it| it.asking.take()) else { return };
        match (asking, answer) {
            (Asking::Unsaved(errand), Answer::Chosen(0)) => self.save_level(Some(errand)),
            (Asking::Unsaved(errand), Answer::Chosen(1)) => self.run_errand(errand),
            (Asking::Which(mut sources), Answer::Chosen(place)) if place < sources.len() => {
                self.run_errand(Errand::Load(sources.swap_remove(place)));
            }
            (Asking::Name(then), Answer::Typed(text)) => match self.file_for(&text) {
                Ok((file, false)) => self.save_level_as(&file, then),
                Ok((file, true)) => {
                    let title = format!("There is a level called {file}.");
                    let choices = ["Choose another name", "Replace it"];
                    self.offer(Asking::Replace(file, then), &title, &choices);
                }
                Err(problem) => {
                    let title = format!("{problem} Save it as");
                    self.ask(Asking::Name(then), Question::Type { title, text });
                }
            },
            (Asking::Replace(_, then), Answer::Chosen(0)) => self.ask_name(then),
            (Asking::Replace(file, then), Answer::Chosen(1)) => self.save_level_as(&file, then),
            _ => {}
        }
    }

    fn offer(&mut self, asking: Asking, title: &str, choices: &[&str]) {
        let choices = choices.iter().map(|&choice| choice.into()).collect();
        self.ask(asking, Question::Choose { title: title.into(), choices });
    }

    fn ask(&mut self, asking: Asking, question: Question) {
        if let Some(editing) = &mut self.editing {
            editing.asking = Some(asking);
            editing.editor.ask(question);
        }
    }
}
