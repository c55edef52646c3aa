//! The types of thing and weapon that a game has. `docs/make/things.md` describes their text.

mod action;
mod doom_bits;
mod flags;
mod mbf_action;
mod parse;
mod patched;
mod property;
mod reach;
mod steps;
mod values;

use alloc::{rc::Rc, string::String, vec::Vec};
use core::ops::Range;

use sector0_level::{SpriteFrame, SpriteLight, Table, ids};
use sector0_math::{Fixed, Point};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::definitions::basics::{Keys, Phrase, Power};
pub(crate) use action::{Action, Dice, FlashState, OwnSound, Sound};
pub(crate) use doom_bits::{BOSSES, DoomBits};
pub use flags::Flags;
pub(crate) use mbf_action::{Condition, Link, MbfAction};
pub(crate) use patched::{Patched, WeaponBits};
pub(crate) use steps::Pointers;

/// The lump in which a game defines its types.
pub const LUMP: Name = Name::new("THINGDEF");
/// The most kinds of ammunition.
pub const MAX_AMMO: usize = 8;

/// The most states that take no time which a thing passes in one tic.
pub(crate) const MAX_INSTANT_STATES: u16 = 256;
/// The steps that a monster takes after it wakes, before it may shoot.
pub(crate) const REACTION_TIME: u8 = 8;

/// The text of Doom's and Doom II's types.
pub const DOOM: &str = concat!(
    include_str!("doom/effects.txt"),
    include_str!("doom/weapons.txt"),
    include_str!("doom/items.txt"),
    include_str!("doom/monsters.txt"),
    include_str!("doom/scenery.txt"),
    include_str!("doom/mbf.txt"),
);

/// The labels of the sequences that the engine starts.
#[allow(missing_docs, reason = "docs/make/things.md says when")]
pub mod labels {
    use sector0_wad::Name;

    pub const IDLE: Name = Name::new("IDLE");
    pub const CHASE: Name = Name::new("CHASE");
    pub const MELEE: Name = Name::new("MELEE");
    pub const SHOOT: Name = Name::new("SHOOT");
    pub const ALT: Name = Name::new("ALT");
    pub const HOLD: Name = Name::new("HOLD");
    pub const EMPTY: Name = Name::new("EMPTY");
    pub const PAIN: Name = Name::new("PAIN");
    pub const DEATH: Name = Name::new("DEATH");
    pub const BURST: Name = Name::new("BURST");
    pub const CRUSHED: Name = Name::new("CRUSHED");
    pub const HEAL: Name = Name::new("HEAL");
    pub const RAISE: Name = Name::new("RAISE");
    pub const SELECT: Name = Name::new("SELECT");
    pub const DESELECT: Name = Name::new("DESELECT");
    pub const FLASH: Name = Name::new("FLASH");
}

ids! {
    /// A type of thing or weapon.
    TypeId;
    /// One frame of a sequence.
    StateId;
}

/// What collisions need to know of a thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// Half the side of its square footprint.
    pub radius: Fixed,
    /// From its feet to its top.
    pub height: Fixed,
    /// Its flags.
    pub flags: Flags,
}

/// What picking something up does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/make/things.md explains each")]
pub enum PickupEffect {
    Health {
        amount: u16,
        most: u16,
    },
    Armour {
        amount: u16,
        most: u16,
        percent: u8,
    },
    Ammo {
        kind: u8,
        amount: u16,
    },
    /// Room for twice the ammunition.
    Pack,
    Weapon(u8),
    /// Changes to a weapon.
    Wield(u8),
    Key(Keys),
    Power(Power, u16),
}

