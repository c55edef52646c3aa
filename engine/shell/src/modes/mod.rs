//! The modes. One shows at a time, and has the keyboard unless the console is open.
//!
//! A mode changes its own state and what it is lent. For anything else it returns a [`Request`],
//! which the main loop carries out. The state of the game and of the editor outlasts their modes,
//! since a menu may cover them.

pub mod cheats;
pub mod editor;
pub mod errors;
pub mod files;
pub mod intermission;
pub mod lessons;
pub mod menu;
pub mod play;
pub mod slow_motion;
pub mod title;

use alloc::{string::String, vec::Vec};

use sector0_game::{Exit, Skill};
use sector0_platform::Key;

use crate::controls::{Action, Press};
use crate::saves::SaveSlot;
use crate::sound::UiSound;
use editor::LevelSource;
use errors::Errors;
use files::FileChooser;
use lessons::LessonsMode;
use menu::{Menu, Page, StartPoint};
use play::Play;
use slow_motion::SlowMotion;
use title::Title;

pub(crate) enum Mode {
    Title(Title),
    /// Over the game or the title picture.
    Menu(Menu),
    Files(FileChooser),
    Errors(Errors),
    Play(Play),
    SlowMotion(SlowMotion),
    Intermission,
    Editor,
    Lessons(LessonsMode),
    /// The netgame's own menu.
    Multiplayer,
}

/// What a mode asks of the main loop.
#[derive(Clone)]
pub(crate) enum Request {
    Redraw,
    Sound(UiSound),
    /// Show a line of text.
    Message(String),
    /// Start the music for what now shows.
    ChangeMusic,
    OpenMenu(Page),
    /// Go back to the game, or to the title if there is none.
    Resume,
    Pause,
    NewGame(StartPoint, Skill),
    /// The player has died, and wants to start the map again.
    RestartMap,
    FinishMap(Exit),
    /// The intermission has gone on to another scene.
    NextScene,
    EndIntermission,
    PlayTitleReplay,
    /// Under a name, or if that is empty under the map's title.
    Save(SaveSlot, String),
    Load(SaveSlot),
    ChooseFiles,
    OpenFiles(Vec<String>),
    /// None goes on with the level that the editor has.
    Edit(Option<LevelSource>),
    /// Build the editor's level and play it.
    StartTrial,
    CloseEditor,
    OpenLessons,
    OpenMultiplayer,
    ShowErrors(Vec<String>),
    NextRenderer,
    NextXray,
    ToggleCounters,
    NextGamma,
    StartSlowMotion,
    Benchmark,
    Quit,
}

impl Mode {
    pub const PLAYING: Self = Self::Play(Play::Running);
    pub const PAUSED: Self = Self::Play(Play::Paused);

    /// Whether it has nothing to show without a session.
    pub fn needs_session(&self) -> bool {
        matches!(self, Self::Play(_) | Self::SlowMotion(_))
    }

    /// Whether the frame must stay as it is, even if options change or there is a message.
    pub fn is_still(&self) -> bool {
        matches!(self, Self::Play(Play::Still(_)))
    }

    /// Whether the mouse stands for keys, as it does wherever there is a list to choose from.
    pub fn has_menu_mouse(&self) -> bool {
        matches!(self, Self::Files(_) | Self::Multiplayer)
            || matches!(self, Self::Menu(menu) if !menu.awaits_binding())
    }

    /// What a key does from here that it does in most modes.
    pub fn shortcut(&self, press: Press) -> Option<Request> {
        let page = match (self, press.key) {
            _ if press.is_repeat => None,
            (Self::Files(_) | Self::Errors(_) | Self::Play(Play::Still(_)) | Self::Editor, _) => {
                None
            }
            (Self::Lessons(_) | Self::Multiplayer, _) => None,
            (Self::Menu(menu), _) if menu.awaits_binding() => None,
            (_, Some(Key::F1)) => Some(Page::Help),
            (_, Some(Key::F2)) => Some(Page::Save),
            (_, Some(Key::F3)) => Some(Page::Load),
            (_, Some(Key::F4)) => Some(Page::Options),
            (_, Some(Key::F10)) => Some(Page::Quit),
            // A menu has its own uses for most other keys.
            (Self::Menu(_), key) if key != Some(Key::F11) => None,
            _ => return (press.action == Some(Action::Gamma)).then_some(Request::NextGamma),
        };
        page.map(Request::OpenMenu)
    }
}

impl Request {
    pub const MAIN_MENU: Self = Self::OpenMenu(Page::Main);
}
