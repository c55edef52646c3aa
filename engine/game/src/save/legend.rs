//! Names for the numbers in a snapshot.
//!
//! An id is a place in a table, and moves when a later release edits that table. So a snapshot
//! comes with a legend, which spells out each id that it uses: type 31 is `imp`, and its state 207
//! is the third of `chase`. Restoring looks the names up, and renumbers everything.

use sector0_level::{Material, MaterialId};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use super::Core;
use crate::things::{MAX_AMMO, StateId, TypeId, cue};
use crate::{Actor, World};

/// An id, with the table that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Key {
    Type(u32),
    /// Types may share states, and part ways in a later release.
    State(TypeId, u32),
    Weapon(u32),
    Ammo(u32),
    Deed(u32),
    Material(u32),
}

impl Key {
    pub fn id(self) -> u32 {
        use Key::{Ammo, Deed, Material, State, Type, Weapon};
        let (Type(id) | State(_, id) | Weapon(id) | Ammo(id) | Deed(id) | Material(id)) = self;
        id
    }
}

/// Is shown each id, and gives the one to put in its place.
pub(crate) type Relabel<'a> = &'a mut dyn FnMut(Key) -> Option<u32>;

/// What an id stands for: a name, and for a state a label and the steps from there.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Term<'a> {
    pub name: &'a str,
    pub label: Name,
    number: u32,
}

impl World {
    pub(super) fn term(&self, key: Key) -> Term<'_> {
        let (types, index) = (&self.rules.types, key.id() as usize);
        let named = |name| Term { name, ..Term::default() };
        match key {
            Key::Type(id) => named(types.name(TypeId(id))),
            Key::State(kind, id) => {
                let before = types.types[kind].sequences.iter().filter(|(_, first)| first.0 <= id);
                let nearest = before.max_by_key(|(_, first)| first).copied();
                let (label, first) = nearest.unwrap_or((cue::IDLE, StateId(id)));
                Term { name: types.name(kind), label, number: id - first.0 }
            }
            Key::Weapon(_) => named(types.name(types.weapons[index])),
            Key::Ammo(_) => named(types.ammo.get(index).map_or("", |ammo| &ammo.name)),
            Key::Deed(_) => named(&self.rules.actions.deed_names()[index]),
            Key::Material(id) => match self.level.materials[MaterialId(id)] {
                Material::Texture(label) => Term { label, ..named("texture") },
                Material::Flat(label) => Term { label, ..named("flat") },
                Material::Colour([red, green, blue]) => {
                    Term { number: u32::from_be_bytes([0, red, green, blue]), ..named("colour") }
                }
                Material::Sky => named("sky"),
            },
        }
    }

    /// The id that a term has now, in the same table as `key`.
    pub(super) fn look_up(&self, key: Key, term: Term<'_>) -> Option<u32> {
        let types = &self.rules.types;
        let (count, table): (_, fn(u32) -> Key) = match key {
            Key::State(..) => {
                let kind = types.named(term.name)?;
                // A sequence that has since been cut short gives its last state.
                let Some(first) = types.sequence(kind, term.label) else {
                    return types.sequence(kind, cue::IDLE).map(|idle| idle.0);
                };
                return Some(first.0 + term.number.min(types.run(Some(first)).count() as u32 - 1));
            }
            Key::Type(_) => (types.types.len(), Key::Type),
            Key::Weapon(_) => (types.weapons.len(), Key::Weapon),
            Key::Ammo(_) => (types.ammo.len(), Key::Ammo),
            Key::Deed(_) => (self.rules.actions.deed_names().len(), Key::Deed),
            Key::Material(_) => (self.level.materials.len(), Key::Material),
        };
        // Most often it has not moved.
        let mut ids =
            Some(key.id()).filter(|&id| id < count as u32).into_iter().chain(0..count as u32);
        ids.find(|&id| self.term(table(id)) == term)
    }
}

pub(super) fn relabel_actor(actor: &mut Actor, relabel: Relabel<'_>) -> Option<()> {
    if let Some(state) = &mut actor.state {
        state.0 = relabel(Key::State(actor.kind, state.0))?;
    }
    actor.kind.0 = relabel(Key::Type(actor.kind.0))?;
    Some(())
}

impl Core {
    pub(super) fn relabel(&mut self, relabel: Relabel<'_>) -> Option<()> {
        let (kit, hands) = (&mut self.player.kit, &mut self.player.hands);
        for layer in [&mut hands.gun, &mut hands.flash].into_iter().flatten() {
            layer.state.0 = relabel(Key::State(self.wielded?, layer.state.0))?;
        }
        for weapon in [&mut kit.weapon, &mut hands.wanted].into_iter().flatten() {
            *weapon = relabel(Key::Weapon((*weapon).into()))? as u8;
        }
        let (mut weapons, mut ammo) = (0, [0; MAX_AMMO]);
        for weapon in kit.owned() {
            weapons |= 1 << relabel(Key::Weapon(weapon.into()))?;
        }
        for (kind, &amount) in (0..).zip(&kit.ammo).filter(|(_, amount)| **amount > 0) {
            ammo[relabel(Key::Ammo(kind))? as usize] = amount;
        }
        (kit.weapons, kit.ammo) = (weapons, ammo);
        self.specials.relabel(relabel)
    }
}
