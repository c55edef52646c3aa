//! Laying UMAPINFO's entries over the story. `sector0_formats::umapinfo` reads their text.
//!
//! An entry starts from what the story said of its map without UMAPINFO. So a later entry for the
//! same map replaces an earlier one whole, as it does in other engines.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use sector0_formats::umapinfo::{self, Ending, Entry};
use sector0_game::{BossAction, Rules};
use sector0_memory::push;
use sector0_text::{Diagnostics, Error, Token};
use sector0_ui::printable;
use sector0_wad::{Library, Name, Space};

use super::{Cutscene, Episode, MapInfo, Slot, Story, TEXT_FLAT, Transition};

const MAX_ENTRIES: usize = 512;

/// Reads each WAD's lump in turn, and gives the rules their boss actions.
pub(super) fn load(
    story: &mut Story,
    library: &Library,
    rules: &mut Rules,
    faults: &mut Vec<String>,
) {
    let defaults = story.map_infos.len();
    let mut loader =
        Loader { library, rules, defaults, wad: 0, has_episodes: false, bosses: Vec::new() };
    for &lump in library.all_named(Space::Global, umapinfo::LUMP) {
        loader.wad = lump.wad();
        let mut read = |story: &mut Story, text: &str, faults: &mut Diagnostics| {
            umapinfo::read(text, faults, &mut |entry, faults| loader.add(story, entry, faults))
        };
        story.add(library, lump, &mut read, faults);
    }
    let Loader { has_episodes, bosses, .. } = loader;
    let has = |lump| library.find(lump).is_some();
    let lacks_banner = |it: &Episode| has(Name::new(&it.first_map)) && !has(it.banner);
    if has_episodes && story.episodes.iter().any(lacks_banner) {
        story.episodes.iter_mut().for_each(|episode| episode.banner = Name::default());
    }
    if let Err(cause) = bosses.iter().try_for_each(|(map, all)| rules.set_boss_actions(map, all)) {
        faults.push(format!("UMAPINFO: {cause} for its boss actions"));
    }
}

struct Loader<'a> {
    library: &'a Library,
    rules: &'a Rules,
    /// How many of the story's maps are not from UMAPINFO. They come first.
    defaults: usize,
    /// The place in the stack of the WAD that is being read.
    wad: usize,
    has_episodes: bool,
    /// The maps whose last entry has boss actions, or clears them.
    bosses: Vec<(String, Vec<BossAction>)>,
}

