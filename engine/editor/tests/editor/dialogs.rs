//! The property panel, the browsers and the questions, worked with keys and the mouse.

use std::cell::Cell;
use std::rc::Rc;

use sector0_editor::document::{Element, Field};
use sector0_editor::{Answer, Question, Request};
use sector0_level::{Face, SectorId};
use sector0_platform::Key::{self, *};
use sector0_platform::{Button, Event};
use sector0_ui::typed;

use crate::rig::Rig;

const MAP: &str = "sector0 sectors 1
sector hall
  floor 0 FLAGS
  ceiling 160 sky
  walls ASHLAR
  hint Pull the lever with {use}, and stand on the plate to open the gate.
  when power light 255 speed=8
  0,0  0,256 texture=BRICK  384,256  384,0
sector gate
  door GATE action=blue-door
  tag gate
  384,64  400,64  400,192  384,192
decal LEVER0 200,0 on=LEVER1 action=use-toggle tag=power
portal 0,64 0,192
lamp 100,100
thing 1 32,128
thing 200 300,128";
const HALL: Element = Element::Sector(SectorId(0));
const WARDEN: Element = Element::Thing(1);

fn panel(element: Element) -> Rig {
    let mut rig = Rig::text(MAP);
    // The panel keeps clear of the pointer.
    rig.point(160, 100);
    rig.editor.open_panel(element);
    rig
}

fn gate_face(rig: &Rig) -> Element {
    let linedefs = &rig.editor.document().plan().unwrap().linedefs;
    Element::Sidedef(
        linedefs.entries().find(|(_, linedef)| linedef.back.is_some()).unwrap().0,
        Face::Front,
    )
}

fn value(rig: &Rig, element: Element, field: Field) -> String {
    rig.editor.document().get(element, field).unwrap().to_string()
}

/// What is open over the view.
#[track_caller]
fn assert_open(rig: &Rig, words: &str) {
    assert!(rig.editor.describe().ends_with(words), "{}", rig.editor.describe());
}

fn go_to(rig: &mut Rig, label: &str) {
    let is_there = |rig: &mut Rig| {
        rig.draw();
        rig.editor.describe().ends_with(&format!("[{label}]")) || {
            rig.tap(&[ArrowDown]);
            false
        }
    };
    assert!((0..30).any(|_| is_there(rig)), "no {label} in {}", rig.editor.describe());
}

fn write(rig: &mut Rig, text: &str) {
    #[rustfmt::skip]
    const KEYS: [Key; 40] = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Spacebar, OemMinus, OemPeriod, Oem2,
    ];
    for letter in text.chars() {
        let find =
            |is_shifted| KEYS.into_iter().find(|&key| typed(key, is_shifted) == Some(letter));
        match find(false) {
            Some(key) => rig.tap(&[key]),
            None => rig.chord(LShift, find(true).unwrap()),
        }
    }
}

/// Draws until every picture is there, and counts the frames.
fn settle(rig: &mut Rig, name: &str) -> usize {
    let is_done = |_: &usize| {
        rig.shoot(name);
        !rig.editor.is_stale()
    };
    (1..10).find(is_done).unwrap()
}

#[test]
fn numbers_are_stepped_typed_and_undone() {
    let mut rig = panel(HALL);
    rig.tap(&[ArrowRight, ArrowRight]);
    rig.chord(LShift, ArrowLeft);
    assert_eq!(value(&rig, HALL, Field::FloorHeight), "15");
    rig.tap(&[ArrowDown]);
    write(&mut rig, "200.5");
    assert_eq!(value(&rig, HALL, Field::CeilingHeight), "160");
    settle(&mut rig, "panel-typing");
    rig.tap(&[Return]);
    assert!(rig.shows("200.5") && rig.saved().contains("ceiling 200.5 sky"));
    settle(&mut rig, "panel-sector");
    (0..4).for_each(|_| rig.chord(LControl, Z));
    assert!(rig.editor.document().is_saved() && rig.shows("160"));
}

#[test]
fn a_held_key_is_one_step_of_undo_and_the_opening_key_does_not_repeat() {
    let mut rig = panel(HALL);
    rig.send(Event::Repeat(Return));
    rig.send(Event::Repeat(ArrowRight));
    rig.tap(&[ArrowRight]);
    rig.send(Event::Press(ArrowRight));
    (0..3).for_each(|_| rig.send(Event::Repeat(ArrowRight)));
    assert_eq!(value(&rig, HALL, Field::FloorHeight), "40");
    rig.chord(LControl, Z);
    assert_eq!(value(&rig, HALL, Field::FloorHeight), "8");
}

#[test]
fn refused_text_stays_to_be_mended() {
    let mut rig = panel(HALL);
    go_to(&mut rig, "Name");
    write(&mut rig, "gate");
    rig.tap(&[Return]);
    assert!(rig.shows("Another sector has that name"));
    rig.tap(&[Home, Delete]);
    write(&mut rig, "l");
    rig.tap(&[End, Backspace, Return, ArrowDown, Return]);
    assert_eq!(value(&rig, HALL, Field::Name), "lat");
    write(&mut rig, " Hurry!");
    settle(&mut rig, "panel-hint");
    rig.tap(&[Return]);
    assert!(rig.saved().contains("open the gate. Hurry!"));
    rig.tap(&[Delete]);
    assert!(!rig.saved().contains("hint"));
}

