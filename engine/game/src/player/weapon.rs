//! A player's weapon: two psprites, the gun and its muzzle flash.
//!
//! Each runs through states as an actor does. This module says which state comes next, and its
//! caller runs that state's actions with the player's body for their actor. Between shots the gun
//! is in its `idle` sequence, and only then is it fired or lowered.
//!
//! A `scripted` weapon, as Doom's are, says all that with actions. It moves by `raise` and `lower`
//! in its `select` and `deselect` sequences, and is at rest in whichever states have `ready`.

use sector0_level::{Id, Quirks, SpriteFrame, SpriteLight};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use super::{Inventory, Player};
use crate::command::{Buttons, Command};
use crate::definitions::basics::Power;
use crate::definitions::things::{FlashState, StateId, Then, TypeId, Types, WeaponBits, labels};
use crate::hearing::Hearing;
use crate::scene::Scene;

/// Pixels from where a weapon rests to where it is out of sight, and pixels to a tic on the way.
const LOWERED: u8 = 96;
const RAISE_SPEED: u8 = 6;
/// The weapon bobs from side to side once in 64 tics.
const BOB_PER_TIC: u32 = 1 << 26;

/// A psprite, as it is to be drawn in front of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct WeaponSprite {
    pub sprite_frame: SpriteFrame,
    pub sprite_light: SpriteLight,
    /// Pixels to the right of, and below, where it rests.
    pub offset: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PspriteState {
    pub state: StateId,
    tics_left: u16,
}

impl PspriteState {
    fn new(state: StateId, types: &Types) -> Self {
        Self { state, tics_left: types.states[state].tics }
    }

    /// Counts a tic off, unless it is the state's last.
    fn is_over(&mut self) -> bool {
        let is_last = self.tics_left == 1;
        self.tics_left -= u16::from(self.tics_left > 1);
        is_last
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Psprites {
    pub gun: Option<PspriteState>,
    pub flash: Option<PspriteState>,
    /// The weapon to change to.
    pub pending_weapon: Option<u8>,
    /// The flash has begun, and has yet to run its first actions.
    flash_is_fresh: bool,
    /// The gun is not at rest, and can be neither fired nor changed.
    pub is_firing: bool,
    /// The trigger has been held since the shot before.
    pub is_refiring: bool,
    lowered: u8,
    bob: Point,
    pub extra_light: u8,
}

impl Psprites {
    pub fn new() -> Self {
        Self { lowered: LOWERED, ..Self::default() }
    }

    /// Puts a scripted gun that is on its way up or down in the sequence for that.
    pub fn enter_change_of_weapon(&mut self, kind: TypeId, types: &Types) {
        let is_leaving = self.pending_weapon.is_some();
        let first =
            types.sequence(kind, if is_leaving { labels::DESELECT } else { labels::SELECT });
        if let Some(first) = first.filter(|_| self.gun.is_some() && self.lowered > 0) {
            (self.gun, self.is_firing) = (Some(PspriteState::new(first, types)), is_leaving);
        }
    }

    /// The gun, and then its flash.
    pub fn sprites(
        &self,
        inventory: &Inventory,
        types: &Types,
    ) -> impl Iterator<Item = WeaponSprite> {
        let offset = self.bob + Point::int(0, self.lowered.into());
        let shadow = inventory.has(Power::Invisible).then_some(SpriteLight::Shadow);
        let shown = [self.gun, self.flash].into_iter().flatten().filter(|_| self.lowered < LOWERED);
        shown.filter_map(move |psprite| {
            let state = &types.states[psprite.state];
            let sprite_light = shadow.unwrap_or(state.sprite_light);
            Some(WeaponSprite { sprite_frame: state.sprite_frame?, sprite_light, offset })
        })
    }
}

/// Notes the weapon that a command asks for. `before` is the command of the tic before.
pub(crate) fn choose(player: &mut Player, types: &Types, command: Command, before: Command) {
    let (inventory, pressed) = (&player.inventory, command.buttons - before.buttons);
    let now = player.psprites.pending_weapon.or(inventory.weapon);
    let loaded = inventory.owned().filter(|&weapon| inventory.can_fire(weapon, types));
    // Among a slot's weapons the last defined comes first, and then the others in turn.
    let back = |all: &mut dyn Iterator<Item = u8>| all.max_by_key(|&it| (Some(it) < now, it));
    let chosen = if command.slot != 0 && command.slot != before.slot {
        let is_in_slot = |weapon: &u8| types.weapon(*weapon).slot == command.slot.into();
        back(&mut inventory.owned().filter(is_in_slot))
    } else if pressed.contains(Buttons::NEXT_WEAPON) {
        loaded.min_by_key(|&it| (Some(it) <= now, it))
    } else if pressed.contains(Buttons::PREVIOUS_WEAPON) {
        back(&mut { loaded })
    } else {
        None
    };
    player.psprites.pending_weapon = chosen.or(player.psprites.pending_weapon);
}

/// One player's weapon, with what its sound and its noise reach.
pub(crate) struct Weapon<'a> {
    pub scene: &'a mut Scene,
    pub player: &'a mut Player,
    pub hearing: &'a mut Hearing,
}

impl Weapon<'_> {
    /// Lowers, raises, bobs or fires the gun for a tic. Gives the state to enter, if one is due.
    pub fn tick_gun(&mut self, bob: Fixed) -> Option<StateId> {
        let script = |label| self.is_scripted().then(|| self.sequence(label)).flatten();
        let (select, deselect) = (script(labels::SELECT), script(labels::DESELECT));
        let Player { body, inventory, psprites, .. } = self.player;
        let (body, weapon) = (*body, inventory.weapon);
        let is_alive = self.scene.actors[body].health > 0;
        let is_kept = psprites.pending_weapon.take_if(|it| Some(*it) == weapon).is_some();
        if !is_alive || (psprites.pending_weapon.is_some() && !psprites.is_firing) {
            let deselect = deselect.filter(|_| is_alive && psprites.gun.is_some());
            if deselect.is_none() {
                self.lower();
            }
            deselect
        } else if psprites.gun.is_none() {
            // Unless weapons are prompt, the first tic only brings one to hand, though `select` raises it.
            let waits =
                select.is_some() && !self.scene.level.quirks.contains(Quirks::PROMPT_WEAPONS);
            psprites.lowered = psprites.lowered.min(LOWERED) + u8::from(waits) * RAISE_SPEED;
            let first = select.or_else(|| self.first_state(labels::IDLE))?;
            self.scene.start_any_sound(body, self.scene.rules.types.weapon(weapon?).wake_sound);
            Some(first)
        } else if psprites.lowered > 0 && select.is_none() {
            psprites.lowered = psprites.lowered.saturating_sub(RAISE_SPEED);
            None
        } else if psprites.lowered > 0 && is_kept {
            select
        } else {
            self.tick_gun_in_hand(bob)
        }
    }

