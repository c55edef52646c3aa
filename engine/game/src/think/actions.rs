//! Running a state's actions, which Doom calls code pointers, for an actor or for a weapon.

use sector0_math::Fixed;
use sector0_wad::Name;

use super::Simulation;
use crate::actor::{ActorId, PlayerId};
use crate::attacks::{Hitscan, aim::Shooter, spawning};
use crate::definitions::things::{Action, Flags, MAX_INSTANT_STATES, StateId, labels};
use crate::monsters;
use crate::player::weapon::Weapon;
use crate::portals::gun::shoot_mouth;

/// The most times that actions send an actor or a gun to another sequence in one tic.
const MAX_JUMPS: u8 = 3;

/// How far an actor or a gun has gone through its states in one tic. The rest waits for the next,
/// so that no loop of states can hang the game.
#[derive(Default)]
pub(super) struct Steps {
    jumps: u8,
    instant_states: u16,
}

impl Steps {
    #[inline]
    pub fn are_left(&self) -> bool {
        self.jumps < MAX_JUMPS && self.instant_states <= MAX_INSTANT_STATES
    }

    #[inline]
    pub fn count_jump(&mut self) {
        self.jumps += 1;
    }

    #[inline]
    pub fn count_instant_state(&mut self) {
        self.instant_states += 1;
    }
}

/// What follows an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    /// The state's next action.
    Next,
    /// No more of its actions.
    Stop,
    /// Another sequence.
    Jump(Name),
    /// That state.
    Enter(StateId),
}

impl Flow {
    fn stop_if(is_done: bool) -> Self {
        if is_done { Self::Stop } else { Self::Next }
    }

    fn jump_to(label: Option<Name>) -> Self {
        label.map_or(Self::Next, Self::Jump)
    }
}

