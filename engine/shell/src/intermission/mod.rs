//! What comes between two maps: the tally, a page for the next map if it has a picture or a route to
//! show, and then the scenes that the story has for that exit. An opening is scenes alone.

mod cast;
mod episode_map;
mod tally;

use alloc::{format, string::String, vec::Vec};

use sector0_game::{Inventory, TICS_PER_SECOND};
use sector0_platform::{HEIGHT, WIDTH};
use sector0_render::canvas::Rect;
use sector0_ui::{Align, Canvas, Ink, MIDDLE, PANEL_FRAME};
use sector0_wad::{Name, Space};

use crate::content::Content;
use crate::display::Backdrop;
use crate::sound::{MusicFor, UiSound};
use crate::story::{Cutscene, MusicSlot, Story, Transition};
use cast::CastCall;
use episode_map::EpisodeMap;
pub(crate) use tally::{LevelStats, clock, percentage};

/// The panel that a game with an SZFRAME lump has its text on, to the right of the picture's subject.
const PANEL: Rect = Rect::new(120, 4, 196, 192);
const PANEL_MIDDLE: i32 = PANEL.x + PANEL.width / 2;
const TICS_PER_LETTER: u32 = 2;
const TEXT_MARGIN: i32 = 10;
const TEXT_LINE: i32 = 11;
/// What fits on the screen in the narrowest font, and more. The rest of a text is left out.
const MAX_LETTERS: usize = 2000;
/// A pan waits this long, moves a pixel in each tic, and waits again before its last picture.
const PAN_REST_TICS: u32 = 70;
const PAN_TICS: u32 = 2 * PAN_REST_TICS + WIDTH as u32;
/// How long the page for the next map stays.
const ENTERING_TICS: u32 = 4 * TICS_PER_SECOND;

/// What is behind the words of the tally, or of the page for the next map.
#[derive(Clone, Copy, Default)]
struct Page {
    backdrop: Option<Name>,
    episode_map: Option<EpisodeMap>,
}

#[derive(Default)]
pub(crate) struct Intermission {
    stats: LevelStats,
    transition: Transition,
    /// None before a new game.
    inventory: Option<Inventory>,
    /// An index into the transition's scenes. The tally comes before them all.
    scene: Option<usize>,
    /// How long this scene has run. It stops when the scene has no more to show.
    tics: u32,
    cast_call: CastCall,
    /// What shows before the first scene: the tally, and then perhaps the page for the next map.
    page: Page,
    entering_page: Option<Page>,
    is_entering: bool,
    /// The clock of the episode map's animations.
    age: u32,
}

impl Intermission {
    /// None if the game ends with nothing to show.
    pub fn new(
        stats: LevelStats,
        transition: Transition,
        inventory: Inventory,
        has_played_secret: bool,
        content: &Content,
    ) -> Option<Self> {
        let (Content { story, library, .. }, next) = (content, transition.to.as_deref());
        let page_on = |backdrop: Option<Name>| Page {
            backdrop,
            episode_map: backdrop
                .and_then(|it| EpisodeMap::new(library, it, (&stats.map, next), has_played_secret)),
        };
        let page = page_on(story.map_info(&stats.map).and_then(|it| it.backdrop));
        let entering_page = match next.and_then(|map| story.map_info(map)?.entering_backdrop) {
            Some(backdrop) => Some(page_on(Some(backdrop))),
            None => page.episode_map.is_some_and(|it| it.has_route()).then_some(page),
        };
        let (inventory, skips_tally) = (Some(inventory), transition.skips_tally);
        let mut new = Self { stats, transition, inventory, page, entering_page, ..Self::default() };
        (!skips_tally || new.next_scene(content)).then_some(new)
    }

    /// The scenes before a new game, unless there is nothing to show.
    pub fn opening(transition: Transition, content: &Content) -> Option<Self> {
        let stats = LevelStats { map: transition.to.clone()?, ..LevelStats::default() };
        let mut opening = Self { stats, transition, ..Self::default() };
        opening.next_scene(content).then_some(opening)
    }

    /// The next map, and what the player takes there.
    pub fn into_next_map(self) -> (Option<String>, Option<Inventory>) {
        (self.transition.to, self.inventory)
    }

    /// What shows, and the map that led to it.
    pub fn describe(&self) -> [&str; 2] {
        let what = match self.scene() {
            None => "tally",
            Some(Cutscene::Text { .. }) => "text",
            Some(Cutscene::Picture(_) | Cutscene::Pan(_)) => "picture",
            Some(Cutscene::Score(_)) => "score",
            Some(Cutscene::Cast(_)) => "cast",
        };
        [what, &self.stats.map]
    }

