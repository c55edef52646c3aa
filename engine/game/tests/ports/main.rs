//! Small maps, played with the same commands here and in Chocolate Doom or `dsda-doom`.
//! `docs/develop/testing.md` says what is compared, and within what tolerance.

mod boom_forces;
mod boom_lines;
mod chocolate;
mod code_pointers;
mod demo;
mod dolls;
mod dsda;
mod facts;
mod items;
mod key_presser;
mod map;
mod ours;
mod patches;
mod quirks;
mod rule_sets;
mod saved_game;
mod specials;

use std::collections::BTreeSet;
use std::{env, fs, iter, path::Path, process};

use sector0_game::{Buttons, Command, Skill};
use sector0_level::Compatibility;
use sector0_wad::{Kind, Library, Name, Wad};

use facts::Facts;
use map::{Lump, Map, ROOM};
use saved_game::SavedGame;

/// Whatever happens may happen this much sooner or later.
const SLACK_TICS: usize = 2;
/// A thing may be this far from its place, to the east and to the north.
const SLACK_UNITS: i64 = 4;

const WAIT: Command = Command::WAIT;
const WALK: Command = Command { forward: 25, ..WAIT };
const BACK: Command = Command { forward: -25, ..WAIT };
const RUN: Command = Command { forward: 50, ..WAIT };
const USE: Command = Command { buttons: Buttons::USE, ..WAIT };
const FIRE: Command = Command { buttons: Buttons::FIRE, ..WAIT };

const PLAYER: i16 = 1;
const LANDING: i16 = 14;
const BARREL: i16 = 2035;
const SOULSPHERE: i16 = 2013;

/// How a fact that chance has a part in is compared.
#[derive(Clone, Copy)]
enum Leeway {
    /// It may differ by so much.
    By(i64),
    /// It lies within what it is here, at one time or another.
    AnyTime,
}

