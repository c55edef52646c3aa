//! The words at the top of a netgame's view: chat, who is awaited, the pause and the frags.

use alloc::string::String;
use alloc::{collections::VecDeque, format};

use sector0_game::{MAX_PLAYERS, PlayerId, RESPAWN_TICS};
use sector0_platform::Key;

use super::NetContext;
use crate::controls::{Action, Press};
use crate::modes::Request;
use crate::sound::UiSound;

/// The longest line of chat.
pub(super) const MAX_LETTERS: usize = 80;
const MAX_LINES: usize = 3;
const LINE_MILLIS: u64 = 7000;
/// A shorter wait for another player is not worth a word.
const WAITING_MILLIS: u64 = 700;
/// The session takes its plaque down after a while, so the words are put up again this often.
const RENEWAL_MILLIS: u64 = 2000;

#[derive(Default)]
pub(super) struct Plaque {
    /// The line that our player is typing.
    pub draft: Option<String>,
    pub paused_by: Option<PlayerId>,
    /// What has come so far of each player's line.
    incoming: [String; MAX_PLAYERS],
    /// Each with the time at which it goes.
    lines: VecDeque<(String, u64)>,
    waiting_since_millis: Option<u64>,
    shown: String,
    shown_at_millis: u64,
}

impl Plaque {
    /// Gives the line when it is finished.
    pub fn type_key(&mut self, press: Press) -> Option<String> {
        let draft = self.draft.as_mut()?;
        match (press.key, press.letter) {
            _ if press.is_enter() => {
                return self.draft.take().filter(|it| !it.trim_ascii().is_empty());
            }
            _ if press.is_escape() => self.draft = None,
            (Some(Key::Backspace), _) => _ = draft.pop(),
            // The key that began the line may still be down.
            _ if press.is_repeat && draft.is_empty() => {}
            (_, Some(letter @ ' '..='~')) if draft.len() < MAX_LETTERS => draft.push(letter),
            _ => {}
        }
        None
    }

    pub fn hear(&mut self, player: PlayerId, letter: u8) {
        let line = &mut self.incoming[usize::from(player.0)];
        line.extend((line.len() < MAX_LETTERS).then_some(char::from(letter)));
    }

    pub fn end_line(&mut self, player: PlayerId, context: &mut NetContext<'_>) {
        let (name, words) =
            (player.name(), core::mem::take(&mut self.incoming[usize::from(player.0)]));
        if !words.is_empty() {
            let line = format!("chat {name}: {words}");
            context.services.console.send_line(&line);
            context.services.console.panel.print(&line);
            context.requests.push(Request::Sound(UiSound::Move));
            self.add(format!("{{{name}:}} {}", plain(&words)), context);
        }
    }

    /// Shows a line for a few seconds. Words in braces stand out.
    pub fn add(&mut self, line: String, context: &NetContext<'_>) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back((line, context.now_millis + LINE_MILLIS));
    }

    /// Puts up whatever has changed. `awaited` is who holds the game up just now.
    pub fn show(&mut self, awaited: Option<PlayerId>, context: &mut NetContext<'_>) {
        let is_quiet = self.lines.is_empty() && self.shown.is_empty() && self.draft.is_none();
        let is_in_action = context
            .game
            .session
            .as_ref()
            .is_some_and(|it| it.world.player().health > 0 && !it.hud.automap.is_open);
        if is_quiet && is_in_action && awaited.or(self.paused_by).is_none() {
            self.waiting_since_millis = None;
            return;
        }
        let now = context.now_millis;
        self.lines.retain(|it| now < it.1);
        self.waiting_since_millis = awaited.and(self.waiting_since_millis.or(Some(now)));
        let awaited = awaited
            .filter(|_| self.waiting_since_millis.is_some_and(|it| now >= it + WAITING_MILLIS));
        let words = self.words(awaited, context);
        let is_due = !words.is_empty() && now >= self.shown_at_millis + RENEWAL_MILLIS;
        if let Some(session) =
            context.game.session.as_mut().filter(|_| is_due || words != self.shown)
        {
            session.hints.show(words.clone());
            (self.shown, self.shown_at_millis) = (words, now);
            context.services.display.is_stale |= context.shows_game();
        }
    }

    fn words(&self, awaited: Option<PlayerId>, context: &NetContext<'_>) -> String {
        let mut words = String::new();
        let Some(session) = &context.game.session else { return words };
        let mut add = |line: &str| words.extend([line, "\n"]);
        let (world, key) = (&session.world, |action| context.settings.bindings.first_name(action));
        let dead_tics = world.standing(world.console_player()).map_or(0, |it| it.dead_tics);
        if world.netgame().is_some_and(|it| it.is_deathmatch())
            && (dead_tics > 0 || session.hud.automap.is_open)
        {
            let present = world.standings().filter(|it| !it.1.has_left);
            let frags =
                present.map(|(player, it)| format!("{} {{{}}}   ", player.name(), it.frags));
            add(frags.collect::<String>().trim_ascii_end());
        }
        self.lines.iter().for_each(|(line, _)| add(line));
        self.draft.iter().for_each(|draft| add(&format!("{{Say:}} {}_", plain(draft))));
        if let Some(player) = awaited {
            add(&format!("Waiting for {{{}}}.", player.name()));
        } else if let Some(player) = self.paused_by {
            add(&format!("{{{}}} has paused. {{{}}} plays on.", player.name(), key(Action::Pause)));
        } else if dead_tics == RESPAWN_TICS {
            add(&format!("Press {{{}}} to play again.", key(Action::Use)));
        }
        words.pop();
        words
    }
}

/// A player's words, without the braces that the plaque would take for marks.
fn plain(words: &str) -> String {
    words.replace('{', "(").replace('}', ")")
}
