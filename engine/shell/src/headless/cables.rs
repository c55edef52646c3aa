//! Null modems and Ethernet between machines made of memory.

use alloc::{boxed::Box, collections::VecDeque, rc::Rc, vec::Vec};
use core::cell::RefCell;

use sector0_platform::{Ethernet, LinkError, Links, Serial, SerialLink};

/// A cable, or a hub. What one machine sends reaches all the others that are listening.
#[derive(Clone, Default)]
pub struct Cable(Rc<RefCell<Vec<Option<Inbox>>>>);

/// Frames, or single bytes.
type Inbox = VecDeque<Vec<u8>>;

impl Cable {
    fn plug(&self) -> Plug {
        let mut inboxes = self.0.borrow_mut();
        inboxes.push(Some(VecDeque::new()));
        Plug { cable: self.clone(), place: inboxes.len() - 1 }
    }

    /// How many machines have their port or card open.
    pub fn listeners(&self) -> usize {
        self.0.borrow().iter().flatten().count()
    }
}

struct Plug {
    cable: Cable,
    place: usize,
}

impl Plug {
    fn take(&mut self) -> Option<Vec<u8>> {
        self.cable.0.borrow_mut()[self.place].as_mut()?.pop_front()
    }

    fn give(&mut self, bytes: &[u8]) {
        let mut inboxes = self.cable.0.borrow_mut();
        let others = inboxes.iter_mut().enumerate().filter(|it| it.0 != self.place);
        others.filter_map(|it| it.1.as_mut()).for_each(|inbox| inbox.push_back(bytes.into()));
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        self.cable.0.borrow_mut()[self.place] = None;
    }
}

impl Serial for Plug {
    fn read(&mut self) -> Option<u8> {
        self.take()?.pop()
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.chunks(1).for_each(|byte| self.give(byte));
    }
}

impl SerialLink for Plug {
    fn queued_bytes(&self) -> usize {
        0
    }
}

impl Ethernet for Plug {
    fn address(&self) -> [u8; 6] {
        [2, 0, 0, 0, 0, self.place as u8]
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let frame = self.take()?;
        buffer.get_mut(..frame.len())?.copy_from_slice(&frame);
        Some(frame.len())
    }

    fn send(&mut self, frame: &[u8]) {
        self.give(frame);
    }
}

/// A machine's serial port and its card, which are both on this cable once it has one.
#[derive(Clone, Default)]
pub struct Sockets(pub(super) Rc<RefCell<Option<Cable>>>);

impl Links for Sockets {
    fn open_serial(&mut self, _: u32) -> Result<Box<dyn SerialLink>, LinkError> {
        Ok(Box::new(self.0.borrow().as_ref().ok_or(LinkError::NoSerialPort)?.plug()))
    }

    fn open_ethernet(&mut self) -> Result<Box<dyn Ethernet>, LinkError> {
        Ok(Box::new(self.0.borrow().as_ref().ok_or(LinkError::NoCard)?.plug()))
    }
}
