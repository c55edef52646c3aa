//! The facts in another port's saved game.

use sector0_art::listed_textures;
use sector0_level::Compatibility;
use sector0_wad::{Library, Name};

use crate::Case;
use crate::facts::{AMMO, Facts, POWERS, WEAPONS};

const SECRET_MAP: u8 = 31;
const SHOOTABLE: i32 = 4;

/// Where a port keeps each fact, in bytes from the start of its record.
pub struct Layout {
    /// Those of the player. Armour follows the health, and items and secrets the kills.
    pub health: usize,
    pub armour_class: usize,
    pub powers: usize,
    pub keys: usize,
    pub backpack: usize,
    pub weapon: usize,
    pub weapons: usize,
    pub ammo: usize,
    pub kills: usize,
    pub player_bytes: usize,
    /// Of a height or an offset: 2 for whole units, or 4 with a fraction first.
    pub length_bytes: usize,
    pub sector_bytes: usize,
    pub line_type: usize,
    /// Without its sides.
    pub line_bytes: usize,
    /// Those of a thing. Its y and z follow its x.
    pub x: usize,
    pub flags: usize,
    pub thing_health: usize,
    pub owner: usize,
    pub map_type: usize,
    /// Its number in DeHackEd, less 1.
    pub thing_type: usize,
}

pub struct SavedGame {
    pub bytes: Vec<u8>,
    pub layout: &'static Layout,
    pub map: u8,
    /// The level's clock, which stops at the exit.
    pub tics: usize,
    /// Where the player's record starts. The sectors, lines and things follow.
    pub player: usize,
    /// Finds the things' records, given the place after the last line's.
    pub things: fn(&[u8], usize) -> Vec<usize>,
}

impl SavedGame {
    fn short(&self, at: usize) -> i32 {
        i16::from_le_bytes(*self.bytes[at..].first_chunk().unwrap()).into()
    }

    fn long(&self, at: usize) -> i32 {
        i32::from_le_bytes(*self.bytes[at..].first_chunk().unwrap())
    }

    /// One of a row of the player's 32-bit fields.
    fn player(&self, row: usize, place: usize) -> i32 {
        self.long(self.player + row + 4 * place)
    }

    /// Those of a game that was saved as the next map began.
    pub fn facts_carried(&self) -> Facts {
        let mut facts = self.inventory();
        facts.set("secret exit", self.map == SECRET_MAP);
        facts
    }

    fn inventory(&self) -> Facts {
        let (mut facts, layout) = (Facts::default(), self.layout);
        facts.set("health", self.player(layout.health, 0));
        facts.set("armour", self.player(layout.health, 1));
        facts.set("heavy armour", self.player(layout.armour_class, 0) == 2);
        (0..POWERS.len()).for_each(|it| facts.set_power(it, self.player(layout.powers, it)));
        (0..6).for_each(|it| facts.set(format!("key {it}"), self.player(layout.keys, it)));
        facts.set("backpack", self.player(layout.backpack, 0));
        for (place, name) in WEAPONS.iter().enumerate() {
            facts.set(format!("holds {name}"), self.player(layout.weapon, 0) == place as i32);
            facts.set(format!("has {name}"), self.player(layout.weapons, place));
        }
        for (place, name) in AMMO.iter().enumerate() {
            facts.set(*name, self.player(layout.ammo, place));
        }
        facts
    }

    /// It was saved after so many tics.
    pub fn facts(&self, case: &Case, library: &Library, tics: usize) -> Facts {
        let (mut facts, layout) = (self.inventory(), self.layout);
        if self.map != case.number || self.tics != tics {
            return Facts::only("left");
        } else if facts.get("health") <= 0 {
            return Facts::only("dead");
        }
        for (place, name) in ["kills", "items", "secrets"].iter().enumerate() {
            facts.set(*name, self.player(layout.kills, place));
        }
        // Sectors and sides both start with two lengths.
        let (first, second, rest) =
            (layout.length_bytes - 2, 2 * layout.length_bytes - 2, 2 * layout.length_bytes);
        let mut at = self.player + layout.player_bytes;
        let flats = library.following(library.find(Name::new("F_START")).unwrap());
        let flats = Vec::from_iter(flats);
        for index in 0..case.map.sectors.len() {
            let values = [first, second, rest + 4, rest + 6].map(|it| self.short(at + it));
            let flats = [0, 2].map(|it| library.name(flats[self.short(at + rest + it) as usize]));
            facts.set_sector(index, values, flats);
            at += layout.sector_bytes;
        }
        let textures = listed_textures(library).unwrap();
        for (index, line) in case.map.lines.iter().enumerate() {
            // A type that the rules lack stays on its line there, and is taken off here.
            let line_type = self.short(at + layout.line_type) as u16;
            let is_known = Compatibility::of_line_type(line_type) <= case.compatibility;
            facts.set(format!("line-type {index}"), if is_known { line_type } else { 0 });
            at += layout.line_bytes;
            facts.set(format!("offset {index}"), self.short(at + first));
            facts.set(format!("row-offset {index}"), self.short(at + second));
            if let middle @ 1.. = self.short(at + rest + 4) {
                facts.set_picture(format!("texture {index}"), textures[middle as usize].name);
            }
            at += (rest + 6) * line.sides.len();
        }
        self.add_things(&mut facts, case, at);
        facts
    }

    /// Those that the map did not place have no type of the map's. Nor have the player's, of which
    /// the last is no doll.
    fn add_things(&self, facts: &mut Facts, case: &Case, after_lines: usize) {
        let layout = self.layout;
        let mut starts = case.map.things.iter().filter(|thing| thing[3] == 1).count();
        for at in (self.things)(&self.bytes, after_lines) {
            let is_players = self.long(at + layout.owner) != 0;
            starts -= usize::from(is_players);
            let kind = if is_players { 1 } else { self.short(at + layout.map_type) as i16 };
            let is_shootable = self.long(at + layout.flags) & SHOOTABLE != 0;
            let has_health = is_shootable && !(is_players && starts == 0);
            let health = has_health.then(|| self.long(at + layout.thing_health));
            let place = [0, 4, 8].map(|it| self.long(at + layout.x + it) >> 16);
            let number = self.long(at + layout.thing_type) + 1;
            if kind != 0 {
                facts.add_thing(kind, place, health);
            } else if let Some(&(_, kind)) = case.watched.iter().find(|it| it.0 == number) {
                facts.add_thing(kind, place, health);
            }
        }
    }
}
