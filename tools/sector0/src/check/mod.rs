//! `sector0 check`: every problem of every map in a file, told as a compiler would.

mod assets;
mod diagnostic;
mod plan;

use std::{fs::File, io::Read, path::PathBuf, rc::Rc, slice};

use anyhow::{Context, Result, bail, ensure};
use sector0_formats::{Catalog, Examined, Finding, Place, Severity, inspect, inspect_names};
use sector0_formats::{Lint, Origins, Part};
use sector0_game::RuleChoice;
use sector0_level::Labels;
use sector0_level::Level;
use sector0_shell::{game_needed, unknown_keys};
use sector0_wad::{Library, Space};

use crate::volume::{Checked, Volume, is_text};
use assets::GameAssets;
use diagnostic::{Annotation, MapSource};

/// The most findings that are listed for a map. The rest are counted.
const MOST_FINDINGS: usize = 500;

/// Lists of files, each ending in one to check. If all are wanted, each text map before the last file
/// gets a list, with the WADs and patches. The last list is the files as given.
pub fn runs(files: &[PathBuf], wants_all: bool) -> Vec<Vec<PathBuf>> {
    // One that is not a file here is looked for among the installed WADs, or reported, later.
    let is_text_map = |path: &&PathBuf| {
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
            && is_text(&path.to_string_lossy(), &start)
            && path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("rpl"))
    };
    let earlier = files.split_last().filter(|_| wants_all).map_or(&[][..], |(_, earlier)| earlier);
    let others: Vec<_> = files.iter().filter(|path| !is_text_map(path)).cloned().collect();
    let with_others = |map: &PathBuf| [&others[..], slice::from_ref(map)].concat();
    earlier.iter().filter(is_text_map).map(with_others).chain([files.to_vec()]).collect()
}

/// The maps of a volume's last file, and the game that they are played in.
pub struct Checker {
    library: Rc<Library>,
    catalog: Catalog,
    game: GameAssets,
    /// The last file's name, or those of a zip's files.
    names: Vec<String>,
    faults: Vec<String>,
    /// The file's contents, if it is a text map.
    text: Option<Vec<u8>>,
}

/// What was found in one map.
pub struct CheckResult {
    /// Those that it will play by, if it has Doom's format.
    pub rules: Option<RuleChoice>,
    source: MapSource,
    diagnostics: Vec<Annotation>,
    unlisted: usize,
    level: Option<Level>,
    origins: Origins,
}

impl Checker {
    /// Fails if the files cannot be opened as a game.
    pub fn new(volume: Volume) -> Result<Self> {
        let Checked { library, rules, faults, names, text } = volume.open_for_checking()?;
        let mut catalog = Catalog::new(&library);
        if let Some(text) = &text {
            catalog = Catalog::default();
            catalog.add_text(&names[0], Box::new(text.clone()));
        }
        Ok(Self { game: GameAssets::new(&library, rules)?, library, catalog, names, faults, text })
    }

    /// The warnings that belong to no map: those of patches, stories and UMAPINFO, in any file.
    pub fn faults(&self) -> &[String] {
        &self.faults
    }

    pub(crate) fn library(&self) -> &Rc<Library> {
        &self.library
    }

    /// The maps to check: the one `wanted`, or else all those of the file.
    pub fn maps(&self, wanted: Option<&str>) -> Result<Vec<String>> {
        let wads = self.library.wads();
        let is_own = |map: &&str| {
            let lump = self.catalog.lump_of(map);
            lump.is_none_or(|lump| self.names.iter().any(|it| it == wads[lump.wad()].name()))
        };
        let mut maps: Vec<_> = self.catalog.names().filter(is_own).map(String::from).collect();
        if let Some(wanted) = wanted {
            maps.retain(|map| map.eq_ignore_ascii_case(wanted));
            ensure!(!maps.is_empty(), "{}: there is no map called {wanted}", self.names.join(", "));
        }
        Ok(maps)
    }

