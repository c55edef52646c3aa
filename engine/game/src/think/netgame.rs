//! A netgame's part of a tic: players who leave or start another life, items that come back, and
//! the limits of a deathmatch.

use super::Simulation;
use crate::actor::{Actor, ActorId, Ai, PlayerId};
use crate::command::{Buttons, Command};
use crate::definitions::basics::{Exit, Keys};
use crate::definitions::things::{Flags, labels};
use crate::netgame::RESPAWN_TICS;
use crate::player::{Inventory, Player, starts::move_to_start};
use sector0_math::Fixed;

/// Of more bodies than this lying about, one goes.
const MAX_CORPSES: usize = 16;
/// The fog of a new life is this far ahead of it.
const FOG_DISTANCE: Fixed = Fixed::int(20);

impl Simulation {
    /// Moves the players of a new netgame to their starts, now that the map's things are there.
    #[cold]
    pub fn seat_players(&mut self) {
        for (_, player) in self.players.live() {
            self.scene.actors[player.body].body.flags -= Flags::SOLID;
        }
        for id in (0..self.players.live().count() as u8).map(PlayerId) {
            self.begin_life(id, self.players[id].inventory.clone());
        }
    }

    /// Acts on a command that leaves or respawns. False if the player takes no part in this tic.
    #[inline(never)]
    pub(super) fn takes_part(&mut self, id: PlayerId, command: Command) -> bool {
        let (body, scene) = (self.players[id].body, &mut self.scene);
        let Some(standing) = scene.netgame.as_mut().map(|it| it.standing(id)) else { return true };
        let is_dead = scene.actors[body].health <= 0;
        standing.dead_tics = if is_dead { standing.dead_tics.min(RESPAWN_TICS - 1) + 1 } else { 0 };
        let has_left = command == Command::LEAVE;
        let is_ready = standing.dead_tics == RESPAWN_TICS
            && command.buttons.intersects(Buttons::USE | Buttons::FIRE);
        match (core::mem::replace(&mut standing.has_left, has_left), has_left) {
            (false, true) => self.vanish(body),
            (true, false) => self.respawn(id),
            (false, false) if is_ready => {
                self.leave_corpse(body);
                self.respawn(id);
            }
            _ => {}
        }
        !has_left
    }

    /// Brings items back, and ends a deathmatch at its limit.
    #[inline(never)]
    pub(super) fn tick_netgame(&mut self) {
        let scene = &mut self.scene;
        let Some(netgame) = &mut scene.netgame else { return };
        if netgame.is_over(scene.tic.saturating_add(1)) {
            self.specials.exit.get_or_insert(Exit::Normal);
        }
        if netgame.taken.first().is_some_and(|it| it.returns_at_tic <= scene.tic) {
            let spawn_point = netgame.taken.remove(0).spawn_point;
            if let Some(item) = scene.spawn_map_thing(spawn_point) {
                scene.spawn_fog(scene.actors[item].at, scene.actors[item].z);
            }
        }
    }

    #[cold]
    fn vanish(&mut self, body: ActorId) {
        let actor = &mut self.scene.actors[body];
        (actor.body.flags, actor.health, actor.state) = (Flags::INVISIBLE, 0, None);
        actor.tics_left = 0;
        let (at, z) = (actor.at, actor.z);
        // One who left in an earlier map was never here.
        if self.scene.tic > 0 {
            self.scene.spawn_fog(at, z);
        }
    }

    /// The body goes on as the same actor, so a rocket that it has fired still scores for it.
    #[cold]
    fn leave_corpse(&mut self, body: ActorId) {
        let scene = &mut self.scene;
        if !(scene.actors[body].is(Flags::CORPSE) && scene.has_sequence(body, labels::DEATH)) {
            return;
        }
        let corpse = Actor { player: None, ..scene.actors[body].clone() };
        let is_corpse = |it: &Actor| {
            it.kind == corpse.kind && it.player.is_none() && !it.is(Flags::GONE | Flags::SHOOTABLE)
        };
        let mut lying = scene.actors.table.entries().filter(|it| is_corpse(it.1)).map(|it| it.0);
        let first = lying.next();
        if let Some(first) = first.filter(|_| 1 + lying.count() >= MAX_CORPSES) {
            scene.remove(first);
        }
        scene.actors.add(&scene.level, corpse);
    }

    /// With a pistol start, but for the keys and the score.
    #[cold]
    fn respawn(&mut self, id: PlayerId) {
        let Inventory { keys, score, .. } = self.players[id].inventory;
        self.begin_life(id, Inventory { keys, score, ..Inventory::new(&self.scene.rules.types) });
        let Actor { at, z, angle, .. } = self.scene.actors[self.players[id].body];
        self.scene.spawn_fog(at + angle.unit() * FOG_DISTANCE, z);
    }

    #[cold]
    fn begin_life(&mut self, id: PlayerId, mut inventory: Inventory) {
        let (body, scene) = (self.players[id].body, &mut self.scene);
        if scene.netgame.as_ref().is_some_and(|it| it.rules.is_deathmatch()) {
            inventory.keys = Keys::all();
        }
        let (whole, actor) =
            (scene.rules.types.body(scene.rules.types.player), &mut scene.actors[body]);
        (actor.body, actor.health) = (whole, inventory.first_health.into());
        (actor.ai, actor.owner, actor.target, actor.toggled_bits) = (Ai::default(), None, None, 0);
        actor.body.flags -= Flags::SOLID;
        move_to_start(scene, id, body);
        scene.actors[body].body.flags = whole.flags | id.colour_flags();
        scene.start_sequence(body, labels::IDLE);
        self.players[id] = Player::new(body, inventory);
    }
}
