//! TCP: connections that carry bytes in order, and the listeners that accept them.

use super::lookup::{from_system, to_system, try_each};
use super::shared::{byte_stream, incoming, settings, socket};
use super::{Shutdown, SocketAddr, ToSocketAddrs, calls};
use crate::io::{self, ErrorKind};
use crate::iter::FusedIterator;
use crate::marker::Sealed;
use crate::os::linux::net::TcpStreamExt;
use crate::sys::sockets as system;
use crate::time::{Duration, Instant};

socket! {
    /// One end of a connection, which is closed when this is dropped.
    TcpStream, SocketAddr, from_system, peer_addr
}
byte_stream!(TcpStream, &TcpStream);

impl TcpStream {
    /// Connects to the first of the addresses that answers.
    pub fn connect<A: ToSocketAddrs>(addresses: A) -> io::Result<TcpStream> {
        try_each(addresses, |address| {
            let socket = calls::open(address.family, system::STREAM)?;
            calls::connect(&socket, address)?;
            Ok(TcpStream(socket))
        })
    }

    /// Connects, or gives up after `limit`.
    pub fn connect_timeout(address: &SocketAddr, limit: Duration) -> io::Result<TcpStream> {
        let address = to_system(*address);
        let stream = TcpStream(calls::open(address.family, system::STREAM)?);
        let start = Instant::now();

        // On Linux, the limit for a write holds for connecting too.
        stream.set_write_timeout(Some(limit))?;
        while let Err(error) = calls::connect_once(&stream.0, &address) {
            match error.raw_os_error() {
                Some(system::EISCONN) => break,
                Some(system::EINPROGRESS | system::EALREADY) => {}
                _ if error.kind() == ErrorKind::Interrupted => {}
                _ => return Err(error),
            }
            let left = limit.saturating_sub(start.elapsed());
            if left.is_zero() {
                return Err(io::Error::library(ErrorKind::TimedOut, "connection timed out"));
            }
            stream.set_write_timeout(Some(left))?;
        }
        stream.set_write_timeout(None)?;
        Ok(stream)
    }

    /// Ends one direction or both, for every handle to this socket.
    pub fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        calls::shut_down(&self.0, how)
    }

    /// Reads, and leaves the bytes to be read again.
    pub fn peek(&self, buffer: &mut [u8]) -> io::Result<usize> {
        calls::receive(&self.0, buffer, system::PEEK)
    }

    settings!(timeouts);
    settings! {
        /// Whether a small write is sent at once, without waiting for more to go with it.
        switch nodelay set_nodelay NO_DELAY
    }
    settings! {
        /// How many routers a packet may pass.
        number ttl set_ttl TIME_TO_LIVE
    }
}

impl Sealed for TcpStream {}

impl TcpStreamExt for TcpStream {
    fn quickack(&self) -> io::Result<bool> {
        Ok(calls::get::<i32>(&self.0, system::QUICK_ACKNOWLEDGE)? != 0)
    }

    fn set_quickack(&self, is_on: bool) -> io::Result<()> {
        calls::set(&self.0, system::QUICK_ACKNOWLEDGE, is_on as i32)
    }
}

socket! {
    /// Waits for connections to a port.
    TcpListener, SocketAddr, from_system
}
incoming!(TcpListener, TcpStream);

impl FusedIterator for Incoming<'_> {}

impl TcpListener {
    /// Listens at the first of the addresses that is free. For port 0, the system picks one.
    pub fn bind<A: ToSocketAddrs>(addresses: A) -> io::Result<TcpListener> {
        try_each(addresses, |address| {
            let socket = calls::open(address.family, system::STREAM)?;
            // Otherwise a server that has just ended would keep its port for a minute.
            calls::set(&socket, system::REUSE_ADDRESS, 1i32)?;
            calls::listen(socket, address).map(TcpListener)
        })
    }

    /// Waits for a connection, and tells where it is from.
    pub fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        let (socket, peer) = calls::accept(&self.0)?;
        Ok((TcpStream(socket), from_system(peer)?))
    }

    settings! {
        /// How many routers a packet may pass.
        number ttl set_ttl TIME_TO_LIVE
    }
    settings! {
        /// Whether a listener of version 6 refuses connections of version 4.
        #[deprecated = "it has an effect only before `bind`"]
        switch only_v6 set_only_v6 ONLY_VERSION_6
    }
}