impl Simulation {
    pub(super) fn weapon(&mut self, id: PlayerId) -> Weapon<'_> {
        Weapon { scene: &mut self.scene, player: &mut self.players[id], hearing: &mut self.hearing }
    }

    /// A tic of a player's gun and its flash.
    pub(super) fn move_psprites(&mut self, id: PlayerId, bob: Fixed) {
        let (body, mut next) = (self.players[id].body, self.weapon(id).tick_gun(bob));
        let mut steps = Steps::default();
        while let Some(state) = next.filter(|_| steps.are_left()) {
            self.weapon(id).set_gun_state(state);
            let flow = self.run_actions(body, state);
            next = if let Flow::Jump(label) = flow {
                steps.count_jump();
                self.weapon(id).first_state(label)
            } else if let Flow::Enter(state) = flow {
                steps.count_instant_state();
                Some(state)
            } else if self.scene.rules.types.states[state].is_instant {
                steps.count_instant_state();
                self.weapon(id).next_gun_state()
            } else {
                None
            };
        }
        for _ in 0..=MAX_INSTANT_STATES {
            let Some(state) = self.weapon(id).tick_flash() else { break };
            match self.run_actions(body, state) {
                Flow::Enter(state) => self.weapon(id).set_flash(Some(state)),
                _ if self.scene.rules.types.states[state].is_instant => {}
                _ => break,
            }
        }
    }

    /// For a weapon's state, the actor is the player's body.
    pub(super) fn run_actions(&mut self, id: ActorId, state: StateId) -> Flow {
        for place in self.scene.rules.types.states[state].actions.clone() {
            match self.run_action(id, place) {
                Flow::Next if !self.scene.actors[id].is(Flags::GONE) => {}
                flow => return flow,
            }
        }
        Flow::Next
    }

    /// Nearly all are a monster's looks and steps, so their code is kept apart from the rest.
    fn run_action(&mut self, id: ActorId, place: usize) -> Flow {
        let Self { scene, players, hearing, .. } = self;
        match scene.rules.types.actions[place] {
            Action::Look
            | Action::Chase
            | Action::VileChase { .. }
            | Action::Charge { .. }
            | Action::Follow
            | Action::Arrive(_)
                if players.steer(id, &scene.actors[id]) =>
            {
                Flow::Next
            }
            Action::Look => Flow::jump_to(monsters::look(scene, players, hearing, id)),
            Action::Chase => Flow::jump_to(monsters::chase(&mut self.movement(), id, false)),
            _ => self.run_rare_action(id, place),
        }
    }

    #[inline(never)]
    fn run_rare_action(&mut self, id: ActorId, place: usize) -> Flow {
        let Self { scene, players, .. } = self;
        match (scene.rules.types.actions[place], players.of(&scene.actors[id])) {
            (Action::Look | Action::Chase, _) => {}

            (Action::Refire { .. }, Some(player)) => {
                return Flow::jump_to(self.weapon(player).refire());
            }
            (Action::Ready, Some(player)) => return Flow::jump_to(self.weapon(player).ready()),
            (Action::Raise, Some(player)) => return Flow::jump_to(self.weapon(player).raise()),
            (Action::Lower, Some(player)) => return Flow::stop_if(self.weapon(player).lower()),
            (Action::CheckAmmo, Some(player)) => {
                return Flow::jump_to(self.weapon(player).check_ammo());
            }
            (Action::Spend(amount), Some(player)) => {
                let inventory = &mut players[player].inventory;
                let amount = amount.filter(|_| !inventory.has_ammo_per_shot(&scene.rules.types));
                return Flow::stop_if(!inventory.spend_ammo(amount, &scene.rules.types));
            }
            (Action::Drain(amount), Some(player)) => {
                players[player].inventory.drain_ammo(amount, &scene.rules.types);
            }
            (Action::Flash(label, state), Some(player)) => {
                self.weapon(player).start_flash(label, state);
            }
            (Action::Light(level), Some(player)) => players[player].psprites.extra_light = level,
            (Action::Ready | Action::Raise | Action::Lower | Action::CheckAmmo, None)
            | (Action::Spend(_) | Action::Drain(_) | Action::Flash(..) | Action::Light(_), None) => {
            }

            (Action::IfTarget, _) => return Flow::stop_if(scene.actors[id].target.is_none()),
            (Action::IfType(kind), _) => return Flow::stop_if(scene.actors[id].kind != kind),
            (Action::Every { tics }, _) => return Flow::stop_if(!scene.actors[id].is_due(tics)),
            (Action::VileChase { heal, sound }, _) => {
                let label = monsters::chase(&mut self.movement(), id, true);
                if label != Some(labels::HEAL) {
                    return Flow::jump_to(label);
                }
                self.scene.start_any_sound(id, sound);
                return Flow::Enter(heal);
            }
            (Action::Face, _) => monsters::face_target(scene, id),
            (Action::Refire { stubborn }, None) => {
                return Flow::jump_to(monsters::refire(scene, id, stubborn));
            }
            (Action::Fall, _) => scene.actors[id].body.flags -= Flags::SOLID,
            (Action::Boss { number }, _) => self.triggers().boss_death(id, number),
            (Action::Sound(sound), _) => scene.start_any_sound(id, sound),
            (Action::OwnSound(which), _) => {
                scene.start_any_sound(id, scene.type_of(id).sound(which))
            }

            (Action::Melee { dice, on_hit, has_brawn }, _) => {
                return Flow::stop_if(
                    Hitscan { triggers: self.triggers() }.melee(id, dice, on_hit, has_brawn),
                );
            }
            (Action::Hitscan { count, dice, spread, is_steady }, _) => {
                Hitscan { triggers: self.triggers() }
                    .fire_bullets(id, count, dice, spread, is_steady);
            }
            (Action::Missile { kind, turn }, _) => _ = self.combat().shoot_missile(id, kind, turn),
            (Action::Blast { damage }, _) => self.combat().explode(id, damage.into(), damage),
            (Action::Spray { kind, rays, dice }, _) => self.combat().spray(id, kind, rays, dice),
            (Action::Smite { damage, blast }, _) => {
                return Flow::stop_if(!self.combat().smite(id, damage, blast));
            }
            (Action::Charge { speed }, _) => self.combat().charge(id, speed),
            (Action::Home, _) => self.combat().home_in(id),
            (Action::Lob { kind, at }, _) => self.combat().lob(id, kind, at),

            (Action::Launch { kind, turn }, _) => {
                spawning::launch(&mut self.movement(), id, kind, turn)
            }
            (Action::SpawnOnTarget(kind), _) => spawning::spawn_on_target(scene, id, kind),
            (Action::Follow, _) => spawning::follow(scene, id),
            (Action::Leave { kind, scatter, count }, _) => {
                (0..count).for_each(|_| spawning::leave(scene, id, kind, scatter));
            }
            (Action::Arrive(cube), _) => {
                return spawning::arrive(scene, id, cube).map_or(Flow::Next, Flow::Enter);
            }
            (Action::Hatch { kind, chance }, _) => {
                return Flow::stop_if(spawning::hatch(scene, players, id, kind, chance));
            }
            (Action::Mbf(action), _) => return self.run_mbf_action(id, action),
            (Action::Portal(end), _) => {
                let slope = Shooter::new(scene, players, id).view_slope();
                shoot_mouth(scene, id, slope, end.into());
            }
        }
        Flow::Next
    }
}
