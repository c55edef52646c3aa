//! The menus: a stack of pages, each a list of entries.
//!
//! A page's entries are made afresh from the state of the game whenever they are wanted, so none
//! can be out of date. `sector0_ui::menu` draws them.

mod help;
mod naming;
mod pages;

use alloc::{format, string::String, vec, vec::Vec};

use sector0_platform::{Files, Key};
use sector0_ui::list::ListCursor;
use sector0_ui::menu::{MenuPage, MenuValue};
use sector0_wad::Name;

use super::Request;
use super::editor::EditorHost;
use crate::content::Content;
use crate::controls::{Action, Bindings, Press};
use crate::game::Game;
use crate::saves::{SaveSlot, reason_not_to_save};
use crate::settings::{OptionRow, Settings};
use crate::sound::UiSound;
use naming::Naming;
pub(crate) use pages::skill_name;

/// How many entries show at once.
const MAX_ROWS: usize = 13;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Page {
    Main,
    Episodes,
    Levels,
    Skills(StartPoint),
    Load,
    Save,
    Options,
    Keys,
    ResetKeys,
    Help,
    /// The story's pictures of how things work.
    Lessons,
    /// The keys that the first page of help has no room for, and the cheats.
    MoreKeys,
    /// One of the game's own pages of help.
    Picture(Name),
    Editor,
    /// With its outcome.
    Benchmark(String),
    Quit,
}

/// Where play is to start.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum StartPoint {
    /// At the opening of the episode that starts on this map.
    Episode(String),
    Map(String),
}

/// What choosing an entry does.
#[derive(Clone)]
pub(crate) enum MenuAction {
    Open(Page),
    Back,
    Adjust(&'static OptionRow),
    Bind(Action),
    /// Asks for a name, and then saves.
    Name(SaveSlot),
    ResetKeys,
    Request(Request),
}

/// What the menus show and change.
pub(crate) struct MenuContext<'a> {
    pub content: Option<&'a Content>,
    pub game: &'a Game,
    pub editor: &'a EditorHost,
    pub settings: &'a mut Settings,
    /// For the titles of saved games.
    pub files: &'a mut dyn Files,
}

#[derive(Default)]
pub(crate) struct Menu {
    /// The page that shows is last. Each has the place of its cursor.
    stack: Vec<(Page, usize)>,
    /// The next key or button is for this.
    binding: Option<Action>,
    naming: Option<Naming>,
    /// The title in each save slot, read when a page of them is opened, since the disk may be slow.
    slot_titles: Vec<Option<String>>,
}

impl Menu {
    /// Whether the page with the volumes is on top.
    pub fn shows_options(&self) -> bool {
        matches!(self.stack.last(), Some((Page::Options, _)))
    }

    pub fn awaits_binding(&self) -> bool {
        self.binding.is_some()
    }

    /// The page that shows.
    pub fn page(&self, context: &MenuContext<'_>) -> MenuPage<MenuAction> {
        let (page, at) = self.stack.last().map_or((&Page::Main, 0), |(page, at)| (page, *at));
        let mut page = context.build(page, &self.slot_titles);
        // One row more, as in Options, fits with the rows closer together.
        let rows = MAX_ROWS + usize::from(page.entries.len() == MAX_ROWS + 1);
        page.cursor = ListCursor::new(page.entries.len(), rows);
        page.cursor.at = at.min(page.entries.len().saturating_sub(1));
        if let Some(action) = self.binding {
            page.hint = format!("Press a key or button for {}, or Esc.", action.label());
        }
        self.naming.iter().for_each(|naming| naming.show_on(&mut page));
        page
    }

    /// Puts a page on top, or gives a message that says why not.
    pub fn open(&mut self, page: Page, context: &mut MenuContext<'_>) -> Option<Request> {
        let refusal = match page {
            Page::Save if context.game.session.is_none() => {
                Some("A game can be saved only in a map.".into())
            }
            Page::Save => reason_not_to_save(context.game)
                .map(|it| format!("The game cannot be saved: {it}.")),
            Page::Editor if !context.editor.is_on_disk => {
                Some("The level editor is not on this disk.".into())
            }
            _ => None,
        };
        if refusal.is_some() {
            return refusal.map(Request::Message);
        }
        if matches!(page, Page::Load | Page::Save) {
            let is_shared = page == Page::Save && context.game.is_shared;
            let slots =
                (0..=SaveSlot::LAST.0).map(if is_shared { SaveSlot::coop } else { SaveSlot });
            self.slot_titles = slots.map(|slot| slot.title(context.files)).collect();
        }
        // Pages of help follow one another, and Esc leaves them all.
        self.stack.pop_if(|(top, _)| {
            matches!(top, Page::Help | Page::Lessons | Page::MoreKeys | Page::Picture(_))
        });
        let at = context.build(&page, &self.slot_titles).cursor.at;
        self.stack.push((page, at));
        None
    }