    fn tick_gun_in_hand(&mut self, bob: Fixed) -> Option<StateId> {
        let psprites = &mut self.player.psprites;
        if !psprites.is_firing && psprites.lowered == 0 {
            let phase = Angle(self.scene.tic.wrapping_mul(BOB_PER_TIC));
            psprites.bob = Point { x: bob * phase.cos(), y: bob * phase.sin().abs() };
            if let Some(label) = self.start_firing() {
                return self.first_state(label);
            }
        }
        self.player.psprites.gun.as_mut()?.is_over().then(|| self.next_gun_state())?
    }

    /// The state that follows the gun's.
    pub fn next_gun_state(&mut self) -> Option<StateId> {
        let (types, state) = (&self.scene.rules.types, self.player.psprites.gun?.state);
        match types.states[state].then {
            Then::Goto(label) => self.first_state(label),
            Then::Vanish => self.first_state(labels::IDLE),
            Then::Next | Then::Enter(_) => types.after(self.kind()?, state),
        }
    }

    pub fn set_gun_state(&mut self, state: StateId) {
        self.player.psprites.is_firing |= self.is_scripted();
        let (types, psprites) = (&self.scene.rules.types, &mut self.player.psprites);
        psprites.gun = Some(PspriteState::new(state, types));
        if let Ok(place) = types.weapon_offsets.binary_search_by_key(&state, |it| it.0) {
            psprites.bob = types.weapon_offsets[place].1;
        }
    }

    /// Puts the gun at rest. Gives the sequence that fires or changes it, if that is not to wait
    /// for the next tic. A state that takes no time has no next tic.
    pub fn ready(&mut self) -> Option<Name> {
        let psprites = &mut self.player.psprites;
        (psprites.is_firing, psprites.lowered) = (false, 0);
        let is_instant = self.scene.rules.types.states[psprites.gun?.state].is_instant;
        (is_instant || self.scene.level.quirks.contains(Quirks::PROMPT_WEAPONS)).then_some(())?;
        self.start_firing().or(self.player.psprites.pending_weapon.and(Some(labels::DESELECT)))
    }

    /// Moves the gun up. At the top, gives the sequence in which it rests.
    pub fn raise(&mut self) -> Option<Name> {
        let psprites = &mut self.player.psprites;
        (psprites.is_firing, psprites.lowered) =
            (false, psprites.lowered.saturating_sub(RAISE_SPEED));
        (psprites.lowered == 0).then_some(labels::IDLE)
    }

    /// Moves the gun down, and says whether it has been put away for the next.
    pub fn lower(&mut self) -> bool {
        let Player { body, inventory, psprites, .. } = self.player;
        psprites.lowered = psprites.lowered.saturating_add(RAISE_SPEED).min(LOWERED);
        let is_put_away = psprites.lowered == LOWERED && self.scene.actors[*body].health > 0;
        if is_put_away {
            inventory.weapon = psprites.pending_weapon.or(inventory.weapon);
            *psprites = Psprites::new();
        }
        is_put_away
    }

    /// Gives the sequence that puts the gun away, if it cannot fire again.
    pub fn check_ammo(&mut self) -> Option<Name> {
        let (Player { inventory, psprites, .. }, types) =
            (&mut *self.player, &self.scene.rules.types);
        (!inventory.can_fire(inventory.weapon?, types)).then_some(())?;
        psprites.pending_weapon = psprites.pending_weapon.or(inventory.best_weapon(types));
        Some(labels::DESELECT)
    }

