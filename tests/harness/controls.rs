//! Checks that any keyboard or mouse must pass, whatever drives it.

use super::{Machine, Place, wait_for};

impl Machine {
    /// Starts a level afresh, and gives the player's start.
    pub fn start_playing(&mut self) -> Place {
        self.console.ask("map COURT");
        let start = self.console.place();
        self.console.ask("play");
        start
    }

    /// Holds a key to turn and then one to walk, and leaves both down.
    #[track_caller]
    pub fn assert_two_keys_are_held(&mut self) {
        let start = self.start_playing();
        self.monitor.press(&["left"]);
        self.monitor.press(&["w"]);
        self.await_place("a walk", |at| (at.x, at.y) != (start.x, start.y));
        for quarter in [0..90, 90..180, 180..270] {
            self.await_place("the turn to go on", |at| quarter.contains(&at.angle));
        }
    }

    /// Waits until at least so many tics have been played.
    #[track_caller]
    pub fn await_tics(&mut self, count: usize) {
        for _ in 0..count {
            let before = self.console.ask("checksum");
            wait_for("a tic", || {
                (self.console.ask("checksum") != before).then_some(()).ok_or_else(String::new)
            });
        }
    }

    /// Waits until tics pass in which the player neither walks nor turns.
    #[track_caller]
    pub fn await_no_key_held(&mut self) {
        wait_for("every key to come up", || {
            let start = self.start_playing();
            self.await_tics(3);
            let place = self.console.place();
            if place == start { Ok(()) } else { Err(format!("{place:?}")) }
        });
    }

    /// Holds two keys at once, and lets them go.
    #[track_caller]
    pub fn assert_keys_play(&mut self) {
        self.assert_two_keys_are_held();
        self.monitor.release(&["left", "w"]);
        self.await_no_key_held();
    }

    /// Types on the console's panel. QEMU's PS/2 keyboard would fail this, since it does not repeat.
    #[track_caller]
    pub fn assert_keys_type_once_and_repeat(&mut self) {
        ["grave_accent", "q", "z", "7"].into_iter().for_each(|key| self.monitor.tap(key));
        self.monitor.press(&["x"]);
        self.await_text("qz7xxxx");
        self.monitor.release(&["x"]);
        ["ret", "esc"].into_iter().for_each(|key| self.monitor.tap(key));
        // Or a slow keyboard's last keys would fall on whatever the test does next.
        wait_for("the panel to close", || {
            let screen = self.monitor.screen();
            if screen.shows("qz7xxxx") { Err(screen.keep_as("still-open")) } else { Ok(()) }
        });
    }

    /// Turns right and then left.
    #[track_caller]
    pub fn assert_mouse_turns(&mut self) {
        self.console.ask("map COURT");
        self.console.ask("view 56 112 180");
        self.console.ask("play");
        self.monitor.move_mouse(100, 0);
        self.await_place("a turn to the right", |place| (90..170).contains(&place.angle));
        // A serial mouse's packet holds no more than 127.
        (0..2).for_each(|_| self.monitor.move_mouse(-100, 0));
        self.await_place("a turn to the left", |place| (191..270).contains(&place.angle));
    }

    /// Waits for the console to give this answer.
    #[track_caller]
    pub fn await_answer(&mut self, command: &str, wanted: &str) {
        wait_for(wanted, || {
            let answer = self.console.ask(command);
            if answer == wanted { Ok(()) } else { Err(answer) }
        });
    }
}
