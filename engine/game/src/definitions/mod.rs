//! A game's definitions, which are read from text and which play never changes.

pub(crate) mod actions;
pub(crate) mod basics;
pub(crate) mod boss_actions;
pub mod cheats;
mod compatibility;
pub mod dehacked;
mod foresight;
pub(crate) mod sounds;
pub mod things;

use alloc::{format, string::String, string::ToString};

use sector0_level::BulletMark;
use sector0_wad::{Library, Name, Space};

use actions::Actions;
use cheats::Cheats;
pub use compatibility::RuleChoice;
use dehacked::Patching;
use things::Types;

const MAX_LUMP_BYTES: usize = 256 << 10;

/// A game's things and actions, which play never changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Monsters, items, scenery and weapons.
    pub types: Types,
    /// What lines and sectors do.
    pub actions: Actions,
    /// Whether bullets mark walls, as they do if the game has the picture for it.
    pub has_marks: bool,
    /// What is typed to cheat, and how much that gives.
    pub cheats: Cheats,
    /// What DeHackEd patches leave for whoever loads the game.
    pub patching: Patching,
    /// The rules of a Doom-format map that needs no newer ones.
    pub rule_choice: RuleChoice,
}

impl Rules {
    /// Those of Doom and Doom II.
    pub fn doom() -> Self {
        Self {
            types: Types::doom(),
            actions: Actions::doom(),
            has_marks: false,
            cheats: Cheats::default(),
            patching: Patching::default(),
            rule_choice: RuleChoice::default(),
        }
    }

    /// Whether any weapon has a use for alt fire.
    pub fn has_alt_fire(&self) -> bool {
        let types = &self.types;
        types.weapons.iter().any(|&weapon| types.sequence(weapon, things::labels::ALT).is_some())
    }

    /// Those in the library's lumps, or else Doom's, as its patches change them. An error names the file.
    #[cold]
    pub fn load(library: &Library) -> Result<Self, String> {
        let (types, pointers) = match read_lump(library, things::LUMP, Types::parse)? {
            Some(types) => (types, None),
            None => {
                let doom = Types::parse_with_pointers(things::DOOM).map_err(|it| it.to_string())?;
                (doom.0, Some(doom.1))
            }
        };
        let has_marks = [Space::Global, Space::Patches]
            .iter()
            .any(|&it| library.find_in(it, BulletMark::PICTURE).is_some());
        let (actions, (cheats, patching, rule_choice)) =
            (Actions::load(library)?, Default::default());
        let mut rules = Self { types, actions, has_marks, cheats, patching, rule_choice };
        dehacked::apply(&mut rules, pointers, library);
        let (rule_choice, fault) = RuleChoice::of_library(library, rules.patching.needs);
        rules.rule_choice = rule_choice;
        rules.patching.warnings.extend(fault);
        Ok(rules)
    }
}

/// Parses a text lump, if there is one.
fn read_lump<T>(
    library: &Library,
    name: Name,
    parse: impl FnOnce(&str) -> Result<T, sector0_text::Error>,
) -> Result<Option<T>, String> {
    let Some(lump) = library.find(name) else { return Ok(None) };
    let place = library.place(lump);
    if library.size(lump) > MAX_LUMP_BYTES {
        return Err(format!("{place}: it is longer than {MAX_LUMP_BYTES} bytes"));
    }
    let mut bytes = library.read(lump).map_err(|error| error.to_string())?;
    let parsed = sector0_text::decode(&mut bytes).map_err(Into::into).and_then(parse);
    parsed.map(Some).map_err(|error| error.in_file(&place).to_string())
}
