//! Sockets between the processes of one machine.

mod address;

pub use self::address::SocketAddr;
use self::address::from_system;
use crate::io;
use crate::net::shared::{byte_stream, incoming, settings, socket};
use crate::net::{Shutdown, calls};
use crate::path::Path;
use crate::sys::sockets as system;

socket! {
    /// One end of a connection, which is closed when this is dropped.
    UnixStream, SocketAddr, from_system, peer_addr
}
byte_stream!(UnixStream, &UnixStream);

impl UnixStream {
    /// Connects to the listener at `path`.
    pub fn connect<P: AsRef<Path>>(path: P) -> io::Result<UnixStream> {
        UnixStream::connect_addr(&SocketAddr::from_pathname(path)?)
    }

    /// Connects to the listener at `address`.
    pub fn connect_addr(address: &SocketAddr) -> io::Result<UnixStream> {
        let socket = calls::open(system::UNIX, system::STREAM)?;
        calls::connect(&socket, &address.0)?;
        Ok(UnixStream(socket))
    }

    /// Both ends of a new connection.
    pub fn pair() -> io::Result<(UnixStream, UnixStream)> {
        let [first, second] = calls::pair(system::STREAM)?;
        Ok((UnixStream(first), UnixStream(second)))
    }

    /// Ends one direction or both, for every handle to this socket.
    pub fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        calls::shut_down(&self.0, how)
    }

    settings!(timeouts);
}

socket! {
    /// Waits for connections. Its file stays when this is dropped.
    UnixListener, SocketAddr, from_system
}
incoming!(UnixListener, UnixStream);

impl UnixListener {
    /// Listens at `path`, where nothing may be yet.
    pub fn bind<P: AsRef<Path>>(path: P) -> io::Result<UnixListener> {
        UnixListener::bind_addr(&SocketAddr::from_pathname(path)?)
    }

    /// Listens at `address`.
    pub fn bind_addr(address: &SocketAddr) -> io::Result<UnixListener> {
        calls::listen(calls::open(system::UNIX, system::STREAM)?, &address.0).map(UnixListener)
    }

    /// Waits for a connection, and tells where it is from.
    pub fn accept(&self) -> io::Result<(UnixStream, SocketAddr)> {
        let (socket, peer) = calls::accept(&self.0)?;
        Ok((UnixStream(socket), from_system(peer)?))
    }
}

impl<'a> IntoIterator for &'a UnixListener {
    type Item = io::Result<UnixStream>;
    type IntoIter = Incoming<'a>;

    fn into_iter(self) -> Incoming<'a> {
        self.incoming()
    }
}

socket! {
    /// Sends and receives single messages.
    UnixDatagram, SocketAddr, from_system, peer_addr
}

impl UnixDatagram {
    /// One with no address.
    pub fn unbound() -> io::Result<UnixDatagram> {
        calls::open(system::UNIX, system::DATAGRAM).map(UnixDatagram)
    }

    /// One at `path`, where nothing may be yet.
    pub fn bind<P: AsRef<Path>>(path: P) -> io::Result<UnixDatagram> {
        UnixDatagram::bind_addr(&SocketAddr::from_pathname(path)?)
    }

    /// One at `address`.
    pub fn bind_addr(address: &SocketAddr) -> io::Result<UnixDatagram> {
        calls::bind(UnixDatagram::unbound()?.0, &address.0).map(UnixDatagram)
    }

    /// Two, each the peer of the other.
    pub fn pair() -> io::Result<(UnixDatagram, UnixDatagram)> {
        let [first, second] = calls::pair(system::DATAGRAM)?;
        Ok((UnixDatagram(first), UnixDatagram(second)))
    }

    /// Makes the socket at `path` the peer of `send` and `recv`.
    pub fn connect<P: AsRef<Path>>(&self, path: P) -> io::Result<()> {
        self.connect_addr(&SocketAddr::from_pathname(path)?)
    }

    /// Makes the socket at `address` the peer of `send` and `recv`.
    pub fn connect_addr(&self, address: &SocketAddr) -> io::Result<()> {
        calls::connect(&self.0, &address.0)
    }

    /// Sends one message to the peer.
    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        calls::send(&self.0, bytes, None)
    }

    /// Sends one message to the socket at `path`.
    pub fn send_to<P: AsRef<Path>>(&self, bytes: &[u8], path: P) -> io::Result<usize> {
        self.send_to_addr(bytes, &SocketAddr::from_pathname(path)?)
    }

    /// Sends one message to the socket at `address`.
    pub fn send_to_addr(&self, bytes: &[u8], address: &SocketAddr) -> io::Result<usize> {
        calls::send(&self.0, bytes, Some(&address.0))
    }

    /// Takes one message. What does not fit is lost.
    pub fn recv(&self, buffer: &mut [u8]) -> io::Result<usize> {
        calls::receive(&self.0, buffer, 0)
    }

    /// As `recv`, and tells the sender.
    pub fn recv_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (count, sender) = calls::receive_from(&self.0, buffer, 0)?;
        Ok((count, from_system(sender)?))
    }

    /// Ends one direction or both, for every handle to this socket.
    pub fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        calls::shut_down(&self.0, how)
    }

    settings!(timeouts);
}
