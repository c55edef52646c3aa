//! An actor's turn: it moves, its state runs down, and a new state runs its actions.
//!
//! Only the actor's own turn runs its actions. Whatever else changes its state, as damage does,
//! just marks it fresh. So no chain of exploding barrels can run the stack out.

use sector0_math::{Fixed, Point};

use super::Simulation;
use super::actions::{Flow, Steps};
use crate::actor::{Actor, ActorId};
use crate::attacks::touching::{bounce_off_wall, rebound};
use crate::definitions::basics::Skill;
use crate::definitions::things::Flags;
use crate::monsters::resurrection::nightmare_respawn;
use crate::physics::{fall, fall_under, hover};

/// Most actors only stand and count down. Does that, or else says that more is to be done.
#[inline]
fn needs_turn(actor: &mut Actor, skill: Skill) -> bool {
    if !actor.is_resting.0.get() {
        if !is_resting(actor, skill) {
            return true;
        }
        actor.is_resting.0.set(true);
    }
    match actor.tics_left {
        0 => {}
        1 => return true,
        _ => actor.tics_left -= 1,
    }
    false
}

#[inline]
fn is_resting(actor: &Actor, skill: Skill) -> bool {
    let may_rise =
        actor.is(Flags::CORPSE) && (actor.is(Flags::FLOATING) || skill == Skill::Nightmare);
    !may_rise && !actor.is(Flags::FRESH | Flags::MISSILE | Flags::TOUCHY) && is_still(actor)
}

/// Whether [`Simulation::drift`] may move it.
#[inline]
fn is_adrift(actor: &Actor) -> bool {
    actor.is(Flags::FLOATING) || !is_still(actor)
}

#[inline]
fn is_still(actor: &Actor) -> bool {
    actor.velocity == Point::ZERO && actor.rise == Fixed::ZERO && actor.z == actor.opening.floor
}

impl Simulation {
    /// What is spawned meanwhile is in a free place or at the end, so it may act in the same tic.
    pub(super) fn tick_actors(&mut self) {
        let (mut next, skill) = (0, self.scene.skill);
        while let Some(idle) = self.scene.actors.table.as_mut_slice()[next..]
            .iter_mut()
            .position(|it| needs_turn(it, skill))
        {
            self.take_turn(ActorId((next + idle) as u32));
            next += idle + 1;
        }
    }

    #[inline(never)]
    fn take_turn(&mut self, id: ActorId) {
        let actor = &self.scene.actors[id];
        if actor.is(Flags::MISSILE) {
            self.combat().fly(id);
        } else if !self.players.steer(id, actor) && is_adrift(actor) {
            self.drift(id);
        } else if actor.is(Flags::TOUCHY) {
            self.combat().die_if_touched(id);
        }
        let scene = &mut self.scene;
        let actor = &mut scene.actors[id];
        match actor.state {
            _ if actor.is(Flags::FRESH) => {}
            Some(state) if actor.tics_left == 1 => scene.leave_state(id, state),
            _ if actor.tics_left > 0 => actor.tics_left -= 1,
            _ if actor.is(Flags::CORPSE) && scene.skill == Skill::Nightmare => {
                nightmare_respawn(scene, id)
            }
            _ => {}
        }
        let mut steps = Steps::default();
        while steps.are_left() {
            let actor = &mut self.scene.actors[id];
            let Some(state) = actor.state.filter(|_| actor.is(Flags::FRESH)) else { break };
            actor.body.flags -= Flags::FRESH;
            let flow = self.run_actions(id, state);
            let scene = &mut self.scene;
            match flow {
                Flow::Jump(label) => scene.jump(id, label),
                Flow::Enter(state) => {
                    scene.set_state(id, state);
                    steps.count_instant_state();
                    continue;
                }
                _ if scene.rules.types.states[state].is_instant
                    && !scene.actors[id].is(Flags::FRESH | Flags::GONE) =>
                {
                    scene.leave_state(id, state);
                    steps.count_instant_state();
                    continue;
                }
                _ => {}
            }
            steps.count_jump();
        }
    }

    /// A tic of being thrust, charging, hovering or falling.
    #[inline(never)]
    fn drift(&mut self, id: ActorId) {
        if self.scene.actors[id].is(Flags::TOUCHY) {
            self.combat().die_if_touched(id);
        }
        if self.scene.actors[id].is(Flags::BOUNCES) {
            return self.bounce(id);
        }
        if self.scene.actors[id].velocity != Point::ZERO
            && let Some(blocked) = self.movement().coast(id)
        {
            self.combat().end_charge(id, blocked);
        }
        let actors = &mut self.scene.actors;
        if actors[id].body.flags.contains(Flags::FLOATING | Flags::MONSTER)
            && !actors[id].is(Flags::CHARGING | Flags::KEEPS_HEIGHT)
            && let Some(target) = actors[id].target
        {
            let rise = hover(&actors[id], &actors[target]);
            actors[id].z += rise;
        }
        fall(&mut actors[id]);
    }

    /// The same for a thing that bounces.
    #[inline(never)]
    fn bounce(&mut self, id: ActorId) {
        let Actor { at, velocity, z, opening, .. } = self.scene.actors[id];
        if velocity != Point::ZERO {
            self.scene.actors[id].body.flags |= Flags::CARRIED;
            self.movement().coast(id);
            if self.scene.actors[id].at == at {
                bounce_off_wall(&mut self.scene, id, velocity);
            } else if z > opening.floor {
                self.scene.actors[id].velocity = velocity;
            }
            if !self.scene.actors[id].is(Flags::SOLID) {
                self.combat().hit_in_passing(id);
            }
        }
        let gravity = self.scene.gravity_of(id);
        let impact = fall_under(&mut self.scene.actors[id], gravity);
        if impact != Fixed::ZERO {
            self.scene.actors[id].rise = rebound(&self.scene, id, impact).unwrap_or_default();
        }
    }
}
