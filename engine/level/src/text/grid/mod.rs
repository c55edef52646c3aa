//! Grid maps: text that looks like the map.

mod bare;
mod legend;
mod mouths;
mod plan;

use alloc::{format, string::ToString, vec::Vec};

use sector0_math::Fixed;
use sector0_wad::Name;

use super::words::{Statement, Word};
use super::{hints, setting};
use crate::draft::Draft;
use crate::memory::push;
use crate::problem::{Fault, Report};
use crate::{CELL, Material, Place};
use legend::{Legend, Style};
use plan::Plan;

/// The most rows in a grid, and the most cells in a row.
pub const MAX_GRID_CELLS: usize = 256;
/// What a pit's floor shows, unless its symbol says otherwise.
pub(super) const DEPTHS: Material = Material::Colour([0; 3]);
const VIEW_DEGREES: i32 = 66;
const TAB_STOP: usize = 8;
const PLAIN: Style = Style {
    floor: Material::Flat(Name::new("GRIDFLR")),
    ceiling: Material::Flat(Name::new("GRIDCEIL")),
    light: 208,
    hint: 0,
    effect: 0,
    tag: 0,
    plate: 0,
};

/// A line of the plan.
struct Row {
    line: u32,
    /// How many characters come before its first symbol.
    skipped: u32,
    /// How many cells wide those characters look.
    indent: usize,
    /// Indices into the legend.
    cells: Vec<u8>,
}

/// A grid as its file gives it.
struct Source {
    legend: Legend,
    plain: Style,
    ceiling_height: Fixed,
    crawls: bool,
    crawls_textured: bool,
    /// From north to south.
    rows: Vec<Row>,
}

impl Source {
    fn new(plain: Style) -> Self {
        Self {
            legend: Legend::new(),
            plain,
            ceiling_height: CELL,
            crawls: false,
            crawls_textured: false,
            rows: Vec::new(),
        }
    }

    fn setting(
        &mut self,
        draft: &mut Draft,
        first: Word<'_>,
        rest: &mut Statement<'_>,
    ) -> Result<(), Fault> {
        match &*first.keyword() {
            "floor" => self.plain.floor = rest.word("a material")?.flat()?,
            "ceiling" => self.plain.ceiling = rest.word("a material")?.flat()?,
            "light" => self.plain.light = rest.word("a light")?.light()?,
            "height" => self.ceiling_height = Fixed::int(rest.word("a height")?.whole(56, 1024)?),
            "hint" => hints::define(draft, rest)?,
            "crawl" => {
                let look = rest.next();
                if let Some(word) = look.filter(|it| !it.is("textured")) {
                    return Err(word.unknown("look", "write `crawl` or `crawl textured`"));
                }
                (self.crawls, self.crawls_textured) = (true, look.is_some());
            }
            _ => {
                let hint = "use floor, ceiling, light, height, crawl, hint, portal-walls, view, sky, legend or map";
                setting(draft, first, rest, hint)?;
            }
        }
        rest.end()
    }

    fn add_row(&mut self, row: Row) -> Result<(), Fault> {
        if self.rows.len() == MAX_GRID_CELLS || row.indent + row.cells.len() > MAX_GRID_CELLS {
            return Err(too_large(Place::Text { line: row.line, column: 1 }));
        }
        Ok(push(&mut self.rows, row)?)
    }

    fn read_row(
        &mut self,
        Statement { rest, line, .. }: Statement<'_>,
        report: &mut Report<'_>,
    ) -> Result<(), Fault> {
        let (margin, symbols) = rest.split_at(rest.len() - rest.trim_start().len());
        let advance =
            |at: usize, space| if space == '\t' { at + TAB_STOP - at % TAB_STOP } else { at + 1 };
        let (skipped, indent) = (margin.chars().count() as u32, margin.chars().fold(0, advance));
        let cells = (skipped + 1..).zip(symbols.chars()).take(MAX_GRID_CELLS + 1).map(
            |(column, letter)| {
                self.legend.find(letter).unwrap_or_else(|| {
                    let symbol =
                        Word { text: &letter.to_string(), place: Place::Text { line, column } };
                    report.error(match letter {
                        '\t' => {
                            symbol.place.fault("a tab could be any number of cells", "use dots")
                        }
                        _ => symbol.unknown("symbol", "add it to the legend"),
                    });
                    self.legend.rock()
                })
            },
        );
        self.add_row(Row { line, skipped, indent, cells: cells.collect() })
    }
}

fn too_large(place: Place) -> Fault {
    place.fault(format!("the grid is more than {MAX_GRID_CELLS} cells across"), "")
}

/// Reads what follows `sector0 grid 1`.
pub(super) fn read<'a>(
    lines: &mut dyn Iterator<Item = Statement<'a>>,
    report: &mut Report<'_>,
) -> Result<Draft, Fault> {
    let (mut source, mut draft) = (Source::new(PLAIN), Draft::new(VIEW_DEGREES));
    let mut in_legend = false;
    for mut line in &mut *lines {
        let first = line.word("a word")?;
        if first.is("map") {
            report.check(line.end());
            break;
        }
        in_legend |= first.is("legend");
        report.check(match in_legend {
            true if first.is("legend") => line.end(),
            true => source.legend.define(&mut draft, first, &mut line, source.plain),
            false => source.setting(&mut draft, first, &mut line),
        });
        report.trace(&draft, first.place);
    }
    for line in lines {
        source.read_row(line, report)?;
    }
    if source.rows.is_empty() {
        return Err(Place::Whole.fault("there is no plan", "draw it after a line that says `map`"));
    }
    Plan::new(&source)?.fill(draft, report)
}

/// Whether two rows of digits come before any fault, such as the text being cut off.
pub(super) fn starts_bare(text: &str) -> bool {
    let mut source = Source::new(PLAIN);
    _ = bare::read_rows(text, &mut source, &mut Report::default());
    source.rows.len() >= 2
}

/// Reads a file with no first line of ours, which can only be a grid of digits.
pub(super) fn read_bare(text: &str, report: &mut Report<'_>) -> Result<Draft, Fault> {
    let (floor, ceiling) = (Material::Colour([0x70; 3]), Material::Colour([0x38; 3]));
    let mut source = Source::new(Style { floor, ceiling, ..PLAIN });
    bare::read_rows(text, &mut source, report)?;
    Plan::new(&source)?.fill(Draft::new(VIEW_DEGREES), report)
}