    /// Checks one of [`Self::maps`].
    pub fn check(&mut self, map: &str) -> Result<CheckResult> {
        let Examined { mut level, is_partial, problems, origins } =
            self.catalog.examine(&self.library, map).context("there is no such map")?;
        let rules = level.as_mut().and_then(|level| self.game.rules.adapt(level, None));
        let source = match (self.catalog.lump_of(map), &self.text) {
            (None, text) => MapSource::new(self.names[0].clone(), text.as_deref()),
            (Some(lump), _) => {
                let is_text = self.library.space(lump) == Space::Levels;
                let text = is_text.then(|| self.library.read(lump)).transpose()?;
                let file = self.library.wads()[lump.wad()].name();
                MapSource::new(format!("{file}: {map}"), text.as_deref())
            }
        };
        let mut findings = match &level {
            None => Vec::new(),
            Some(level) if is_partial => inspect_names(level, &mut self.game.stock()),
            Some(level) => inspect(level, &mut self.game.stock()),
        };
        // Outlines that the reader has refused would be told of again, less well, and so would
        // the ways that they cut.
        if problems.iter().any(|problem| problem.severity == Severity::Error) {
            findings.retain(|it| {
                use Lint::{Crossing, ExitOutOfReach, NoExit, Overlap, Unclosed, WrongWay};
                !matches!(
                    it.lint,
                    Unclosed | Crossing(_) | Overlap(_) | NoExit | ExitOutOfReach(_) | WrongWay
                )
            });
        }
        findings.sort_by_key(|finding| finding.lint.severity() != Severity::Error);
        let unlisted =
            problems.total() - problems.len() + findings.len().saturating_sub(MOST_FINDINGS);

        let unnamed = Labels::default();
        let labels = level.as_ref().map_or(&unnamed, |level| &level.labels);
        let mut diagnostics: Vec<_> = problems.iter().map(|it| source.explain(it)).collect();
        diagnostics.extend(
            findings
                .iter()
                .take(MOST_FINDINGS)
                .map(|finding| self.explain(finding, &source, labels, |part| origins.of(part))),
        );
        let needed =
            level.as_ref().and_then(|it| game_needed(it, &self.library, &mut self.game.art));
        let remarks = [
            (needed, "name that game's WAD before this file"),
            (
                level.as_ref().and_then(unknown_keys),
                "use a name from Options, Keys, as in {alt-fire}",
            ),
        ];
        let remarks = remarks.into_iter().filter_map(|(cause, hint)| Some((cause?, hint)));
        diagnostics.extend(remarks.map(|(cause, hint)| Annotation {
            severity: Severity::Warning,
            place: Place::Whole,
            cause,
            hint: hint.into(),
            notes: Vec::new(),
            at: None,
        }));
        diagnostics.sort_by_key(Annotation::order);
        Ok(CheckResult { rules, source, diagnostics, unlisted, level, origins })
    }

    fn explain(
        &self,
        found: &Finding,
        source: &MapSource,
        labels: &Labels,
        place_of: impl Fn(Part) -> Place,
    ) -> Annotation {
        let Finding { lint, part, at, repeats } = *found;
        let (mut place, mut hint) = (place_of(part), lint.hint().to_owned());
        let mut notes = vec![];
        match lint {
            Lint::NoTexture(name) | Lint::NoFlat(name) => {
                place = source.find(&name.to_string()).unwrap_or(place);
                hint = self.game.suggest(name, matches!(lint, Lint::NoFlat(_))).unwrap_or(hint);
            }
            Lint::Crossing(other) | Lint::Overlap(other) => {
                notes.push(format!(
                    "the other is at {}",
                    source.name(place_of(Part::Linedef(other)))
                ));
            }
            Lint::TagLeadsNowhere(tag)
            | Lint::TagUnused(tag)
            | Lint::TagUnread(tag)
            | Lint::TagUnwritten(tag)
            | Lint::NoDestination(tag) => {
                notes.extend(labels.tag(tag).map(|name| format!("tag {tag} is `{name}`")));
            }
            _ => {}
        }
        let (x, y) = (at.x.round(), at.y.round());
        notes.push(match repeats {
            0 => format!("on the map at {x},{y}"),
            _ => format!("on the map at {x},{y}, and in {repeats} more"),
        });
        let (severity, cause) = (lint.severity(), lint.to_string());
        Annotation { severity, place, cause, hint, notes, at: Some(at) }
    }
}

impl CheckResult {
    /// How many errors and how many warnings there are.
    pub fn counts(&self) -> [usize; 2] {
        let errors = self.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
        [errors, self.diagnostics.len() - errors + self.unlisted]
    }

    /// The problems as text. If `numbered`, each has the number that marks it on the plan.
    pub fn report(&self, numbered: bool) -> String {
        let mut report = String::new();
        for (number, diagnostic) in (1..).zip(&self.diagnostics) {
            report += &self.source.render(diagnostic, numbered.then_some(number));
            report += "\n\n";
        }
        if self.unlisted > 0 {
            let map = self.source.name(Place::Whole);
            report += &format!("{map}: {} more problems are not listed\n\n", self.unlisted);
        }
        report
    }

    /// The problems of one severity, as text.
    pub(crate) fn report_of(&self, severity: Severity) -> String {
        let chosen = self.diagnostics.iter().filter(|it| it.severity == severity);
        chosen.map(|it| self.source.render(it, None) + "\n\n").collect()
    }

    /// As much as could be read.
    pub(crate) fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// The file, and the place in it of a part of the level.
    pub(crate) fn place_of(&self, part: Option<Part>) -> String {
        self.source.name(part.map_or(Place::Whole, |part| self.origins.of(part)))
    }

    /// The map from above, as a PNG.
    pub fn plan(&self) -> Result<Vec<u8>> {
        let Some(level) = &self.level else {
            bail!(
                "{}: too little of the map can be read to draw it",
                self.source.name(Place::Whole)
            )
        };
        plan::draw(level, &self.diagnostics)
    }
}
