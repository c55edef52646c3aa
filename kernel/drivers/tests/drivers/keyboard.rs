use sector0_drivers::{input::Decoder, keyboard::SOURCE, ports::Ports};
use sector0_handover::{PortQueue, Reading};
use sector0_platform::{
    Event::{self, Press, Release, Repeat},
    Key,
};

/// Delivers all the readings before the first is looked at, as a long frame would.
pub fn events_of(mut readings: impl Iterator<Item = Reading>) -> Vec<Event> {
    let (queue, mut keyboard) = (PortQueue::default(), Decoder::default());
    queue.fill(|| readings.next());
    std::iter::from_fn(|| keyboard.next_event(&queue, 0)).collect()
}

fn events(codes: &[u8]) -> Vec<Event> {
    events_of(codes.iter().map(|&data| Reading { data, status: 0x01 }))
}

#[test]
fn keys_overlap_repeat_and_tap() {
    assert_eq!(
        events(&[0x11, 0x11, 0x1E, 0x9E, 0x91]),
        [Press(Key::W), Repeat(Key::W), Press(Key::A), Release(Key::A), Release(Key::W)]
    );
}

#[test]
fn a_release_without_a_press_is_dropped() {
    assert_eq!(events(&[0x9C, 0xFA]), []);
}

#[test]
fn false_shifts_leave_the_real_one_held() {
    assert_eq!(
        events(&[0x2A, 0xE0, 0xAA, 0xE0, 0x48, 0xE0, 0xC8, 0xE0, 0x2A, 0xE0, 0xB6, 0xE0, 0x36]),
        [Press(Key::LShift), Press(Key::ArrowUp), Release(Key::ArrowUp)]
    );
}

#[test]
fn pause_is_neither_control_nor_num_lock() {
    assert_eq!(
        events(&[0xE1, 0x1D, 0x45, 0xE1, 0x9D, 0xC5, 0x45]),
        [Press(Key::PauseBreak), Release(Key::PauseBreak), Press(Key::NumpadLock)]
    );
}

#[test]
fn lost_bytes_leave_no_key_held() {
    let flood = [&[0x11; PortQueue::CAPACITY as usize][..], &[0x91]].concat();
    assert_eq!(events(&flood).last(), Some(&Release(Key::W)));
    assert_eq!(events(&[0x11, 0xE0, 0xFF, 0x11]), [Press(Key::W), Release(Key::W), Press(Key::W)]);
}

#[test]
fn mouse_bytes_are_not_keys() {
    assert_eq!(events_of([Reading { data: 0x11, status: 0x21 }].into_iter()), []);
}

#[test]
fn the_queue_keeps_order_as_its_counts_wrap() {
    let queue = PortQueue::default();
    let reading = |n: u32| Reading { data: n as u8, status: (n >> 8) as u8 };
    let mut device = (0..).map(reading);
    for n in 0..70_000 {
        queue.fill(|| device.next());
        assert_eq!(queue.pop(), Some(reading(n)));
    }
}

/// An 8042 whose device needs 1,100 reads of the status to send each byte.
struct SlowDevice {
    bytes_left: usize,
    busy_for: u32,
    reads: u32,
}

impl Ports for SlowDevice {
    fn read(&mut self, port: u16) -> u8 {
        self.reads += 1;
        self.busy_for = self.busy_for.saturating_sub(1);
        if port == 0x60 {
            (self.bytes_left, self.busy_for) = (self.bytes_left - 1, 1100);
        }
        u8::from(self.bytes_left > 0 && self.busy_for == 0)
    }

    fn write(&mut self, _: u16, _: u8) {}
}

#[test]
fn a_poll_stays_for_a_whole_packet_but_not_for_a_flood_or_for_nothing() {
    for (sent, taken, most_reads) in [(0, 0, 1), (4, 4, 6000), (1000, 16, 18_000)] {
        let queue = PortQueue::default();
        let mut device = SlowDevice { bytes_left: sent, busy_for: 0, reads: 0 };
        SOURCE.drain_burst_into(&mut device, &queue);
        assert_eq!(queue.iter().count(), taken);
        assert!(device.reads <= most_reads, "{}", device.reads);
    }
}
