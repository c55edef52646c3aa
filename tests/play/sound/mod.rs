//! What comes out of QEMU's Sound Blaster 16, AdLib and speaker on both of a BIOS's kernels, and out
//! of its HDA and AC'97 under UEFI.

mod cost;
mod lumps;
mod midi;
mod recording;

use serde_json::json;

use crate::harness::{Machine, Pc, Workspace, wait_for};
use lumps::A4_HZ;
use recording::{Clip, RATE, Recording};

const SOUND_BLASTER: &[&str] = &["-device", "sb16,audiodev=tape"];
const ADLIB: &[&str] = &["-device", "adlib,audiodev=tape"];
const SPEAKER: &[&str] = &["-M", "pcspk-audiodev=tape"];
const HDA: &[&str] = &["-device", "ich9-intel-hda", "-device", "hda-output,audiodev=tape"];
const AC97: &[&str] = &["-device", "AC97,audiodev=tape"];
/// How much of a sound is judged, and how long a silence must be.
const TENTH: usize = RATE / 10;

/// A PC that is playing `fixtures/hall.txt`, with its devices recorded.
struct RecordedPc {
    pc: Machine,
    recording: Recording,
    _folder: Workspace,
}

impl RecordedPc {
    fn new(pc: Pc, devices: &[&[&str]]) -> Self {
        let folder = Workspace::new();
        folder.write("hall.txt", include_str!("../../fixtures/hall.txt"));
        folder.write("notes.wad", lumps::notes());
        let recording = Recording(folder.path("tape.wav"));
        let path = recording.0.to_str().unwrap().replace(',', ",,");
        let recorder = format!("wav,id=tape,path={path},out.frequency={RATE}");
        let pc = pc.with(&["-audiodev", &recorder]).with(&devices.concat());
        Self { pc: pc.boot(&folder.image(&["notes.wad", "hall.txt"])), recording, _folder: folder }
    }

    /// Asserts that a turn on the spot is silent, and that a shot then is not.
    fn shoot(&mut self) {
        self.pc.monitor.press(&["left"]);
        self.pc.await_place("a quarter turn", |place| place.angle > 90);
        self.pc.monitor.release(&["left"]);
        assert!(self.recording.whole().is_silent());
        self.pc.monitor.press(&["ctrl"]);
        self.recording.await_sound(0, TENTH);
        self.pc.monitor.release(&["ctrl"]);
        self.pc.console.ask("map HALL");
        self.await_no_voice();
    }

    fn await_no_voice(&mut self) {
        wait_for("the voices to end", || {
            let state = self.pc.console.ask("sound");
            if state.contains(" 0 voices") { Ok(()) } else { Err(state) }
        });
    }

    /// Gives the start of what a command makes heard.
    #[track_caller]
    fn hear(&mut self, command: &str, length: usize) -> Clip {
        let before = self.recording.length();
        self.pc.console.ask(command);
        self.recording.await_sound(before, length)
    }

    /// Asserts that effects have their own pitch, and are heard from where they are.
    fn assert_places_sounds(&mut self) {
        // Facing east, north is on the left.
        self.pc.console.ask("view 160 224 0");
        let commands = ["sound slow 160 352", "sound fast 160 96", "sound slow 860 224"];
        let [north, south, far] = commands.map(|command| {
            self.await_silence();
            let clip = self.hear(command, TENTH);
            assert_in_tune(&clip);
            self.await_no_voice();
            clip.swings()
        });
        assert!(north[0] > 2 * north[1] && south[1] > 2 * south[0], "{north:?} {south:?}");
        assert!(far[0] == far[1] && 4 * far[0] < 3 * north[0], "{far:?} {north:?}");
    }

    fn assert_a_stall_is_silent(&mut self) {
        self.pc.console.ask("map HALL");
        self.hear("music note", TENTH);
        self.pc.console.ask("sound long");
        throttle(&mut self.pc, 1);
        self.pc.console.send("save 1");
        self.await_silence();
        throttle(&mut self.pc, 0);
        assert_eq!(self.pc.console.await_line(|_| true), "ok");
        assert_in_tune(&self.hear("sound slow", TENTH));
    }

    fn await_silence(&self) {
        self.recording.await_silence(self.recording.length(), TENTH);
    }
}

/// Limits the boot disk to so many operations a second, or frees it with 0.
fn throttle(pc: &mut Machine, iops: u32) {
    let limits = json!({ "device": "boot", "iops": iops, "iops_rd": 0, "iops_wr": 0,
        "bps": 0, "bps_rd": 0, "bps_wr": 0 });
    pc.monitor.call("block_set_io_throttle", limits);
}

/// A sixth of a semitone is 1%.
#[track_caller]
fn assert_in_tune(clip: &Clip) {
    assert!((clip.pitch_hz() / A4_HZ - 1.0).abs() < 0.01, "{} Hz", clip.pitch_hz());
}

#[test]
fn the_sound_blaster_plays_a_shot_and_notes_at_their_own_rates_and_places() {
    for pc in Pc::BOTH {
        let mut recorded = RecordedPc::new(pc, &[SOUND_BLASTER]);
        recorded.shoot();
        recorded.assert_places_sounds();
    }
}

#[test]
fn the_adlib_plays_a_note_at_its_pitch_and_leaves_shots_to_the_speaker() {
    for pc in Pc::BOTH {
        let mut recorded = RecordedPc::new(pc, &[ADLIB, SPEAKER]);
        recorded.shoot();
        recorded.await_silence();
        assert_in_tune(&recorded.hear("music note", 2 * TENTH));
        recorded.pc.console.ask("music off");
        recorded.await_silence();
    }
}

#[test]
fn the_speaker_plays_a_shot_and_a_note_at_its_pitch() {
    for pc in Pc::BOTH {
        let mut recorded = RecordedPc::new(pc, &[SPEAKER]);
        recorded.shoot();
        assert_in_tune(&recorded.hear("sound slow", 6 * TENTH));
    }
}

#[test]
fn a_stalled_disk_leaves_no_note_stuck_and_no_buffer_looping() {
    for pc in Pc::BOTH {
        let mut recorded = RecordedPc::new(pc, &[SOUND_BLASTER, ADLIB]);
        recorded.assert_a_stall_is_silent();
    }
}

#[test]
fn under_uefi_hda_and_ac97_play_effects_and_music_in_tune_and_nothing_in_a_stall() {
    for (card, name) in [(HDA, "hda "), (AC97, "ac97 ")] {
        let mut recorded = RecordedPc::new(Pc::uefi(), &[card]);
        assert!(recorded.pc.console.ask("sound").starts_with(name));
        recorded.await_silence();
        assert!(recorded.recording.whole().is_silent());
        recorded.assert_places_sounds();
        recorded.await_silence();
        assert_in_tune(&recorded.hear("music note", 2 * TENTH));
        recorded.pc.console.ask("music off");
        recorded.await_silence();
        recorded.assert_a_stall_is_silent();
    }
}
