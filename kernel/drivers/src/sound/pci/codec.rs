//! An HDA codec: a graph of *widgets*, which is different in every model.
//!
//! ```text
//!   converter --.                                 .--> pin: speaker
//!   converter --+--> mixer --> selector --> ... --+--> pin: headphones
//!   pin: microphone --'                           '--> pin: line out
//! ```
//!
//! Each widget lists those that feed it. From every analogue output, the shortest way back to a
//! converter is found. All along it the widgets are powered, switched to that way and unmuted. Every
//! converter plays the same stream. Speakers are off while headphones are plugged in.

use alloc::{vec, vec::Vec};

/// The number of the stream on the link.
pub const STREAM_TAG: u32 = 1;
/// 48,000 Hz, 16 bits, two channels.
pub const STREAM_FORMAT: u32 = 0x0011;

// Verbs, to which their data is added.
const SET_FORMAT: u32 = 0x2_0000;
const SET_AMPLIFIER: u32 = 0x3_0000;
const SELECT_INPUT: u32 = 0x7_0100;
const SET_POWER_ON: u32 = 0x7_0500;
const SET_STREAM: u32 = 0x7_0600;
const SET_PIN: u32 = 0x7_0700;
const SET_EXTERNAL_AMPLIFIER_ON: u32 = 0x7_0C02;
const GET_INPUTS: u32 = 0xF_0200;
const GET_POWER: u32 = 0xF_0500;
const GET_PIN_SENSE: u32 = 0xF_0900;
const GET_PIN_DEFAULTS: u32 = 0xF_1C00;
const GET_CHILDREN: u32 = 0xF_0004;
const GET_GROUP_TYPE: u32 = 0xF_0005;
const GET_CAPABILITIES: u32 = 0xF_0009;
const GET_PIN_CAPABILITIES: u32 = 0xF_000C;
const GET_INPUT_AMPLIFIER: u32 = 0xF_000D;
const GET_INPUT_COUNT: u32 = 0xF_000E;
const GET_OUTPUT_AMPLIFIER: u32 = 0xF_0012;

// A widget's type, and its capabilities.
const CONVERTER: u32 = 0;
const MIXER: u32 = 2;
const SELECTOR: u32 = 3;
const PIN: u32 = 4;
const HAS_INPUT_AMPLIFIER: u32 = 1 << 1;
const HAS_OUTPUT_AMPLIFIER: u32 = 1 << 2;
const HAS_OWN_GAINS: u32 = 1 << 3;
const HAS_INPUTS: u32 = 1 << 8;
const IS_DIGITAL: u32 = 1 << 9;
const HAS_POWER_STATES: u32 = 1 << 10;

// A pin's capabilities, its settings, and what the PC's maker has wired to it.
const SENSES_PLUG: u32 = 1 << 2;
const DRIVES_HEADPHONES: u32 = 1 << 3;
const CAN_OUTPUT: u32 = 1 << 4;
const HAS_EXTERNAL_AMPLIFIER: u32 = 1 << 16;
const OUTPUT_ON: u32 = 0x40;
const HEADPHONES_ON: u32 = 0x80;
const SPEAKER: u32 = 1;
const HEADPHONES: u32 = 2;

/// An amplifier's verb has four bits for the input.
const MOST_MIXER_INPUTS: usize = 16;
const MOST_INPUTS: usize = 256;

/// The way to the codecs.
pub trait Link {
    /// The response, unless none comes in time.
    fn ask(&mut self, verb: u32) -> Option<u32>;
}

/// The pins of a codec that is playing.
pub struct Outputs {
    address: u32,
    speakers: Vec<u8>,
    /// Those for headphones that can tell whether any are plugged in.
    jacks: Vec<u8>,
    pub is_plugged: bool,
}

