//! What is compared: whole numbers with names, such as `floor 2` or `thing 2035.0 x`.

use std::collections::BTreeMap;

use sector0_wad::Name;

/// In the order of Doom's saved games, by our names.
pub const WEAPONS: [&str; 9] = [
    "fist",
    "pistol",
    "shotgun",
    "chaingun",
    "launcher",
    "plasma-gun",
    "bfg",
    "chainsaw",
    "super-shotgun",
];
pub const AMMO: [&str; 4] = ["bullets", "shells", "cells", "rockets"];
/// Each with whether it wears off.
pub const POWERS: [(&str, bool); 6] = [
    ("invulnerable", true),
    ("berserk", false),
    ("invisible", true),
    ("suit", true),
    ("map", false),
    ("visor", true),
];
/// The bits of a sector type that are not Boom's.
const DOOMS_SECTOR_TYPES: i32 = 31;
/// A teleporter's destination, which is no actor here.
const LANDING: i16 = 14;

/// One moment of a game. A fact that is not there is 0.
#[derive(Clone, Default)]
pub struct Facts(pub BTreeMap<String, i64>);

impl Facts {
    /// Of a player who is `dead`, or has `left`, nothing else is known.
    pub fn only(name: &str) -> Self {
        Self([(name.into(), 1)].into())
    }

    pub fn get(&self, name: &str) -> i64 {
        self.0.get(name).copied().unwrap_or(0)
    }

    pub fn set(&mut self, name: impl Into<String>, value: impl Into<i64>) {
        self.0.insert(name.into(), value.into());
    }

    /// The name of a picture is part of the fact's, and its value is 1.
    pub fn set_picture(&mut self, what: String, picture: Name) {
        self.set(format!("{what} {picture}"), 1);
    }

    pub fn set_power(&mut self, place: usize, tics: i32) {
        let (name, wears_off) = POWERS[place];
        self.set(format!("power {name}"), if wears_off { tics } else { tics.min(1) });
    }

    pub fn set_sector(&mut self, index: usize, mut values: [i32; 4], [flat, ceiling]: [Name; 2]) {
        // Doom forgets the other types once it has started their lights and doors.
        if ![4, 5, 7, 9, 11, 16].contains(&values[3]) {
            values[3] &= !DOOMS_SECTOR_TYPES;
        }
        for (what, value) in ["floor", "ceiling", "light", "sector-type"].iter().zip(values) {
            self.set(format!("{what} {index}"), value);
        }
        self.set_picture(format!("flat {index}"), flat);
        self.set_picture(format!("ceiling-flat {index}"), ceiling);
    }

    /// Adds one of the map's things, which are counted for each type in the map's order. It
    /// has a health if it can be hurt.
    pub fn add_thing(&mut self, kind: i16, place: [i32; 3], health: Option<i32>) {
        let mut names = (0..).map(|count| format!("thing {kind}.{count}"));
        let name = names.find(|name| !self.0.contains_key(name)).unwrap();
        if kind != LANDING {
            self.set(name.clone(), 1);
            self.set(format!("{name} health"), health.unwrap_or(0).max(0));
            for (axis, length) in ["x", "y", "z"].iter().zip(place) {
                self.set(format!("{name} {axis}"), length);
            }
        }
    }
}
