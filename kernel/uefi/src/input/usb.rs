//! A UEFI driver for USB keyboards and mice, on top of the firmware's USB bus.
//!
//! The bus starts the driver for each device that is plugged in, and stops it before one goes. It does
//! that from the timer's interrupt, as it does with each report, so those parts only use `SLOTS`.
//!
//! ```text
//! firmware -- start, stop, on_report --> SLOTS --> Devices::next_event
//! ```

use alloc::{boxed::Box, collections::VecDeque};
use core::{array, ffi::c_void, ptr, slice};

use sector0_drivers::hid::{Device, Kind, Report};
use sector0_platform::Event;
use uefi::{
    Handle, Status, StatusExt,
    boot::{self, OpenProtocolAttributes, OpenProtocolParams, ScopedProtocol, SearchType, Tpl},
    proto::usb::io::{ControlTransfer, UsbIo},
};
use uefi_raw::protocol::{
    device_path::DevicePathProtocol,
    driver::DriverBindingProtocol,
    usb::{
        EndpointDescriptor, UsbTransferStatus, host_controller::Usb2HostControllerProtocol,
        io::UsbIoProtocol,
    },
};
use x86_64::instructions::interrupts::without_interrupts;

use crate::firmware::share;

/// Any more are left to the firmware.
const MAX_DEVICES: usize = 16;
/// The reports of one device that can wait. Then the oldest is dropped, which leaves no key stuck.
const MAX_REPORTS: usize = 256;
/// A quarter of a second between attempts to restart a device.
const RETRY_TICKS: u32 = 35;

/// A device that the driver has been started for.
struct Binding {
    handle: Handle,
    io: ScopedProtocol<UsbIo>,
    kind: Kind,
    endpoint: EndpointDescriptor,
    /// A transfer failed, after which the bus makes no more.
    has_failed: bool,
}

struct Slot {
    binding: Option<Binding>,
    /// It has room for [`MAX_REPORTS`] before the driver is installed, and never grows.
    reports: VecDeque<Report>,
}

impl Slot {
    fn push(&mut self, report: Report) {
        if self.reports.len() == MAX_REPORTS {
            self.reports.pop_front();
        }
        self.reports.push_back(report);
    }
}

static mut SLOTS: [Slot; MAX_DEVICES] =
    [const { Slot { binding: None, reports: VecDeque::new() } }; MAX_DEVICES];

/// `work` must not call the firmware, which could call back.
fn with_slot<T>(number: usize, work: impl FnOnce(&mut Slot) -> T) -> T {
    let slots = &raw mut SLOTS;
    // SAFETY: there is one CPU, and nothing else runs while the interrupts are off.
    without_interrupts(|| work(unsafe { &mut (*slots)[number] }))
}

/// The first slot that is bound to this device, or with None, to none.
fn find_slot(handle: Option<Handle>) -> Option<usize> {
    let is_it = |slot: &mut Slot| slot.binding.as_ref().map(|it| it.handle) == handle;
    (0..MAX_DEVICES).find(|&number| with_slot(number, is_it))
}

pub struct Devices {
    /// By slot.
    decoders: [Device; MAX_DEVICES],
    retried_at: u32,
}

impl Devices {
    pub fn start() -> Self {
        for number in 0..MAX_DEVICES {
            let reports = VecDeque::with_capacity(MAX_REPORTS);
            with_slot(number, |slot| slot.reports = reports);
        }
        // If that fails, the keyboards stay the firmware's, and type through its text input.
        _ = install();
        Self { decoders: array::from_fn(|_| Device::default()), retried_at: 0 }
    }

    pub fn next_event(&mut self, tick: u32) -> Option<Event> {
        if tick.wrapping_sub(self.retried_at) >= RETRY_TICKS {
            self.retried_at = tick;
            let failed = |slot: &mut Slot| {
                slot.binding.as_ref().filter(|it| it.has_failed).map(|it| it.handle)
            };
            (0..MAX_DEVICES).filter_map(|number| with_slot(number, failed)).for_each(take_over);
        }
        self.decoders.iter_mut().enumerate().find_map(|(number, decoder)| {
            decoder.next_event(|| with_slot(number, |slot| slot.reports.pop_front()), tick)
        })
    }
}

fn install() -> uefi::Result {
    let image = boot::image_handle();
    let driver = Box::leak(Box::new(DriverBindingProtocol {
        supported,
        start,
        stop,
        // The firmware tries the highest version first.
        version: u32::MAX,
        image_handle: image.as_ptr(),
        driver_binding_handle: image.as_ptr(),
    }));
    let (guid, driver) = (&DriverBindingProtocol::GUID, ptr::from_mut(driver).cast());
    // SAFETY: it is that protocol, and stays for good.
    unsafe { boot::install_protocol_interface(Some(image), guid, driver) }?;
    // To boot quickly, firmware may have told each bus to serve only some kinds of device.
    let buses =
        boot::locate_handle_buffer(SearchType::ByProtocol(&Usb2HostControllerProtocol::GUID));
    for &bus in buses.iter().flat_map(|buses| buses.iter()) {
        _ = boot::connect_controller(bus, &[], None, false);
    }
    boot::find_handles::<UsbIo>().map(|devices| devices.into_iter().for_each(take_over))
}

/// If the device is a keyboard or a mouse, stops whichever driver has it, and starts ours.
fn take_over(handle: Handle) {
    // SAFETY: at this priority no device is removed.
    let (_priority, io) = unsafe { (boot::raise_tpl(Tpl::CALLBACK), share::<UsbIo>(handle)) };
    if io.is_ok_and(|mut io| describe(&mut io).is_some()) {
        _ = boot::disconnect_controller(handle, None, None);
        _ = boot::connect_controller(handle, &[Some(boot::image_handle()), None], None, false);
    }
}

