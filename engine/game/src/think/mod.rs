//! The order of a tic: each player's command, then each actor's turn, then the specials.
//!
//! This is the one module that sees all the state. It lends the parts to those that do the work.

mod actions;
mod actors;
mod mbf_actions;
mod netgame;
mod player;

use crate::actor::PlayerId;
use crate::attacks::Combat;
use crate::command::Command;
use crate::definitions::sounds;
use crate::hearing::Hearing;
use crate::monsters::friends::list_friends;
use crate::movement::Movement;
use crate::player::Players;
use crate::portals::bodies::empty_shut_mouths;
use crate::scene::Scene;
use crate::specials::{Specials, Triggers};
use player::PlayerTurn;

/// The state of a world at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Simulation {
    pub scene: Scene,
    pub players: Players,
    pub specials: Specials,
    pub hearing: Hearing,
}

impl Simulation {
    /// Runs a tic, with the live players' commands by their ids.
    pub fn tick(&mut self, commands: &[Command]) {
        let exit = self.specials.exit;
        for id in Players::IDS {
            if self.players.is_live(id) {
                let command = commands.get(usize::from(id.0)).copied().unwrap_or_default();
                if self.scene.netgame.is_none() || self.takes_part(id, command) {
                    self.run_command(id, command);
                }
            }
        }
        if self.scene.has_friends {
            list_friends(&mut self.scene);
        }
        self.tick_actors();
        self.specials.tick(&mut self.scene, &mut self.players);
        empty_shut_mouths(&mut self.scene);
        if self.scene.netgame.is_some() {
            self.tick_netgame();
        }
        if self.specials.exit != exit {
            self.scene.events.sound(Some(sounds::EXIT), None);
        }
        self.scene.tic = self.scene.tic.wrapping_add(1);
    }

    /// A player's part of a tic, whether the command is live or recorded.
    pub fn run_command(&mut self, id: PlayerId, command: Command) {
        let bob = PlayerTurn::new(self.movement(), id).think(command);
        self.move_psprites(id, bob * 2);
    }

    #[inline]
    fn triggers(&mut self) -> Triggers<'_> {
        Triggers::new(&mut self.scene, &mut self.players, &mut self.specials)
    }

    #[inline]
    pub fn movement(&mut self) -> Movement<'_> {
        Movement { triggers: self.triggers() }
    }

    #[inline]
    fn combat(&mut self) -> Combat<'_> {
        Combat { scene: &mut self.scene, players: &mut self.players }
    }
}
