//! A level in play: setting it up, ticking it, saving it, and what can be asked of the whole.

#[cfg(test)]
mod tests;
mod view;

use alloc::vec::Vec;
use alloc::{boxed::Box, rc::Rc, string::String};

use sector0_level::{Compatibility, Labels, Level, LinedefId, Quirks, Table, Thing};
use sector0_memory::{NoMemory, collect, in_full};
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, ActorId, MAX_PLAYERS, PlayerId};
use crate::command::{Buttons, Command};
use crate::definitions::basics::{Exit, Phrase, Skill};
use crate::definitions::{RuleChoice, Rules};
use crate::envelope;
use crate::event::{Audience, Event};
use crate::hearing::Hearing;
use crate::netgame::{Netgame, NetgameRules, Standing};
use crate::physics::trace::can_see;
use crate::player::{Inventory, Player, Players, Slot, dolls::spawn_dolls, starts::usual_start};
use crate::save::{self, Baseline};
use crate::scene::{Scene, Tally};
use crate::specials::{MAX_TRANSFERS, Specials, StartError};
use crate::think::Simulation;
use crate::time::{self, Timeline};

/// How a level is entered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// How hard it is.
    pub skill: Skill,
    /// Decides every random number.
    pub seed: u32,
    /// What the first player brings from the level before. None is a pistol start.
    pub inventory: Option<Inventory>,
    /// The map plays as a text map would, as all did when replays of version 1 were recorded.
    #[serde(skip)]
    pub lacks_quirks: bool,
    /// The rules that a Doom-format map is to play by, whatever it asks for.
    #[serde(skip)]
    pub compatibility: Option<Compatibility>,
    /// None in a game for one.
    #[serde(skip)]
    pub netgame: Option<NetgameSetup>,
}

/// How several players enter a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetgameSetup {
    /// What they have agreed on.
    pub rules: NetgameRules,
    /// What each player after the first brings, as [`Setup::inventory`] has it.
    #[serde(deserialize_with = "crate::envelope::list")]
    pub others: Vec<Option<Inventory>>,
    /// The one at this machine.
    pub console_player: PlayerId,
}

/// Why a level cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SetupError {
    #[error("the map has no start for the player (a thing of type 1)")]
    NoStart,
    #[error("a game has at most {MAX_PLAYERS} players")]
    TooManyPlayers,
    #[error("its scrollers and transfers work on more than {MAX_TRANSFERS} sectors and walls")]
    TooManyTransfers,
    #[error(transparent)]
    NoMemory(#[from] NoMemory),
}

impl From<StartError> for SetupError {
    fn from(error: StartError) -> Self {
        match error {
            StartError::TooManyTransfers => Self::TooManyTransfers,
            StartError::NoMemory(error) => error.into(),
        }
    }
}

/// Everything that changes in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub(crate) sim: Simulation,
    /// None unless the player has the power to rewind, or can find it.
    timeline: Option<Box<Timeline>>,
    baseline: Baseline,
    /// The map's own, by which a save always plays.
    quirks: Quirks,
    rule_choice: Option<RuleChoice>,
    /// See [`Setup::lacks_quirks`].
    lacks_quirks: bool,
    /// In a replay of version 1, the line types that did nothing then. They count in its digests.
    pub(crate) later_lines: Vec<(LinedefId, u16)>,
    /// The live player at this machine. Play never looks at it, so machines may differ.
    console_player: PlayerId,
}

impl World {
    /// Spawns the players and the map's things.
    #[cold]
    pub fn new(mut level: Level, rules: Rc<Rules>, setup: Setup) -> Result<Self, SetupError> {
        let others = setup.netgame.as_ref().map_or(&[][..], |it| &it.others);
        if others.len() >= MAX_PLAYERS {
            return Err(SetupError::TooManyPlayers);
        }
        let fingerprint = save::fingerprint(&level);
        let setting = setup.lacks_quirks.then_some(Compatibility::Vanilla).or(setup.compatibility);
        let lines =
            level.state.linedefs.entries().filter(|it| setup.lacks_quirks && it.1.special != 0);
        let mut later_lines = collect(lines.map(|(id, it)| (id, it.special)))?;
        if setup.lacks_quirks {
            rules.take_out_newer(&mut level, Compatibility::Vanilla);
        }
        later_lines.retain(|it| level.state.linedefs[it.0].special == 0);
        let rule_choice = rules.adapt(&mut level, setting);
        if level.quirks.contains(Quirks::BLANK_FIRST_TEXTURE) {
            rules.actions.pictures.blank_first_texture(&mut level);
        }
        let quirks = level.quirks;
        if setup.lacks_quirks {
            level.set_quirks(quirks & Quirks::IGNORED_PATCH_OFFSETS);
        }
        let hearing = Hearing::new(level.state.sectors.len(), others.is_empty())?;
        let baseline = Baseline::of(&level, fingerprint)?;
        let (mut scene, mut players) =
            (Scene::new(level, rules, setup.skill, setup.seed)?, Players::default());
        scene.netgame = setup.netgame.as_ref().map(|it| Box::new(Netgame::new(it.rules)));
        for (id, inventory) in
            Players::IDS.into_iter().zip([&setup.inventory].into_iter().chain(others))
        {
            let player = spawn_player(&mut scene, id, inventory.clone())?;
            players.slots[usize::from(id.0)] = Some(Slot { echo: None, player });
        }
        scene.spawn_map_things();
        spawn_dolls(&mut scene, &players);
        let specials = Specials::start(&mut scene, &mut players)?;
        let mut sim = Simulation { scene, players, specials, hearing };
        let mut console_player = PlayerId::FIRST;
        if let Some(netgame) = &setup.netgame {
            sim.seat_players();
            console_player.0 = netgame.console_player.0.min(others.len() as u8);
        }
        // A level with too little memory for it is refused now, and not when the item is found.
        let timeline =
            time::may_come_to_rewind(&sim).then(|| Timeline::new(&sim.scene)).transpose()?;
        Ok(Self {
            sim,
            timeline,
            baseline,
            quirks,
            rule_choice,
            lacks_quirks: setup.lacks_quirks,
            later_lines,
            console_player,
        })
    }