#[test]
fn the_mouse_steps_switches_browses_and_closes() {
    let mut rig = panel(WARDEN);
    let mut click = |x, y| {
        rig.point(x, y);
        rig.click(Button::Left);
        [Field::Kind, Field::Angle, Field::Medium].map(|field| value(&rig, WARDEN, field)).join(" ")
    };
    assert_eq!(click(141, 38), "200 45 yes");
    assert_eq!(click(133, 38), "200 0 yes");
    assert_eq!(click(40, 58), "200 0 no");
    assert_eq!(click(141, 28), "201 0 no");
    click(76, 160);
    assert_open(&rig, "browser Type [201]");
    settle(&mut rig, "things");
    rig.point(40, 90);
    let pointed = rig.editor.describe();
    rig.click(Button::Left);
    let kind = value(&rig, WARDEN, Field::Kind);
    assert!(kind != "201" && pointed.ends_with(&format!("[{kind}]")));
    settle(&mut rig, "panel-thing");
    rig.point(250, 90);
    rig.click(Button::Left);
    assert!(!rig.editor.describe().contains("panel"));
}

#[test]
fn the_browser_opens_on_the_current_picture_with_the_used_ones_first() {
    let mut rig = Rig::text(MAP);
    let face = gate_face(&rig);
    rig.editor.open_panel(face);
    settle(&mut rig, "panel-wall");
    assert!(rig.shows("push door"));
    rig.tap(&[Return]);
    assert_open(&rig, "browser Upper [GATE]");
    settle(&mut rig, "textures");
    rig.tap(&[Home]);
    for name in ["-", "ASHLAR", "BRICK", "GATE", "GRID1", "ARCADE"] {
        assert_open(&rig, &format!("[{name}]"));
        rig.tap(&[ArrowRight]);
    }
    rig.tap(&[End]);
    settle(&mut rig, "colours");
    write(&mut rig, "door");
    assert!(rig.shows("DOORRED") && !rig.shows("ASHLAR"));
    rig.tap(&[Escape]);
    assert_eq!(value(&rig, face, Field::Upper), "GATE");
    for (typed, taken) in [("rise", "DOORRISE"), ("#406080", "#406080"), ("mine", "MINE")] {
        write(&mut rig, typed);
        rig.tap(&[Return]);
        assert_eq!(value(&rig, face, Field::Upper), taken);
    }
    write(&mut rig, "no such thing");
    rig.tap(&[Return, PageDown, ArrowUp]);
    assert!(rig.shows("Nothing has those letters"));
}

#[test]
fn actions_effects_and_tags_are_chosen_by_their_words() {
    let mut rig = panel(Element::Decal(0));
    settle(&mut rig, "panel-decal");
    go_to(&mut rig, "Action");
    rig.tap(&[Return, Home]);
    settle(&mut rig, "actions");
    for (typed, saved) in [
        ("use lift", "action=use-lift"),
        ("red open", "action=33"),
        ("exit", "action=use-exit"),
        ("blue-door", "action=blue-door"),
        ("walk-secret-exit", "action=walk-secret-exit"),
        ("7", "action=7 "),
    ] {
        write(&mut rig, typed);
        rig.tap(&[Return]);
        assert!(rig.saved().contains(saved), "{}", rig.saved());
    }
    rig.tap(&[ArrowDown, Return, ArrowDown]);
    settle(&mut rig, "tags");
    rig.tap(&[Return]);
    assert_eq!(value(&rig, Element::Decal(0), Field::Tag), "gate");
    rig.editor.open_panel(HALL);
    go_to(&mut rig, "Effect");
    rig.tap(&[Return]);
    settle(&mut rig, "effects");
    write(&mut rig, "secr");
    rig.tap(&[Return, Home, ArrowDown, ArrowDown, ArrowDown, Return]);
    assert!(rig.saved().contains("effect 9"));
    assert_open(&rig, "browser Ceiling [sky]");
    settle(&mut rig, "flats");
}

#[test]
fn a_panel_closes_when_undo_takes_its_element() {
    let mut rig = Rig::text(MAP);
    let place = sector0_editor::document::Edit::PlaceLamp(sector0_math::Point::ZERO);
    let lamp = rig.editor.document_mut().apply(place).unwrap().unwrap();
    rig.editor.open_panel(lamp);
    assert!(rig.shows("Reach"));
    rig.chord(LControl, Z);
    assert!(!rig.shows("Reach") && !rig.editor.describe().contains("panel"));
}

