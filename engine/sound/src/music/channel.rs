//! What a song has set on one of its sixteen channels.

use super::event::control;

/// The two halves of the number of the parameter that data entry sets.
pub const BEND_RANGE: [u8; 2] = [0, 0];
const NO_PARAMETER: [u8; 2] = [127, 127];

#[derive(Clone, Copy)]
pub struct MidiChannel {
    pub program: u8,
    pub volume: u8,
    pub expression: u8,
    pub pan: u8,
    pub modulation: u8,
    pub is_pedal_down: bool,
    pub wheel: i16,
    pub range_semitones: u8,
    pub range_cents: u8,
    parameter: [u8; 2],
}

impl MidiChannel {
    pub const INITIAL: Self = Self {
        program: 0,
        volume: 100,
        expression: 127,
        pan: 64,
        modulation: 0,
        is_pedal_down: false,
        wheel: 0,
        range_semitones: 2,
        range_cents: 0,
        parameter: NO_PARAMETER,
    };

    /// Sets a controller, and says whether that bears on the level, pitch or length of notes.
    pub fn control(&mut self, number: u8, value: u8) -> bool {
        match number {
            control::VOLUME => self.volume = value,
            control::EXPRESSION => self.expression = value,
            control::PEDAL => self.is_pedal_down = value >= 64,
            control::RESET => {
                (self.expression, self.modulation, self.is_pedal_down) = (127, 0, false);
                (self.wheel, self.parameter) = (0, NO_PARAMETER);
            }
            control::DATA if self.parameter == BEND_RANGE => {
                (self.range_semitones, self.range_cents) = (value, 0);
            }
            control::DATA_FINE if self.parameter == BEND_RANGE => self.range_cents = value,
            _ => {
                match number {
                    control::PAN => self.pan = value,
                    control::MODULATION => self.modulation = value,
                    control::RPN_LOW => self.parameter[0] = value,
                    control::RPN_HIGH => self.parameter[1] = value,
                    control::NRPN_LOW | control::NRPN_HIGH => self.parameter = NO_PARAMETER,
                    _ => {}
                }
                return false;
            }
        }
        true
    }
}
