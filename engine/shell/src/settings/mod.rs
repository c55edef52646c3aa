//! All that the player can set, and keeping it in the settings file.

mod file;
mod options;
mod view;
mod wiring;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::mem::take;

use sector0_level::Compatibility;
use sector0_platform::{Cards, DiskError, Files, Wiring};
use sector0_text::{Diagnostics, Error, Lexer};

use crate::controls::{Action, Bindings};
use crate::start;
use file::SettingsFile;
pub(crate) use options::{MAX_GAMMA, MAX_RATE, OPTION_ROWS, OptionRow, Options};
pub(crate) use view::{VIEW_SIZES, ViewOptions};

pub(crate) const FILE_NAME: &str = "SECTOR0.CFG";
/// More faults than this go unreported.
const MAX_FAULTS: usize = 8;
/// A change is written this much later, so that a run of them costs one write.
const DELAY_MILLIS: u64 = 1000;

/// The words that [`rules_named`] knows.
pub(crate) const RULES: &str = "auto, vanilla, boom, mbf or mbf21";

pub(crate) fn rules_named(word: &str) -> Option<Option<Compatibility>> {
    word.eq_ignore_ascii_case("auto").then_some(None).or(Compatibility::named(word).map(Some))
}

pub(crate) struct Settings {
    pub options: Options,
    pub bindings: Bindings,
    pub wiring: Wiring,
    /// The rules of every Doom-format map. None leaves them to each map.
    pub compatibility: Option<Compatibility>,
    /// The file sets neither the view's size nor its detail.
    leaves_view_open: bool,
    /// None if it could not be read, and so must not be replaced.
    file: Option<SettingsFile>,
    /// Since [`Self::is_write_due`] last looked.
    has_changed: bool,
    write_at_millis: Option<u64>,
}

impl Settings {
    /// Takes what is valid in the file, and gives the faults of the rest.
    pub fn read(files: &mut dyn Files) -> (Self, Vec<String>) {
        let mut settings = Self {
            options: Options::DEFAULT,
            bindings: Bindings::standard(),
            wiring: Wiring::default(),
            compatibility: None,
            leaves_view_open: true,
            file: None,
            has_changed: false,
            write_at_millis: None,
        };
        let mut faults = Diagnostics::new(FILE_NAME.into(), MAX_FAULTS);
        let file = start::read_text(files, FILE_NAME).map_err(Error::from).and_then(|bytes| {
            SettingsFile::read(bytes.unwrap_or_default(), &mut faults, &mut |line| {
                settings.set(line)
            })
        });
        settings.file = file.map_err(|cause| faults.error(cause)).ok();
        (settings, faults.iter().map(ToString::to_string).collect())
    }

    /// Whether the view's size and detail are left to the PC's speed at start-up.
    pub fn is_view_open(&self) -> bool {
        self.leaves_view_open && self.options.view.held_rate.is_none()
    }

    /// To be called after a change that is to be kept in the file.
    pub fn mark_changed(&mut self) {
        self.has_changed = true;
    }

    /// Whether a change has not been written yet.
    pub fn is_unsaved(&self) -> bool {
        self.has_changed || self.write_at_millis.is_some()
    }

    /// Whether the last change is old enough to be written. To be called in each turn of the loop.
    pub fn is_write_due(&mut self, now_millis: u64) -> bool {
        if take(&mut self.has_changed) {
            self.write_at_millis = Some(now_millis + DELAY_MILLIS);
        }
        self.write_at_millis.is_some_and(|due| due <= now_millis)
    }

    /// A write that fails is not tried again until the next change.
    pub fn write(&mut self, files: &mut dyn Files) -> Result<(), String> {
        (self.has_changed, self.write_at_millis) = (false, None);
        let file = self.file.as_ref().ok_or("the file is unreadable")?;
        let bytes = file.with(self.lines()).map_err(DiskError::from);
        bytes.and_then(|bytes| files.write(FILE_NAME, &bytes)).map_err(|cause| cause.to_string())
    }

    /// A warning, if a sound card that was found or that the file names is silent.
    pub fn sound_card_fault(&self, cards: Cards) -> Option<String> {
        let named = wiring::lines(Wiring { midi_port: None, ..self.wiring }).join(", ");
        if named.is_empty() || cards.samples.is_some() {
            return cards.trouble.map(String::from);
        }
        let trouble = cards.trouble.unwrap_or("no Sound Blaster answers there");
        Some(format!("{FILE_NAME}: {named}: {trouble}"))
    }

    fn set(&mut self, mut line: Lexer<'_>) -> Result<(), Error> {
        if line.accept("key") {
            let name = line.word("an action")?;
            let action = Action::named(name.text).ok_or_else(|| name.unknown("action", ""))?;
            return self.bindings.set(action, line);
        }
        let (name, value) = (line.token(), line.rest());
        if name.is("rules") {
            self.compatibility =
                rules_named(value.text).ok_or_else(|| value.expected(RULES, ""))?;
            return Ok(());
        }
        if let Some(outcome) = wiring::set(&mut self.wiring, &name.keyword(), value) {
            return outcome;
        }
        let row = OPTION_ROWS.iter().find(|row| name.is(&row.keyword()));
        row.ok_or_else(|| name.unknown("setting", ""))?.parse(&mut self.options, value)?;
        self.leaves_view_open &= !(name.is("view-size") || name.is("detail"));
        Ok(())
    }

    /// A line for each setting, as it stands.
    fn lines(&self) -> Vec<String> {
        let mut lines: Vec<_> = OPTION_ROWS.iter().map(|row| row.line(self.options)).collect();
        lines.extend(wiring::lines(self.wiring));
        lines.extend(self.compatibility.map(|it| format!("rules {it}")));
        for action in Action::all() {
            lines.push(format!("key {} {}", action.word(), self.bindings.names(action).join(" ")));
        }
        lines
    }
}
