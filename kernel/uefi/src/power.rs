//! The end of a session. Every write has reached the disk already.

use sector0_drivers::{ports::Hardware, serial::Port};
use sector0_platform::{Power, Serial};
use uefi::{
    Status,
    runtime::{self, ResetType},
};

use crate::serial::Com1;

pub struct Switch;

impl Power for Switch {
    fn switch_off(&mut self) {
        Com1::open().write(b"off\r\n");
        Port::Com1.flush(&mut Hardware);
        runtime::reset(ResetType::SHUTDOWN, Status::SUCCESS, None)
    }
}