    pub fn handle(&mut self, press: Press, context: &mut MenuContext<'_>) -> Vec<Request> {
        if let Some(action) = self.binding.take_if(|_| !press.is_repeat) {
            return [Request::Redraw]
                .into_iter()
                .chain(bind(action, press, context.settings))
                .collect();
        }
        if let Some(naming) = self.naming.take_if(|_| !press.is_repeat && press.is_enter()) {
            let save = Request::Save(naming.slot, naming.name.trim_ascii().into());
            return self.perform(MenuAction::Request(save), context);
        }
        if let Some(naming) = &mut self.naming {
            naming.type_key(press);
            self.naming.take_if(|_| press.is_escape());
            return vec![Request::Redraw];
        }
        let Some(key) = press.key.filter(|_| self.binding.is_none()) else { return Vec::new() };
        if let Some((Page::Episodes, at)) = self.stack.last_mut()
            && let Some(chosen) = context.episode_with_key(key, *at)
        {
            *at = chosen;
            return vec![Request::Redraw, Request::Sound(UiSound::Move)];
        }
        let page = self.page(context);
        let is_main = self.stack.last().is_none_or(|(page, _)| *page == Page::Main);
        let action = match (key, page.selected()) {
            _ if press.is_repeat => return self.steer(press, page, context.settings),
            (Key::Backspace | Key::Delete, Some(&MenuAction::Bind(action))) => {
                context.settings.bindings.clear(action);
                context.settings.mark_changed();
                return vec![Request::Redraw];
            }
            (Key::Escape | Key::Backspace, _) => MenuAction::Back,
            (Key::N, _) if page.question.is_some() => MenuAction::Back,
            (Key::Y, _) if page.question.is_some() => page.entries[0].action.clone(),
            (Key::Return | Key::NumpadEnter | Key::Spacebar, action) => {
                action.cloned().unwrap_or(MenuAction::Back)
            }
            (Key::F, _) => MenuAction::Request(Request::ChooseFiles),
            (Key::E, _) if is_main => MenuAction::Open(Page::Editor),
            (Key::L, _) if is_main => MenuAction::Open(Page::Levels),
            _ => return self.steer(press, page, context.settings),
        };
        drop(page);
        self.perform(action, context)
    }

    /// Moves the cursor or a slider, which is all that a key that repeats may do.
    fn steer(
        &mut self,
        press: Press,
        mut page: MenuPage<MenuAction>,
        settings: &mut Settings,
    ) -> Vec<Request> {
        let sideways = match press.key {
            Some(Key::ArrowLeft | Key::A | Key::Numpad4) => -1,
            Some(Key::ArrowRight | Key::D | Key::Numpad6) => 1,
            _ => 0,
        };
        if sideways != 0 && page.cursor.visible().len() == page.entries.len() {
            // A moving mouse would flip a switch back and forth.
            if let Some(MenuAction::Adjust(row)) = page.selected()
                && (!press.is_mouse
                    || matches!(row.value(settings.options), MenuValue::Scale { .. }))
            {
                return adjust(row, sideways, settings);
            }
        } else if page.shows_cursor() && press.steer(&mut page.cursor) {
            let top = self.stack.pop().map_or(Page::Main, |(top, _)| top);
            self.stack.push((top, page.cursor.at));
            return vec![Request::Redraw, Request::Sound(UiSound::Move)];
        }
        Vec::new()
    }

    fn perform(&mut self, action: MenuAction, context: &mut MenuContext<'_>) -> Vec<Request> {
        let mut requests = vec![Request::Redraw, Request::Sound(UiSound::Choose)];
        match action {
            MenuAction::Open(page) => requests.extend(self.open(page, context)),
            MenuAction::Back => {
                self.stack.pop();
                requests[1] = Request::Sound(UiSound::Close);
                requests.extend(self.stack.is_empty().then_some(Request::Resume));
            }
            MenuAction::Adjust(row) => return adjust(row, 1, context.settings),
            MenuAction::Bind(action) => self.binding = Some(action),
            MenuAction::Name(slot) => {
                let title = self.slot_titles.get(usize::from(slot.0)).and_then(Option::as_deref);
                self.naming = Some(Naming::new(slot, title, context));
            }
            MenuAction::ResetKeys => {
                context.settings.bindings = Bindings::standard();
                context.settings.mark_changed();
                requests.extend(self.perform(MenuAction::Back, context));
            }
            MenuAction::Request(Request::Quit) => requests[1] = Request::Quit,
            MenuAction::Request(request) => requests.push(request),
        }
        requests
    }
}

fn adjust(row: &OptionRow, steps: i8, settings: &mut Settings) -> Vec<Request> {
    row.adjust(&mut settings.options, steps);
    settings.mark_changed();
    vec![Request::Redraw, Request::Sound(UiSound::Slide)]
}

/// Gives a key or a button to an action, unless it is Esc. The player may need to be told something.
fn bind(action: Action, press: Press, settings: &mut Settings) -> Option<Request> {
    let Some(bindable) = press.bindable else {
        return (!press.is_escape())
            .then(|| Request::Message("That key cannot be changed.".into()));
    };
    settings.bindings.bind(action, bindable);
    settings.mark_changed();
    let loser = press.action.filter(|&it| it != action)?;
    Some(Request::Message(format!("{} was taken from {}.", bindable.name(), loser.label())))
}
