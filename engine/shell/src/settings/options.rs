//! The options that are both in the menu and in the settings file.

use alloc::{format, string::String};
use core::num::NonZero;

use sector0_game::TICS_PER_SECOND;
use sector0_sound::FULL_VOLUME;
use sector0_text::{Error, Token};
use sector0_ui::menu::MenuValue;

use super::view::{VIEW_SIZES, ViewOptions};
use crate::controls::ControlOptions;

const OFF_ON: [&str; 2] = ["off", "on"];
/// A frame is drawn for each tic at most.
pub(crate) const MAX_RATE: u8 = TICS_PER_SECOND as u8;
/// The brightest level of gamma correction. Level 0 changes nothing.
pub(crate) const MAX_GAMMA: u8 = 4;
/// The menu offers the multiples of this.
const RATE_STEP: u8 = 5;

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub view: ViewOptions,
    pub controls: ControlOptions,
    /// Both from 0 to [`FULL_VOLUME`].
    pub sound_volume: u8,
    pub music_volume: u8,
    /// Whether music goes to an MPU-401, and not to the OPL.
    pub uses_midi: bool,
    /// From 0 to [`MAX_GAMMA`].
    pub gamma: u8,
    /// None leaves it to the game.
    pub crosshair: Option<bool>,
}

impl Options {
    pub const DEFAULT: Self = Self {
        view: ViewOptions::DEFAULT,
        controls: ControlOptions { mouse_speed: 5, mouse_looks: false, always_runs: false },
        sound_volume: FULL_VOLUME,
        music_volume: FULL_VOLUME,
        uses_midi: false,
        gamma: 0,
        crosshair: None,
    };

    /// Doom has no crosshair, and needs none unless the player aims up and down with the mouse.
    pub fn has_crosshair(&self, is_doom: bool) -> bool {
        self.crosshair.unwrap_or(!is_doom || self.controls.mouse_looks)
    }
}

/// One row of the options page, and one line of the file.
pub(crate) struct OptionRow {
    pub label: &'static str,
    field: fn(&mut Options) -> OptionField<'_>,
}

enum OptionField<'a> {
    /// With the words for false and true.
    Toggle(&'a mut bool, [&'static str; 2]),
    /// Off, on, or else automatic.
    Auto(&'a mut Option<bool>),
    /// With the least and the most.
    Slider(&'a mut u8, u8, u8),
    /// Frames a second, or off.
    Rate(&'a mut Option<NonZero<u8>>),
}

use OptionField::{Auto, Rate, Slider, Toggle};

#[rustfmt::skip]
pub(crate) static OPTION_ROWS: [OptionRow; 12] = [
    OptionRow { label: "View size", field: |it| Slider(&mut it.view.view_size, 1, *VIEW_SIZES.end()) },
    OptionRow { label: "Detail", field: |it| Toggle(&mut it.view.low_detail, ["high", "low"]) },
    OptionRow { label: "Frame rate", field: |it| Toggle(&mut it.view.shows_rate, OFF_ON) },
    OptionRow { label: "Always run", field: |it| Toggle(&mut it.controls.always_runs, OFF_ON) },
    OptionRow { label: "Mouse speed", field: |it| Slider(&mut it.controls.mouse_speed, 1, 9) },
    OptionRow { label: "Mouse look", field: |it| Toggle(&mut it.controls.mouse_looks, OFF_ON) },
    OptionRow { label: "Crosshair", field: |it| Auto(&mut it.crosshair) },
    OptionRow { label: "Sound volume", field: |it| Slider(&mut it.sound_volume, 0, FULL_VOLUME) },
    OptionRow { label: "Music volume", field: |it| Slider(&mut it.music_volume, 0, FULL_VOLUME) },
    OptionRow { label: "Music device", field: |it| Toggle(&mut it.uses_midi, ["opl", "midi"]) },
    OptionRow { label: "Gamma", field: |it| Slider(&mut it.gamma, 0, MAX_GAMMA) },
    OptionRow { label: "Hold frame rate", field: |it| Rate(&mut it.view.held_rate) },
];

impl OptionRow {
    pub fn value(&self, mut options: Options) -> MenuValue {
        match (self.field)(&mut options) {
            Toggle(is_on, words) => MenuValue::Words(words[usize::from(*is_on)].into()),
            Auto(choice) => {
                MenuValue::Words(choice.map_or("auto", |it| OFF_ON[usize::from(it)]).into())
            }
            Slider(&mut at, _, most) => MenuValue::Scale { at, most },
            Rate(rate) => MenuValue::Words(rate.map_or("off".into(), |it| format!("{it}"))),
        }
    }

    /// Flips a toggle, moves a slider, or goes round the choices or the rates.
    pub fn adjust(&self, options: &mut Options, steps: i8) {
        match (self.field)(options) {
            Toggle(is_on, _) => *is_on ^= true,
            Auto(choice) => {
                let first = steps > 0;
                *choice = choice.map_or(Some(first), |it| (it == first).then_some(!it));
            }
            Slider(at, least, most) => *at = at.saturating_add_signed(steps).clamp(least, most),
            Rate(rate) => {
                let now = rate.map_or(0, NonZero::get);
                let notch = if steps > 0 { now / RATE_STEP } else { now.div_ceil(RATE_STEP) };
                let notch = (notch as i8 + steps).rem_euclid((MAX_RATE / RATE_STEP + 1) as i8);
                *rate = NonZero::new(notch as u8 * RATE_STEP);
            }
        }
    }

    /// The first word of its line in the file.
    pub(super) fn keyword(&self) -> String {
        self.label.to_ascii_lowercase().replace(' ', "-")
    }

    pub(super) fn line(&self, options: Options) -> String {
        match self.value(options) {
            MenuValue::Words(word) => format!("{} {word}", self.keyword()),
            MenuValue::Scale { at, .. } => format!("{} {at}", self.keyword()),
        }
    }

    /// Takes the rest of its line in the file.
    pub(super) fn parse(&self, options: &mut Options, value: Token<'_>) -> Result<(), Error> {
        match (self.field)(options) {
            Toggle(is_on, [off, on]) if value.is(off) || value.is(on) => *is_on = value.is(on),
            Toggle(_, [off, on]) => return Err(value.expected(&format!("{off} or {on}"), "")),
            Auto(choice) if value.is("auto") => *choice = None,
            Auto(choice) if value.is("off") || value.is("on") => *choice = Some(value.is("on")),
            Auto(_) => return Err(value.expected("auto, on or off", "")),
            Slider(at, least, most) => *at = value.integer(least.into(), most.into())? as u8,
            Rate(rate) if value.is("off") => *rate = None,
            Rate(rate) => *rate = NonZero::new(value.integer(1, MAX_RATE.into())? as u8),
        }
        Ok(())
    }
}
