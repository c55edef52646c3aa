//! Null modems and Ethernet between emulators, all on the loopback interface.

use std::{
    io,
    net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream},
    thread,
};

use super::{Pc, listen};

/// The two ends of a cable, each for an emulator to connect to. Bytes pass once both have.
pub fn null_modem() -> [SocketAddr; 2] {
    let [(first, first_link), (second, second_link)] = [listen(), listen()];
    thread::spawn(move || {
        let [first, second] = [first_link, second_link].map(|it| it.wait("an end of the cable"));
        thread::scope(|scope| {
            scope.spawn(|| pass_on(&first, &second));
            pass_on(&second, &first)
        })
    });
    [first, second]
}

fn pass_on(mut from: &TcpStream, mut to: &TcpStream) -> io::Result<()> {
    from.set_read_timeout(None).and(to.set_nodelay(true))?;
    io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Both))
}

/// The tool's own, on a free port.
pub fn hub() -> SocketAddr {
    sector0::hub::start((Ipv4Addr::LOCALHOST, 0).into()).unwrap()
}

impl Pc {
    /// The same PC with a COM2 on one end of a null modem.
    pub fn on_com2(self, end: SocketAddr) -> Self {
        let cable = format!("socket,id=cable,host={},port={},nodelay=on", end.ip(), end.port());
        self.with(&["-chardev", &cable, "-device", "isa-serial,chardev=cable,index=1"])
    }

    /// The same with one of QEMU's network cards on a hub. Each needs a number of its own.
    pub fn on_hub(self, card: &str, number: u8, hub: SocketAddr) -> Self {
        let card = format!("{card},netdev=cable,mac=02:00:00:00:00:{number:02x}");
        self.with(&["-netdev", &format!("socket,id=cable,connect={hub}"), "-device", &card])
    }
}
