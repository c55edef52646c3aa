//! The actions by which players and monsters attack.
//!
//! ```text
//!   aim           autoaim, which only looks
//!   hitscan       melee and bullets
//!   explosions    splash damage, the BFG's spray and the arch-vile's attack
//!   missiles      throwing them, and their flight
//!   seeking       how they find a tracer and turn to it
//!   touching      things that bounce, or die at a touch
//!   spawning      actions that bring in other things
//! ```

pub(crate) mod aim;
mod explosions;
mod hitscan;
mod missiles;
pub(crate) mod seeking;
pub(crate) mod spawning;
pub(crate) mod touching;

use crate::actor::ActorId;
use crate::damage::{Damage, inflict};
use crate::player::Players;
use crate::scene::Scene;
use aim::Shooter;
pub(crate) use hitscan::Hitscan;

/// The scene in which attacks land, and the players whom they may come from or hurt.
pub(crate) struct Combat<'a> {
    pub scene: &'a mut Scene,
    pub players: &'a mut Players,
}

impl Combat<'_> {
    fn shooter(&self, id: ActorId) -> Shooter<'_> {
        Shooter::new(self.scene, self.players, id)
    }

    fn damage(&mut self, victim: ActorId, damage: Damage) {
        inflict(self.scene, self.players, victim, damage);
    }
}