/// For an interface with a boot protocol: its kind, its number, and the endpoint of its reports.
fn describe(io: &mut UsbIo) -> Option<(Kind, u8, EndpointDescriptor)> {
    const HID_CLASS: u8 = 3;
    const BOOT_SUBCLASS: u8 = 1;
    let interface = io.interface_descriptor().ok()?;
    let class = (interface.interface_class, interface.interface_subclass);
    let kind = match (class, interface.interface_protocol) {
        ((HID_CLASS, BOOT_SUBCLASS), 1) => Kind::Keyboard,
        ((HID_CLASS, BOOT_SUBCLASS), 2) => Kind::Mouse,
        _ => return None,
    };
    let is_interrupt_in =
        |it: &EndpointDescriptor| it.attributes & 3 == 3 && it.endpoint_address & 0x80 != 0;
    let mut endpoints = (0..interface.num_endpoints).filter_map(|n| io.endpoint_descriptor(n).ok());
    Some((kind, interface.interface_number, endpoints.find(is_interrupt_in)?))
}

/// Claims a device, if it is ours to drive and a slot is free. Gives the slot and the interface's number too.
fn claim(handle: uefi_raw::Handle) -> Option<(Binding, usize, u8)> {
    // SAFETY: the firmware gave the handle.
    let handle = unsafe { Handle::from_ptr(handle) }?;
    let params =
        OpenProtocolParams { handle, agent: boot::image_handle(), controller: Some(handle) };
    // SAFETY: the firmware calls `stop` before it removes a protocol that was opened so.
    let mut io =
        unsafe { boot::open_protocol::<UsbIo>(params, OpenProtocolAttributes::ByDriver) }.ok()?;
    let (kind, interface, endpoint) = describe(&mut io)?;
    Some((Binding { handle, io, kind, endpoint, has_failed: false }, find_slot(None)?, interface))
}

impl Binding {
    /// Has the reports go to this slot, or with None, stops them.
    fn send_reports(&mut self, slot: Option<usize>) -> uefi::Result {
        let EndpointDescriptor { endpoint_address, interval, max_packet_size, .. } = self.endpoint;
        let io: *mut UsbIoProtocol = (&raw mut *self.io).cast();
        // SAFETY: `UsbIo` is the raw protocol, and the context is only ever read as a number.
        unsafe {
            ((*io).async_interrupt_transfer)(
                io,
                endpoint_address,
                slot.is_some().into(),
                interval.max(1).into(),
                max_packet_size.into(),
                Some(on_report),
                ptr::without_provenance(slot.unwrap_or(0)),
            )
        }
        .to_result()
    }
}

extern "efiapi" fn supported(
    _: *const DriverBindingProtocol,
    handle: uefi_raw::Handle,
    _: *const DevicePathProtocol,
) -> Status {
    claim(handle).map_or(Status::UNSUPPORTED, |_| Status::SUCCESS)
}

extern "efiapi" fn start(
    _: *const DriverBindingProtocol,
    handle: uefi_raw::Handle,
    _: *const DevicePathProtocol,
) -> Status {
    const TO_INTERFACE_OF_CLASS: u8 = 0x21;
    const SET_IDLE: u8 = 0x0A;
    const SET_PROTOCOL: u8 = 0x0B;
    const TIME_OUT_MILLIS: u32 = 100;
    let Some((mut binding, number, interface)) = claim(handle) else { return Status::UNSUPPORTED };
    // The boot protocol, and reports only of changes. A device that knows nothing else may refuse.
    for request in [SET_PROTOCOL, SET_IDLE] {
        let (index, data) = (interface.into(), ControlTransfer::None);
        _ = binding.io.control_transfer(
            TO_INTERFACE_OF_CLASS,
            request,
            0,
            index,
            data,
            TIME_OUT_MILLIS,
        );
    }
    if let Err(error) = binding.send_reports(Some(number)) {
        return error.status();
    }
    with_slot(number, |slot| slot.binding = Some(binding));
    Status::SUCCESS
}

extern "efiapi" fn stop(
    _: *const DriverBindingProtocol,
    handle: uefi_raw::Handle,
    _: usize,
    _: *const uefi_raw::Handle,
) -> Status {
    // SAFETY: the firmware gave the handle.
    let number = find_slot(unsafe { Handle::from_ptr(handle) });
    let unbind =
        |slot: &mut Slot| slot.binding.take().inspect(|it| slot.push(Report::at_rest(it.kind)));
    if let Some(mut binding) = number.and_then(|number| with_slot(number, unbind)) {
        _ = binding.send_reports(None);
    }
    Status::SUCCESS
}

unsafe extern "efiapi" fn on_report(
    data: *const c_void,
    length: usize,
    slot: *const c_void,
    status: UsbTransferStatus,
) -> Status {
    with_slot(slot.addr(), |slot| {
        let Some(binding) = &mut slot.binding else { return };
        binding.has_failed |= status != UsbTransferStatus::SUCCESS;
        if !binding.has_failed && !data.is_null() {
            // SAFETY: the firmware gives so many bytes for the length of the call.
            let bytes = unsafe { slice::from_raw_parts(data.cast(), length) };
            Report::new(binding.kind, bytes).into_iter().for_each(|report| slot.push(report));
        }
    });
    Status::SUCCESS
}
