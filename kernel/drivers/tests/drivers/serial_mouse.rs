use std::iter;

use sector0_drivers::serial_mouse::{SerialMouse, has_id};
use sector0_handover::{PortQueue, Reading};
use sector0_platform::{
    Button::{Left, Middle, Right},
    Event::{self, ButtonPress, ButtonRelease, Motion, Wheel},
};

/// In these tests, a byte with this bit comes with the UART's report of an overrun.
const AFTER_OVERRUN: u8 = 0x80;

fn queue_of(bytes: &[u8]) -> PortQueue {
    let queue = PortQueue::default();
    let mut bytes = bytes.iter();
    queue.fill(|| bytes.next().map(|it| Reading { data: it & 0x7F, status: 1 | (it >> 7) << 1 }));
    queue
}

fn events(id: &[u8], packets: &[u8]) -> Vec<Event> {
    let (queue, mut mouse) = (queue_of(&[id, packets].concat()), SerialMouse::default());
    assert!(has_id(&queue));
    iter::from_fn(|| mouse.next_event(&queue)).collect()
}

#[test]
fn an_id_makes_no_event_and_a_command_is_no_id() {
    for id in [&b"M"[..], b"M3", b"MZ@\0\0\0", b"\0\x7FM", b"M3\x08\x01$-ICROSOFT\0-OUSE\x19!\x09"]
    {
        assert_eq!(events(id, &[0x60, 0, 0]), [ButtonPress(Left)], "{id:?}");
    }
    for text in [&b""[..], b"map E1M1\n", b"MAP E1M1\n", b"\r\nMaps\n", b"where M3", b"\0\0"] {
        let queue = queue_of(text);
        assert!(!has_id(&queue), "{text:?}");
        assert_eq!(queue.iter().map(|it| it.data).collect::<Vec<_>>(), text);
    }
}

#[test]
fn every_move_turns_and_presses_nothing() {
    for right in (-128..=127_i8).filter(|&right| right != 0) {
        for down in [-128, -65, -1, 0, 1, 64, 127_i8] {
            let (x, y) = (right as u8, down as u8);
            let packet = [0x40 | (y >> 6) << 2 | x >> 6, x & 0x3F, y & 0x3F];
            let motion = Motion { right: right.into(), forward: -i16::from(down) };
            assert_eq!(events(b"M", &packet.repeat(2)), [motion; 2]);
        }
    }
}

#[test]
fn each_model_has_its_buttons() {
    assert_eq!(
        events(b"M", &[0x60, 0, 0, 0x50, 0, 0, 0x30]),
        [ButtonPress(Left), ButtonRelease(Left), ButtonPress(Right)]
    );
    assert_eq!(
        events(b"M3", &[0x40, 0, 0, 0x20, 0x60, 0, 0, 0x20, 0x60, 0, 0, 0, 0x40, 0, 0]),
        [ButtonPress(Middle), ButtonPress(Left), ButtonRelease(Middle), ButtonRelease(Left)]
    );
    assert_eq!(
        events(b"MZ", &[0x40, 0, 0, 0x1F, 0x40, 0, 0, 0x02]),
        [Wheel(1), ButtonPress(Middle), Wheel(-2), ButtonRelease(Middle)]
    );
}

#[test]
fn lost_bytes_cost_one_packet_and_leave_no_button_held() {
    for lost in 0..3 {
        let mut bytes = [0x40, 0x23, 1].repeat(4);
        bytes.remove(3 + lost);
        bytes[3 + lost] |= AFTER_OVERRUN;
        assert_eq!(events(b"M3", &bytes), [Motion { right: 0x23, forward: -1 }; 3], "{lost}");
    }
    assert_eq!(
        events(b"M", &[0x60, 0, 0, AFTER_OVERRUN]),
        [ButtonPress(Left), ButtonRelease(Left)]
    );
}
