//! The `MUSINFO` lump, which names the tunes that a map's music changers choose among.
//!
//! ```text
//!   MAP01
//!   1 D_STALKS
//! ```

use sector0_game::MUSIC_CHANGERS;
use sector0_memory::push;
use sector0_text::{Diagnostics, Error, Lexer, lines};
use sector0_wad::Name;

use super::Story;

const MAX_TUNES: usize = 4096;

/// One of a map's tunes.
pub(super) struct NumberedTune {
    map: Name,
    number: u8,
    lump: Name,
}

pub(super) fn read(story: &mut Story, text: &str, faults: &mut Diagnostics) -> Result<(), Error> {
    let mut map = None;
    for line in lines(text) {
        let mut words = Lexer::new(line.before("//"), line.number).before(';').before('#');
        while !words.is_empty() {
            match read_entry(&mut words, &mut map) {
                Ok(None) => {}
                Ok(Some(_)) if story.numbered_tunes.len() == MAX_TUNES => {
                    return Err(alloc::format!("there are more than {MAX_TUNES} tunes").into());
                }
                Ok(Some(tune)) => push(&mut story.numbered_tunes, tune)?,
                Err(fault) => {
                    faults.error(fault);
                    break;
                }
            }
        }
    }
    Ok(())
}

/// Reads a tune, or else the name of the map that the next are for.
fn read_entry(
    words: &mut Lexer<'_>,
    map: &mut Option<Name>,
) -> Result<Option<NumberedTune>, Error> {
    if !words.peek().text.starts_with(|it: char| it.is_ascii_digit()) {
        *map = Some(Name::new(words.token().text));
        return Ok(None);
    }
    let map = map.ok_or_else(|| words.expected("a map's name"))?;
    let number = words.number(0, MUSIC_CHANGERS.end() - MUSIC_CHANGERS.start())? as u8;
    let lump = Name::new(words.word("a tune's lump")?.text.trim_matches('"'));
    Ok(Some(NumberedTune { map, number, lump }))
}

impl Story {
    /// The lump that a music changer chooses.
    pub fn numbered_tune(&self, map: &str, number: u8) -> Option<Name> {
        let wanted = (Name::new(map), number);
        self.numbered_tunes.iter().rfind(|it| (it.map, it.number) == wanted).map(|it| it.lump)
    }
}
