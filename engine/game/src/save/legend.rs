//! Names for the numbers in a snapshot.
//!
//! An id is a place in a table, and moves when a later release edits that table. So a snapshot
//! comes with a legend, which spells out each id that it uses: type 31 is `imp`, and its state 207
//! is the third of `chase`. Restoring looks the names up, and renumbers everything.

use sector0_level::{Material, MaterialId};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::actor::Actor;
use crate::definitions::things::{MAX_AMMO, StateId, TypeId, Types, labels};
use crate::envelope;
use crate::player::Player;
use crate::scene::Scene;

/// An id, with the table that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Key {
    Type(u32),
    /// Types may share states, and part ways in a later release.
    State(TypeId, u32),
    Weapon(u32),
    Ammo(u32),
    Effect(u32),
    Material(u32),
}

impl Key {
    pub fn id(self) -> u32 {
        use Key::{Ammo, Effect, Material, State, Type, Weapon};
        let (Type(id) | State(_, id) | Weapon(id) | Ammo(id) | Effect(id) | Material(id)) = self;
        id
    }
}

/// How many ids each kind of [`Key`] has.
pub(super) struct TableSizes([usize; 6]);

impl TableSizes {
    #[inline]
    fn of(&self, key: Key) -> u32 {
        let [types, states, weapons, ammo, effects, materials] = self.0;
        (match key {
            Key::Type(_) => types,
            Key::State(..) => states,
            Key::Weapon(_) => weapons,
            Key::Ammo(_) => ammo,
            Key::Effect(_) => effects,
            Key::Material(_) => materials,
        }) as u32
    }

    /// The key's own id, if its table is that long.
    #[inline]
    pub fn existing(&self, key: Key) -> Option<u32> {
        Some(key.id()).filter(|&id| id < self.of(key))
    }
}

/// Is shown each id, and gives the one to put in its place.
pub(super) type Relabel<'a> = &'a mut dyn FnMut(Key) -> Option<u32>;

/// What an id stands for: a name, and for a state a label and the steps from there, or no label and its number.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Term<'a> {
    pub name: &'a str,
    pub label: Name,
    number: u32,
}

pub(super) fn term(scene: &Scene, key: Key) -> Term<'_> {
    let (types, index) = (&scene.rules.types, key.id() as usize);
    let named = |name| Term { name, ..Term::default() };
    match key {
        Key::Type(id) => named(types.name(TypeId(id))),
        Key::State(kind, id) => {
            let before = types.types[kind].sequences.iter().filter(|(_, first)| first.0 <= id);
            let nearest = before.max_by_key(|(_, first)| first).copied();
            let is_on = |&(_, first): &(Name, StateId)| {
                types.run(Some(first)).nth((id - first.0) as usize).is_some()
            };
            // A patch can send a thing to any of Doom's states, whose numbers never change.
            let (label, first) = nearest.filter(is_on).unwrap_or_default();
            Term { name: types.name(kind), label, number: id - first.0 }
        }
        Key::Weapon(_) => named(types.name(types.weapons[index])),
        Key::Ammo(_) => named(types.ammo.get(index).map_or("", |ammo| &ammo.name)),
        Key::Effect(_) => named(&scene.rules.actions.effect_names[index]),
        Key::Material(id) => match scene.level.materials[MaterialId(id)] {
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
pub(super) fn look_up(scene: &Scene, key: Key, wanted: Term<'_>) -> Option<u32> {
    let types = &scene.rules.types;
    let table: fn(u32) -> Key = match key {
        Key::State(..) => {
            let kind = types.named(wanted.name)?;
            if wanted.label == Name::default() {
                return table_sizes(scene).existing(Key::State(kind, wanted.number));
            }
            let Some(first) = types.sequence(kind, wanted.label) else {
                return types.sequence(kind, labels::IDLE).map(|idle| idle.0);
            };
            // A sequence that has since been cut short gives its last state.
            return Some(first.0 + wanted.number.min(types.run(Some(first)).count() as u32 - 1));
        }
        Key::Type(_) => Key::Type,
        Key::Weapon(_) => Key::Weapon,
        Key::Ammo(_) => Key::Ammo,
        Key::Effect(_) => Key::Effect,
        Key::Material(_) => Key::Material,
    };
    // Most often it has not moved.
    let sizes = table_sizes(scene);
    let mut ids = sizes.existing(key).into_iter().chain(0..sizes.of(key));
    ids.find(|&id| term(scene, table(id)) == wanted)
}

pub(super) fn table_sizes(scene: &Scene) -> TableSizes {
    let Types { types, states, weapons, ammo, .. } = &scene.rules.types;
    let (effects, materials) = (scene.rules.actions.effects.len(), scene.level.materials.len());
    TableSizes([types.len(), states.len(), weapons.len(), ammo.len(), effects, materials])
}

/// The id that a key of version 1 has now. Boom's effects have come before a game's own.
pub(super) fn since_version_1(scene: &Scene, key: Key) -> u32 {
    let added = &scene.rules.actions.boom_effects;
    match key {
        Key::Effect(id) if id >= added.start => id.saturating_add(added.len() as u32),
        _ => key.id(),
    }
}

/// A checksum of what every id stands for. Saves hold it, so it never changes.
pub(crate) fn numbering(scene: &Scene, is_version_1: bool) -> u32 {
    envelope::checksum(&mut |sum| {
        let mut add = |key| {
            let now = match key {
                Key::Effect(_) if is_version_1 => Key::Effect(since_version_1(scene, key)),
                _ => key,
            };
            if table_sizes(scene).existing(now).is_some() {
                _ = sum.append(&(key, term(scene, now)));
            }
        };
        for table in [Key::Type, Key::Weapon, Key::Ammo, Key::Effect, Key::Material] {
            (0..table_sizes(scene).of(table(0))).map(table).for_each(&mut add);
        }
        for (id, kind) in scene.rules.types.types.entries() {
            kind.sequences.iter().for_each(|(_, first)| add(Key::State(id, first.0)));
        }
    })
}

pub(super) fn relabel_actor(actor: &mut Actor, relabel: Relabel<'_>) -> Option<()> {
    if let Some(state) = &mut actor.state {
        state.0 = relabel(Key::State(actor.kind, state.0))?;
    }
    actor.kind.0 = relabel(Key::Type(actor.kind.0))?;
    Some(())
}

pub(super) fn relabel_player(
    player: &mut Player,
    weapon_type: TypeId,
    relabel: Relabel<'_>,
) -> Option<()> {
    let Player { inventory, psprites, .. } = player;
    for psprite in [&mut psprites.gun, &mut psprites.flash].into_iter().flatten() {
        psprite.state.0 = relabel(Key::State(weapon_type, psprite.state.0))?;
    }
    for weapon in [&mut inventory.weapon, &mut psprites.pending_weapon].into_iter().flatten() {
        *weapon = relabel(Key::Weapon((*weapon).into()))? as u8;
    }
    let (mut weapons, mut ammo) = (0, [0; MAX_AMMO]);
    for weapon in inventory.owned() {
        weapons |= 1 << relabel(Key::Weapon(weapon.into()))?;
    }
    for (kind, &amount) in (0..).zip(&inventory.ammo).filter(|(_, amount)| **amount > 0) {
        ammo[relabel(Key::Ammo(kind))? as usize] = amount;
    }
    (inventory.weapons, inventory.ammo) = (weapons, ammo);
    Some(())
}
