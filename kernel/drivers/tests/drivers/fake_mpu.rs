//! An MPU-401 that holds one byte, as a Sound Blaster's does.

use std::collections::VecDeque;

pub const MPU_PORT: u16 = 0x330;
/// Ten bits at 31,250 a second.
const BYTE_MICROS: u64 = 320;

#[derive(Default)]
pub struct Mpu {
    pub is_uart: bool,
    /// What has gone down the cable, with its time.
    pub sent: Vec<(u64, u8)>,
    /// What waits to be read. It takes nothing meanwhile.
    pub received: VecDeque<u8>,
    pub full_until: u64,
}

impl Mpu {
    fn is_full(&self, micros: u64) -> bool {
        micros < self.full_until || !self.received.is_empty()
    }

    pub fn read(&mut self, port: u16, micros: u64) -> u8 {
        if port == MPU_PORT {
            return self.received.pop_front().expect("no byte waits");
        }
        0x3F | u8::from(self.is_full(micros)) << 6 | u8::from(self.received.is_empty()) << 7
    }

    pub fn write(&mut self, port: u16, value: u8, micros: u64) {
        assert!(!self.is_full(micros), "the MPU-401 has no room");
        match (port - MPU_PORT, value, self.is_uart) {
            (0, _, true) => {
                self.sent.push((micros, value));
                self.full_until = micros + BYTE_MICROS;
            }
            (1, 0xFF, true) => self.is_uart = false,
            (1, 0xFF | 0x3F, false) => {
                self.is_uart = value == 0x3F;
                self.received.push_back(0xFE);
            }
            _ => panic!("the MPU-401 does not expect {value:x} at {port:x}"),
        }
    }
}