    /// The state in which one of the gun's sequences starts. One that it lacks leads to `idle`.
    pub fn first_state(&mut self, label: Name) -> Option<StateId> {
        let (kind, types, inventory) =
            (self.kind()?, &self.scene.rules.types, &self.player.inventory);
        let is_dry = matches!(label, labels::SHOOT | labels::HOLD)
            && !inventory.is_loaded(inventory.weapon?, types);
        let instead = types.sequence(kind, labels::EMPTY).filter(|_| is_dry);
        let first = instead.or(types.sequence(kind, label)).filter(|_| label != labels::IDLE);
        self.player.psprites.is_firing &= first.is_some();
        first.or(types.sequence(kind, labels::IDLE))
    }

    /// Moves the flash on by a tic. Gives the state that it has entered, if any.
    pub fn tick_flash(&mut self) -> Option<StateId> {
        self.player.psprites.flash?;
        let (kind, types, psprites) =
            (self.kind()?, &self.scene.rules.types, &mut self.player.psprites);
        let flash = psprites.flash.as_mut()?;
        let next = if core::mem::take(&mut psprites.flash_is_fresh) {
            Some(flash.state)
        } else if flash.is_over() {
            types.after(kind, flash.state)
        } else {
            return None;
        };
        psprites.flash = next.map(|state| PspriteState::new(state, types));
        if next.is_none() {
            psprites.extra_light = 0;
        }
        next
    }

    pub fn start_flash(&mut self, label: Name, start: FlashState) {
        let (types, gun) = (&self.scene.rules.types, self.player.psprites.gun);
        let steps = match start {
            FlashState::First => 0,
            FlashState::Either => self.scene.tic & 1,
            FlashState::From(from) => gun.map_or(0, |gun| gun.state.0.wrapping_sub(from.0)),
        };
        let state = self.sequence(label).map(|first| StateId(first.0.wrapping_add(steps)));
        self.set_flash(state.filter(|state| state.index() < types.states.len()));
    }

    pub fn set_flash(&mut self, state: Option<StateId>) {
        self.player.psprites.flash = state.map(|it| PspriteState::new(it, &self.scene.rules.types));
        self.player.psprites.flash_is_fresh = true;
    }

    /// The sequence that fires again, if the trigger is still held, or that puts a dry gun away.
    pub fn refire(&mut self) -> Option<Name> {
        let label = self.fire();
        self.player.psprites.is_refiring = label.is_some();
        if label.is_none() && self.scene.level.quirks.contains(Quirks::PROMPT_WEAPONS) {
            return self.check_ammo();
        }
        let holds = label? == labels::SHOOT && self.sequence(labels::HOLD).is_some();
        if holds { Some(labels::HOLD) } else { label }
    }

    /// The sequence of a first shot, if the trigger is held.
    fn start_firing(&mut self) -> Option<Name> {
        let is_held = self.player.feedback.firing_tics > 1;
        let waits = is_held
            && self
                .player
                .inventory
                .weapon_bits(&self.scene.rules.types)
                .contains(WeaponBits::NO_AUTO_FIRE);
        let label = if waits { None } else { self.fire() };
        (self.player.psprites.is_firing, self.player.psprites.is_refiring) =
            (label.is_some(), false);
        label
    }

    fn is_scripted(&self) -> bool {
        self.kind().is_some_and(|kind| self.scene.rules.types.types[kind].is_scripted)
    }

    fn kind(&self) -> Option<TypeId> {
        self.player.inventory.weapon_type(&self.scene.rules.types)
    }

    fn sequence(&self, label: Name) -> Option<StateId> {
        self.scene.rules.types.sequence(self.kind()?, label)
    }

    /// The sequence to fire by now, if any, whose noise then alerts monsters. An empty weapon is
    /// changed for the best that is not.
    fn fire(&mut self) -> Option<Name> {
        let buttons = self.player.last_command.buttons;
        let is_alt = buttons.contains(Buttons::ALT_FIRE) && self.sequence(labels::ALT).is_some();
        let label = buttons
            .contains(Buttons::FIRE)
            .then_some(labels::SHOOT)
            .or(is_alt.then_some(labels::ALT));

        let (Player { body, inventory, psprites, .. }, types) =
            (&mut *self.player, &self.scene.rules.types);
        let is_loaded = inventory.weapon.is_some_and(|weapon| inventory.can_fire(weapon, types));
        if !is_loaded
            && (label.is_some() || psprites.is_firing)
            && psprites.pending_weapon.is_none()
        {
            psprites.pending_weapon = inventory.best_weapon(types);
        }
        let label = label.filter(|_| is_loaded && psprites.pending_weapon.is_none())?;
        if !inventory.weapon_bits(types).contains(WeaponBits::SILENT) {
            self.hearing.make_noise(self.scene, &self.scene.actors[*body]);
        }
        Some(label)
    }
}
