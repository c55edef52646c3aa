//! Whole engines that play together, over cables made of memory.

use sector0_platform::{Event, Key};
use sector0_shell::headless::{Cable, Headless};

use crate::{ask, boot, shows, tap_all};

/// Face to face, with a key and an hourglass between them.
const DUEL: &str = "sector0 sectors 1\nsector hall\n0,0 600,0 600,200 0,200\n\
    thing 1 100,100\nthing 2 300,100 angle=180\nthing 310 200,100\nthing 307 200,100";

/// The first is the host.
struct Party {
    engines: Vec<Headless>,
    /// What each has sent on its console.
    heard: Vec<String>,
    cable: Cable,
}

impl Party {
    fn of(mut engines: Vec<Headless>) -> Self {
        let cable = Cable::default();
        engines.iter_mut().for_each(|it| it.plug_into(&cable));
        Self { heard: vec![String::new(); engines.len()], engines, cable }
    }

    fn in_duel(players: usize, host: &str) -> Self {
        let mut party =
            Self::of((0..players).map(|_| boot(&[("duel.txt", DUEL.as_bytes())])).collect());
        party.start(host);
        party
    }

    /// The guests join one by one, so that they sit in order.
    fn start(&mut self, host: &str) {
        self.heard.iter_mut().for_each(String::clear);
        self.ask(0, &format!("host {host}"));
        for guest in 1..self.engines.len() {
            self.ask(guest, &format!("join {}", host.split(' ').next().unwrap()));
            self.run_for(if host.starts_with("lan") { 3500 } else { 500 });
        }
        self.until("play", |it| it.heard.iter().all(|it| it.contains("joined\r\n")));
    }

    fn ask(&mut self, player: usize, command: &str) -> String {
        ask(&mut self.engines[player], command)
    }

    fn run_for(&mut self, millis: u64) {
        for _ in 0..millis / 50 {
            for (engine, heard) in self.engines.iter_mut().zip(&mut self.heard) {
                engine.step_after(50);
                *heard += &engine.exchange(b"");
            }
        }
    }

    #[track_caller]
    fn until(&mut self, what: &str, is_so: impl Fn(&mut Self) -> bool) {
        let has_come = (0..200).any(|_| {
            self.run_for(100);
            is_so(self)
        });
        assert!(has_come, "no {what}: {:?}", self.heard);
    }

    #[track_caller]
    fn await_answer(&mut self, command: &str, wanted: &str) {
        self.until(wanted, |it| {
            it.engines.iter_mut().all(|it| it.command(command).as_deref() == Ok(wanted))
        });
    }

    fn hold(&mut self, player: usize, key: Key, millis: u64) {
        self.engines[player].send(Event::Press(key));
        self.run_for(millis);
        self.engines[player].send(Event::Release(key));
    }

    /// Pauses, and gives the checksum that all have then.
    #[track_caller]
    fn pause(&mut self) -> String {
        self.engines[0].tap(Key::P);
        self.run_for(500);
        let sum = self.ask(0, "checksum");
        self.await_answer("checksum", &sum);
        sum
    }
}

#[test]
fn the_menus_alone_start_a_deathmatch_in_an_arena_and_it_goes_on_to_the_other() {
    use Key::{ArrowDown as Down, ArrowUp as Up, End, Return};
    let mut party = Party::of(vec![boot(&[]), boot(&[])]);
    for engine in &mut party.engines {
        tap_all(engine, &[End, Up, Up, Up, Up, Return]);
        assert_eq!(ask(engine, "screen"), "menu Multiplayer: Host a game");
    }
    assert_eq!(party.cable.listeners(), 0);
    tap_all(&mut party.engines[0], &[Return, Down, Return, Up, Return]);
    tap_all(&mut party.engines[1], &[Down, Return]);
    party.until("offer", |it| it.ask(1, "screen") == "menu Looking: Deathmatch in CLOISTER");
    party.engines[1].tap(Return);
    party.await_answer("screen", "playing CLOISTER");
    for next in ["FURNACE", "CLOISTER"] {
        party.run_for(200);
        assert!(party.engines[1].command("exit").unwrap_err().contains("only the host"));
        party.ask(0, "exit");
        party.run_for(1500);
        party.engines[1].tap(Return);
        party.await_answer("screen", &format!("playing {next}"));
    }
    tap_all(&mut party.engines[1], &[Key::Escape, End, Up, Up, Up, Up, Return, Key::Y]);
    party.until("farewell", |it| it.heard[0].contains("left Grey"));
    assert_eq!((party.cable.listeners(), party.ask(0, "frags")), (1, "0".into()));
}

