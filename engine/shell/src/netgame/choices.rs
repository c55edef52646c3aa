//! What the player has chosen for a game, in the menu or in a command's words.

use alloc::format;
use alloc::string::String;
use core::net::Ipv4Addr;

use sector0_game::{GameMode, MAX_PLAYERS, NetgameRules, Skill};
use sector0_net::Address;
use sector0_platform::MAX_BAUD;

use crate::console::{is_second, number};
use crate::content::Content;
use crate::game::Game;
use crate::saves::SaveSlot;

/// Any slower, and a line cannot carry a player's commands.
pub(super) const BAUD_RATES: [u32; 4] = [MAX_BAUD, 57_600, 38_400, 19_200];

#[derive(Clone)]
pub(super) struct Choices {
    pub is_serial: bool,
    pub baud: u32,
    /// The name under which the game is to be recorded.
    pub recording: Option<String>,

    /// Whom a guest asks.
    pub host: Address,

    pub rules: NetgameRules,
    pub players: u8,
    pub map: String,
    pub skill: Skill,
    /// The slot of a co-op game to resume, in the place of the rules, the map and the skill.
    pub saved: Option<u8>,
}

impl Choices {
    /// With the map in play, or else the first of the story's that several can play.
    pub fn new(game: &Game, content: Option<&Content>) -> Self {
        let in_play = game.session.as_ref().filter(|it| !it.is_trial).map(|it| it.map());
        let first = content.and_then(|content| {
            let is_shared =
                |map: &&String| content.story.map_info(map).is_some_and(|it| !it.is_for_one);
            let chosen = content.maps.get(content.last_map);
            let is_open = |map: &&String| !content.story.is_for_one(map);
            chosen.filter(is_open).or(content.maps.iter().find(is_shared)).or(chosen)
        });
        Self {
            is_serial: false,
            baud: MAX_BAUD,
            recording: None,
            host: Address::EVERYONE,
            rules: NetgameRules::of(GameMode::Coop),
            players: 2,
            map: in_play.or(first.map(String::as_str)).unwrap_or_default().into(),
            skill: game.skill,
            saved: None,
        }
    }

    /// Takes on what follows `host`.
    pub fn read_host(&mut self, words: &[&str]) -> Result<(), String> {
        let [link, players, mode, options @ ..] = words else { return Err("too few words".into()) };
        self.is_serial = is_second(link, ["lan", "serial"])?;
        self.players = number(players, 2, MAX_PLAYERS as i32)? as u8;
        let is_deathmatch = is_second(mode, ["coop", "deathmatch"])?;
        self.rules =
            NetgameRules::of(if is_deathmatch { GameMode::Deathmatch } else { GameMode::Coop });
        for option in options {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let byte = |most: u8| number(value, 0, most.into()).map(|it| it as u8);
            match &*name.to_ascii_lowercase() {
                "frags" if is_deathmatch => self.rules.frag_limit = byte(u8::MAX)?,
                "minutes" if is_deathmatch => self.rules.minutes = byte(u8::MAX)?,
                "load" if !is_deathmatch => self.saved = Some(byte(SaveSlot::LAST.0)?),
                "monsters" => self.rules.has_monsters = is_second(value, ["off", "on"])?,
                "baud" if self.is_serial => self.read_baud(value)?,
                _ => {
                    let own = if is_deathmatch { "frags=N, minutes=N" } else { "load=SLOT" };
                    return Err(format!(
                        "{option} is not {own}, monsters=on/off or, for serial, baud=N"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Takes on what follows `join`.
    pub fn read_join(&mut self, words: &[&str]) -> Result<(), String> {
        self.is_serial = is_second(words.first().unwrap_or(&""), ["lan", "serial"])?;
        let Some(word) = words.get(1) else { return Ok(()) };
        if self.is_serial {
            let value = word.to_ascii_lowercase();
            let value =
                value.strip_prefix("baud=").ok_or("a null modem takes no address, but baud=N")?;
            return self.read_baud(value);
        }
        let address = word.parse::<Ipv4Addr>().ok().map(|it| Address(it.octets()));
        let address = address.filter(|it| it.is_of_one());
        self.host =
            address.ok_or_else(|| format!("{word} is not an address such as 192.168.1.20"))?;
        Ok(())
    }

    fn read_baud(&mut self, word: &str) -> Result<(), String> {
        let baud = word.parse().ok().filter(|it| BAUD_RATES.contains(it));
        self.baud =
            baud.ok_or_else(|| format!("{word} is not one of the speeds {BAUD_RATES:?}"))?;
        Ok(())
    }
}
