//! Reading the STORYDEF lump.

use alloc::string::String;
use alloc::{format, vec::Vec};

use sector0_memory::check;
use sector0_text::{Diagnostics, Error, Lexer, Line, Place, Token, expect_header, statements};
use sector0_ui::printable;
use sector0_wad::Name;

use super::{
    Cutscene, Episode, MAX_EPISODES, MUSIC_SLOTS, MapInfo, Story, Transition, prefixed, title_key,
};

const MAX_MAPS: usize = 512;
const MAX_SCENES: usize = 4;
const MAX_CAST: usize = 64;
const MAX_LESSONS: usize = 3;
const MAX_LESSON_BYTES: usize = 256;
const MAX_NAME_BYTES: usize = 64;

pub(super) fn read(story: &mut Story, text: &str, faults: &mut Diagnostics) -> Result<(), Error> {
    let mut lines = statements(text).map(Line::lexer);
    expect_header(lines.next(), "story 1")?;
    let mut parser = Parser { story, state: State::default() };
    for line in lines {
        check()?;
        parser.obey(line).unwrap_or_else(|error| faults.error(error.or_at(line.peek().place)));
    }
    let State { episodes, cast, lessons, .. } = parser.state;
    if !episodes.is_empty() {
        story.episodes = episodes;
    }
    if !lessons.is_empty() {
        story.lessons = lessons;
    }
    if !cast.is_empty() {
        story.cast = cast;
    }
    Ok(())
}

struct Parser<'a> {
    story: &'a mut Story,
    state: State,
}

#[derive(Default)]
struct State {
    episodes: Vec<Episode>,
    cast: Vec<(u16, String)>,
    lessons: Vec<(Name, String)>,
    /// These hold for the rest of the episode.
    keeps_inventory: bool,
    is_for_one: bool,
    sky: Option<Name>,
    backdrop: Option<Name>,
    /// The last map listed is of this text and this episode.
    has_map: bool,
    /// That map's exit leads to the next map listed.
    leads_on: bool,
}

