//! A player's turn: what one [`Command`] does to the body, the view and the choice of weapon.
//!
//! The body is the player's actor, Doom's `player->mo`. A command with [`Buttons::STRIDE`] comes
//! from crawler mode, which moves by whole cells of a grid and has no momentum.

use sector0_level::Grid;
use sector0_math::{Angle, Fixed, Point};

use crate::actor::{Actor, ActorId, PlayerId};
use crate::command::{Buttons, Command};
use crate::damage::{Damage, FATAL, inflict};
use crate::definitions::basics::Power;
use crate::definitions::{sounds, things::Flags};
use crate::movement::Movement;
use crate::physics::{fall, rub_on_floor};
use crate::player::{MAX_PITCH, Player, weapon};
use crate::scene::Scene;

/// A landing faster than this dips the view.
const HARD_LANDING: Fixed = Fixed::int(8);
const MAX_DIP: Fixed = Fixed::int(24);
/// How far the eye sinks in death.
const DEATH_DIP: Fixed = Fixed::int(35);
const MAX_BOB: Fixed = Fixed::int(8);
/// The eye bobs once in 20 tics.
const BOB_PER_TIC: u32 = u32::MAX / 20;
const USE_RANGE: Fixed = Fixed::int(64);
/// The same in crawler mode, where a door is never nearer than 64.
const CRAWLER_USE_RANGE: Fixed = Fixed::int(72);

pub(super) struct PlayerTurn<'a> {
    movement: Movement<'a>,
    id: PlayerId,
    body: ActorId,
}

impl<'a> PlayerTurn<'a> {
    pub fn new(movement: Movement<'a>, id: PlayerId) -> Self {
        Self { body: movement.triggers.players[id].body, movement, id }
    }

    fn parts(&mut self) -> (&mut Scene, &mut Player) {
        (self.movement.triggers.scene, &mut self.movement.triggers.players[self.id])
    }

    /// Gives how far the player's speed makes the view bob.
    pub fn think(mut self, command: Command) -> Fixed {
        let (body, (scene, player)) = (self.body, self.parts());
        let command = if scene.actors[body].health > 0 { command } else { Command::WAIT };
        let before = core::mem::replace(&mut player.last_command, command);
        let Player { feedback, inventory, .. } = player;
        feedback.damage_count = feedback.damage_count.saturating_sub(1);
        feedback.bonus_count = feedback.bonus_count.saturating_sub(1);
        let is_firing = command.buttons.contains(Buttons::FIRE);
        feedback.firing_tics = if is_firing { feedback.firing_tics.saturating_add(1) } else { 0 };
        inventory.tick_powers();
        let is_shadowy = scene.type_of(body).body.flags.contains(Flags::SHADOW);
        scene.actors[body]
            .body
            .flags
            .set(Flags::SHADOW, inventory.has(Power::Invisible) || is_shadowy);

        let is_frozen = player.frozen_tics > 0;
        player.frozen_tics = player.frozen_tics.saturating_sub(1);
        let jolt = self.walk(if is_frozen { Command::WAIT } else { command });

        let (scene, player) = self.parts();
        let pitch = (player.pitch() + i32::from(command.look)).clamp(-MAX_PITCH, MAX_PITCH);
        player.pitch = if command.buttons.contains(Buttons::CENTRE) { 0 } else { pitch as i8 };
        let Point { x, y } = scene.actors[body].velocity;
        let bob = ((x * x + y * y) >> 3).clamp(Fixed::ZERO, MAX_BOB);
        if scene.actors[body].health <= 0 {
            death_think(scene, player);
            return bob;
        }
        // The eye eases back up after a jolt.
        let dip = (player.dip + jolt).min(MAX_DIP);
        player.dip = (dip - (dip >> 3) - Fixed::ONE).max(Fixed::ZERO);
        player.bob = bob * Angle(scene.tic.wrapping_mul(BOB_PER_TIC)).sin();
        self.movement.touch_items(body);
        let (scene, player) = self.parts();
        weapon::choose(player, &scene.rules.types, command, before);
        if (command.buttons - before.buttons).contains(Buttons::USE) {
            let strides = command.buttons.contains(Buttons::STRIDE);
            self.movement
                .triggers
                .use_lines(body, if strides { CRAWLER_USE_RANGE } else { USE_RANGE });
        }
        bob
    }

    /// Moves for a tic, and gives the jolt of a step up or a hard landing.
    fn walk(&mut self, command: Command) -> Fixed {
        let friction = self.movement.triggers.friction_under(self.body);
        let (id, scene) = (self.body, &mut *self.movement.triggers.scene);
        let body = &mut scene.actors[id];
        body.angle += Angle((i32::from(command.turn) << 16) as u32);
        let (z_before, on_floor) = (body.z, body.z <= body.opening.floor);
        let grip = friction.grip_at(body.velocity);
        let push = |turn, force: i8| (body.angle + turn).unit() * (grip * i32::from(force));
        let thrust = push(Angle::ZERO, command.forward) + push(Angle::QUARTER, command.left);
        let strides = command.buttons.contains(Buttons::STRIDE);
        if scene.level.is_pit(body.sector) {
            // Whoever is over the edge slips in, and so cannot run across.
            body.velocity = (Grid::centre_near(body.at) - body.at) * Fixed::ratio(1, 4);
        } else if strides {
            let ahead = body.angle.unit();
            let (forward, left) = (i32::from(command.forward), i32::from(command.left));
            let (x, y) = (ahead.x * forward - ahead.y * left, ahead.y * forward + ahead.x * left);
            body.velocity = Point { x: x >> 3, y: y >> 3 };
        } else if on_floor {
            body.velocity += thrust;
        }

        let cheats = self.movement.triggers.players[self.id].inventory.cheats;
        let z_before = z_before + self.movement.move_player(id, cheats);
        let friction = self.movement.triggers.friction_under(id);
        let (scene, players) =
            (&mut *self.movement.triggers.scene, &mut *self.movement.triggers.players);
        let has_teleported = players[self.id].frozen_tics > 0;
        let climbed = if has_teleported { Fixed::ZERO } else { scene.actors[id].z - z_before };
        let impact = fall(&mut scene.actors[id]);
        if impact > HARD_LANDING {
            scene.start_sound(id, sounds::HARD_LANDING);
        }
        let Actor { sector, z, .. } = scene.actors[id];
        if scene.level.is_pit(sector) && z <= scene.level.state.sectors[sector].floor.height {
            inflict(scene, players, id, Damage::environmental(FATAL));
        }

        let body = &mut scene.actors[id];
        if strides && body.z <= body.opening.floor {
            body.velocity = Point::ZERO;
        }
        body.body.flags -= Flags::CARRIED;
        rub_on_floor(body, friction, thrust != Point::ZERO);
        climbed.max(Fixed::ZERO) + if impact > HARD_LANDING { impact } else { Fixed::ZERO }
    }
}

/// The dead sink to the floor, and turn to see who did it.
fn death_think(scene: &mut Scene, player: &mut Player) {
    (player.dip, player.bob) = ((player.dip + Fixed::ONE).min(DEATH_DIP), Fixed::ZERO);
    player.pitch -= player.pitch.signum();
    let (actors, body) = (&mut scene.actors, player.body);
    if let Some(killer) = actors[body].owner.filter(|&it| it != body && !actors[it].is(Flags::GONE))
    {
        let bearing = Angle::of(actors[killer].at - actors[body].at);
        actors[body].turn_towards(bearing, Angle::degrees(5));
    }
}