/// `docs/make/things.md` explains each field, under the name that the text gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Type {
    pub name: String,
    /// Line types know it by this number, even when a patch has maps place it by another.
    pub number: Option<u16>,
    pub body: Body,
    pub health: i32,
    pub mass: u16,
    pub reaction_time: u8,
    pub speed: u16,
    pub fast_speed: u16,
    pub pain_chance: u16,
    /// The score for killing or taking it.
    pub worth: u16,
    pub damage: Dice,
    pub range: u16,
    pub closest: u16,
    pub caution: u16,
    pub keeps: u16,
    pub arc: u16,
    pub kin: TypeId,
    pub drops: Option<TypeId>,
    pub wake_sound: Sound,
    pub roam_sound: Sound,
    pub take_sound: Sound,
    pub attack_sound: Sound,
    pub pain_sound: Sound,
    pub death_sound: Sound,
    pub pickup_effects: Vec<PickupEffect>,
    pub says: Option<Rc<Phrase>>,
    pub slot: u16,
    pub rank: u16,
    /// The kind of ammunition, and how much for a shot.
    pub uses: Option<(u8, u16)>,
    pub is_scripted: bool,
    pub sequences: Vec<(Name, StateId)>,
    pub patched: Patched,
}

impl Type {
    /// One with no size, health or states, which shoots from any distance.
    pub fn blank(name: String, id: TypeId) -> Self {
        Self { name, kin: id, range: 32_767, caution: 200, ..Self::default() }
    }

    pub fn sound(&self, which: OwnSound) -> Sound {
        match which {
            OwnSound::Attack => self.attack_sound,
            OwnSound::Pain => self.pain_sound,
            OwnSound::Death => self.death_sound,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ammo {
    pub name: String,
    pub most: u16,
    pub start: u16,
}

/// What follows a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Then {
    Next,
    /// The label is looked up in the thing's type, so types can share states and still part ways.
    Goto(Name),
    /// That state, whatever the thing's type.
    Enter(StateId),
    Vanish,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub sprite_frame: Option<SpriteFrame>,
    pub sprite_light: SpriteLight,
    /// 0 is for ever.
    pub tics: u16,
    /// The next state follows as soon as its actions are done. `tics` is 1, for when too many have.
    pub is_instant: bool,
    /// It takes half as long on the hardest skill.
    pub quickens: bool,
    /// Its places in [`Types::actions`].
    pub actions: Range<usize>,
    pub then: Then,
}

/// A game's types of thing and weapon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Types {
    pub(crate) types: Table<TypeId, Type>,
    /// Sorted.
    pub(crate) numbers: Vec<(u16, TypeId)>,
    pub(crate) states: Table<StateId, State>,
    pub(crate) actions: Vec<Action>,
    pub(crate) ammo: Vec<Ammo>,
    /// A weapon's number is its place here.
    pub(crate) weapons: Vec<TypeId>,
    pub(crate) player: TypeId,
    pub(crate) puff: Option<TypeId>,
    pub(crate) fizzle: Option<TypeId>,
    pub(crate) blood: Option<TypeId>,
    pub(crate) fog: Option<TypeId>,
    pub(crate) echo: Option<TypeId>,

    // Only a DeHackEd patch sets these.
    /// The type whose gifts come with each sprite. If there are any, a pickup gives what it looks like.
    pub(crate) pickups: Vec<([u8; 4], TypeId)>,
    /// The states that move a weapon, and to where. Sorted.
    pub(crate) weapon_offsets: Vec<(StateId, Point)>,
    /// Missiles hurt their shooter's kin.
    pub(crate) has_infighting: bool,
    /// A thing that is sent to a sequence which it lacks vanishes.
    pub(crate) is_patched: bool,
}

impl Types {
    /// MBF brought the dog's pictures and sounds with it, and no IWAD has them.
    #[cold]
    pub(crate) fn show_dog_as_demon(&mut self) {
        let shown = self.states.iter_mut().filter_map(|it| it.sprite_frame.as_mut());
        shown.filter(|it| it.sprite == *b"DOGS").for_each(|it| it.sprite = *b"SARG");
        let (Some(dog), Some(demon)) = (self.named("dog"), self.named("demon")) else { return };
        let (demon, dog) = (self.types[demon].clone(), &mut self.types[dog]);
        for (own, other) in [
            (&mut dog.wake_sound, demon.wake_sound),
            (&mut dog.roam_sound, demon.roam_sound),
            (&mut dog.attack_sound, demon.attack_sound),
            (&mut dog.pain_sound, demon.pain_sound),
            (&mut dog.death_sound, demon.death_sound),
        ] {
            if own.choices().iter().any(|it| it.as_bytes().starts_with(b"DG")) {
                *own = other;
            }
        }
    }

