//! A game's definitions, which are read from text and which play never changes.

pub(crate) mod actions;
pub(crate) mod basics;
pub(crate) mod boss_actions;
pub mod cheats;
mod compatibility;
pub mod dehacked;
mod foresight;
mod options;
pub(crate) mod sounds;
pub mod things;

use alloc::{format, string::String, string::ToString};

use sector0_level::BulletMark;
use sector0_wad::{Library, Name, Space};

use actions::Actions;
use basics::{MUSIC_CHANGERS, POINT_PUSHERS};
use cheats::Cheats;
pub use compatibility::RuleChoice;
use dehacked::Patching;
pub use options::Options;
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
    /// What the `OPTIONS` lump changes in them.
    pub options: Options,
    /// Its types are those of its own lump, and not Doom's.
    pub has_own_types: bool,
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
            options: Options::default(),
            has_own_types: false,
        }
    }

    /// Whether a thing type means anything in a map.
    pub fn has_thing(&self, number: u16) -> bool {
        self.types.numbered(number).is_some()
            || POINT_PUSHERS.contains(&number)
            || MUSIC_CHANGERS.contains(&number)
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
        let (actions, (cheats, patching, rule_choice, options)) =
            (Actions::load(library)?, Default::default());
        let has_own_types = pointers.is_none();
        let mut rules = Self {
            types,
            actions,
            has_marks,
            cheats,
            patching,
            rule_choice,
            options,
            has_own_types,
        };
        dehacked::apply(&mut rules, pointers, library);
        let (rule_choice, fault) = RuleChoice::of_library(library, rules.patching.needs);
        rules.rule_choice = rule_choice;
        rules.patching.warnings.extend(fault);
        rules.options = Options::load(library, &mut rules.patching.warnings);
        if !has_own_types && library.starting_with(Space::Sprites, b"DOGS").is_empty() {
            rules.types.show_dog_as_demon();
        }
        rules.shrink_to_fit();
        Ok(rules)
    }

    /// Gives back the room that the largest tables grew by and did not fill.
    fn shrink_to_fit(&mut self) {
        let Self { types, actions, .. } = self;
        types.types.shrink_to_fit();
        types.states.shrink_to_fit();
        types.actions.shrink_to_fit();
        actions.effects.shrink_to_fit();
        actions.effect_names.shrink_to_fit();
        actions.lines.shrink_to_fit();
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
