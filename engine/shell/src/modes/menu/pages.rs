//! What is on each page of the menus.

use alloc::{format, string::String, vec, vec::Vec};

use sector0_game::Skill;
use sector0_memory::collect;
use sector0_platform::Key;
use sector0_ui::menu::{MenuEntry, MenuPage, MenuStyle};
use sector0_ui::{PANEL_FRAME, printable, typed};

use super::{MenuAction, MenuContext, Page, StartPoint};
use crate::controls::Action;
use crate::modes::Request;
use crate::modes::editor::LevelSource;
use crate::saves::SaveSlot;
use crate::settings::OPTION_ROWS;

const SKILLS: [(&str, &str); 5] = [
    ("M_JKILL", "Gentle"),
    ("M_ROUGH", "Easy"),
    ("M_HURT", "Normal"),
    ("M_ULTRA", "Hard"),
    ("M_NMARE", "Relentless"),
];

/// What the menus call a skill.
pub(crate) fn skill_name(skill: Skill) -> &'static str {
    SKILLS[skill as usize - 1].1
}

impl MenuContext<'_> {
    /// A page, with its cursor where it starts.
    pub(super) fn build(
        &self,
        page: &Page,
        slot_titles: &[Option<String>],
    ) -> MenuPage<MenuAction> {
        match page {
            Page::Main => self.main_page(),
            Page::Episodes => {
                MenuPage::new(MenuStyle::Banners, "M_EPISOD", "Which episode?", self.episodes())
            }
            Page::Levels => self.levels_page(),
            Page::Skills(start) => {
                let entry = |((lump, words), skill)| {
                    MenuEntry::large(
                        lump,
                        words,
                        MenuAction::Request(Request::NewGame(start.clone(), skill)),
                    )
                };
                let entries = SKILLS.into_iter().zip(Skill::ALL).map(entry).collect();
                let at = Skill::ALL.iter().position(|&skill| skill == self.game.skill);
                MenuPage::new(MenuStyle::Banners, "M_SKILL", "How hard?", entries)
                    .at(at.unwrap_or(0))
            }
            Page::Load => {
                MenuPage::new(MenuStyle::List, "M_LOADG", "Load game", slots(slot_titles, false))
            }
            Page::Save => {
                MenuPage::new(MenuStyle::List, "M_SAVEG", "Save game", slots(slot_titles, true))
            }
            Page::Options => self.options_page(),
            Page::Keys => {
                let mut entries: Vec<_> = Action::all().map(|it| self.key_entry(it)).collect();
                entries.push(MenuEntry::new("Reset all keys", MenuAction::Open(Page::ResetKeys)));
                MenuPage::new(MenuStyle::Table, "M_KEYBND", "Keys", entries)
                    .hint("Enter adds a key   Backspace clears   Esc goes back")
            }
            Page::ResetKeys => {
                ask("Reset", "Put every key back as it was?".into(), MenuAction::ResetKeys)
            }
            Page::Help => self.help_page(),
            Page::Lessons => self.lessons_page(),
            Page::MoreKeys => self.more_keys_page(),
            &Page::Picture(lump) => self.picture_page(lump),
            Page::Editor => self.editor_page(),
            Page::Benchmark(outcome) => {
                let entries = vec![
                    MenuEntry::new("Run again", MenuAction::Request(Request::Benchmark)),
                    MenuEntry::new("Back", MenuAction::Back),
                ];
                let mut page = MenuPage::new(MenuStyle::List, "", "Benchmark", entries).at(1);
                page.question = Some(format!("Benchmark: {outcome}"));
                page
            }
            Page::Quit => ask("Quit", self.quit_question(), MenuAction::Request(Request::Quit)),
        }
    }

    fn main_page(&self) -> MenuPage<MenuAction> {
        let maps = self.content.map_or(&[][..], |content| &content.maps);
        let new_game = match (&self.episodes()[..], maps) {
            (_, []) => MenuAction::Request(Request::ChooseFiles),
            ([], [first, ..]) => MenuAction::Open(Page::Skills(StartPoint::Map(first.clone()))),
            ([only], _) => only.action.clone(),
            _ => MenuAction::Open(Page::Episodes),
        };
        let editor =
            if self.editor.is_on_disk { "Level editor" } else { "Editor: not on this disk" };
        let entries = vec![
            MenuEntry::large("M_NGAME", "New game", new_game),
            MenuEntry::large("M_OPTION", "Options", MenuAction::Open(Page::Options)),
            MenuEntry::large("M_LOADG", "Load game", MenuAction::Open(Page::Load)),
            MenuEntry::large("M_SAVEG", "Save game", MenuAction::Open(Page::Save)),
            MenuEntry::large("M_RDTHIS", "Help", MenuAction::Open(Page::Help)),
            MenuEntry::large("M_QUITG", "Quit", MenuAction::Open(Page::Quit)),
            MenuEntry::new("Multiplayer", MenuAction::Request(Request::OpenMultiplayer)),
            MenuEntry::new("Choose a level", MenuAction::Open(Page::Levels)),
            MenuEntry::new("Lessons", MenuAction::Request(Request::OpenLessons)),
            MenuEntry::new(editor, MenuAction::Open(Page::Editor)),
            MenuEntry::new("Files", MenuAction::Request(Request::ChooseFiles)),
        ];
        let is_opening = !self.game.is_in_progress();
        let is_framed = self.content.is_some_and(|it| it.library.find(PANEL_FRAME).is_some());
        let hint = match maps {
            [] => "There are no maps here. F lists files.",
            _ if is_opening && is_framed => "Up and Down move   Enter chooses   F1 is help",
            _ => "",
        };
        MenuPage::new(MenuStyle::Banners, "M_DOOM", "Sector Zero", entries).hint(hint)
    }

    /// The place of the next episode after the cursor that has this key for its letter.
    pub(super) fn episode_with_key(&self, key: Key, cursor: usize) -> Option<usize> {
        let (letter, episodes) = (typed(key, false)?, self.content?.episodes());
        let has_key =
            |&at: &usize| episodes[at].key.is_some_and(|it| it.eq_ignore_ascii_case(&letter));
        (1..=episodes.len()).map(|step| (cursor + step) % episodes.len()).find(has_key)
    }

    fn episodes(&self) -> Vec<MenuEntry<MenuAction>> {
        let episodes = self.content.map(|content| content.episodes()).unwrap_or_default();
        let entries = episodes.into_iter().map(|it| MenuEntry {
            banner: Some(it.banner),
            ..MenuEntry::new(
                &it.name,
                MenuAction::Open(Page::Skills(StartPoint::Episode(it.first_map.clone()))),
            )
        });
        entries.collect()
    }

    fn levels_page(&self) -> MenuPage<MenuAction> {
        let mut page = MenuPage::new(MenuStyle::List, "", "Choose a level", Vec::new());
        let Some(content) = self.content else { return page };
        let entry = |map: &String| {
            MenuEntry::new(
                content.label(map),
                MenuAction::Open(Page::Skills(StartPoint::Map(map.clone()))),
            )
        };
        page.entries = collect(content.maps.iter().map(entry)).unwrap_or_default();
        page.at(content.last_map)
    }

    fn editor_page(&self) -> MenuPage<MenuAction> {
        let entry =
            |words: &str, source| MenuEntry::new(words, MenuAction::Request(Request::Edit(source)));
        let mut entries = Vec::new();
        if let Some(editor) = self.editor.get() {
            entries.push(entry(&format!("Go on with {}", printable(editor.level_name())), None));
        }
        let game = self.game.session.as_ref().filter(|session| !session.is_trial);
        if let Some((session, content)) = game.zip(self.content) {
            let source = LevelSource::of_map(session.map(), content);
            entries.push(entry("Edit this level", Some(source)));
        }
        entries.push(entry("New sector level", Some(LevelSource::Sectors)));
        entries.push(entry("New grid level", Some(LevelSource::Grid)));
        let hint = match game {
            Some(_) => "This ends the game in progress.",
            None => "In the editor, F3 opens a level and F1 is help.",
        };
        MenuPage::new(MenuStyle::List, "", "Level editor", entries).hint(hint)
    }

    fn options_page(&self) -> MenuPage<MenuAction> {
        let mut entries = vec![MenuEntry::new("Keys", MenuAction::Open(Page::Keys))];
        for row in &OPTION_ROWS {
            let value = row.value(self.settings.options);
            entries.push(MenuEntry { value, ..MenuEntry::new(row.label, MenuAction::Adjust(row)) });
        }
        entries.push(MenuEntry::new("Benchmark", MenuAction::Request(Request::Benchmark)));
        MenuPage::new(MenuStyle::List, "M_OPTION", "Options", entries)
            .hint("Left and Right change   Esc goes back")
    }

    fn quit_question(&self) -> String {
        match self.editor.get().filter(|editor| !editor.is_saved()) {
            Some(editor) => {
                format!("{} is not saved.\nQuit and lose the changes?", editor.level_name())
            }
            None => "Quit and switch off?".into(),
        }
    }

    fn key_entry(&self, action: Action) -> MenuEntry<MenuAction> {
        let keys = self.settings.bindings.names(action).join(", ");
        MenuEntry::new(action.label(), MenuAction::Bind(action)).with(keys)
    }
}

fn ask(heading: &'static str, question: String, yes: MenuAction) -> MenuPage<MenuAction> {
    MenuPage::question(heading, question, yes, MenuAction::Back)
}

/// An entry for each slot. The quick-save can be loaded from the menu, but not saved to.
fn slots(titles: &[Option<String>], saves: bool) -> Vec<MenuEntry<MenuAction>> {
    let entry = |slot: SaveSlot| {
        let title = titles.get(usize::from(slot.0)).and_then(Option::as_deref);
        let action = match (saves, title) {
            (true, _) => MenuAction::Name(slot),
            (false, Some(_)) => MenuAction::Request(Request::Load(slot)),
            (false, None) => MenuAction::Request(Request::Message("That slot is empty.".into())),
        };
        let name = if slot == SaveSlot::QUICK { "Quick".into() } else { format!("{}", slot.0) };
        MenuEntry::new(format!("{name}: {}", title.unwrap_or("empty")), action)
    };
    let numbered = (1..=SaveSlot::LAST.0).map(SaveSlot);
    numbered.chain((!saves).then_some(SaveSlot::QUICK)).map(entry).collect()
}
