//! What grid maps and sector maps share: the version, the settings and the options of things.

use sector0_level::{Thing, ThingFlags};
use sector0_math::{Angle, Point};
use sector0_memory::push;
use sector0_text::{Error, Lexer, Token};

use super::links;
use super::values::MapValue;
use crate::draft::{Draft, too_many};

/// The newest version of both formats.
pub const VERSION: u16 = 1;
/// The hint for a file that is in no known format.
pub const FIRST_LINE: &str =
    "a map starts with `sector0 grid 1` or `sector0 sectors 1`, or is all digits";
/// The most materials after `portal-walls`.
const MAX_PORTAL_WALLS: usize = 64;

/// Reads a statement that both formats have. `others` is the hint if it is not one.
pub fn setting(
    draft: &mut Draft,
    first: Token<'_>,
    rest: &mut Lexer<'_>,
    others: &'static str,
) -> Result<(), Error> {
    match &*first.keyword() {
        "view" => draft.field_of_view = Angle::degrees(rest.word("degrees")?.integer(30, 120)?),
        "tags" => rest.try_for_each(|name| links::tag(draft, name).map(drop))?,
        "portal-walls" => portal_walls(draft, rest)?,
        "sky" => draft.sky = rest.word("a texture")?.name()?,
        _ => return Err(first.undefined("statement", others)),
    }
    Ok(())
}

/// A thing whose options are being read.
#[derive(Clone, Copy)]
pub struct ThingOptions {
    kind: u16,
    angle: Angle,
    flags: ThingFlags,
    names_skills: bool,
}

impl ThingOptions {
    pub const SKILLS: ThingFlags =
        ThingFlags::EASY.union(ThingFlags::MEDIUM).union(ThingFlags::HARD);

    pub fn new(kind: u16) -> Self {
        Self { kind, angle: Angle::ZERO, flags: ThingFlags::empty(), names_skills: false }
    }

    pub fn read(&mut self, option: Token<'_>) -> Result<(), Error> {
        let (key, value) = option.option();
        match (&*key.keyword(), value) {
            ("angle", Some(degrees)) => {
                self.angle = Angle::degrees(degrees.integer(-32768, 32767)?)
            }
            ("easy", None) => self.flags |= ThingFlags::EASY,
            ("medium", None) => self.flags |= ThingFlags::MEDIUM,
            ("hard", None) => self.flags |= ThingFlags::HARD,
            ("never", None) => self.names_skills = true,
            ("ambush", None) => self.flags |= ThingFlags::AMBUSH,
            ("multiplayer", None) => self.flags |= ThingFlags::MULTIPLAYER,
            ("not-coop", None) => self.flags |= ThingFlags::NOT_COOP,
            ("not-deathmatch", None) => self.flags |= ThingFlags::NOT_DEATHMATCH,
            ("friendly", None) => self.flags |= ThingFlags::FRIENDLY,
            _ => {
                let hint = "a thing takes angle=, easy, medium, hard, never, ambush, friendly, \
                    multiplayer, not-coop and not-deathmatch";
                return Err(option.undefined("option", hint));
            }
        }
        self.names_skills |= self.flags.intersects(Self::SKILLS);
        Ok(())
    }

    pub fn at(self, at: Point) -> Thing {
        let flags = if self.names_skills { self.flags } else { self.flags | Self::SKILLS };
        Thing { at, angle: self.angle, kind: self.kind, flags }
    }
}

/// Reads what follows `portal-walls`.
fn portal_walls(draft: &mut Draft, rest: &mut Lexer<'_>) -> Result<(), Error> {
    [rest.word("a material")?].into_iter().chain(rest).try_for_each(|word| {
        if draft.portal_walls.len() == MAX_PORTAL_WALLS {
            return Err(too_many("materials that take portals", MAX_PORTAL_WALLS));
        }
        Ok(push(&mut draft.portal_walls, word.texture()?)?)
    })
}
