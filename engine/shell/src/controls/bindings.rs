//! What keys and buttons mean in play.

use alloc::{format, string::String, vec::Vec};

use sector0_text::{Error, Lexer, Token};

use super::bindable::Bindable;

/// The most keys for one action.
const MAX_KEYS: usize = 3;

macro_rules! actions {
    ($($action:ident $label:literal $keys:literal,)*) => {
        /// Something that a player can do.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Action { $($action),* }

        /// Each action's label, and the names of its keys until they are changed.
        const TABLE: &[(Action, &str, &str)] = &[$((Action::$action, $label, $keys)),*];
    };
}

actions! {
    Forward "Forward" "Up W Pad8",
    Back "Back" "Down S Pad2",
    TurnLeft "Turn left" "Left Pad4",
    TurnRight "Turn right" "Right Pad6",
    StepLeft "Step left" "A Comma",
    StepRight "Step right" "D Period",
    Strafe "Strafe" "Alt RAlt",
    Run "Run" "Shift RShift",
    Fire "Fire" "Ctrl RCtrl Mouse1",
    AltFire "Alt fire" "Q Mouse2",
    Use "Use" "Space E",
    Rewind "Rewind" "T",
    LookUp "Look up" "PageUp",
    LookDown "Look down" "PageDown",
    LookAhead "Look ahead" "End",
    NextWeapon "Next weapon" "] Mouse3",
    PreviousWeapon "Previous weapon" "[",
    Weapon1 "Weapon 1" "1",
    Weapon2 "Weapon 2" "2",
    Weapon3 "Weapon 3" "3",
    Weapon4 "Weapon 4" "4",
    Weapon5 "Weapon 5" "5",
    Weapon6 "Weapon 6" "6",
    Weapon7 "Weapon 7" "7",
    Map "Automap" "Tab",
    QuickSave "Quick save" "F6",
    QuickLoad "Quick load" "F9",
    Pause "Pause" "P Pause",
    Chat "Chat" "Y",
    Smaller "Smaller view" "- Pad-",
    Larger "Larger view" "= Pad+",
    Detail "Detail" "F5",
    Rate "Frame rate" "F8",
    Gamma "Gamma" "F11",
    Crawl "Crawler mode" "G",
    Renderer "Renderer" "R",
    Rays "Show the rays" "O",
    SlowMotion "Slow motion" "M",
    Xray "X-ray view" "X",
    Counters "Counters" "C",
}

impl Action {
    pub const COUNT: usize = TABLE.len();

    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// The action of a [`Self::word`], in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::all().find(|action| action.word().eq_ignore_ascii_case(word))
    }

    pub fn label(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// Its label as one word, for the settings file.
    pub fn word(self) -> String {
        self.label().to_ascii_lowercase().replace(' ', "-")
    }
}

/// A key or button has one meaning at most. The oldest binding comes first.
pub(crate) struct Bindings(pub(super) Vec<(Bindable, Action)>);

impl Bindings {
    pub fn standard() -> Self {
        let mut bindings = Self(Vec::new());
        for &(action, _, names) in TABLE {
            bindings
                .set(action, Lexer::new(names, 1))
                .expect("the table's names are those of keys");
        }
        bindings
    }

    pub fn action(&self, bindable: Bindable) -> Option<Action> {
        self.0.iter().find(|it| it.0 == bindable).map(|it| it.1)
    }

    /// The names of an action's keys.
    pub fn names(&self, action: Action) -> Vec<&'static str> {
        self.0.iter().filter(|it| it.1 == action).map(|it| it.0.name()).collect()
    }

    /// Whether a binding makes turning step sideways. A mouse button for alt fire does so in a
    /// game that has none, where the right button then does what it does in Doom.
    pub(super) fn strafes((bindable, action): (Bindable, Action), has_alt_fire: bool) -> bool {
        action == Action::Strafe
            || action == Action::AltFire && bindable.is_button() && !has_alt_fire
    }

    /// The names of the keys and buttons that do so.
    pub fn strafe_names(&self, has_alt_fire: bool) -> Vec<&'static str> {
        self.0.iter().filter(|&&it| Self::strafes(it, has_alt_fire)).map(|it| it.0.name()).collect()
    }

    /// The name of its oldest key, for a hint.
    pub fn first_name(&self, action: Action) -> &'static str {
        self.names(action).first().copied().unwrap_or("none")
    }

    /// Takes the key from whatever had it. An action that has too many loses its oldest.
    pub fn bind(&mut self, action: Action, bindable: Bindable) {
        self.0.retain(|it| it.0 != bindable);
        if let Some(oldest) = self.0.iter().position(|it| it.1 == action)
            && self.names(action).len() == MAX_KEYS
        {
            self.0.remove(oldest);
        }
        self.0.push((bindable, action));
    }

    pub fn clear(&mut self, action: Action) {
        self.0.retain(|it| it.1 != action);
    }

    /// Replaces an action's keys with those named, or else changes nothing.
    pub fn set(&mut self, action: Action, names: Lexer<'_>) -> Result<(), Error> {
        let find =
            |name: Token<'_>| Bindable::named(name.text).ok_or_else(|| name.unknown("key", ""));
        let bindables: Vec<_> = names.take(MAX_KEYS + 1).map(find).collect::<Result<_, _>>()?;
        if bindables.len() > MAX_KEYS {
            return Err(format!("an action has at most {MAX_KEYS} keys").into());
        }
        self.clear(action);
        bindables.into_iter().for_each(|bindable| self.bind(action, bindable));
        Ok(())
    }
}
