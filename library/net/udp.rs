//! UDP: single messages, which may be lost or come out of order.

use super::lookup::{from_system, invalid, to_system, try_each};
use super::shared::{settings, socket};
use super::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, calls};
use crate::io;
use crate::sys::sockets as system;

socket! {
    /// A port that sends and receives messages.
    UdpSocket, SocketAddr, from_system, peer_addr
}

/// A `struct ipv6_mreq`: a group's address and the number of an interface.
#[repr(C)]
struct Membership([u8; 16], u32);

impl UdpSocket {
    /// Takes the first of the addresses that is free. For port 0, the system picks one.
    pub fn bind<A: ToSocketAddrs>(addresses: A) -> io::Result<UdpSocket> {
        try_each(addresses, |address| {
            calls::bind(calls::open(address.family, system::DATAGRAM)?, address).map(UdpSocket)
        })
    }

    /// Chooses the peer of `send` and `recv`. Nothing is sent.
    pub fn connect<A: ToSocketAddrs>(&self, addresses: A) -> io::Result<()> {
        try_each(addresses, |address| calls::connect(&self.0, address))
    }

    /// Sends one message to the peer.
    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        calls::send(&self.0, bytes, None)
    }

    /// Sends one message to the first of the addresses.
    pub fn send_to<A: ToSocketAddrs>(&self, bytes: &[u8], addresses: A) -> io::Result<usize> {
        let first = addresses.to_socket_addrs()?.next();
        let first = first.ok_or_else(|| invalid("no addresses to send data to"))?;
        calls::send(&self.0, bytes, Some(&to_system(first)))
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

    /// As `recv`, but the message stays.
    pub fn peek(&self, buffer: &mut [u8]) -> io::Result<usize> {
        calls::receive(&self.0, buffer, system::PEEK)
    }

    /// As `recv_from`, but the message stays.
    pub fn peek_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let (count, sender) = calls::receive_from(&self.0, buffer, system::PEEK)?;
        Ok((count, from_system(sender)?))
    }

    /// Also receives what is sent to `group`, on the interface with that address.
    pub fn join_multicast_v4(&self, group: &Ipv4Addr, interface: &Ipv4Addr) -> io::Result<()> {
        calls::set(&self.0, system::JOIN_GROUP_4, [group.octets(), interface.octets()])
    }

    /// Undoes `join_multicast_v4`.
    pub fn leave_multicast_v4(&self, group: &Ipv4Addr, interface: &Ipv4Addr) -> io::Result<()> {
        calls::set(&self.0, system::LEAVE_GROUP_4, [group.octets(), interface.octets()])
    }

    /// Also receives what is sent to `group`, on the interface with that number.
    pub fn join_multicast_v6(&self, group: &Ipv6Addr, interface: u32) -> io::Result<()> {
        calls::set(&self.0, system::JOIN_GROUP_6, Membership(group.octets(), interface))
    }

    /// Undoes `join_multicast_v6`.
    pub fn leave_multicast_v6(&self, group: &Ipv6Addr, interface: u32) -> io::Result<()> {
        calls::set(&self.0, system::LEAVE_GROUP_6, Membership(group.octets(), interface))
    }

    settings!(timeouts);
    settings! {
        /// Whether it may send to a whole network.
        switch broadcast set_broadcast BROADCAST
    }
    settings! {
        /// Whether this machine hears what it sends to a group of version 4.
        switch multicast_loop_v4 set_multicast_loop_v4 MULTICAST_LOOP_4
    }
    settings! {
        /// Whether this machine hears what it sends to a group of version 6.
        switch multicast_loop_v6 set_multicast_loop_v6 MULTICAST_LOOP_6
    }
    settings! {
        /// How many routers a message to a group may pass.
        number multicast_ttl_v4 set_multicast_ttl_v4 MULTICAST_TIME_TO_LIVE
    }
    settings! {
        /// How many routers a message may pass.
        number ttl set_ttl TIME_TO_LIVE
    }
}
