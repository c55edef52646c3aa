//! What a sector's special does to a player who stands on its floor: damage, a secret or an exit.

use crate::actor::PlayerId;
use crate::damage::{Damage, FATAL, inflict};
use crate::definitions::actions::Deadly;
use crate::definitions::basics::{Exit, Power};
use crate::definitions::sounds;
use crate::player::{Players, cheating::CheatFlags};
use crate::scene::Scene;

/// A damaging floor hurts once in so many tics.
const DAMAGE_TICS: u32 = 32;

/// Gives the exit, if the floor ends the level.
pub(super) fn player_in_special_sector(
    scene: &mut Scene,
    players: &mut Players,
    id: PlayerId,
    age: u32,
) -> Option<Exit> {
    let body = players[id].body;
    let (actor, health) = (&scene.actors[body], scene.actors[body].health);
    let sector = Some(&mut scene.level.state.sectors[actor.sector]).filter(|it| it.special != 0)?;
    let stands = health > 0 && actor.z <= sector.floor.height;
    let kind = scene.rules.actions.sector(sector.special).filter(|_| stands)?;
    if kind.is_secret {
        sector.special = kind.once_found;
        scene.tally.secrets.got = scene.tally.secrets.got.saturating_add(1);
        scene.credit(id, |it| &mut it.secrets);
        scene.start_sound(body, sounds::SECRET);
    }
    if let Some(deadly) = kind.deadly {
        return kill(scene, players, id, deadly);
    }
    if kind.ends_at.is_some() {
        // Or the level could never end.
        players[id].inventory.cheats -= CheatFlags::GOD;
    }
    if kind.hurts > 0
        && age.is_multiple_of(DAMAGE_TICS)
        && (!players[id].inventory.has(Power::Suit) || scene.random.chance(kind.leaks.into()))
    {
        // A floor that ends the level leaves the player alive for the next.
        let most = if kind.ends_at.is_some() { health - 1 } else { i32::MAX };
        inflict(scene, players, body, Damage::environmental(i32::from(kind.hurts).min(most)));
    }
    (scene.actors[body].health <= kind.ends_at?.into()).then_some(Exit::Normal)
}

#[cold]
fn kill(scene: &mut Scene, players: &mut Players, id: PlayerId, deadly: Deadly) -> Option<Exit> {
    let exit = if let Deadly::Exits(exit) = deadly { Some(exit) } else { None };
    for victim in Players::IDS.into_iter().filter(|&it| it == id || exit.is_some()) {
        let Some(player) = players.is_live(victim).then(|| &players[victim]) else { continue };
        let is_protected =
            [Power::Suit, Power::Invulnerable].iter().any(|&it| player.inventory.has(it));
        if deadly != Deadly::Unprotected || !is_protected {
            inflict(scene, players, player.body, Damage::environmental(FATAL));
        }
    }
    exit
}