    /// Which music goes with what shows.
    pub fn music(&self) -> MusicFor<'static> {
        MusicFor::Screen(match (self.scene(), self.transition.tune) {
            (None, _) => MusicSlot::Tally,
            (Some(Cutscene::Pan(_)), _) => MusicSlot::Pan,
            (Some(Cutscene::Cast(_)), _) => MusicSlot::Cast,
            (Some(_), Some(tune)) => return MusicFor::Tune(tune),
            (Some(_), None) => MusicSlot::Text,
        })
    }

    /// Which of the scenes shows. None before the first.
    pub fn scene_index(&self) -> Option<usize> {
        self.scene
    }

    /// Whether the tally shows.
    pub fn is_tally(&self) -> bool {
        self.scene.is_none() && !self.is_entering
    }

    /// Whether what shows has had its time, and goes on without a key.
    pub fn is_due(&self) -> bool {
        self.is_entering && self.tics == ENTERING_TICS
    }

    /// The sound of the last change of picture.
    pub fn sound(&self) -> Option<UiSound> {
        tally::sound(self.tics).filter(|_| self.is_tally())
    }

    /// Says whether the picture changed.
    pub fn tick(&mut self, content: &Content) -> bool {
        if let Some(Cutscene::Cast(_)) = self.scene() {
            return self.cast_call.tick(content);
        }
        let runs = self.tics < self.length(&content.story);
        self.tics += u32::from(runs);
        let is_typing = matches!(self.scene(), Some(Cutscene::Text { .. }));
        self.age = self.age.saturating_add(1);
        runs && (!is_typing || self.tics.is_multiple_of(TICS_PER_LETTER))
            || self.scene.is_none()
                && self.page.episode_map.is_some_and(|it| it.changes_at(self.age))
    }

    /// Shows the rest of the scene at once, or else the next scene. False if there is none.
    pub fn advance(&mut self, content: &Content) -> bool {
        let length = self.length(&content.story);
        if core::mem::replace(&mut self.tics, length) < length && !self.is_entering
            || matches!(self.scene(), Some(Cutscene::Cast(_))) && self.cast_call.advance(content)
        {
            return true;
        }
        let Some(page) = self.entering_page.take() else { return self.next_scene(content) };
        (self.page, self.is_entering, self.tics) = (page, true, 0);
        true
    }

    /// False if there is none that can be shown.
    fn next_scene(&mut self, content: &Content) -> bool {
        let has = |lump| content.library.find(lump).is_some();
        let can_show = |&place: &usize| match self.transition.scenes[place] {
            Cutscene::Picture(lump) | Cutscene::Pan([lump, ..]) => has(lump),
            Cutscene::Text { .. } | Cutscene::Score(_) => true,
            Cutscene::Cast(_) => self.cast_call.begin(content),
        };
        let next =
            (self.scene.map_or(0, |place| place + 1)..self.transition.scenes.len()).find(can_show);
        (self.scene, self.tics, self.is_entering) = (next, 0, false);
        next.is_some()
    }

    pub fn backdrop(&self, content: &Content) -> Backdrop {
        let Content { story, library, .. } = content;
        match self.scene() {
            None => match self.page {
                // These pictures are there to be looked at, and are not dimmed.
                Page { backdrop: Some(lump), episode_map }
                    if self.is_entering || episode_map.is_some() =>
                {
                    Backdrop::Picture(lump)
                }
                Page { backdrop, .. } => Backdrop::Tally(backdrop),
            },
            Some(Cutscene::Text { flat, .. }) => {
                let name = Name::new(story.string(flat).unwrap_or(flat));
                let is_picture = library.find(name).is_some()
                    && (library.find(PANEL_FRAME).is_some()
                        || library.find_in(Space::Flats, name).is_none());
                if is_picture { Backdrop::Picture(name) } else { Backdrop::Flat(name) }
            }
            Some(
                &(Cutscene::Picture(lump)
                | Cutscene::Score(lump)
                | Cutscene::Pan([lump, ..])
                | Cutscene::Cast(lump)),
            ) => Backdrop::Picture(lump),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, story: &Story) {
        let (is_framed, is_done) = (canvas.has_frame(), self.tics >= self.length(story));
        let next = self.transition.to.as_deref().filter(|_| self.entering_page.is_none());
        let episode_map = self.page.episode_map.filter(|_| self.scene.is_none());
        episode_map.inspect(|it| it.draw(canvas, self.age));
        match self.scene() {
            None if self.is_entering => {
                episode_map.inspect(|it| it.draw_route(canvas, self.tics));
                tally::draw_entering(canvas, story, next.unwrap_or_default());
            }
            None if is_framed => {
                self.draw_panel(canvas, story, is_done, is_done);
                self.stats.draw(canvas, story, next, self.tics, &tally::FRAMED);
            }
            None => self.stats.draw(canvas, story, next, self.tics, &tally::WIDE),
            Some(Cutscene::Text { words, .. }) if is_framed => {
                self.draw_panel(canvas, story, true, is_done);
                let page = Rect::new(PANEL.x + 8, PANEL.y + 6, PANEL.width - 16, PANEL.height - 20);
                type_out(canvas, page, text(story, words), self.tics);
            }
            Some(Cutscene::Score(_)) => {
                canvas.panel(Rect::new(PANEL_MIDDLE - 80, 16, 160, 58));
                let points = format!("Score {}", self.stats.points);
                canvas.label(PANEL_MIDDLE, 26, Align::Centre, Name::default(), "The end");
                canvas.label(PANEL_MIDDLE, 48, Align::Centre, Name::default(), &points);
            }
            Some(Cutscene::Text { words, .. }) => {
                type_out(canvas, Rect::SCREEN, text(story, words), self.tics)
            }
            Some(Cutscene::Picture(_)) => {}
            Some(&Cutscene::Pan([first, second, last])) => {
                let moved = self.tics.saturating_sub(PAN_REST_TICS).min(WIDTH as u32) as i32;
                canvas.picture(moved, 0, Align::Left, first);
                canvas.picture(moved, 0, Align::Right, second);
                if let Some(picture) = canvas.find(last).filter(|_| self.tics == PAN_TICS) {
                    let y = (HEIGHT as i32 - picture.height as i32) / 2 + picture.top;
                    canvas.picture(MIDDLE + picture.left, y, Align::Centre, last);
                }
            }
            Some(Cutscene::Cast(_)) => self.cast_call.draw(canvas, story),
        }
    }

    /// The panel, and a mark on the backdrop at the map just left or else at the next.
    fn draw_panel(&self, canvas: &mut Canvas<'_>, story: &Story, marks_next: bool, is_done: bool) {
        let map = if marks_next { self.transition.to.as_ref() } else { Some(&self.stats.map) };
        if let Some((x, y)) = map.and_then(|map| story.map_info(map)?.spot) {
            canvas.picture(x, y, Align::Left, Name::new("SZLEFT"));
        }
        canvas.panel(PANEL);
        if is_done {
            canvas.pen().flat_text(PANEL_MIDDLE as usize - 33, 181, Ink::Accent, "Press Enter");
        }
    }

    fn scene(&self) -> Option<&Cutscene> {
        self.transition.scenes.get(self.scene?)
    }

    fn length(&self, story: &Story) -> u32 {
        match self.scene() {
            None if self.is_entering => ENTERING_TICS,
            None => tally::TICS,
            Some(Cutscene::Text { words, .. }) => text(story, words).len() as u32 * TICS_PER_LETTER,
            Some(Cutscene::Pan(_)) => PAN_TICS,
            Some(Cutscene::Picture(_) | Cutscene::Score(_) | Cutscene::Cast(_)) => 0,
        }
    }
}

fn text<'a>(story: &'a Story, key: &'a str) -> &'a str {
    let words = story.string(key).unwrap_or(key);
    &words[..words.floor_char_boundary(MAX_LETTERS)]
}

/// The block of text stands in the middle of the page, and its rows close up if there are many.
fn type_out(canvas: &mut Canvas<'_>, page: Rect, text: &str, tics: u32) {
    let rows: Vec<_> = canvas.rows(text, page.width - TEXT_MARGIN);
    let count = rows.len().max(1) as i32;
    let line = ((page.height - TEXT_MARGIN) / count).clamp(8, TEXT_LINE);
    let left =
        page.x + page.width / 2 - rows.iter().map(|row| canvas.width(row)).max().unwrap_or(0) / 2;
    let top = page.y + ((page.height - count * line) / 2).max(0);
    let mut letters = (tics / TICS_PER_LETTER) as usize;
    for (row, y) in rows.iter().zip((top..HEIGHT as i32).step_by(line as usize)) {
        canvas.text(left, y, Align::Left, &row[..row.floor_char_boundary(letters)]);
        letters = letters.saturating_sub(row.len() + 1);
    }
}