/// A map, and how it is played.
struct Case {
    name: String,
    map: Map,
    /// The map's own. That of MAP15 has two exits.
    number: u8,
    skill: Skill,
    /// Vanilla rules are compared with Chocolate Doom, and the others with `dsda-doom`.
    compatibility: Compatibility,
    /// Further lumps of its WAD.
    lumps: Vec<Lump>,
    /// The types that are compared even if play spawned them: by DeHackEd's number, and the map's.
    watched: Vec<(i32, i16)>,
    /// A DeHackEd patch without its first lines, or nothing.
    patch: String,
    /// Each with whether the two games are compared after it.
    script: Vec<(Command, bool)>,
    /// For the facts whose names start so.
    leeways: Vec<(&'static str, Leeway)>,
    /// What the other port has to show at the last look, or the case does not try what it is meant to.
    outcomes: Vec<(&'static str, i64)>,
}

impl Case {
    /// The player starts at 64,0 and faces east.
    fn new(name: impl Into<String>, map: Map) -> Self {
        Self::started(name, map.thing(PLAYER, 64))
    }

    fn started(name: impl Into<String>, map: Map) -> Self {
        let (patch, script, leeways, outcomes, lumps, watched) = Default::default();
        Self {
            name: name.into(),
            map,
            number: 15,
            skill: Skill::Medium,
            compatibility: Compatibility::Vanilla,
            lumps,
            watched,
            patch,
            script,
            leeways,
            outcomes,
        }
    }

    fn under(self, compatibility: Compatibility) -> Self {
        Self { compatibility, ..self }
    }

    fn watching(mut self, dehacked_number: i32, map_type: i16) -> Self {
        self.watched.push((dehacked_number, map_type));
        self
    }

    fn hold(mut self, command: Command, tics: usize) -> Self {
        self.script.extend(iter::repeat_n((command, false), tics));
        self
    }

    /// Waits, and then compares.
    fn look(mut self, tics: usize) -> Self {
        self = self.hold(WAIT, tics);
        self.script.push((WAIT, true));
        self
    }

    fn allowing(mut self, facts: &'static str, leeway: Leeway) -> Self {
        self.leeways.push((facts, leeway));
        self
    }

    fn ignoring(self, facts: &'static str) -> Self {
        self.allowing(facts, Leeway::By(i32::MAX.into()))
    }

    fn showing(mut self, fact: &'static str, value: i64) -> Self {
        self.outcomes.push((fact, value));
        self
    }

    fn map_name(&self) -> String {
        format!("MAP{:02}", self.number)
    }

    fn tics(&self) -> impl Iterator<Item = (Command, bool)> {
        self.script.iter().copied().chain([(WAIT, false); SLACK_TICS])
    }

    /// The tics that have passed at each look.
    fn looks(&self) -> impl Iterator<Item = usize> {
        (1..).zip(&self.script).filter(|(_, step)| step.1).map(|(tics, _)| tics)
    }

    /// Writes `case.wad`, with nodes from `zdbsp`. Each exit leads to an empty room.
    fn build(&self, folder: &Path) -> Library {
        let (mut lumps, empty) = (self.map.lumps(&self.map_name()), Map::of(&[(128, ROOM)]));
        for name in ["MAP16", "MAP31"] {
            lumps.extend(empty.clone().thing(PLAYER, 64).lumps(name));
        }
        fs::write(folder.join("plain.wad"), sector0_wad::write(Kind::Pwad, &lumps)).unwrap();
        run(folder, "zdbsp --zero-reject --no-prune -o case.wad plain.wad".split(' '));
        let built = fs::read(folder.join("case.wad")).unwrap();
        let built = Library::new(vec![Wad::open("case.wad", Box::new(built)).unwrap()]).unwrap();
        let mut lumps =
            Vec::from_iter(built.lumps().map(|it| (built.name(it), built.read(it).unwrap())));
        if let Some(bits) = &self.map.reject {
            lumps.iter_mut().find(|it| it.0 == Name::new("REJECT")).unwrap().1 = bits.clone();
        }
        let patch = format!("Patch File for DeHackEd v3.0\n\n{}\n", self.patch);
        lumps.push((Name::new("DEHACKED"), patch.into()));
        lumps.push((Name::new("COMPLVL"), self.compatibility.word().into()));
        lumps.extend(self.lumps.iter().cloned());
        let bytes = sector0_wad::write(Kind::Pwad, &lumps);
        fs::write(folder.join("case.wad"), &bytes).unwrap();
        ours::library(bytes)
    }

    /// The facts of theirs that lie outside what ours are in the `near` moments.
    fn differences(&self, theirs: &Facts, near: &[Facts], all: &[Facts]) -> Vec<String> {
        let names: BTreeSet<_> = near.iter().chain([theirs]).flat_map(|it| it.0.keys()).collect();
        let difference = |name: &String| {
            let is_place = name.ends_with(" x") || name.ends_with(" y");
            let (moments, slack) = match self.leeways.iter().rfind(|it| name.starts_with(it.0)) {
                Some((_, Leeway::AnyTime)) => (all, 0),
                Some(&(_, Leeway::By(slack))) => (near, slack),
                None => (near, if is_place { SLACK_UNITS } else { 0 }),
            };
            let (values, wanted) = (moments.iter().map(|it| it.get(name)), theirs.get(name));
            let (least, most) = (values.clone().min()?, values.max()?);
            let agrees = (least - slack..=most + slack).contains(&wanted);
            (!agrees).then(|| format!("{name} is {wanted} there and {least}..{most} here"))
        };
        match ["left", "dead"].iter().find_map(|&it| difference(&it.into())) {
            Some(alone) => vec![alone],
            None => names.into_iter().filter_map(difference).collect(),
        }
    }

    /// The other port's facts at each look until the player dies or leaves, and those that the next
    /// map starts with.
    fn their_facts(&self, library: &Library, folder: &Path) -> (Vec<Facts>, Facts) {
        let (mut saves, if_unsaved) = match self.compatibility {
            Compatibility::Vanilla => (chocolate::play(self, folder), "dead"),
            _ => (dsda::play(self, folder), "left"),
        };
        let next = saves.pop().flatten().as_ref().map(SavedGame::facts_carried);
        let mut looks = Vec::new();
        for (save, tics) in saves.iter().zip(self.looks()) {
            let facts = save.as_ref().map(|it| it.facts(self, library, tics));
            let facts = facts.unwrap_or(Facts::only(if_unsaved));
            let is_over = facts.get("dead") + facts.get("left") > 0;
            looks.push(facts);
            if is_over {
                break;
            }
        }
        (looks, next.unwrap_or_default())
    }

    /// Plays it in both, and tells each difference. The files of a case that has any are kept.
    fn faults(&self) -> Vec<String> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ports").join(&self.name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        let library = self.build(&folder);
        let (ours, our_next) = ours::play(self, &library);
        let (theirs, their_next) = self.their_facts(&library, &folder);

        let mut faults = Vec::new();
        let mut note = |when: String, differences: Vec<String>| {
            faults.extend(differences.iter().map(|it| format!("{}, {when}: {it}", self.name)));
        };
        for (tics, theirs) in self.looks().zip(&theirs) {
            let near = &ours[tics.saturating_sub(SLACK_TICS)..=tics + SLACK_TICS];
            note(format!("tic {tics}"), self.differences(theirs, near, &ours));
        }
        let last = theirs.last().expect("a case needs a look");
        // No map follows MAP30.
        if last.get("left") == 1 && self.number != 30 {
            let ours = [our_next];
            note("the next map".into(), self.differences(&their_next, &ours, &ours));
        }
        let missed = self.outcomes.iter().filter(|&&(fact, value)| last.get(fact) != value);
        let told =
            |(fact, value): &(&str, i64)| format!("{fact} is {}, not {value}", last.get(fact));
        note("the end there".into(), missed.map(told).collect());
        if faults.is_empty() {
            fs::remove_dir_all(&folder).unwrap();
        }
        faults
    }
}

fn compare(cases: impl IntoIterator<Item = Case>) {
    let faults: Vec<_> = cases.into_iter().flat_map(|case| case.faults()).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Runs a program in a folder, with no display and for at most a minute. Gives all that it says.
fn run<'a>(folder: &Path, words: impl Iterator<Item = &'a str>) -> String {
    let mut command = process::Command::new("timeout");
    command.arg("60").args(words).current_dir(folder);
    command.env("PATH", env::var("PATH").unwrap() + ":/usr/games");
    command.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, folder)));
    command.envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    let output = command.output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
}
