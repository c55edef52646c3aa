//! Voodoo dolls: the further bodies that a player gets from a map with several starts.
//!
//! No command moves a doll, but shots, blasts and floors do. Whatever it then crosses, picks up or
//! suffers, its player does. Maps use that to set off lines from afar, and to kill the player.

use sector0_level::{Quirks, Thing};

use super::Players;
use crate::actor::Opening;
use crate::scene::Scene;

/// Puts a doll on each start of a player but the last, whatever the skill. In a level that is
/// under way, one is left out if its sector has closed on the place.
#[cold]
pub(crate) fn spawn_dolls(scene: &mut Scene, players: &Players) {
    let is_deathmatch = scene.netgame.as_ref().is_some_and(|it| it.rules.is_deathmatch());
    if is_deathmatch || !scene.level.quirks.contains(Quirks::VOODOO_DOLLS) {
        return;
    }
    for (id, player) in players.live() {
        let is_start = |thing: &Thing| thing.kind == Thing::PLAYER_START + u16::from(id.0);
        for index in 0..scene.level.things.iter().rposition(is_start).unwrap_or(0) {
            let (thing, kind) = (scene.level.things[index], scene.rules.types.player);
            let is_crushed = || {
                let sector = &scene.level.state.sectors[scene.level.sector_at(thing.at)];
                scene.tic > 0 && Opening::of(sector).height() < scene.rules.types.body(kind).height
            };
            if is_start(&thing)
                && !is_crushed()
                && let Some(doll) = scene.spawn(kind, thing.at, thing.angle)
            {
                let doll = &mut scene.actors[doll];
                (doll.player, doll.ai.spawn_point) = (Some(id), Some(index as u32));
                doll.health = player.inventory.first_health.into();
            }
        }
    }
}
