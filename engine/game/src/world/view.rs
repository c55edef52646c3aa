//! The world as the console player sees and hears it. "The player" here is always that one.

use alloc::vec::Vec;

use sector0_level::{Billboard, Billboards, Quirks, SectorId};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Name;

use super::World;
use crate::actor::{Actor, ActorId, PlayerId};
use crate::definitions::Rules;
use crate::definitions::basics::{Keys, Power};
use crate::definitions::cheats::Cheat;
use crate::definitions::things::{Flags, TypeId, Types, labels};
use crate::event::Event;
use crate::physics::slide::Slider;
use crate::player::cheating::{self, CheatFlags, HasWeapon};
use crate::player::{Feedback, Inventory, Player, WeaponSprite};
use crate::portals::bodies::leads_into_mouth;

/// Of more sounds than this in a level, the rest are not foreseen.
const MAX_LIKELY_SOUNDS: usize = 128;
/// Any slower, in units to a tic, and a player is shown standing.
const WALKING: Fixed = Fixed::ONE;

impl World {
    /// Chooses the live player for whom the world answers, who is at first [`PlayerId::FIRST`].
    /// Says whether there is such a player.
    pub fn set_console_player(&mut self, id: PlayerId) -> bool {
        let is_live = self.sim.players.is_live(id);
        if is_live {
            self.console_player = id;
        }
        is_live
    }

    /// The live player for whom the world answers.
    pub fn console_player(&self) -> PlayerId {
        self.console_player
    }

    fn console(&self) -> &Player {
        &self.sim.players[self.console_player]
    }

    fn types(&self) -> &Types {
        &self.rules().types
    }