    /// A tic of a world with one player: see [`Self::tick_players`].
    pub fn tick(&mut self, command: Command) {
        self.tick_players(&[command]);
    }

    /// Moves everything on by one tic, with a command for each live player in the order of their
    /// ids. One who is given none waits. A lone player's command may rewind instead.
    pub fn tick_players(&mut self, commands: &[Command]) {
        self.forget_events();
        if time::can_rewind(&self.sim) {
            let command = commands.first().copied().unwrap_or_default();
            self.timeline = self.timeline.take().or_else(|| Timeline::new(&self.sim.scene).ok());
            if let Some(timeline) = &mut self.timeline {
                return timeline.tick(&mut self.sim, &self.baseline, command);
            }
            if command.buttons.contains(Buttons::REWIND) {
                let plain = "There is not enough memory to rewind.".into();
                let message = Event::Say(Rc::new(Phrase { key: String::new(), plain }));
                self.sim.scene.events.emit(Audience::Everyone, message);
            }
        }
        self.sim.tick(commands);
    }

    /// Drops the last tic's events, as each tic does first.
    pub fn forget_events(&mut self) {
        self.sim.scene.events.clear();
    }

    /// The level, with its doors and lifts as they now stand.
    pub fn level(&self) -> &Level {
        &self.sim.scene.level
    }

    /// The game's rules.
    pub fn rules(&self) -> &Rc<Rules> {
        &self.sim.scene.rules
    }

    /// The engine whose rules a Doom-format map plays by.
    pub fn rule_choice(&self) -> Option<RuleChoice> {
        self.rule_choice
    }

    /// Those rules, if [`Setup::compatibility`] chose them.
    pub fn forced_rules(&self) -> Option<Compatibility> {
        let forced = self.rule_choice.filter(|it| it.is_forced() && !self.lacks_quirks);
        forced.map(|it| it.compatibility)
    }

    /// Whether a save that needs such a setup can be restored here. A replay of version 1 has left
    /// out of its map what a save needs.
    pub fn has_rules_of_save(&self, setup: &Setup) -> bool {
        self.forced_rules() == setup.compatibility
            && self.netgame().is_none()
            && setup.netgame.is_none()
            && !(self.lacks_quirks && self.rule_choice.is_some())
    }

    /// Everything in the level, players' bodies included. Places that are free have the flag `GONE`.
    pub fn actors(&self) -> &Table<ActorId, Actor> {
        &self.sim.scene.actors.table
    }