    /// The things of Doom and Doom II.
    pub fn doom() -> Self {
        Self::parse(DOOM).expect("a test parses this text")
    }

    /// The type that maps place by this number.
    pub fn numbered(&self, number: u16) -> Option<TypeId> {
        let place = self.numbers.binary_search_by_key(&number, |&(number, _)| number);
        place.ok().map(|place| self.numbers[place].1)
    }

    /// Every number that maps can place, in the order of the text.
    pub fn numbers(&self) -> impl Iterator<Item = u16> + '_ {
        let own = |kind| self.numbers.iter().find(|it| it.1 == kind).map(|it| it.0);
        self.types.ids().filter_map(own)
    }

    /// The type of that name, in lower case.
    pub fn named(&self, name: &str) -> Option<TypeId> {
        self.types.entries().find(|(_, kind)| kind.name == name).map(|(id, _)| id)
    }

    /// What the text calls a type.
    pub fn name(&self, kind: TypeId) -> &str {
        &self.types[kind].name
    }

    /// The size and flags that things of a type start with.
    pub fn body(&self, kind: TypeId) -> Body {
        self.types[kind].body
    }

    /// What picking up a thing of a type does.
    pub fn pickup_effects(&self, kind: TypeId) -> &[PickupEffect] {
        &self.types[kind].pickup_effects
    }

    /// What the player reads on picking up a thing of a type, before any patch.
    pub fn pickup_message(&self, kind: TypeId) -> &str {
        self.types[kind].says.as_ref().map_or("", |phrase| &phrase.plain)
    }

    /// The key that draws a weapon.
    pub fn slot(&self, weapon: TypeId) -> u8 {
        self.types[weapon].slot as u8
    }

    /// Whether firing a weapon puts a mouth on a wall.
    pub fn shoots_portals(&self, weapon: TypeId) -> bool {
        let places =
            self.run(self.sequence(weapon, labels::SHOOT)).flat_map(|it| it.actions.clone());
        places.map(|place| self.actions[place]).any(|it| matches!(it, Action::Portal(_)))
    }

    /// The first state of one of a type's sequences.
    pub fn sequence(&self, kind: TypeId, label: Name) -> Option<StateId> {
        let found = self.types[kind].sequences.iter().find(|(name, _)| *name == label);
        found.map(|&(_, state)| state)
    }

    /// Each picture of a sequence with its tics, which are 0 for ever.
    pub fn film(&self, kind: TypeId, label: Name) -> impl Iterator<Item = (SpriteFrame, u16)> + '_ {
        self.run(self.sequence(kind, label))
            .filter_map(|state| Some((state.sprite_frame?, state.tics)))
    }

    /// The states from one to the end of its sequence.
    pub(crate) fn run(&self, first: Option<StateId>) -> impl Iterator<Item = &State> {
        let next =
            |&id: &StateId| (self.states[id].then == Then::Next).then_some(StateId(id.0 + 1));
        core::iter::successors(first, next).map(|id| &self.states[id])
    }

    /// The state that follows, unless the thing vanishes.
    #[inline]
    pub(crate) fn after(&self, kind: TypeId, state: StateId) -> Option<StateId> {
        match self.states[state].then {
            Then::Next => Some(StateId(state.0 + 1)),
            Then::Goto(label) => self.sequence(kind, label),
            Then::Enter(next) => Some(next),
            Then::Vanish => None,
        }
    }

    /// The type that says what a thing in that state gives.
    pub(crate) fn pickup(&self, kind: TypeId, state: Option<StateId>) -> Option<&Type> {
        self.pickup_showing(&self.types[kind], state.map(|it| &self.states[it]))
    }

    /// The same, for a type and a state that are at hand.
    pub(crate) fn pickup_showing<'a>(
        &'a self,
        kind: &'a Type,
        state: Option<&State>,
    ) -> Option<&'a Type> {
        if self.pickups.is_empty() {
            return Some(kind);
        }
        let sprite = state?.sprite_frame?.sprite;
        self.pickups.iter().find(|it| it.0 == sprite).map(|it| &self.types[it.1])
    }

    pub(crate) fn weapon(&self, weapon: u8) -> &Type {
        &self.types[self.weapons[usize::from(weapon)]]
    }
}
