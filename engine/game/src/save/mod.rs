//! Snapshots: all that play has changed in a world, as bytes. `docs/saves.md` has the layout.
//!
//! ```text
//!   | the map's fingerprint | legend | core | changes to the level | actors |
//! ```
//!
//! The types here, and those within them, are the format: to add, remove or reorder a field is to
//! make a new version. A test loads a save of version 1, and fails if that is done by accident.

pub(crate) mod hangings;
mod legend;
mod origin;
mod restore;

use alloc::vec::Vec;

use sector0_math::Fixed;
use serde::{Deserialize, Serialize};

use crate::envelope::{self, append};
use crate::random::Random;
use crate::senses::Hearing;
use crate::specials::Specials;
use crate::things::TypeId;
use crate::{Exit, Player, Skill, Tally, World};
pub(crate) use legend::{Key, Relabel};
pub(crate) use origin::Origin;
pub use restore::Error;

/// What a world has one of.
#[derive(Serialize, Deserialize)]
struct Core {
    tic: u32,
    random: Random,
    skill: Skill,
    tally: Tally,
    exit: Option<Exit>,
    widest: Fixed,
    player: Player,
    /// The type of the weapon in hand, to whose states the hands refer.
    wielded: Option<TypeId>,
    hearing: Hearing,
    specials: Specials,
}

impl World {
    /// What [`Self::restore`] needs to bring this moment back.
    pub fn snapshot(&self) -> Result<Vec<u8>, envelope::Error> {
        let (mut body, mut keys) = (Vec::new(), Vec::new());
        let note: Relabel<'_> = &mut |key| {
            if let Err(place) = keys.binary_search(&key) {
                keys.insert(place, key);
            }
            Some(key.id())
        };
        let &Self { tic, skill, tally, exit, widest, .. } = self;
        let (random, player) = (self.random.clone(), self.player.clone());
        let (hearing, specials) = (self.hearing.clone(), self.specials.under_way());
        let wielded = self.weapon_in_hand();
        let mut core =
            Core { tic, random, skill, tally, exit, widest, player, wielded, hearing, specials };
        core.relabel(note);
        append(&mut body, &core)?;
        for mut change in self.origin.changes(&self.level) {
            change.relabel(note);
            append(&mut body, &Some(change))?;
        }
        append(&mut body, &None::<origin::Change>)?;
        for mut actor in self.actors.iter().cloned() {
            legend::relabel_actor(&mut actor, note);
            append(&mut body, &actor)?;
        }

        let mut bytes = Vec::new();
        append(&mut bytes, &(self.origin.fingerprint, keys.len() as u32))?;
        keys.iter().try_for_each(|&key| append(&mut bytes, &(key, self.term(key))))?;
        bytes.try_reserve_exact(body.len()).map_err(|_| envelope::Error::NoMemory)?;
        bytes.extend_from_slice(&body);
        Ok(bytes)
    }
}
