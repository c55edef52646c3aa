//! Reaching the firmware's protocols.

use core::mem::ManuallyDrop;

use uefi::{
    Handle,
    boot::{self, OpenProtocolAttributes, OpenProtocolParams, ScopedProtocol},
    proto::ProtocolPointer,
};

/// A protocol that the firmware's drivers go on using too. It needs no closing.
pub type Shared<P> = ManuallyDrop<ScopedProtocol<P>>;

/// Opens a protocol, and leaves the drivers that use it running.
///
/// # Safety
/// The device must not be removed while the protocol is in use. The firmware removes unplugged
/// devices at `Tpl::CALLBACK`, so none goes while that priority is held.
pub unsafe fn share<P: ProtocolPointer + ?Sized>(handle: Handle) -> uefi::Result<Shared<P>> {
    let params = OpenProtocolParams { handle, agent: boot::image_handle(), controller: None };
    // SAFETY: the caller's promise.
    unsafe { boot::open_protocol(params, OpenProtocolAttributes::GetProtocol) }
        .map(ManuallyDrop::new)
}