impl Outputs {
    /// Sets up the codec at `address`. None if it has no analogue output, or stops answering.
    pub fn connect(link: &mut dyn Link, address: u32) -> Option<Self> {
        let mut outputs =
            Self { address, speakers: Vec::new(), jacks: Vec::new(), is_plugged: false };
        let mut codec = Codec { link, address };
        let (group, mut widgets) = codec.read_audio_group()?;
        let mut has_output = false;
        for pin in 0..=u8::MAX {
            let widget = &widgets[usize::from(pin)];
            if widget.kind() != PIN || widget.capabilities & IS_DIGITAL != 0 {
                continue;
            }
            let capabilities = codec.ask(pin, GET_PIN_CAPABILITIES)?;
            let defaults = codec.ask(pin, GET_PIN_DEFAULTS)?;
            let (is_wired, device, can_sense) =
                (defaults >> 30 != 1, defaults >> 20 & 15, defaults & 0x100 == 0);
            if capabilities & HAS_EXTERNAL_AMPLIFIER != 0 {
                // It may be any pin's signal that wakes the speakers' amplifier.
                codec.ask(pin, SET_EXTERNAL_AMPLIFIER_ON)?;
            }
            let is_output = capabilities & CAN_OUTPUT != 0 && is_wired && device <= HEADPHONES;
            let Some(path) = is_output.then(|| shortest_path(&widgets, pin)).flatten() else {
                continue;
            };
            for (node, input) in path {
                codec.open(group, node, &widgets[usize::from(node)], input)?;
                widgets[usize::from(node)].is_playing = true;
            }
            let is_driven = device == HEADPHONES && capabilities & DRIVES_HEADPHONES != 0;
            codec.ask(pin, SET_PIN | OUTPUT_ON | if is_driven { HEADPHONES_ON } else { 0 })?;
            match device {
                SPEAKER => outputs.speakers.push(pin),
                HEADPHONES if can_sense && capabilities & SENSES_PLUG != 0 => {
                    outputs.jacks.push(pin)
                }
                _ => {}
            }
            has_output = true;
        }
        outputs.follow_jacks(link)?;
        has_output.then_some(outputs)
    }

    /// Switches the speakers off or on if headphones have come or gone.
    pub fn follow_jacks(&mut self, link: &mut dyn Link) -> Option<()> {
        let (mut codec, mut is_plugged) = (Codec { link, address: self.address }, false);
        for &jack in &self.jacks {
            is_plugged |= codec.ask(jack, GET_PIN_SENSE)? >> 31 != 0;
        }
        if core::mem::replace(&mut self.is_plugged, is_plugged) != is_plugged {
            for &speaker in &self.speakers {
                codec.ask(speaker, SET_PIN | if is_plugged { 0 } else { OUTPUT_ON })?;
            }
        }
        Some(())
    }
}

#[derive(Clone)]
struct Widget {
    capabilities: u32,
    inputs: Vec<u8>,
    /// Whether the stream reaches it already.
    is_playing: bool,
}

impl Widget {
    /// Its type is one that no way leads through.
    const ABSENT: Self = Self { capabilities: !0, inputs: Vec::new(), is_playing: false };

    fn kind(&self) -> u32 {
        self.capabilities >> 20 & 15
    }
}

/// The widgets that must be opened for a pin to play, from the source on, each with the input to take.
/// The search is breadth first and meets each widget once, so a loop in the graph does no harm.
fn shortest_path(widgets: &[Widget], pin: u8) -> Option<Vec<(u8, usize)>> {
    // Each node, with the place in this list of the one that it feeds, and which input it is there.
    let mut found = vec![(pin, 0, 0)];
    let mut at = 0;
    let source = loop {
        let widget = &widgets[usize::from(found.get(at)?.0)];
        if widget.is_playing || widget.kind() == CONVERTER {
            break widget;
        }
        for (input, &node) in widget.inputs.iter().enumerate() {
            let feeder = &widgets[usize::from(node)];
            let carries = matches!(feeder.kind(), CONVERTER | MIXER | SELECTOR)
                && feeder.capabilities & IS_DIGITAL == 0;
            if carries && found.iter().all(|it| it.0 != node) {
                found.push((node, at, input));
            }
        }
        at += 1;
    };
    let mut path = Vec::from_iter((!source.is_playing).then_some((found[at].0, 0)));
    while at > 0 {
        let (_, fed, input) = found[at];
        path.push((found[fed].0, input));
        at = fed;
    }
    Some(path)
}

struct Codec<'a> {
    link: &'a mut dyn Link,
    address: u32,
}