    /// The live players, without any echoes.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.sim.players.live()
    }

    /// What the players have agreed on, unless this is a game for one.
    pub fn netgame(&self) -> Option<NetgameRules> {
        self.sim.scene.netgame.as_ref().map(|it| it.rules)
    }

    /// How a player of a netgame has fared.
    pub fn standing(&self, id: PlayerId) -> Option<&Standing> {
        self.sim.scene.netgame.as_ref()?.standings.get(usize::from(id.0))
    }

    /// The same for each of its players. A game for one has none.
    pub fn standings(&self) -> impl Iterator<Item = (PlayerId, Standing)> {
        self.players().filter_map(|(id, _)| Some((id, *self.standing(id)?)))
    }

    /// A setup for a world in which this one's snapshots can be restored.
    pub fn setup_for_snapshots(&self) -> Setup {
        let netgame = self.netgame().map(|rules| NetgameSetup {
            rules,
            others: self.players().skip(1).map(|_| None).collect(),
            console_player: self.console_player,
        });
        Setup {
            skill: self.skill(),
            compatibility: self.forced_rules(),
            netgame,
            ..Setup::default()
        }
    }

    /// The tune that a music changer has chosen, as `MUSINFO` numbers it. 0 is the map's own.
    pub fn changed_tune(&self) -> u8 {
        self.sim.specials.music.playing
    }

    /// How many tics have passed.
    pub fn tic(&self) -> u32 {
        self.sim.scene.tic
    }

    /// How hard the game is.
    pub fn skill(&self) -> Skill {
        self.sim.scene.skill
    }

    /// The kills, items and secrets of all the players together.
    pub fn tally(&self) -> Tally {
        self.sim.scene.tally
    }

    /// The way that the level was left, once it has been.
    pub fn exit(&self) -> Option<Exit> {
        self.sim.specials.exit
    }

    /// Whether one actor has a line of sight to any part of another, whichever way it faces.
    pub fn can_see(&self, looker: ActorId, other: ActorId) -> bool {
        can_see(self.level(), &self.actors()[looker], &self.actors()[other])
    }

    /// The value of the tag that the map calls so, or of the one with that number.
    pub fn tag_value(&self, name: &str) -> Option<u16> {
        let named = self.level().labels.tags.iter().position(|it| it.eq_ignore_ascii_case(name));
        let tag = named.map(|index| Labels::FIRST_TAG + index as u16).or(name.parse().ok())?;
        Some(self.sim.specials.tags.value(tag))
    }

    /// Forgets all that could be rewound to, and what any echo has yet to do.
    pub fn forget_past(&mut self) {
        self.timeline.iter_mut().for_each(|timeline| timeline.forget());
    }

    /// Whether the last tic ran backwards.
    pub fn is_rewinding(&self) -> bool {
        self.timeline.as_deref().is_some_and(Timeline::is_rewinding)
    }

    /// How much further back the world can go.
    pub fn rewindable_tics(&self) -> u32 {
        self.timeline.as_deref().map_or(0, Timeline::rewindable_tics)
    }

    /// For each echo that is about, the tics that it has left and the tics that it began with.
    pub fn echo_tics(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.timeline.iter().flat_map(|timeline| timeline.echo_tics(&self.sim))
    }

    /// What [`Self::restore`] needs to bring this moment back.
    pub fn snapshot(&self) -> Result<Vec<u8>, envelope::Error> {
        let past = self.timeline.as_ref().map(|it| it.to_bytes(&self.sim.scene)).transpose()?;
        save::write_snapshot(&self.sim, &self.baseline, &past.unwrap_or_default())
    }

    /// The same, less what can be rewound and the echoes' recordings, which may be most of it.
    pub fn snapshot_of_present(&self) -> Result<Vec<u8>, envelope::Error> {
        save::write_snapshot(&self.sim, &self.baseline, &[])
    }

    /// Goes to the moment of a snapshot of any version, from any moment in the same map.
    ///
    /// After an error the world is only fit to be dropped, or restored from another snapshot.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), save::Error> {
        let viewer = core::mem::take(&mut self.console_player);
        // What was cut short by a refusal of memory would otherwise pass for damage.
        in_full(|| {
            self.forget_past();
            let past = save::read_snapshot(&mut self.sim, &self.baseline, snapshot)?;
            self.set_console_player(viewer);
            if Timeline::can_read(&past, &self.sim.scene) {
                let mut timeline =
                    self.timeline.take().map_or_else(|| Timeline::new(&self.sim.scene), Ok)?;
                timeline.read(&past, &self.sim, &self.baseline).ok_or(envelope::Error::Damaged)?;
                self.timeline = Some(timeline);
            }
            // It may be of a game that lacked quirks, and the map may not be finished without its dolls.
            self.sim.scene.level.set_quirks(self.quirks);
            if !self.actors().iter().any(Actor::is_doll) {
                spawn_dolls(&mut self.sim.scene, &self.sim.players);
            }
            Ok(())
        })?
    }

    /// The CRC-32 of all the state, which is the same on every machine whose world is in step.
    ///
    /// No file holds one, so a release may change it. Replays hold a digest of their own.
    pub fn checksum(&self) -> u32 {
        envelope::checksum(&mut |sum| {
            save::add_to_checksum(&self.sim, &self.baseline, sum);
            self.timeline.iter().for_each(|timeline| timeline.add_to_checksum(sum));
        })
    }
}

fn spawn_player(
    scene: &mut Scene,
    id: PlayerId,
    inventory: Option<Inventory>,
) -> Result<Player, SetupError> {
    let is_usable = |start: &Thing| scene.netgame.is_some() || start.kind == Thing::PLAYER_START;
    let start = usual_start(scene, id).filter(is_usable).ok_or(SetupError::NoStart)?;
    let types = &scene.rules.types;
    let inventory = inventory.unwrap_or_else(|| Inventory::new(types)).suited_to(types);
    let body = scene.spawn(types.player, start.at, start.angle).ok_or(NoMemory)?;
    (scene.actors[body].player, scene.actors[body].health) =
        (Some(id), inventory.first_health.into());
    Ok(Player::new(body, inventory))
}