    /// What the player saw and heard in the last tic.
    pub fn events(&self) -> impl Iterator<Item = Event> + '_ {
        self.sim.scene.events.perceived_by(self.console_player)
    }

    /// The player's body.
    pub fn player(&self) -> &Actor {
        &self.actors()[self.player_id()]
    }

    /// The place of the player's body in [`Self::actors`].
    pub fn player_id(&self) -> ActorId {
        self.console().body
    }

    /// Stands the player on the floor at a point, whatever is in the way.
    pub fn place_player(&mut self, at: Point, angle: Angle) {
        let player = &mut self.sim.players[self.console_player];
        (player.pitch, player.dip, player.bob) = (0, Fixed::ZERO, Fixed::ZERO);
        self.sim.scene.place(player.body, at, angle);
    }

    /// Whether the player has room all along the way to a point that is about a cell away.
    pub(crate) fn is_way_clear(&self, to: Point) -> bool {
        let (level, body) = (self.level(), self.player());
        let slider = Slider { level, actors: &self.sim.scene.actors, body };
        (1..=8).all(|eighths| slider.is_clear(body.at + (to - body.at) * Fixed::ratio(eighths, 8)))
            || leads_into_mouth(level, body, to)
            || self.inventory().cheats.contains(CheatFlags::NO_CLIP)
    }

    /// Lets the player cheat, and says whether the player now has what the cheat is for. A cheat
    /// that is not about the world does nothing.
    pub fn cheat(&mut self, cheat: Cheat, has_weapon: HasWeapon<'_>) -> bool {
        let player = &mut self.sim.players[self.console_player];
        cheating::apply(cheat, &mut self.sim.scene, player, has_weapon)
    }

    /// What the player carries.
    pub fn inventory(&self) -> &Inventory {
        &self.console().inventory
    }

    /// What the player takes on to the next level: no keys, and no power but lasting rewind.
    /// After a death exit, or for the dead of a netgame, it is a pistol start.
    pub fn inventory_to_carry(&self) -> Inventory {
        let loses_all =
            self.netgame().is_some() || self.level().quirks.contains(Quirks::DEATH_EXITS);
        match self.player().health <= 0 && loses_all {
            true => Inventory::new(self.types()),
            false => self.lasting_inventory(),
        }
    }

    fn lasting_inventory(&self) -> Inventory {
        let first_health = self.player().health.clamp(1, u16::MAX.into()) as u16;
        let mut powers = [0; _];
        if self.inventory().tics_left(Power::Rewind) == u16::MAX {
            powers[Power::Rewind as usize] = u16::MAX;
        }
        Inventory { first_health, keys: Keys::empty(), powers, ..self.inventory().clone() }
    }

    /// What a player who has died may start the level again with: the same, with a new game's
    /// health, no less than its ammunition, and none of this level's score.
    pub fn inventory_to_retry(&self) -> Inventory {
        let (mut inventory, new) = (self.lasting_inventory(), Inventory::new(self.types()));
        inventory.ammo.iter_mut().zip(new.ammo).for_each(|(has, least)| *has = least.max(*has));
        let score = inventory.score.saturating_sub(self.tally().score);
        Inventory { first_health: new.first_health, score, ..inventory }
    }

    /// What the screen's tint and the status bar's face go by.
    pub fn feedback(&self) -> Feedback {
        self.console().feedback
    }

    /// The rows by which the player looks up.
    pub fn pitch(&self) -> i32 {
        self.console().pitch()
    }

    /// The height from which the player sees.
    pub fn eye_z(&self) -> Fixed {
        self.console().eye_z(self.player())
    }

    /// The weapon, and then its flash.
    pub fn psprites(&self) -> impl Iterator<Item = WeaponSprite> + '_ {
        self.console().psprites.sprites(self.inventory(), self.types())
    }

    /// Levels of light that the weapon's flash adds to every sector.
    pub fn extra_light(&self) -> u8 {
        self.console().psprites.extra_light
    }

    /// The ammunition of the weapon in hand, if it uses any.
    pub fn ammo_in_hand(&self) -> Option<u16> {
        self.inventory().ammo_in_hand(self.types())
    }

    /// For each kind of ammunition, how much there is and how much there is room for.
    pub fn ammo_stock(&self) -> impl Iterator<Item = (u16, u16)> + '_ {
        let (inventory, types) = (self.inventory(), self.types());
        (0..types.ammo.len()).map(|ammo| (inventory.ammo[ammo], inventory.max_ammo(ammo, types)))
    }

    /// For each of the slots from 1 to 7, whether the player has a weapon in it.
    pub fn filled_slots(&self) -> [bool; 7] {
        let mut slots = [false; _];
        for weapon in self.inventory().owned() {
            let place = usize::from(self.types().weapon(weapon).slot).wrapping_sub(1);
            slots.get_mut(place).into_iter().for_each(|is_filled| *is_filled = true);
        }
        slots
    }

    /// The slot of the best weapon that can fire, unless that is the one in hand.
    pub fn better_slot(&self) -> Option<u8> {
        let (inventory, types) = (self.inventory(), self.types());
        let best = inventory.best_weapon(types).filter(|&best| Some(best) != inventory.weapon)?;
        types.weapon(best).slot.try_into().ok()
    }

    /// The types of the weapons that the player owns.
    pub fn weapons_owned(&self) -> impl Iterator<Item = TypeId> + '_ {
        self.inventory().owned().map(|weapon| self.types().weapons[usize::from(weapon)])
    }

    /// The type of the weapon in hand.
    pub fn weapon_in_hand(&self) -> Option<TypeId> {
        self.inventory().weapon_type(self.types())
    }

    /// The slot of the weapon in hand.
    pub fn slot_in_hand(&self) -> Option<u16> {
        self.inventory().weapon.map(|weapon| self.types().weapon(weapon).slot)
    }

    /// The sounds that this level can make, those of the player's weapons first.
    pub fn likely_sounds(&self) -> Vec<Name> {
        let mut names = Vec::new();
        let mut tell = |name| {
            if names.len() < MAX_LIKELY_SOUNDS && !names.contains(&name) {
                names.push(name);
            }
        };
        let Rules { types, actions, .. } = &**self.rules();
        let mut kinds = Vec::from_iter(types.fog);
        for actor in self.actors().iter().filter(|actor| !actor.is(Flags::GONE)) {
            kinds.extend((!kinds.contains(&actor.kind)).then_some(actor.kind));
        }
        self.weapons_owned().for_each(|kind| kinds.push(kind));
        types.sounds_of(kinds, &mut tell);
        actions.sounds(&mut tell);
        Rules::OWN_SOUNDS.iter().copied().for_each(tell);
        names
    }

    /// The type whose sprites stand for a live player, if the game has one. A player's own type
    /// may have none, and borrows those of the type named `echo`.
    pub fn likeness(&self) -> Option<TypeId> {
        self.types().echo.or(self.netgame().map(|_| self.types().player))
    }

    /// How a live player looks to others, or through a portal. None of it is state.
    fn player_billboard(&self, body: &Actor) -> Option<Billboard> {
        let (types, id) = (self.types(), body.player?);
        let own = |label| types.sequence(body.kind, label);
        if self.likeness()? == body.kind && body.state != own(labels::IDLE) {
            return body.billboard(types);
        }
        let label = match body.velocity.x.abs().max(body.velocity.y.abs()) {
            _ if body.health <= 0 => labels::DEATH,
            _ if self.sim.players[id].feedback.firing_tics > 0 => labels::SHOOT,
            speed if speed >= WALKING => labels::CHASE,
            _ => labels::IDLE,
        };
        let first = types.sequence(self.likeness()?, label);
        let length: u32 = types.run(first).map(|state| u32::from(state.tics)).sum();
        let dead_tics = self.standing(id).map(|it| it.dead_tics.into());
        // The dead come to lie still, and the other sequences repeat.
        let mut left = match label == labels::DEATH {
            true => dead_tics.unwrap_or(length),
            false => self.tic() % length.max(1),
        };
        let mut is_now =
            |tics: u16| left.checked_sub(tics.into()).map(|rest| left = rest).is_none();
        let state = types.run(first).find(|it| is_now(it.tics)).or(types.run(first).last())?;
        body.billboard_in(state)
    }
}

impl Billboards for World {
    fn in_sector(&self, sector: SectorId, visit: &mut dyn FnMut(&Billboard)) {
        let actors = &self.sim.scene.actors;
        for id in actors.in_sector(sector) {
            let actor = &actors[id];
            let billboard = if actor.is(Flags::ECHO) {
                // An echo walks through the player, and would fill the view as it did so.
                let viewer = self.player();
                actor
                    .billboard(self.types())
                    .filter(|_| !actor.overlaps(viewer.at, viewer.body.radius))
            } else if actor.player.is_none() || actor.is_doll() {
                actor.billboard(self.types())
            } else if id != self.player_id() {
                self.player_billboard(actor)
            } else {
                None
            };
            billboard.inspect(|billboard| visit(billboard));
        }
    }

    fn viewer(&self) -> Option<(SectorId, Billboard)> {
        Some((self.player().sector, self.player_billboard(self.player())?))
    }
}
