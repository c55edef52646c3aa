//! The pages of the Multiplayer menu, and what their rows change.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use sector0_game::{GameMode, MAX_PLAYERS, NetgameRules, Skill};
use sector0_net::Offer;
use sector0_ui::menu::{MenuEntry, MenuPage, MenuStyle};
use sector0_ui::{printable, shortened};

use super::choices::{BAUD_RATES, Choices};
use super::lobby::{Lobby, Role};
use crate::content::Content;
use crate::modes::menu::skill_name;
use crate::saves::SaveSlot;
use crate::services::Services;

const FRAG_LIMITS: [u8; 7] = [0, 5, 10, 15, 20, 30, 50];
const TIME_LIMITS: [u8; 7] = [0, 3, 5, 10, 15, 20, 30];
/// What a level's name or a saved game's title is cut to.
const VALUE_COLUMNS: usize = 20;
const SETTING_HINT: &str = "Left and Right change   Esc goes back";

/// What a row is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    /// Opens the page of the host's choices.
    SetUp,
    Host,
    Look,
    /// The offer at this place in the list.
    Join(usize),
    StartNow,
    Leave,
    Back,
    Setting(Setting),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Link,
    Speed,
    Record,
    Mode,
    Players,
    Level,
    Skill,
    Monsters,
    FragLimit,
    TimeLimit,
    Saved,
}

fn page(heading: &'static str, entries: Vec<MenuEntry<Row>>) -> MenuPage<Row> {
    MenuPage::new(MenuStyle::List, "", heading, entries)
}

fn setting(label: &str, setting: Setting, value: &str) -> MenuEntry<Row> {
    MenuEntry::new(label, Row::Setting(setting)).with(value)
}

fn mode_name(rules: NetgameRules) -> &'static str {
    if rules.is_deathmatch() { "Deathmatch" } else { "Co-op" }
}

pub(super) fn first_page(choices: &Choices) -> MenuPage<Row> {
    let mut entries = vec![
        MenuEntry::new("Host a game", Row::SetUp),
        MenuEntry::new("Join a game", Row::Look),
        setting("Link", Setting::Link, if choices.is_serial { "Null modem" } else { "Ethernet" }),
    ];
    entries.extend(
        choices.is_serial.then(|| setting("Speed", Setting::Speed, &choices.baud.to_string())),
    );
    entries.push(setting("Record", Setting::Record, choices.recording.as_deref().unwrap_or("No")));
    page("Multiplayer", entries).hint(SETTING_HINT)
}

pub(super) fn host_page(choices: &Choices, services: &mut Services) -> MenuPage<Row> {
    let Choices { rules, players, skill, saved, .. } = *choices;
    let mut entries = vec![MenuEntry::new("Wait for players", Row::Host)];
    let mut add = |label, kind, value: &str| {
        entries.push(setting(label, kind, &shortened(value, VALUE_COLUMNS)))
    };
    let limit = |count: u8, unit| if count == 0 { "None".into() } else { format!("{count}{unit}") };
    add("Game", Setting::Mode, mode_name(rules));
    add("Players", Setting::Players, &players.to_string());
    if !rules.is_deathmatch() {
        let title = saved.and_then(|slot| SaveSlot::coop(slot).title(&mut *services.files));
        add("Saved game", Setting::Saved, title.as_deref().unwrap_or("None"));
    }
    if saved.is_none() {
        let level = services.content.as_ref().map(|it| it.label(&choices.map));
        add("Level", Setting::Level, &level.unwrap_or_default());
        add("Skill", Setting::Skill, skill_name(skill));
        add("Monsters", Setting::Monsters, if rules.has_monsters { "Yes" } else { "No" });
    }
    if rules.is_deathmatch() {
        add("Frag limit", Setting::FragLimit, &limit(rules.frag_limit, ""));
        add("Time limit", Setting::TimeLimit, &limit(rules.minutes, " minutes"));
    }
    page("Host a game", entries).hint(SETTING_HINT)
}

