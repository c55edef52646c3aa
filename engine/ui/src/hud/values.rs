//! The values that the status bar shows.

use sector0_game::{Keys, World};

use super::face::Face;

/// The first of the weapon slots that the bar lists.
pub const FIRST_SLOT: u8 = 2;
/// Health at or below this is shown in red.
pub const LOW_HEALTH: u16 = 25;
/// Blue, yellow and red, each as a card and as a skull.
const KEYS: [[Keys; 2]; 3] = [
    [Keys::BLUE_CARD, Keys::BLUE_SKULL],
    [Keys::YELLOW_CARD, Keys::YELLOW_SKULL],
    [Keys::RED_CARD, Keys::RED_SKULL],
];

/// How a key looks. The skull is shown if the player has both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyShape {
    Card,
    Skull,
}

/// All that a status bar shows.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct BarValues {
    /// None for a weapon that needs none.
    pub ammo: Option<u16>,
    pub health: u16,
    pub armour: u16,
    /// In a deathmatch it is the frags, if they are above nothing.
    pub score: u32,
    /// None except in a deathmatch.
    pub frags: Option<i16>,
    /// From slot 1.
    pub slots: [bool; 7],
    /// 0 with no weapon.
    pub slot_in_hand: u16,
    pub face: Face,
    /// Blue, yellow and red.
    pub keys: [Option<KeyShape>; 3],
    /// How much there is of each of the first four kinds of ammunition, and how much there can be.
    pub stock: [(u16, u16); 4],
}

impl BarValues {
    /// Reads them from the player.
    pub fn of(world: &World, face: Face) -> Self {
        let (inventory, mut stock) = (world.inventory(), world.ammo_stock());
        let shape = |[card, skull]: [Keys; 2]| match inventory.keys.contains(skull) {
            true => Some(KeyShape::Skull),
            false => inventory.keys.contains(card).then_some(KeyShape::Card),
        };
        let own = world.standing(world.console_player());
        let frags =
            own.filter(|_| world.netgame().is_some_and(|it| it.is_deathmatch())).map(|it| it.frags);
        Self {
            frags,
            ammo: world.ammo_in_hand(),
            health: world.player().health.max(0) as u16,
            armour: inventory.armour,
            score: frags.map_or(inventory.score, |frags| frags.max(0) as u32),
            slots: world.filled_slots(),
            slot_in_hand: world.slot_in_hand().unwrap_or(0),
            face,
            keys: KEYS.map(shape),
            stock: core::array::from_fn(|_| stock.next().unwrap_or_default()),
        }
    }

    /// Whether there is a weapon in each slot that the bar lists.
    pub fn listed_slots(&self) -> impl Iterator<Item = bool> {
        self.slots.into_iter().skip(usize::from(FIRST_SLOT) - 1)
    }
}

/// A number's digits from the right. One of more than three shows as 999.
pub fn digits(number: u16) -> impl Iterator<Item = u8> + Clone {
    digits_up_to(number.into(), 999)
}

/// The same, with another limit.
pub fn digits_up_to(number: u32, most: u32) -> impl Iterator<Item = u8> + Clone {
    let rest = |&number: &u32| (number >= 10).then_some(number / 10);
    core::iter::successors(Some(number.min(most)), rest).map(|number| (number % 10) as u8)
}