#[test]
fn a_frag_counts_everywhere_and_the_limit_ends_the_map() {
    let mut party = Party::in_duel(2, "serial 2 deathmatch frags=2");
    party.engines[1].send(Event::Press(Key::LControl));
    party.await_answer("frags", "0 1");
    party.until("prompt", |it| shows(&it.engines[0], "to play again"));
    party.hold(0, Key::Spacebar, 200);
    party.await_answer("screen", "tally DUEL");
}

#[test]
fn co_op_shares_keys_has_no_hourglass_and_goes_on_behind_a_menu() {
    let mut party = Party::in_duel(2, "serial 2 coop");
    party.await_answer("players", "100 100 300 100");
    party.engines[0].tap(Key::Escape);
    party.hold(1, Key::W, 2000);
    party.await_answer("players", "100 100 132 100");
    party.engines[0].tap(Key::Escape);
    let inventory = party.engines[1].shell().world().unwrap().inventory().clone();
    assert!(!inventory.keys.is_empty() && inventory.powers == [0; 7]);
    let sum = party.pause();
    assert!(shows(&party.engines[1], "has paused"));
    for command in ["view 0 0 0", "step 1", "load 1", "spin 1"] {
        assert!(party.engines[1].command(command).unwrap_err().contains("multiplayer"));
    }
    tap_all(
        &mut party.engines[1],
        &[Key::F9, Key::G, Key::M, Key::I, Key::D, Key::D, Key::Q, Key::D],
    );
    party.run_for(500);
    assert_eq!((party.ask(1, "checksum"), party.ask(1, "screen")), (sum, "playing DUEL".into()));
}

#[test]
fn chat_is_text_and_moves_nobody() {
    let mut party = Party::in_duel(2, "serial 2 coop");
    party.engines[1].tap(Key::Y);
    party.hold(1, Key::W, 200);
    tap_all(&mut party.engines[1], &[Key::P, Key::Return]);
    party.until("chat", |it| it.heard[0].contains("chat Grey: wp\r\n"));
    party.ask(0, "say \"{fire} \u{e9}\" leave");
    party.until("answer", |it| shows(&it.engines[1], "(fire) e leave"));
    party.await_answer("players", "100 100 300 100");
    assert!(party.engines[0].command(&format!("say {}", "a".repeat(81))).is_err());
}

#[test]
fn three_go_on_without_their_host_and_any_of_them_resumes_a_save() {
    let mut party = Party::in_duel(3, "lan 3 coop");
    party.hold(2, Key::S, 300);
    party.ask(0, "leave");
    party.engines.remove(0);
    party.heard.remove(0);
    party.until("farewell", |it| it.heard.iter().all(|it| it.contains("left Green")));
    party.run_for(2000);
    let places = party.ask(0, "players");
    assert!(party.engines[1].command("save 3").unwrap_err().contains("only Grey"));
    party.ask(0, "save 3");
    party.until("save", |it| it.engines.iter().all(|it| it.file("COOP3.SAV").is_some()));
    assert_eq!(party.engines[1].file("SAVE3.SAV"), None);

    let mut party = Party::of(party.engines.iter().rev().map(Headless::reboot).collect());
    party.start("serial 2 coop load=3");
    party.await_answer("players", &places);
    assert_eq!(party.ask(1, "where"), "300 100 0 180");
    party.hold(0, Key::W, 1500);
    party.pause();
}

/// Two windows on one computer share their saves.
#[test]
fn two_copies_of_one_players_save_seat_both_players() {
    let mut party = Party::in_duel(2, "serial 2 coop");
    party.engines[0].tap(Key::F6);
    party.until("save", |it| it.heard[1].contains("saved COOP0.SAV"));
    let mut party = Party::of(vec![party.engines[1].reboot(), party.engines[1].reboot()]);
    assert!(
        party.engines[0].command("host lan 3 coop load=0").unwrap_err().contains("for 2 players")
    );
    party.start("serial 2 coop load=0");
    assert_eq!([0, 1].map(|player| party.ask(player, "where")), ["300 100 0 180", "100 100 0 0"]);
}