pub(super) fn lobby_page(lobby: &Lobby) -> MenuPage<Row> {
    let (heading, mut entries) = match &lobby.role {
        Role::Host(host) => {
            let start = (host.counts().0 > 1).then(|| MenuEntry::new("Start now", Row::StartNow));
            ("Hosting", Vec::from_iter(start))
        }
        Role::Guest { guest, .. } if guest.chosen().is_some() => ("Joining", Vec::new()),
        Role::Guest { guest, .. } => {
            ("Looking", guest.offers().zip(0..).map(offer_entry).collect())
        }
    };
    entries.push(MenuEntry::new("Cancel", Row::Back));
    let mut page = page(heading, entries);
    page.question = Some(lobby.status());
    page
}

fn offer_entry((offer, place): (&Offer, usize)) -> MenuEntry<Row> {
    let words = offer.terms.as_ref().map_or("Another version".into(), |terms| {
        format!("{} in {}", mode_name(terms.rules), shortened(&printable(&terms.map), 10))
    });
    MenuEntry::new(words, Row::Join(place))
        .with(format!("{} of {}", offer.counts.0, offer.counts.1))
}

pub(super) fn leaving_page() -> MenuPage<Row> {
    MenuPage::question("Multiplayer", "Leave this game?".into(), Row::Leave, Row::Back)
}

/// Goes on to the next value of a setting, or else back to the one before.
pub(super) fn change(
    choices: &mut Choices,
    setting: Setting,
    is_forward: bool,
    services: &mut Services,
) {
    let rules = &mut choices.rules;
    match setting {
        Setting::Link => (choices.is_serial, choices.players) = (!choices.is_serial, 2),
        Setting::Speed => cycle(&mut choices.baud, &BAUD_RATES, is_forward),
        Setting::Record => {
            let mut names = (1..100).map(|number| format!("MULTI{number}.RPL"));
            let free = || names.find(|it| services.files.open(it).is_err());
            choices.recording = choices.recording.is_none().then(free).flatten();
        }
        Setting::Mode => {
            let mode = if rules.is_deathmatch() { GameMode::Coop } else { GameMode::Deathmatch };
            (*rules, choices.saved) = (NetgameRules::of(mode), None);
        }
        Setting::Players => {
            let most = if choices.is_serial { 2 } else { MAX_PLAYERS };
            cycle(&mut choices.players, &[2, 3, 4][..most - 1], is_forward);
        }
        Setting::Level => {
            services.content.iter().for_each(|it| change_level(&mut choices.map, it, is_forward))
        }
        Setting::Skill => cycle(&mut choices.skill, &Skill::ALL, is_forward),
        Setting::Monsters => rules.has_monsters ^= true,
        Setting::FragLimit => cycle(&mut rules.frag_limit, &FRAG_LIMITS, is_forward),
        Setting::TimeLimit => cycle(&mut rules.minutes, &TIME_LIMITS, is_forward),
        Setting::Saved => {
            let used = (0..=SaveSlot::LAST.0)
                .filter(|&it| !SaveSlot::coop(it).is_empty(&mut *services.files));
            let slots: Vec<_> = [None].into_iter().chain(used.map(Some)).collect();
            cycle(&mut choices.saved, &slots, is_forward);
        }
    }
}

/// It passes over the maps that are for one player.
pub(super) fn change_level(map: &mut String, content: &Content, is_forward: bool) {
    for _ in &content.maps {
        cycle(map, &content.maps, is_forward);
        if !content.story.is_for_one(map) {
            break;
        }
    }
}

fn cycle<T: Clone + PartialEq>(value: &mut T, all: &[T], is_forward: bool) {
    let place = all.iter().position(|it| it == value);
    let next =
        place.map_or(0, |place| (place + if is_forward { 1 } else { all.len() - 1 }) % all.len());
    all.get(next).inspect(|&it| *value = it.clone());
}