impl Codec<'_> {
    fn ask(&mut self, node: u8, verb: u32) -> Option<u32> {
        self.link.ask(self.address << 28 | u32::from(node) << 20 | verb)
    }

    fn children(&mut self, node: u8) -> Option<impl Iterator<Item = u8> + use<>> {
        let [count, _, first, _] = self.ask(node, GET_CHILDREN)?.to_le_bytes();
        Some((first..=u8::MAX).take(count.into()))
    }

    /// Wakes the group of widgets that is for audio. Gives its node, and a widget for every number.
    fn read_audio_group(&mut self) -> Option<(u8, Vec<Widget>)> {
        const AUDIO: u32 = 1;
        let mut groups = self.children(0)?;
        let group = loop {
            let group = groups.next()?;
            if self.ask(group, GET_GROUP_TYPE)? & 0xFF == AUDIO {
                break group;
            }
        };
        self.ask(group, SET_POWER_ON)?;
        // It has 75 ms to wake, and a verb takes at least 40 microseconds.
        for _ in 0..2000 {
            if self.ask(group, GET_POWER)? & 0xF0 == 0 {
                break;
            }
        }
        let mut widgets = vec![Widget::ABSENT; 256];
        for node in self.children(group)? {
            let widget = &mut widgets[usize::from(node)];
            widget.capabilities = self.ask(node, GET_CAPABILITIES)?;
            if widget.capabilities & HAS_INPUTS != 0 {
                widget.inputs = self.inputs(node)?;
            }
        }
        Some((group, widgets))
    }

    /// A list's entries have 8 or 16 bits. The top one makes an entry the end of a range.
    fn inputs(&mut self, node: u8) -> Option<Vec<u8>> {
        let length = self.ask(node, GET_INPUT_COUNT)?;
        let bits = if length & 0x80 == 0 { 8 } else { 16 };
        let (mut inputs, mut entries) = (Vec::<u8>::new(), 0);
        for index in 0..length & 0x7F {
            if (index * bits).is_multiple_of(32) {
                entries = self.ask(node, GET_INPUTS | index)?;
            }
            let (ends_range, last) =
                (entries >> (bits - 1) & 1 != 0, (entries & ((1 << (bits - 1)) - 1)) as u8);
            let first =
                inputs.last().filter(|_| ends_range).map_or(last, |it| it.saturating_add(1));
            inputs.extend(first..=last);
            inputs.truncate(MOST_INPUTS);
            entries >>= bits;
        }
        Some(inputs)
    }

    /// Has a widget pass on one of its inputs at 0 dB, or a converter play the stream.
    fn open(&mut self, group: u8, node: u8, widget: &Widget, input: usize) -> Option<()> {
        const OUTPUT: u32 = 0xB000;
        const INPUT: u32 = 0x7000;
        const MUTE: u32 = 0x80;
        let has = |capability| widget.capabilities & capability != 0;
        if has(HAS_POWER_STATES) {
            self.ask(node, SET_POWER_ON)?;
        }
        if widget.kind() == CONVERTER {
            self.ask(node, SET_FORMAT | STREAM_FORMAT)?;
            self.ask(node, SET_STREAM | STREAM_TAG << 4)?;
        } else if widget.kind() != MIXER && widget.inputs.len() > 1 {
            self.ask(node, SELECT_INPUT | input as u32)?;
        }
        let gains_node = if has(HAS_OWN_GAINS) { node } else { group };
        if has(HAS_OUTPUT_AMPLIFIER) {
            let unity = self.ask(gains_node, GET_OUTPUT_AMPLIFIER)? & 0x7F;
            self.ask(node, SET_AMPLIFIER | OUTPUT | unity)?;
        }
        // A pin's input amplifier is for a microphone. A mixer's other inputs may be one.
        if has(HAS_INPUT_AMPLIFIER) && widget.kind() != PIN {
            let unity = self.ask(gains_node, GET_INPUT_AMPLIFIER)? & 0x7F;
            let others = (0..widget.inputs.len().min(MOST_MIXER_INPUTS)).filter(|&it| it != input);
            // The wanted one comes last, for a widget that has one amplifier for all.
            for (index, gain) in others.map(|it| (it, MUTE)).chain([(input, unity)]) {
                self.ask(node, SET_AMPLIFIER | INPUT | (index as u32 & 15) << 8 | gain)?;
            }
        }
        Some(())
    }
}