#[test]
fn a_recording_from_the_lobby_or_from_the_middle_plays_back_to_the_same_world() {
    let mut party = Party::of(vec![boot(&[]), boot(&[])]);
    party.ask(0, "host serial 2 deathmatch");
    party.ask(0, "record both");
    party.ask(1, "join serial");
    party.await_answer("screen", "playing CLOISTER");
    party.hold(1, Key::W, 1000);
    party.ask(1, "record both");
    party.hold(0, Key::LControl, 5000);
    party.ask(0, "exit");
    party.run_for(1500);
    party.engines[0].tap(Key::Return);
    party.await_answer("screen", "playing FURNACE");
    party.hold(1, Key::W, 1000);
    let sum = party.pause();
    for engine in &mut party.engines {
        let place = ask(engine, "where");
        ask(engine, "leave");
        assert!(ask(engine, "timedemo both 50").ends_with(&sum));
        assert_eq!((ask(engine, "where"), engine.take_warnings()), (place, vec![]));
    }
}

#[test]
fn what_differs_is_refused_by_name_but_line_ends_do_not_count() {
    let outcome = |text: &str, command: &str| {
        let mut party =
            Party::of([DUEL, text].map(|it| boot(&[("duel.txt", it.as_bytes())])).into());
        party.ask(1, command);
        party.ask(0, "host serial 2 coop");
        party.ask(1, "join serial");
        party.until("answer", |it| !it.heard[1].is_empty());
        party.heard[1].trim().to_owned()
    };
    assert_eq!(
        outcome(&format!("\u{feff}{}\r\n\r\n", DUEL.replace('\n', "\r\n")), "screen"),
        "joined"
    );
    let refusal = outcome(&DUEL.replace("600", "601"), "screen");
    assert_eq!(refusal, "warning: cannot join: duel.txt is not the same as the host's");
    assert!(outcome(DUEL, "rules boom").ends_with("set to auto, and those here to boom"));
}

#[test]
fn worlds_that_come_to_differ_stop_with_a_message() {
    let mut party = Party::in_duel(2, "serial 2 coop");
    party.engines[1]
        .call(|shell| shell.view(sector0_math::Point::int(400, 50), Default::default()))
        .unwrap();
    party.await_answer("screen", "errors");
    let warning = party.engines[0].take_warnings().concat();
    assert!(warning.contains("stopped in DUEL: Grey's world is not the same"), "{warning}");
    assert_eq!(party.cable.listeners(), 0);
}

#[test]
fn another_map_leaves_the_game_at_once() {
    let mut party = Party::in_duel(2, "serial 2 coop");
    party.ask(1, "map COURT");
    assert_eq!((party.cable.listeners(), party.ask(1, "screen")), (1, "paused COURT".into()));
    party.until("farewell", |it| it.heard[0].contains("left Grey"));
}

#[test]
fn a_command_that_cannot_be_met_says_why_and_opens_nothing() {
    let mut party = Party::of(vec![boot(&[])]);
    for (command, words) in [
        ("host serial 3 coop", "only two players"),
        ("host lan 5 coop", "from 2 to 4"),
        ("host modem 2 coop", "neither lan nor serial"),
        ("host lan 2 coop frags=3", "frags=3 is not load=SLOT"),
        ("host lan 2 coop load=1", "COOP1.SAV: "),
        ("host serial 2 coop baud=300", "not one of the speeds"),
        ("join lan 255.255.255.255", "not an address"),
        ("say hello", "no multiplayer game"),
    ] {
        let problem = party.engines[0].command(command).unwrap_err();
        assert!(problem.contains(words), "{command}: {problem}");
    }
    party.ask(0, "map CISTERN");
    assert!(party.engines[0].command("host lan 2 coop").unwrap_err().contains("for one player"));
    assert_eq!((party.cable.listeners(), party.ask(0, "screen")), (0, "paused CISTERN".into()));
    assert_eq!(boot(&[]).command("join lan"), Err("no NE2000 network card was found".into()));
}
