//! The Ethernet between emulators that play together. The host's tool runs it, and each emulator
//! connects to it by TCP. QEMU sends a frame as its length in four bytes, and then its bytes.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use sector0_game::MAX_PLAYERS;
use sector0_platform::MAX_FRAME_BYTES;

/// The frames that may wait for an emulator. More are dropped, as on any full network.
const MAX_WAITING: usize = 64;

type Sockets = Mutex<[Option<mpsc::SyncSender<Vec<u8>>>; MAX_PLAYERS]>;

/// Listens at an address for as long as the program runs. Gives the address with its real port.
pub fn start(address: SocketAddr) -> io::Result<SocketAddr> {
    let (listener, sockets) = (TcpListener::bind(address)?, Arc::new(Sockets::default()));
    let address = listener.local_addr()?;
    thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| _ = plug_in(stream, sockets.clone()));
    });
    Ok(address)
}

/// One more than the players that a game can have is hung up on.
fn plug_in(mut stream: TcpStream, sockets: Arc<Sockets>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let (mut writer, (sender, waiting)) =
        (stream.try_clone()?, mpsc::sync_channel::<Vec<u8>>(MAX_WAITING));
    let mut all = sockets.lock().expect("no thread panics with it");
    let Some(place) = all.iter().position(Option::is_none) else { return Ok(()) };
    all[place] = Some(sender);
    drop(all);
    thread::spawn(move || waiting.iter().try_for_each(|frame| writer.write_all(&frame)));
    thread::spawn(move || {
        while let Ok(frame) = read_frame(&mut stream) {
            let all = sockets.lock().expect("no thread panics with it");
            let others = all.iter().enumerate().filter(|it| it.0 != place).flat_map(|it| it.1);
            others.for_each(|other| _ = other.try_send(frame.clone()));
        }
        sockets.lock().expect("no thread panics with it")[place] = None;
        stream.shutdown(Shutdown::Both)
    });
    Ok(())
}

/// With its length before it.
fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut head = [0; 4];
    stream.read_exact(&mut head)?;
    let length = u32::from_be_bytes(head) as usize;
    if length > MAX_FRAME_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut frame = [&head[..], &vec![0; length]].concat();
    stream.read_exact(&mut frame[head.len()..]).map(|()| frame)
}
