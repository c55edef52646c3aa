//! DeHackEd and BEX patches. `docs/make/dehacked.md` is the manual.
//!
//! A patch was made to change the tables in Doom's program. Here it changes the types that Doom's
//! text has defined, whose states have Doom's numbers for that purpose:
//!
//! ```text
//!   things/doom/*.txt --> Types --> each patch in turn --> finish --> Types
//!                                        '--> words and par times, which the shell's story takes
//! ```
//!
//! A line that cannot be honoured is left out with a warning, and the rest is used.

mod bits;
mod frames;
mod misc;
mod numbers;
mod pointers;
mod syntax;
mod things;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_level::Compatibility;
use sector0_memory::push;
use sector0_text::{Diagnostics, Error, Lexer};
use sector0_wad::{Library, LumpId, Name, Space};

use super::Rules;
use super::things::Pointers;
use frames::Frames;
use misc::Supplies;
use numbers::Numbers;
pub use syntax::{Block, Statement, statements};
use things::Things;

/// The lump in which a WAD has a patch. A patch's own file is loaded as such a WAD.
pub const LUMP: Name = Name::new("DEHACKED");
/// The longest patch.
pub const MAX_BYTES: usize = 4 << 20;
/// More faults than this in one patch are only counted.
const MAX_FAULTS: usize = 20;
/// Far more than the sounds, tunes and pictures that Doom names.
const MAX_RENAMED: usize = 1024;

/// What patches have to say beyond the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patching {
    /// Lumps that the game is to find under other names: the old one, then the new.
    pub renamed: Vec<(Name, Name)>,
    /// What could not be honoured, each with its file and place.
    pub warnings: Vec<String>,
    /// The first rules that have all that they use.
    pub needs: Compatibility,
}

/// Applies the library's patches. `pointers` is None if the game's types are not Doom's.
#[cold]
pub(super) fn apply(rules: &mut Rules, pointers: Option<Pointers>, library: &Library) {
    let mut patcher = Patcher { rules, library, pointers, tables: None };
    let mut last = None;
    let lumps = library.all_named(Space::Global, LUMP);
    // Of several in one WAD, the last counts.
    for &lump in lumps.chunk_by(|one, other| one.wad() == other.wad()).filter_map(<[_]>::last) {
        last = Some(lump);
        let mut faults = Diagnostics::new(library.place(lump), MAX_FAULTS);
        patcher.read(lump, &mut faults);
        patcher.rules.patching.warn(&faults, library.place(lump));
    }
    if let (Some(Tables { mut numbers, things, mut frames, supplies }), Some(last)) =
        (patcher.tables, last)
    {
        let mut faults = Diagnostics::new(library.place(last), MAX_FAULTS);
        frames.finish_drafts(&mut rules.types, &mut numbers, &mut faults);
        if let Err(fault) = things.finish(&mut rules.types, &numbers) {
            faults.warn(fault.into());
        }
        rules.patching.needs = numbers.needs;
        supplies.finish(&mut rules.types);
        frames.finish(&mut rules.types, &mut faults);
        rules.patching.warn(&faults, library.place(last));
    }
}

impl Patching {
    fn warn(&mut self, faults: &Diagnostics, file: String) {
        let more = (faults.total() > faults.len())
            .then(|| format!("{file}: and {} more", faults.total() - faults.len()));
        for warning in faults.iter().map(ToString::to_string).chain(more) {
            _ = push(&mut self.warnings, warning);
        }
    }

    /// Renames a lump under each of these prefixes.
    fn rename(&mut self, prefixes: &[&str], old: &str, new: &str) -> Result<(), Error> {
        for prefix in prefixes {
            let [old, new] = [old, new].map(|name| Name::new(&format!("{prefix}{name:.8}")));
            self.renamed.retain(|it| it.0 != old);
            if self.renamed.len() == MAX_RENAMED {
                return Err(format!("more than {MAX_RENAMED} lumps are renamed").into());
            }
            push(&mut self.renamed, (old, new))?;
        }
        Ok(())
    }
}

struct Patcher<'a> {
    rules: &'a mut Rules,
    library: &'a Library,
    /// Until `tables` takes them.
    pointers: Option<Pointers>,
    /// None until a patch changes the types.
    tables: Option<Tables>,
}

/// What the patches have said so far.
struct Tables {
    numbers: Numbers,
    things: Things,
    frames: Frames,
    supplies: Supplies,
}

