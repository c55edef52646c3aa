//! Carrying out a cheat that has been typed, and saying what it did.

use alloc::{format, string::String, vec, vec::Vec};

use sector0_game::cheats::Cheat;
use sector0_game::{Skill, World, things::labels};

use super::Request;
use super::menu::StartPoint;
use crate::content::Content;
use crate::game::Game;
use crate::replays::ReplayState;

/// `number` is what followed the code.
pub(crate) fn carry_out(
    (cheat, number): (Cheat, u8),
    game: &mut Game,
    content: &mut Content,
) -> Vec<Request> {
    let Some(session) = &mut game.session else { return Vec::new() };
    let (world, mut requests) = (&mut session.world, Vec::new());
    let (key, plain) = match (cheat, numbered_map(number, &content.maps)) {
        (Cheat::Position, _) => {
            let player = world.player();
            let (x, y, angle) = (player.at.x.round(), player.at.y.round(), player.angle);
            return vec![Request::Message(format!("X {x}, Y {y}, angle {}", angle.to_degrees()))];
        }
        (Cheat::Music, None) => ("STSTR_NOMUS", "There is no such tune."),
        (Cheat::Music, map) => {
            session.music_map = map;
            requests.push(Request::ChangeMusic);
            ("STSTR_MUS", "Another tune.")
        }
        _ if world.netgame().is_some() => ("", "A multiplayer game allows no such cheat."),
        (Cheat::Warp, _) if session.is_trial => ("", "A trial has only this level."),
        (Cheat::Warp, None) => ("", "There is no such level."),
        (Cheat::Warp, Some(map)) => {
            requests.push(Request::NewGame(StartPoint::Map(map), world.skill()));
            ("STSTR_CLEV", "Another level.")
        }
        _ if let Some(reason) = refusal(cheat, world, &game.replay) => ("", reason),
        _ => {
            let (rules, art) = (&content.rules, &mut content.art);
            let is_on = world.cheat(cheat, &mut |weapon| {
                let first = rules.types.film(weapon, labels::IDLE).next();
                first.is_none_or(|(it, _)| art.find_sprite(it.sprite, it.frame, 0).is_some())
            });
            message(cheat, is_on)
        }
    };
    requests.push(Request::Message(content.story.string(key).unwrap_or(plain).into()));
    requests
}

/// Why a cheat may not change the world now, if it may not.
fn refusal(cheat: Cheat, world: &World, replay: &ReplayState) -> Option<&'static str> {
    Some(match cheat {
        Cheat::Reveal => return None,
        _ if world.skill() == Skill::Nightmare => "The hardest skill allows no such cheat.",
        _ if matches!(replay, ReplayState::Recording(_)) => "A recording cannot hold that cheat.",
        _ if world.player().health <= 0 || world.is_rewinding() => "It is too late for that cheat.",
        _ => return None,
    })
}

/// The key by which a patch replaces a cheat's message, and our own words.
fn message(cheat: Cheat, is_on: bool) -> (&'static str, &'static str) {
    match (cheat, is_on) {
        (Cheat::God, true) => ("STSTR_DQDON", "Nothing can hurt you."),
        (Cheat::God, false) => ("STSTR_DQDOFF", "You can be hurt again."),
        (Cheat::NoClip1 | Cheat::NoClip2, true) => ("STSTR_NCON", "Walls let you through."),
        (Cheat::NoClip1 | Cheat::NoClip2, false) => ("STSTR_NCOFF", "Walls are solid again."),
        (Cheat::Ammo, _) => ("STSTR_FAADDED", "Weapons, ammunition and armour."),
        (Cheat::AmmoAndKeys, _) => ("STSTR_KFAADDED", "Weapons, ammunition, armour and keys."),
        (Cheat::Chainsaw, true) => ("STSTR_CHOPPERS", "A chainsaw, out of thin air."),
        (Cheat::Chainsaw, false) => ("", "This game has no chainsaw."),
        (Cheat::Behold, _) => {
            ("STSTR_BEHOLD", "V unhurt, S strong, I unseen, R suit, A map, L light")
        }
        (Cheat::Reveal, true) => ("", "The automap shows more."),
        (Cheat::Reveal, false) => ("", "The automap shows what you have seen."),
        (_, true) => ("STSTR_BEHOLDX", "The power is yours."),
        (_, false) => ("STSTR_BEHOLDX", "The power is gone."),
    }
}

/// The map that two digits name: 12 is MAP12 or E1M2, and in a game with no such names the twelfth.
fn numbered_map(number: u8, maps: &[String]) -> Option<String> {
    let named = |number: u8| {
        let names = [format!("MAP{number:02}"), format!("E{}M{}", number / 10, number % 10)];
        maps.iter().find(|map| names.contains(map))
    };
    let has_doom_names = named(11).or(named(1)).is_some();
    let by_place = maps.get(usize::from(number).wrapping_sub(1)).filter(|_| !has_doom_names);
    named(number).or(by_place).cloned()
}
