//! Reads the table from text, a statement to a line.

use alloc::{format, rc::Rc, vec::Vec};

use sector0_level::Id;
use sector0_memory::{CheckedReserve, NoMemory, check_for, push};
use sector0_text::{Error, Lexer, expect_header, statements};

use super::effects::{Effect, EffectId};
use super::pictures::{Animation, Switch};
use super::table::*;
use super::types::*;
use super::values::ActionValues;
use crate::definitions::basics::{Keys, Phrase};

const STATEMENTS: &str = "deed, again, lines, death, sector, lock, switch, flats, textures";

/// The most effects, locks, types, deaths, switches and animations, together.
const MAX_ENTRIES: usize = 4608;

impl Actions {
    /// Adds the text of a [`LUMP`]. An error names the line.
    #[cold]
    pub fn with(mut self, text: &str) -> Result<Self, Error> {
        let mut lines = statements(text).map(|line| line.lexer().before('#'));
        expect_header(lines.next(), "actions 1")?;
        let mut effect = None;
        for mut words in lines {
            let place = words.peek().place;
            let read = self.statement(&mut words, &mut effect).and_then(|()| words.end());
            read.map_err(|error| error.or_at(place))?;
        }
        Ok(self)
    }

    #[cold]
    fn statement(
        &mut self,
        words: &mut Lexer<'_>,
        effect: &mut Option<EffectId>,
    ) -> Result<(), Error> {
        self.reserve_for(words.as_str())?;
        let above = effect.ok_or("this needs a `deed` line before it");
        match words.expect_any(STATEMENTS)? {
            "deed" => *effect = Some(self.read_effect(words)?),
            "again" => {
                *effect = Some(self.named_effect(words).ok_or_else(|| words.expected("a deed"))?);
            }
            "lines" => {
                for mut line in words.split(',') {
                    self.read_line(&mut line, above?)?;
                }
                words.rest();
            }
            "death" => self.read_death(words, above?)?,
            "sector" => self.read_sector(words)?,
            "lock" => self.read_lock(words)?,
            "switch" => self.pictures.switches.push(Switch::read(words)?),
            kind => self.pictures.animations.push(Animation::read(words, kind == "flats")?),
        }
        let types = self.lines.len() + self.sectors.len();
        let pictures = self.pictures.switches.len() + self.pictures.animations.len();
        if self.effects.len() + self.locks.len() + self.deaths.len() + types + pictures
            > MAX_ENTRIES
        {
            return Err(format!("there are more than {MAX_ENTRIES} entries").into());
        }
        Ok(())
    }

    /// A statement adds one entry to some table, or a line type for each of its commas.
    fn reserve_for(&mut self, statement: &str) -> Result<(), NoMemory> {
        self.lines.checked_reserve(statement.split(',').count())?;
        self.effects.checked_reserve(1)?;
        self.effect_names.checked_reserve(1)?;
        self.deaths.checked_reserve(1)?;
        self.sectors.checked_reserve(1)?;
        self.locks.checked_reserve(1)?;
        self.pictures.switches.checked_reserve(1)?;
        self.pictures.animations.checked_reserve(1)?;
        check_for(4 * statement.len())
    }

    fn named_effect(&self, words: &mut Lexer<'_>) -> Option<EffectId> {
        let names = &self.effect_names;
        words
            .accept_with(|word| names.iter().position(|it| it.eq_ignore_ascii_case(word)))
            .map(Id::new)
    }

    #[cold]
    fn read_effect(&mut self, words: &mut Lexer<'_>) -> Result<EffectId, Error> {
        let name = words.word("the deed's name")?;
        let effect = Effect::read(words, &|words| Some(self.effects[self.named_effect(words)?]))?;
        if let Some(old) = self.named_effect(&mut Lexer::new(name.text, 0)) {
            self.effects[old] = effect;
            return Ok(old);
        }
        self.effect_names.push(name.copy()?);
        Ok(self.effects.add(effect))
    }

