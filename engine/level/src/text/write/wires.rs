//! Writes conditions, plates and the parts that follow tags.

use alloc::{format, string::String, vec::Vec};

use super::{Options, tag};
use crate::{Condition, Goal, Level, Role, SectorId};

pub fn condition(tags: &[String], condition: &Condition) -> String {
    let terms = condition
        .terms()
        .map(|term| format!("{}{}", if term.is_negated { "!" } else { "" }, tag(tags, term.tag)));
    terms.collect::<Vec<_>>().join("&")
}

pub fn roles(level: &Level, sector: SectorId) -> impl Iterator<Item = Role> {
    level.wires.iter().filter(move |wire| wire.sector == sector).map(|wire| wire.role)
}

/// A role as a statement of a sector map. `leaf` is the material for a door.
pub fn statement(tags: &[String], role: Role, leaf: &str) -> String {
    let (when, goal, speed) = match role {
        Role::Plate(own) => return format!("plate {}", tag(tags, own)),
        Role::Follows { when, goal, speed } => (condition(tags, &when), goal, speed),
    };
    let mut options = Options::default();
    options.value(speed != goal.usual_speed(), "speed", speed);
    let head = match goal {
        Goal::Floor(height) => format!("when {when} floor {height}"),
        Goal::Ceiling(height) => format!("when {when} ceiling {height}"),
        Goal::Light(light) => format!("when {when} light {light}"),
        Goal::Open => format!("door {leaf} when={when}"),
    };
    head + &options.0
}
