//! The table of players. A live player's commands come with each tic. An echo, which is an earlier
//! self of a time traveller, is a player whose commands come from a recording.

use core::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Player;
use crate::actor::{Actor, ActorId, MAX_PLAYERS, PlayerId};
use crate::definitions::things::Flags;

/// An echo's place in its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Echo {
    /// The number of the track that it follows.
    pub track: u32,
    /// For how long it has been away from the recorded path.
    pub astray_tics: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// None for a live player.
    pub echo: Option<Echo>,
    pub player: Player,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Players {
    /// The first always has a live player. So has, or an echo, each that an actor names.
    pub slots: [Option<Slot>; MAX_PLAYERS],
    /// The echo whose command is being run, if any. See [`Self::of`].
    #[serde(skip)]
    pub acting_echo: Option<PlayerId>,
}

impl Index<PlayerId> for Players {
    type Output = Player;

    #[inline]
    fn index(&self, id: PlayerId) -> &Player {
        &self.slots[usize::from(id.0)].as_ref().expect("no such player").player
    }
}

impl IndexMut<PlayerId> for Players {
    #[inline]
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.slots[usize::from(id.0)].as_mut().expect("no such player").player
    }
}

impl Players {
    /// Every slot's id, filled or not.
    pub const IDS: [PlayerId; MAX_PLAYERS] = [PlayerId(0), PlayerId(1), PlayerId(2), PlayerId(3)];

    #[inline]
    pub fn slot(&self, id: PlayerId) -> Option<&Slot> {
        self.slots.get(usize::from(id.0))?.as_ref()
    }

    #[inline]
    pub fn is_live(&self, id: PlayerId) -> bool {
        self.slot(id).is_some_and(|slot| slot.echo.is_none())
    }

    /// The players who are not echoes.
    pub fn live(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        Self::IDS.into_iter().filter(|&id| self.is_live(id)).map(|id| (id, &self[id]))
    }

    pub fn is_solo(&self) -> bool {
        self.live().nth(1).is_none()
    }

    /// The first body that `suits` a monster which looks for a target. It prefers echoes.
    #[inline]
    pub fn find_body(&self, mut suits: impl FnMut(ActorId) -> bool) -> Option<ActorId> {
        let [first, others @ ..] = &self.slots;
        // Echoes come after the one live player, who is then put last.
        let has_echoes = others.iter().flatten().any(|slot| slot.echo.is_some());
        let order = match has_echoes {
            true => [&others[0], &others[1], &others[2], first],
            false => self.slots.each_ref(),
        };
        for slot in order {
            if let Some(slot) = slot
                && suits(slot.player.body)
            {
                return Some(slot.player.body);
            }
        }
        None
    }

    /// The player whose keys, armour and weapon count for an actor.
    ///
    /// An echo has those only for what its own commands do. To a monster or a crusher it is a
    /// thing like any other, with the health of its type and no armour.
    #[inline]
    pub fn of(&self, actor: &Actor) -> Option<PlayerId> {
        actor.player.filter(|_| !actor.is(Flags::ECHO) || self.acting_echo == actor.player)
    }

    /// Whether commands move an actor. They do not move a voodoo doll, or a dead echo.
    #[inline]
    pub fn steer(&self, id: ActorId, actor: &Actor) -> bool {
        actor.player.is_some_and(|player| match actor.is(Flags::ECHO) {
            true => actor.is(Flags::SHOOTABLE),
            false => self[player].body == id,
        })
    }
}