#[test]
fn questions_are_answered_by_key_and_by_mouse() {
    let mut rig = Rig::text(MAP);
    let title = "TEST has changes that are not saved. Which of these levels is to take its place?";
    let choices: Vec<_> = (0..40).map(|n| format!("{}{n}.TXT", ["MAP", "CAVE"][n / 30])).collect();
    let choose = Question::Choose { title: title.into(), choices };
    for keys in [&[ArrowUp, Return][..], &[C, C, Spacebar], &[PageDown, F2, Escape]] {
        rig.editor.ask(choose.clone());
        rig.tap(keys);
    }
    rig.editor.ask(choose);
    rig.point(283, 60);
    rig.send(Event::ButtonPress(Button::Left));
    rig.point(200, 199);
    rig.send(Event::ButtonRelease(Button::Left));
    rig.point(160, 170);
    settle(&mut rig, "choose");
    rig.click(Button::Left);
    for keys in [&[A, Return][..], &[ArrowLeft, Backspace, Return]] {
        rig.editor.ask(Question::Type { title: "Save as".into(), text: "TEST".into() });
        settle(&mut rig, "type");
        rig.tap(keys);
    }
    use Answer::*;
    let answers =
        [Chosen(39), Chosen(31), Cancelled, Chosen(39), Typed("a".into()), Typed("TET".into())];
    assert_eq!(rig.requests, answers.map(Request::Answer));
}

/// A file that counts its reads.
struct Counted(Vec<u8>, Rc<Cell<usize>>);

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        self.1.set(self.1.get() + 1);
        &self.0
    }
}

#[test]
fn a_page_of_freedoom_is_read_once_even_with_no_cache() {
    let bytes = sector0_installed::freedoom("freedoom2.wad");
    let reads = Rc::new(Cell::new(0));
    let mut rig = Rig::map(Counted(bytes, reads.clone()), "MAP01");
    rig.editor.open_panel(Element::Sidedef(sector0_level::LinedefId(0), Face::Front));
    settle(&mut rig, "doom-wall");
    rig.art.set_budget(0);
    reads.set(0);
    rig.tap(&[Return, PageDown, PageDown]);
    assert_eq!(reads.get(), 0);
    assert_eq!(settle(&mut rig, "doom-textures"), 3);
    assert!((18..200).contains(&reads.replace(0)));
    rig.point(30, 40);
    rig.draw();
    assert_eq!(reads.get(), 0);
    rig.editor.open_panel(Element::Thing(0));
    rig.tap(&[Return]);
    settle(&mut rig, "doom-things");
    write(&mut rig, "3001");
    assert!(rig.shows("3001 imp"));
}

#[test]
fn random_keys_and_clicks_can_all_be_undone() {
    let (mut dice, mut rig) = (fastrand::Rng::with_seed(3), Rig::text(MAP));
    let before = rig.editor.document().plan().unwrap().clone();
    let others = [Element::Level, Element::Decal(0), Element::Lamp(0), Element::Mouth(0, 1)];
    let keys = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, PageUp, PageDown, Home, End, Return];
    let typing = [Return, Escape, Delete, Backspace, Spacebar, A, Key9, OemMinus, Oem2];
    for element in [[HALL, WARDEN, gate_face(&rig), HALL], others].concat() {
        for turn in 0..400 {
            if !["panel", "browser"].iter().any(|it| rig.editor.describe().contains(it))
                || turn == 0
            {
                rig.editor.open_panel(element);
            }
            match dice.u8(..8) {
                0 => rig.point(dice.i32(0..320), dice.i32(0..200)),
                1 => rig.click(Button::Left),
                2 => _ = rig.draw(),
                3 | 4 => rig.tap(&[dice.choice(typing).unwrap()]),
                _ => rig.tap(&[dice.choice(keys).unwrap()]),
            }
        }
    }
    let document = rig.editor.document_mut();
    assert!(std::iter::repeat_with(|| document.undo()).take_while(|&did| did).count() > 50);
    assert_eq!(document.plan(), Some(&before));
}

#[test]
fn a_change_shows_at_once_beside_the_panel_in_the_3d_view() {
    let mut rig = Rig::text(MAP);
    rig.tap(&[Tab]);
    rig.draw();
    rig.point(165, 176);
    rig.draw();
    rig.tap(&[Return]);
    go_to(&mut rig, "Floor");
    let floor = |rig: &mut Rig| rig.draw().0[160][160..].to_vec();
    let before = floor(&mut rig);
    rig.tap(&[ArrowRight]);
    assert_eq!(value(&rig, HALL, Field::FloorMaterial), "GIRDERS");
    assert_ne!(floor(&mut rig), before);
    settle(&mut rig, "panel-solid");
    rig.chord(LControl, Z);
    assert_eq!(floor(&mut rig), before);
}

#[test]
fn a_cell_has_the_same_panel() {
    let mut rig = Rig::text("sector0 grid 1\nmap\n#####\n#>..#\n#####");
    let cell = Element::Cell(3, 1);
    rig.editor.open_panel(cell);
    write(&mut rig, "wall");
    rig.tap(&[Return]);
    go_to(&mut rig, "West");
    write(&mut rig, "clock");
    rig.tap(&[Return]);
    settle(&mut rig, "panel-cell");
    assert!(rig.saved().contains("west=CLOCK"), "{}", rig.saved());
}