    #[cold]
    fn read_line(&mut self, words: &mut Lexer<'_>, effect: EffectId) -> Result<(), Error> {
        use Trigger::{Always, Door, Gun, Switch, Walk};
        let number = words.number(1, u16::MAX)?;
        let code = words.expect_any("W1, WR, S1, SR, D1, DR, G1, GR, always")?;
        let trigger = Lexer::new(&code[..1], 0)
            .choice("W, S, D, G, a", &[Walk, Switch, Door, Gun, Always])?;
        let repeats = code.ends_with('R');
        if (trigger == Always) != self.effects[effect].is_constant() {
            return Err(
                "`always` goes with `scroll`, `scroller`, `transfer` and `nothing`, and only those"
                    .into(),
            );
        }
        let who = words.accept_any("monsters, only-monsters");
        let (for_player, for_monsters) = (who != Some("only-monsters"), who.is_some());
        let lock =
            words.accept_with(|word| self.locks.iter().rfind(|it| it.0.eq_ignore_ascii_case(word)));
        let second = words.accept_any("and, or").map(|word| {
            let deed = self.named_effect(words).ok_or_else(|| words.expected("an earlier deed"))?;
            Ok::<_, Error>(if word == "and" {
                SecondEffect::And(deed)
            } else {
                SecondEffect::Or(deed)
            })
        });
        let (lock, second) = (lock.map(|(_, lock)| lock.clone()), second.transpose()?);
        if !words.is_empty() {
            return Err(
                words.expected("`monsters`, `only-monsters`, a lock, `and`, `or` or a comma")
            );
        }
        let line = LineType { trigger, repeats, for_player, for_monsters, lock, effect, second };
        set(&mut self.lines, number, line);
        Ok(push(&mut self.own_lines, number)?)
    }

    fn read_death(&mut self, words: &mut Lexer<'_>, effect: EffectId) -> Result<(), Error> {
        let boss = Boss::Numbered(words.number(1, u16::MAX)?);
        let mut death = Death { boss, map: None, awaits_all: true, tag: 0, effect };
        while let Some(option) = words.accept_any("on, tag, any") {
            match option {
                "on" => death.map = Some(words.word("a map")?.text.to_ascii_uppercase()),
                "tag" => death.tag = words.number(1, u16::MAX)?,
                _ => death.awaits_all = false,
            }
        }
        self.deaths.retain(|old| (old.boss, &old.map) != (boss, &death.map));
        self.deaths.push(death);
        Ok(())
    }

    #[cold]
    fn read_sector(&mut self, words: &mut Lexer<'_>) -> Result<(), Error> {
        const OPTIONS: &str = "hurts, leaks, ends-at, secret, friction, pushers, kills-monsters";
        let number = words.number(1, u16::MAX)?;
        let mut kind = SectorType { effect: self.named_effect(words), ..SectorType::default() };
        while !words.is_empty() {
            match words.expect_any(OPTIONS)? {
                "hurts" => kind.hurts = words.number(0, 10_000)?,
                "leaks" => kind.leaks = words.number(0, 256)?,
                "ends-at" => kind.ends_at = Some(words.number(1, 10_000)?),
                "friction" => kind.has_friction = true,
                "pushers" => kind.has_pushers = true,
                "kills-monsters" => kind.kills_monsters = true,
                _ => kind.is_secret = true,
            }
        }
        set(&mut self.sectors, number, kind);
        Ok(push(&mut self.own_sectors, number)?)
    }

    fn read_lock(&mut self, words: &mut Lexer<'_>) -> Result<(), Error> {
        let name = words.word("the lock's name")?;
        let needs = match words.accept_any("all, each-colour") {
            Some("all") => KeysNeeded::All,
            Some(_) => KeysNeeded::EachColour,
            None => KeysNeeded::Any,
        };
        let mut keys = Keys::empty();
        while let Some(key) = words.accept_with(|word| Keys::from_name(&word.to_ascii_uppercase()))
        {
            keys |= key;
        }
        if keys.is_empty() {
            return Err(words.expected("a key, such as blue_card"));
        }
        let sound = if words.accept("sound") { words.sound()? } else { None };
        words.expect_any("say")?;
        let key = words.word("the name of a DEHACKED string")?.text.to_ascii_uppercase();
        let plain = words.rest().copy()?;
        self.locks.push((
            name.copy()?,
            Lock { keys, needs, sound, refusal: Rc::new(Phrase { key, plain }) },
        ));
        Ok(())
    }
}

fn set<T>(sorted: &mut Vec<(u16, T)>, number: u16, value: T) {
    match sorted.binary_search_by_key(&number, |entry| entry.0) {
        Ok(place) => sorted[place].1 = value,
        Err(place) => sorted.insert(place, (number, value)),
    }
}
