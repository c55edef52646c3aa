//! Picking up items.

use core::mem::replace;

use sector0_level::Quirks;
use sector0_math::{Bounds, Fixed, Point};
use sector0_memory::push;

use super::{Player, Players};
use crate::actor::{ActorId, PlayerId};
use crate::definitions::basics::Skill;
use crate::definitions::things::{Flags, PickupEffect};
use crate::event::{Audience, Event};
use crate::netgame::{ITEM_TICS, TakenItem};
use crate::scene::Scene;

/// How far below the feet a player still reaches.
const REACH_DOWN: Fixed = Fixed::int(8);
/// What each item adds to [`Feedback::bonus_count`](super::Feedback::bonus_count).
const BONUS_TICS: u8 = 6;

/// Picks up all that is of use and that a player's body or doll would touch at a point. An echo
/// takes nothing, and nor do the dead.
pub(crate) fn touch_items(scene: &mut Scene, players: &mut Players, toucher: ActorId, at: Point) {
    let body = &scene.actors[toucher];
    let Some(id) = body.player.filter(|_| !body.is(Flags::ECHO)) else { return };
    let player = &mut players[id];
    if scene.actors[player.body].health <= 0 {
        return;
    }
    let (radius, heights) = (body.body.radius, body.z - REACH_DOWN..=body.top());
    let mut near = scene.actors.cursor(&scene.level, Bounds::around(at, radius));
    while let Some(item) = near.next(&scene.actors) {
        let it = &scene.actors[item];
        if it.is(Flags::PICKUP) && it.overlaps(at, radius) && heights.contains(&it.z) {
            pick_up(scene, id, player, item);
        }
    }
}

fn pick_up(scene: &mut Scene, id: PlayerId, player: &mut Player, item: ActorId) {
    if scene.type_of(player.body).patched.takes_nothing {
        return;
    }
    let (rules, actor) = (scene.rules.clone(), &scene.actors[item]);
    let Some(kind) = rules.types.pickup(actor.kind, actor.state) else { return };
    let (flags, mut is_of_use) = (actor.body.flags, kind.body.flags.contains(Flags::ALWAYS));
    // In a netgame, the map's weapons and keys stay for whoever lacks them.
    let has_it = |gift: &PickupEffect| match *gift {
        PickupEffect::Weapon(weapon) => Some(player.inventory.weapons >> weapon & 1 != 0),
        PickupEffect::Key(keys) => Some(player.inventory.keys.contains(keys)),
        _ => None,
    };
    let may_stay = scene.netgame.is_some() && !flags.contains(Flags::DROPPED);
    let stays = match may_stay.then(|| kind.pickup_effects.iter().find_map(has_it)).flatten() {
        Some(true) => return,
        lacked => lacked.is_some(),
    };
    for &effect in &kind.pickup_effects {
        is_of_use |= give(scene, id, player, effect, flags.contains(Flags::DROPPED));
    }
    if is_of_use {
        add_score(scene, player, item);
        player.feedback.bonus_count = player.feedback.bonus_count.saturating_add(BONUS_TICS);
        scene.start_any_sound(player.body, kind.take_sound);
        if let Some(phrase) = &kind.says {
            scene.events.emit(Audience::Only(id), Event::Say(phrase.clone()));
        }
        if !stays {
            take_away(scene, id, item, &kind.pickup_effects);
        }
    }
}

fn take_away(scene: &mut Scene, taker: PlayerId, item: ActorId, gifts: &[PickupEffect]) {
    if scene.actors[item].is(Flags::COUNTS) {
        scene.tally.items.got += 1;
        scene.credit(taker, |it| &mut it.items);
    }
    if let Some(netgame) = scene.netgame.as_mut().filter(|it| it.rules.brings_back(gifts))
        && let Some(spawn_point) = scene.actors[item].ai.spawn_point
    {
        let returns_at_tic = scene.tic.saturating_add(ITEM_TICS);
        _ = push(&mut netgame.taken, TakenItem { spawn_point, returns_at_tic });
    }
    scene.remove(item);
}

/// Scores the worth of a thing that was taken or killed.
pub(crate) fn add_score(scene: &mut Scene, player: &mut Player, thing: ActorId) {
    let worth = scene.type_of(thing).worth.into();
    for score in [&mut player.inventory.score, &mut scene.tally.score] {
        *score = score.saturating_add(worth);
    }
}

/// Says whether that changed anything.
fn give(
    scene: &mut Scene,
    id: PlayerId,
    player: &mut Player,
    effect: PickupEffect,
    is_dropped: bool,
) -> bool {
    let (inventory, pending) = (&mut player.inventory, &mut player.psprites.pending_weapon);
    let types = &scene.rules.types;
    let top_up = |has: &mut u16, amount: u16, most: u16| {
        let before = replace(has, (*has).max(has.saturating_add(amount).min(most)));
        *has > before
    };
    match effect {
        PickupEffect::Health { amount, most } => {
            let body = &mut scene.actors[player.body];
            let mut health = body.health as u16;
            let is_better = top_up(&mut health, amount, most);
            body.health = health.into();
            is_better
        }
        PickupEffect::Armour { amount, most, percent } => {
            // A whole suit replaces the old one, and a bonus only adds to it.
            if inventory.armour == 0 || (amount >= most && inventory.armour < most) {
                inventory.armour_percent = percent;
            }
            top_up(&mut inventory.armour, amount, most)
        }
        PickupEffect::Ammo { kind, amount } => {
            let is_doubled = matches!(scene.skill, Skill::Gentle | Skill::Nightmare);
            let amount = amount.div_ceil(1 + u16::from(is_dropped)) << u8::from(is_doubled);
            let (kind, most) = (usize::from(kind), inventory.max_ammo(kind.into(), types));
            let is_bare_handed = inventory.weapon.is_some_and(|it| types.weapon(it).uses.is_none());
            let before = inventory.ammo[kind];
            let is_more = top_up(&mut inventory.ammo[kind], amount, most);
            if scene.level.quirks.contains(Quirks::WEAPON_FLAGS) && types.is_patched {
                *pending = inventory.weapon_for_new_ammo(kind, before, types).or(*pending);
            } else if before == 0 && is_bare_handed && pending.is_none() {
                *pending = inventory.best_weapon(types);
            }
            is_more
        }
        PickupEffect::Pack => !replace(&mut inventory.has_pack, true),
        PickupEffect::Weapon(weapon) if inventory.weapons >> weapon & 1 != 0 => false,
        PickupEffect::Weapon(weapon) => {
            inventory.weapons |= 1 << weapon;
            *pending = Some(weapon);
            scene.events.emit(Audience::Only(id), Event::NewWeapon);
            true
        }
        PickupEffect::Wield(weapon) => {
            *pending = inventory.owned().find(|&owned| owned == weapon);
            false
        }
        PickupEffect::Key(keys) => {
            let is_new = !inventory.keys.contains(keys);
            inventory.keys |= keys;
            is_new
        }
        PickupEffect::Power(power, tics) => {
            top_up(&mut inventory.powers[power as usize], tics, tics)
        }
    }
}