impl Patcher<'_> {
    /// The story reads the same text, and reports what is wrong with its form.
    fn read(&mut self, lump: LumpId, faults: &mut Diagnostics) -> Option<()> {
        let mut bytes =
            (self.library.size(lump) <= MAX_BYTES).then(|| self.library.read(lump))?.ok()?;
        for (place, statement) in statements(sector0_text::decode(&mut bytes).ok()?).flatten() {
            let outcome = match statement {
                Statement::Field { block, key, value } => self.set(block, &key, value),
                Statement::Name { old, new } => self.rename(&old, &new),
                Statement::String { .. } | Statement::Par { .. } => Ok(()),
            };
            if let Err(fault) = outcome
                && !faults.iter().any(|it| it.cause == fault.cause)
            {
                faults.warn(fault.or_at(place));
            }
        }
        Some(())
    }

    fn set(&mut self, block: Block, key: &str, mut value: Lexer<'_>) -> Result<(), Error> {
        let Rules { cheats, patching, .. } = self.rules;
        match block {
            Block::Cheat => return misc::set_cheat(cheats, key, value),
            Block::SoundNames
                if let Some(old) = match parse_number(key) {
                    Some(number) => numbers::listed_sound(number),
                    None => Some(key),
                } =>
            {
                return patching.rename(&["DS", "DP"], old, value.word("a name")?.text);
            }
            Block::TuneNames => return patching.rename(&["D_"], key, value.word("a name")?.text),
            // The rest of a sound's fields tell Doom's mixer what to cut off first, or nothing.
            Block::Sound if key != "offset" => return Ok(()),
            Block::Sound | Block::Sprite => {
                return Err("a name's offset is not used: rename it with Text".into());
            }
            _ => {}
        }
        self.begin()?;
        let (Rules { types, cheats, .. }, Some(Tables { numbers, things, frames, supplies })) =
            (&mut *self.rules, &mut self.tables)
        else {
            return Ok(());
        };
        match block {
            Block::Thing(number) => things.set((types, numbers), number, key, value),
            Block::Frame(number) => frames.set((types, numbers), number, key, value),
            Block::Pointer(number) => frames.copy_pointer((types, numbers), number, key, value),
            Block::CodePointers => frames.name_pointer((types, numbers), key, value),
            Block::SpriteNames => frames.rename_sprite(numbers, key, value.token().text),
            Block::SoundNames => {
                let (number, name) = (parse_number(key).unwrap_or(0), value.word("a name")?.text);
                let name = Name::new(&format!("{name:.6}"));
                numbers::entry(&mut numbers.sound_names, number, || name)
                    .map(|it| *it = name)
                    .map_err(Into::into)
            }
            Block::Weapon(number) => supplies.set_weapon((types, numbers), number, key, value),
            Block::Ammo(number) => supplies.set_ammo(types, number, key, value),
            Block::Misc => supplies.set_misc(types, cheats, key, value),
            _ => Err(unknown(key)),
        }
    }

    /// In Doom's program, sounds and tunes are named in lower case and other lumps in upper.
    fn rename(&mut self, old: &str, new: &str) -> Result<(), Error> {
        if numbers::sprite_number(old).is_some() && old.bytes().all(|it| !it.is_ascii_lowercase()) {
            self.begin()?;
            self.tables.iter_mut().try_for_each(|it| it.frames.rename_sprite(&it.numbers, old, new))
        } else if old.bytes().any(|it| it.is_ascii_lowercase()) {
            self.rules.patching.rename(&["DS", "DP", "D_"], old, new)
        } else if self.library.find(Name::new(old)).is_some() {
            self.rules.patching.rename(&[""], old, new)
        } else {
            Err(format!("`{}` is not a name that can be changed", Name::new(old)).into())
        }
    }

    /// Readies the types to be changed.
    fn begin(&mut self) -> Result<(), Error> {
        if self.tables.is_none() {
            const OWN: &str =
                "its changes to things, weapons and rules are not used: the game has a THINGDEF";
            let (pointers, types) = (self.pointers.take().ok_or(OWN)?, &mut self.rules.types);
            let frames = Frames::begin(types, pointers)?;
            let (numbers, things, supplies) =
                (Numbers::new(types)?, Things::begin(types), Supplies::begin(types));
            self.tables = Some(Tables { numbers, things, frames, supplies });
        }
        Ok(())
    }
}

fn unknown(key: &str) -> Error {
    format!("`{}` is not known here", key.replace(char::is_control, "?")).into()
}

/// A number as patches write it: with a sign, in hexadecimal, or as all 32 bits.
fn parse_number(text: &str) -> Option<i32> {
    let wide = match text.get(..2).filter(|start| start.eq_ignore_ascii_case("0x")) {
        Some(_) => i64::from_str_radix(&text[2..], 16),
        None => text.parse(),
    };
    wide.ok().filter(|wide| (i32::MIN.into()..=u32::MAX.into()).contains(wide)).map(|it| it as i32)
}

fn number(mut value: Lexer<'_>) -> Result<i32, Error> {
    value.expect_with("a number", parse_number)
}

/// Gives `set` the nearest number within a range, and then fails if that is not the one asked for.
fn set_within(asked: i32, least: i32, most: i32, set: &mut dyn FnMut(i32)) -> Result<(), Error> {
    let used = asked.clamp(least, most);
    set(used);
    if used == asked { Ok(()) } else { Err(format!("{used} is used in place of {asked}").into()) }
}
