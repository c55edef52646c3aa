//! A codec that starts asleep and muted, and can say whether a pin would be heard.

use std::collections::{BTreeMap, BTreeSet};

// Widgets' capabilities. All have power states, and amplifiers with gains of their own.
pub const CONVERTER: u32 = 0x00_040D;
pub const MIXER: u32 = 0x20_050B;
pub const SELECTOR: u32 = 0x30_050D;
pub const PIN: u32 = 0x40_050F;
pub const DIGITAL: u32 = 0x200;

// What the PC's maker says of a pin.
pub const LINE_OUT: u32 = 0x0101_4010;
pub const SPEAKER: u32 = 0x9017_0110;
pub const HEADPHONES: u32 = 0x0221_1020;
pub const MICROPHONE: u32 = 0x90A7_0130;
pub const UNWIRED: u32 = 0x4111_11F0;

const GROUP: u8 = 1;
/// The step of each amplifier that is 0 dB. There are louder ones.
const OUTPUT_UNITY: u32 = 0x57;
const INPUT_UNITY: u32 = 0x17;

#[derive(Clone, Default)]
pub struct Widget {
    capabilities: u32,
    defaults: u32,
    /// The entries of its list: 0x80 makes one the end of a range.
    list: Vec<u8>,
    /// The data of the last verb of each kind that sets something.
    settings: BTreeMap<u32, u32>,
    output_gain: Option<u32>,
    input_gains: BTreeMap<usize, u32>,
}

impl Widget {
    fn inputs(&self) -> Vec<u8> {
        self.list.iter().fold(Vec::new(), |mut nodes, &entry| {
            let first = if entry < 0x80 { entry } else { nodes[nodes.len() - 1] + 1 };
            nodes.extend(first..=entry & 0x7F);
            nodes
        })
    }
}

#[derive(Clone, Default)]
pub struct Codec {
    widgets: BTreeMap<u8, Widget>,
    /// Whether its lists have entries of 16 bits.
    pub has_long_lists: bool,
    pub plugged: BTreeSet<u8>,
    /// It answers only this many more verbs.
    pub answers: Option<u32>,
    is_awake: bool,
}

impl Codec {
    /// Each widget's node, capabilities, defaults and list.
    pub fn new(widgets: &[(u8, u32, u32, &[u8])]) -> Self {
        let widgets = widgets.iter().map(|&(node, capabilities, defaults, list)| {
            (node, Widget { capabilities, defaults, list: list.into(), ..Widget::default() })
        });
        Self { widgets: widgets.collect(), ..Self::default() }
    }

    pub fn answer(&mut self, node: u8, verb: u32) -> Option<u32> {
        const OTHER_WIDGET: u32 = 0xF0_0000;
        if let Some(left) = &mut self.answers {
            *left = left.checked_sub(1)?;
        }
        let last = u32::from(*self.widgets.keys().last().unwrap());
        Some(match (node, verb, self.widgets.get_mut(&node)) {
            (0, 0xF_0004, _) => u32::from(GROUP) << 16 | 1,
            (GROUP, 0xF_0004, _) => 2 << 16 | (last - 1),
            (GROUP, 0xF_0005, _) => 0x101,
            (GROUP, 0x7_0500, _) => u32::from(std::mem::replace(&mut self.is_awake, true)),
            (GROUP, 0xF_0500, _) => 0,
            (_, 0xF_0009, it) => it.map_or(OTHER_WIDGET, |it| it.capabilities),
            // Output, headphones, plug sensing and an external amplifier.
            (_, 0xF_000C, Some(_)) => 0x1_001C,
            (_, 0xF_000D, Some(_)) => 0x8005_1F00 | INPUT_UNITY,
            (_, 0xF_0012, Some(_)) => 0x8002_7F00 | OUTPUT_UNITY,
            (_, 0xF_000E, Some(it)) => u32::from(self.has_long_lists) << 7 | it.list.len() as u32,
            (_, 0xF_0200..0xF_0300, Some(it)) => {
                let entries = it.list[verb as usize & 0xFF..].iter().map(|&entry| u32::from(entry));
                if self.has_long_lists {
                    entries.take(2).rfold(0, |all, it| all << 16 | (it & 0x80) << 8 | it & 0x7F)
                } else {
                    entries.take(4).rfold(0, |all, it| all << 8 | it)
                }
            }
            (_, 0xF_0900, _) => u32::from(self.plugged.contains(&node)) << 31,
            (_, 0xF_1C00, Some(it)) => it.defaults,
            (_, 0x3_B000..0x3_B100, Some(it)) => it.output_gain.replace(verb & 0xFF).unwrap_or(0),
            (_, 0x3_7000..0x3_8000, Some(it)) => {
                it.input_gains.insert(verb as usize >> 8 & 15, verb & 0xFF).unwrap_or(0)
            }
            (_, 0x2_0000..0x3_0000 | 0x7_0000..0x8_0000, Some(it)) => {
                it.settings.insert(verb >> 8, verb & 0xFF).unwrap_or(0)
            }
            _ => panic!("node {node:x} does not know the verb {verb:x}"),
        })
    }

    /// The pins that put out the stream, at 0 dB and with nothing else mixed in.
    pub fn heard(&self) -> Vec<u8> {
        let is_heard = |(&node, pin): (&u8, &Widget)| {
            let control = if pin.defaults == HEADPHONES { 0xC0 } else { 0x40 };
            let is_on = [(0x707, control), (0x70C, 2)]
                .iter()
                .all(|(verb, data)| pin.settings.get(verb) == Some(data));
            (self.is_awake && is_on && self.carries(node)).then_some(node)
        };
        self.widgets.iter().filter_map(is_heard).collect()
    }

    fn carries(&self, node: u8) -> bool {
        let widget = &self.widgets[&node];
        let (setting, inputs) = (|verb| widget.settings.get(&verb).copied(), widget.inputs());
        let (kind, is_loud) =
            (widget.capabilities & !DIGITAL, widget.output_gain == Some(OUTPUT_UNITY));
        setting(0x705) == Some(0)
            && match kind {
                CONVERTER => {
                    is_loud && (setting(0x200), setting(0x706)) == (Some(0x11), Some(0x10))
                }
                MIXER => {
                    let gain = |input| widget.input_gains.get(&input).copied();
                    let open: Vec<_> =
                        (0..inputs.len()).filter(|&it| gain(it) != Some(0x80)).collect();
                    matches!(open[..], [it] if gain(it) == Some(INPUT_UNITY) && self.carries(inputs[it]))
                }
                _ => is_loud && self.carries(inputs[setting(0x701).unwrap_or(0) as usize]),
            }
    }
}