impl Parser<'_> {
    fn obey(&mut self, mut rest: Lexer<'_>) -> Result<(), Error> {
        let first = rest.token();
        let word = &*first.keyword();
        let lumps = move |count| words(rest, count).map(|words| words.map(|it| Name::new(it.text)));
        match word {
            "episode" => {
                let state = &mut self.state;
                (state.sky, state.backdrop, state.keeps_inventory) = (None, None, false);
                (state.has_map, state.leads_on, state.is_for_one) = (false, false, false);
                let episode =
                    Episode { name: printable(short(rest.rest())?), ..Episode::default() };
                push(&mut state.episodes, episode, MAX_EPISODES, "episodes")?;
            }
            "banner" => {
                let episode = self.state.episodes.last_mut().ok_or("no episode comes before")?;
                episode.banner = lumps(1)?[0];
            }
            "sky" => self.state.sky = Some(lumps(1)?[0]),
            "backdrop" => self.state.backdrop = Some(lumps(1)?[0]),
            "keep-kit" => self.state.keeps_inventory = words(rest, 0).map(|_| true)?,
            "one-player" => self.state.is_for_one = words(rest, 0).map(|_| true)?,
            "spot" => {
                let [x, y, _] = words(rest, 2)?;
                self.map_info()?.spot = Some((x.integer(0, 319)?, y.integer(0, 199)?));
            }
            "lesson" => {
                let (picture, words) = (rest.token(), rest.rest().text);
                if !(1..=MAX_LESSON_BYTES).contains(&words.len()) {
                    return Err(
                        format!("expected a picture and 1 to {MAX_LESSON_BYTES} bytes").into()
                    );
                }
                let lesson = (Name::new(short(picture)?), printable(words));
                push(&mut self.state.lessons, lesson, MAX_LESSONS, "lessons")?;
            }
            "map" => rest.try_for_each(|map| self.add_map(map))?,
            "name" => {
                let key = title_key(&self.map_info()?.map);
                self.story.define(&key, rest.rest().text)?;
            }
            "par" => self.map_info()?.par_seconds = rest.rest().integer(0, u16::MAX.into())? as u16,
            "music" => match (rest.token(), rest.is_empty()) {
                (tune, true) => self.map_info()?.tune = Some(tune_lump(tune)?),
                (music_slot, _) => {
                    let place = MUSIC_SLOTS.iter().position(|it| music_slot.is(it));
                    let place = place.ok_or_else(|| {
                        music_slot.expected("title, tally, text, pan or cast", "")
                    })?;
                    self.story.tunes[place] = Some(tune_lump(words(rest, 1)?[0])?);
                }
            },
            "next" | "end" => {
                let [map, ..] = words(rest, usize::from(word == "next"))?;
                self.map_info()?.exit.to = (word == "next").then(|| map.text.to_ascii_uppercase());
                self.state.leads_on = false;
            }
            "secret" => {
                let to = words(rest, 1)?[0].text.to_ascii_uppercase();
                self.map_info()?.secret = Some(Transition::to(to));
            }
            "text" => {
                let [words, flat, _] = words(rest, 2)?.map(|it| String::from(it.text));
                self.add_scene(Cutscene::Text { words, flat })?;
            }
            "picture" => self.add_scene(Cutscene::Picture(lumps(1)?[0]))?,
            "score" => self.add_scene(Cutscene::Score(lumps(1)?[0]))?,
            "pan" => self.add_scene(Cutscene::Pan(lumps(3)?))?,
            "cast" => self.add_scene(Cutscene::Cast(lumps(1)?[0]))?,
            "string" => {
                let (key, words) = (rest.token(), rest.rest().text);
                self.story.define(short(key)?, words)?;
            }
            "actor" => {
                let (thing, key) = (rest.number(1, u16::MAX)?, short(rest.token())?);
                self.story.define(key, rest.rest().text)?;
                push(&mut self.state.cast, (thing, key.into()), MAX_CAST, "actors")?;
            }
            _ => return Err(first.unknown("statement", "")),
        }
        Ok(())
    }

    fn add_map(&mut self, map: Token<'_>) -> Result<(), Error> {
        let (map, state) = (short(map)?.to_ascii_uppercase(), &mut self.state);
        let State { sky, backdrop, keeps_inventory, is_for_one, .. } = *state;
        let map_info = MapInfo {
            map: map.clone(),
            sky,
            backdrop,
            keeps_inventory,
            is_for_one,
            ..MapInfo::default()
        };
        push(&mut self.story.map_infos, map_info, MAX_MAPS, "maps")?;
        if let ([.., before, _], true) = (&mut self.story.map_infos[..], state.leads_on) {
            before.exit.to = Some(map);
        } else if let Some(episode) = state.episodes.last_mut().filter(|_| !state.has_map) {
            episode.first_map = map;
        }
        (state.has_map, state.leads_on) = (true, true);
        Ok(())
    }

    fn add_scene(&mut self, scene: Cutscene) -> Result<(), Error> {
        if let (Some(episode), false) = (self.state.episodes.last_mut(), self.state.has_map) {
            return push(&mut episode.opening, scene, MAX_SCENES, "scenes");
        }
        let MapInfo { exit, secret, .. } = self.map_info()?;
        push(&mut secret.as_mut().unwrap_or(exit).scenes, scene, MAX_SCENES, "scenes")
    }

    fn map_info(&mut self) -> Result<&mut MapInfo, &'static str> {
        self.story.map_infos.last_mut().filter(|_| self.state.has_map).ok_or("no map comes before")
    }
}

/// Exactly `count` names, and empty tokens after them.
fn words(mut line: Lexer<'_>, count: usize) -> Result<[Token<'_>; 3], Error> {
    let mut words = [Token { text: "", place: Place::Whole }; 3];
    for word in &mut words[..count] {
        *word = line.token();
        short(*word)?;
    }
    line.end().map(|()| words)
}

fn tune_lump(tune: Token<'_>) -> Result<Name, Error> {
    match tune.text.len() {
        1..=6 => Ok(prefixed(*b"D_", Name::new(tune.text))),
        _ => Err(tune.expected("a tune's name of 1 to 6 bytes", "")),
    }
}

fn short(name: Token<'_>) -> Result<&str, Error> {
    match name.text.len() {
        1..=MAX_NAME_BYTES => Ok(name.text),
        _ => Err(name.expected(&format!("a name of 1 to {MAX_NAME_BYTES} bytes"), "")),
    }
}

fn push<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> Result<(), Error> {
    if list.len() == most {
        return Err(format!("there are more than {most} {what}").into());
    }
    Ok(sector0_memory::push(list, item)?)
}