impl Loader<'_> {
    fn add(
        &mut self,
        story: &mut Story,
        entry: Entry<'_>,
        faults: &mut Diagnostics,
    ) -> Result<(), Error> {
        if story.map_infos.len() == self.defaults + MAX_ENTRIES {
            return Err(format!("there are more than {MAX_ENTRIES} entries").into());
        }
        self.add_episode(story, &entry, faults);
        self.add_bosses(&entry, faults)?;
        let (library, map) = (self.library, entry.map.as_str());
        let marker = library.find(Name::new(map));
        // What a map that is not there would need is not missed.
        let mut lump = |name: Option<Token<'_>>| {
            let (name, lump) = (name?, Name::new(name?.text));
            let spaces = [Space::Global, Space::Flats, Space::Levels];
            let is_found = spaces.iter().any(|&it| library.find_in(it, lump).is_some());
            if !is_found && marker.is_some() {
                faults.warn(name.error(&format!("no WAD has the lump {lump}")));
            }
            is_found.then_some(lump)
        };
        let mut info = self.default_info(story, map).cloned().unwrap_or_default();
        info.map = map.into();
        info.sky = entry.sky_texture.map(|it| Name::new(it.text)).or(info.sky);
        info.usual_tune = info.usual_tune.or(info.tune);
        info.tune = lump(entry.music).or(info.tune);
        info.backdrop = lump(entry.exit_pic).or(info.backdrop);
        info.entering_backdrop = lump(entry.enter_pic);
        // The base game's names are not for an add-on's maps.
        if self.wad > 0 || marker.is_none_or(|it| it.wad() == 0) {
            let no_banner = entry.level_name.as_ref().map(|_| Name::default());
            info.banner = lump(entry.level_pic).or(no_banner).or(info.banner);
            info.par_seconds = entry.par_time.unwrap_or(info.par_seconds);
            info.author = entry.author.as_deref().map(printable);
            info.name = entry.level_name.as_deref().map(printable);
            info.title = title(story, &entry);
        }

        let mut exit = info.exit;
        let mut secret = info.secret.unwrap_or_else(|| exit.clone());
        // A map that is missing keeps its place: the game ends there, as it does without UMAPINFO.
        let [next, next_secret] = [entry.next, entry.next_secret].map(|map| {
            lump(map);
            map.map(|it| it.text.to_ascii_uppercase())
        });
        let last_scenes = match entry.ending {
            None | Some(Ending::Never) => None,
            Some(Ending::Usual) => Some(self.usual_ending(story, Slot::of(map))),
            Some(Ending::Bunny) => {
                Some(vec![Cutscene::Pan(["PFUB1", "PFUB2", "END6"].map(Name::new))])
            }
            Some(Ending::Cast) => Some(vec![Cutscene::Cast(Name::new("BOSSBACK"))]),
            Some(Ending::Picture(name)) => {
                Some(lump(Some(name)).map(Cutscene::Picture).into_iter().collect())
            }
        };
        match last_scenes {
            Some(scenes) => exit.redirect(None, &scenes),
            None if next.is_some() => exit.redirect(next, &[]),
            None if entry.ending.is_some() && exit.to.is_none() => {
                exit.redirect(Slot::of(map).map(|it| it.next().name()), &[]);
            }
            None => {}
        }
        match next_secret {
            Some(_) => secret.redirect(next_secret, &[]),
            None => secret.redirect(exit.to.clone(), &exit.scenes),
        }
        let (backdrop, tune) = (lump(entry.inter_backdrop), lump(entry.inter_music));
        for (transition, text, kind) in [
            (&mut exit, &entry.inter_text, "exit"),
            (&mut secret, &entry.inter_text_secret, "secret"),
        ] {
            let key = format!("{map} {kind}");
            if let Some(text) = text.as_ref().filter(|it| !it.is_empty()) {
                story.define(&key, text)?;
            }
            transition.set_text(text.as_ref().map(|it| (!it.is_empty()).then_some(key)), backdrop);
            transition.tune = tune;
            transition.skips_tally = entry.no_intermission && transition.to.is_none();
        }
        Ok(push(&mut story.map_infos, MapInfo { exit, secret: Some(secret), ..info })?)
    }

    fn default_info<'s>(&self, story: &'s Story, map: &str) -> Option<&'s MapInfo> {
        story.map_infos[..self.defaults].iter().rfind(|info| info.map == map)
    }

    /// The scenes after the last map of the episode.
    fn usual_ending(&self, story: &Story, slot: Option<Slot>) -> Vec<Cutscene> {
        let last = slot.map(|it| it.with(if it.episode.is_some() { Slot::LAST } else { 30 }));
        match last.and_then(|it| self.default_info(story, &it.name())) {
            Some(info) => info.exit.scenes.clone(),
            None => vec![Cutscene::Picture(Name::new("CREDIT"))],
        }
    }

    fn add_episode(&mut self, story: &mut Story, entry: &Entry<'_>, faults: &mut Diagnostics) {
        if entry.clears_episodes {
            story.episodes.clear();
        }
        let Some(umapinfo::Episode { patch, name, key }) = &entry.episode else { return };
        // Doom II has no episodes, and the story's one for it is only where a new game starts.
        if !core::mem::replace(&mut self.has_episodes, true) {
            story.episodes.retain(|it| it.first_map != "MAP01");
        }
        let episode = Episode {
            name: printable(if name.is_empty() { &entry.map } else { name }),
            banner: Name::new(patch.text),
            key: *key,
            first_map: entry.map.clone(),
            opening: Vec::new(),
        };
        let added = story.add_episode(self.library, episode);
        added.unwrap_or_else(|error| faults.error(error.or_at(patch.place)));
    }

    fn add_bosses(&mut self, entry: &Entry<'_>, faults: &mut Diagnostics) -> Result<(), Error> {
        self.bosses.retain(|(map, _)| *map != entry.map);
        let Some(listed) = &entry.boss_actions else { return Ok(()) };
        let mut actions = Vec::new();
        for it in listed {
            match self.rules.boss_action(it.thing, it.special, it.tag) {
                Ok(action) => actions.push(action),
                Err(cause) => {
                    faults.warn(it.thing_name.place.error(cause, "this death does nothing"));
                }
            }
        }
        Ok(push(&mut self.bosses, (entry.map.clone(), actions))?)
    }
}

/// The label and the name, if the entry changes either. A label alone replaces that of the usual title.
fn title(story: &Story, entry: &Entry<'_>) -> Option<String> {
    let name = match (&entry.level_name, &entry.label) {
        (Some(name), _) => name,
        (None, Some(_)) => {
            let usual = story.usual_title(&entry.map);
            usual.split_once(": ").map_or(usual, |(_, name)| name)
        }
        (None, None) => return None,
    };
    Some(match entry.label.as_ref().unwrap_or(&entry.map).as_str() {
        "" => printable(name),
        label => printable(&[label, ": ", name].concat()),
    })
}

impl Transition {
    /// Leads somewhere else. Its text stays, and the other scenes are those of `scenes`.
    fn redirect(&mut self, to: Option<String>, scenes: &[Cutscene]) {
        self.scenes.retain(Cutscene::is_text);
        self.scenes.extend(scenes.iter().filter(|it| !it.is_text()).cloned());
        self.to = to;
    }

    /// `key` is that of new words, or of none to clear the text. Without it the words stay.
    fn set_text(&mut self, key: Option<Option<String>>, backdrop: Option<Name>) {
        if let Some(key) = key {
            let flat = match self.scenes.first() {
                Some(Cutscene::Text { flat, .. }) => flat.clone(),
                _ => TEXT_FLAT.into(),
            };
            self.scenes.retain(|it| !it.is_text());
            key.into_iter().for_each(|words| {
                self.scenes.insert(0, Cutscene::Text { words, flat: flat.clone() });
            });
        }
        if let (Some(Cutscene::Text { flat, .. }), Some(name)) = (self.scenes.first_mut(), backdrop)
        {
            *flat = name.to_string();
        }
    }
}
