//! The names of flags. Each list starts at the lowest bit, and a `/` parts two names for one.

use sector0_text::{Error, Lexer, Token};

use super::parse_number;

pub const THING: &str = "special solid shootable nosector noblockmap ambush justhit justattacked \
    spawnceiling nogravity dropoff pickup noclip slide float teleport missile dropped shadow \
    noblood corpse infloat countkill countitem skullfly notdmatch translation1/translation \
    translation2/unused1 touchy/unused2 bounces/unused3 friend/unused4 translucent";
pub const MBF21_THING: &str = "lograv shortmrange dmgignored noradiusdmg forceradiusdmg \
    highermprob rangehalf nothreshold longmelee boss map07boss1 map07boss2 e1m8boss e2m8boss \
    e3m8boss e4m6boss e4m8boss rip fullvolsounds";
pub const WEAPON: &str = "nothrust silent noautofire fleemelee autoswitchfrom noautoswitchto";
pub const FRAME: &str = "skill5fast";

/// Numbers and names from any of the lists, joined by `+`, `|` or commas.
pub fn read(mut value: Lexer<'_>, lists: &[&str]) -> Result<i32, Error> {
    let all = value.rest();
    let mut parts = all.text.split(['+', '|', ',', ' ', '\t']).filter(|part| !part.is_empty());
    parts.try_fold(0, |bits, text| {
        let is_named = |names: &str| names.split('/').any(|it| it.eq_ignore_ascii_case(text));
        let named = || lists.iter().find_map(|list| list.split(' ').position(is_named));
        let bit = parse_number(text).or_else(|| named().map(|bit| 1 << bit));
        Ok(bits | bit.ok_or_else(|| Token { text, ..all }.unknown("flag", ""))?)
    })
}
