//! Saves a level as text.
//!
//! The text depends on what the level holds and not on how its linedefs are numbered, so saving
//! twice gives the same file.

mod canonical;
mod grid;
mod layout;
mod loops;
mod sectors;
mod wires;

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_level::{Condition, Decal, Labels, Level, Material, Thing, ThingFlags};
use sector0_math::Angle;
use sector0_memory::NoMemory;
use sector0_text::Diagnostics;
use sector0_wad::Name;

use super::Unwritable;
use super::plan::Plan;
use crate::cells::Cells;
use crate::draft::Draft;
use crate::report::Report;
use crate::text;
use crate::text::common::{ThingOptions, VERSION};
use crate::text::links;
use canonical::CanonicalLevel;
use layout::TextLayout;

impl Plan {
    /// The plan as sector text, whatever its problems. [`Self::read`] gives it back, but for the
    /// numbers of its vertices and linedefs, and the names that were made up for its sectors.
    pub fn write(&self) -> Result<String, NoMemory> {
        let layout = TextLayout::choose(self, &sectors::shape)?;
        sectors::whole(&layout)
    }
}

/// A level as grid text if it has a grid, and otherwise as sector text. It is read back before it
/// is given out: a level is never saved as something else.
pub fn write_text(level: &Level) -> Result<String, Unwritable> {
    let content = CanonicalLevel::of_level(level);
    let text = match &level.grid {
        Some(_) => Cells::of(level)?.write()?,
        None => Plan::of(level)?.write()?,
    };
    let draft = read_back(&text).ok().ok_or(Unwritable("statements"))?;
    content
        .difference(&CanonicalLevel::of_draft(&draft))
        .map_or(Ok(text), |part| Err(Unwritable(part)))
}

fn read_back(text: &str) -> Result<Draft, Diagnostics> {
    let mut report = Report::default();
    let draft = text::read(text.into(), &mut report);
    draft.ok().filter(|_| !report.has_errors()).ok_or(report.problems)
}

/// The first line, and the settings that both formats have.
fn head(
    (format, usual_view): (&str, u32),
    view: Angle,
    sky: Name,
    tags: &[String],
    portal_walls: &[Material],
) -> Vec<String> {
    let mut lines = alloc::vec![format!("sector0 {format} {VERSION}")];
    let view = view.to_degrees();
    lines.extend((view != usual_view).then(|| format!("view {view}")));
    lines.extend((sky != Name::new("SKY1")).then(|| format!("sky {}", name(sky))));
    lines.extend(tags.chunks(8).map(|tags| format!("tags {}", tags.join(" "))));
    lines.extend(portal_walls.iter().map(|&it| format!("portal-walls {}", material(it))));
    lines
}

fn name(name: Name) -> String {
    let text = name.to_string();
    if text.is_empty() || text.as_bytes() != name.as_bytes() || text.contains("//") {
        let add = |text, byte| format!("{text}{byte:02x}");
        return name.padded().iter().fold("hex:".into(), add);
    }
    let is_plain = text.starts_with(char::is_alphabetic) && text != "SKY";
    if is_plain { text } else { format!("\"{text}\"") }
}

fn material(material: impl Into<Option<Material>>) -> String {
    match material.into() {
        None => "-".into(),
        Some(Material::Texture(it) | Material::Flat(it)) => name(it),
        Some(Material::Colour([red, green, blue])) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Some(Material::Sky) => "sky".into(),
    }
}

fn tag(tags: &[String], tag: u16) -> String {
    let name = tag.checked_sub(Labels::FIRST_TAG).and_then(|it| tags.get(usize::from(it)));
    name.cloned().unwrap_or_else(|| tag.to_string())
}

fn action(special: u16) -> String {
    let named = links::ACTIONS.iter().find(|&&(_, number)| number == special);
    named.map_or_else(|| special.to_string(), |&(name, _)| name.into())
}

/// Options, each with a space before it.
#[derive(Default)]
struct OptionText(String);

impl OptionText {
    fn flag(&mut self, is_wanted: bool, flag: &str) {
        if is_wanted {
            self.0.extend([" ", flag]);
        }
    }

    fn value(&mut self, is_wanted: bool, key: &str, value: impl ToString) {
        if is_wanted {
            self.0.extend([" ", key, "=", &value.to_string()]);
        }
    }

    fn link(&mut self, tags: &[String], what: u16, target: u16) {
        self.value(what != 0, "action", action(what));
        self.value(target != 0, "tag", tag(tags, target));
    }

    fn when(&mut self, tags: &[String], when: &Condition) {
        self.value(!when.is_empty(), "when", wires::condition(tags, when));
    }

    /// What a decal shows and does by its tag.
    fn decal_options(&mut self, tags: &[String], decal: &Decal) {
        decal.on.into_iter().for_each(|on| self.value(true, "on", name(on)));
        self.link(tags, decal.special, decal.tag);
    }

    fn thing(&mut self, Thing { angle, flags, .. }: Thing) {
        self.value(angle.to_degrees() != 0, "angle", angle.to_degrees());
        let some =
            if flags.contains(ThingOptions::SKILLS) { flags - ThingOptions::SKILLS } else { flags };
        some.iter_names()
            .for_each(|(flag, _)| self.flag(true, &flag.to_ascii_lowercase().replace('_', "-")));
        self.flag(flags & ThingOptions::SKILLS == ThingFlags::empty(), "never");
    }
}
