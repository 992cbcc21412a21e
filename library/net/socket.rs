//! The address of a machine together with a port on it.

use super::{Ipv4Addr, Ipv6Addr};
use crate::fmt;

/// An address of version 4 and a port, such as `192.0.2.1:80`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketAddrV4 {
    ip: Ipv4Addr,
    port: u16,
}

/// An address of version 6 and a port, such as `[2001:db8::1]:80`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketAddrV6 {
    ip: Ipv6Addr,
    port: u16,
    flowinfo: u32,
    scope_id: u32,
}

/// The methods that read and change each field.
macro_rules! accessors {
    ($Ip:ty; $($field:ident $set_field:ident $Field:ty),*) => {
        /// The address of the machine.
        pub const fn ip(&self) -> &$Ip {
            &self.ip
        }

        /// Changes the address of the machine.
        pub const fn set_ip(&mut self, ip: $Ip) {
            self.ip = ip
        }

        $(/// The part of this name.
        pub const fn $field(&self) -> $Field {
            self.$field
        }

        /// Changes the part of this name.
        pub const fn $set_field(&mut self, value: $Field) {
            self.$field = value
        })*
    };
}

impl SocketAddrV4 {
    /// Joins the parts.
    pub const fn new(ip: Ipv4Addr, port: u16) -> Self {
        SocketAddrV4 { ip, port }
    }

    accessors!(Ipv4Addr; port set_port u16);
}

impl SocketAddrV6 {
    /// Joins the parts. `flowinfo` labels the traffic, and `scope_id` picks a network interface.
    pub const fn new(ip: Ipv6Addr, port: u16, flowinfo: u32, scope_id: u32) -> Self {
        SocketAddrV6 { ip, port, flowinfo, scope_id }
    }

    accessors!(Ipv6Addr; port set_port u16, flowinfo set_flowinfo u32, scope_id set_scope_id u32);
}

display_padded!(SocketAddrV4, |address, f| write!(f, "{}:{}", address.ip, address.port));
display_padded!(SocketAddrV6, |address, f| match address.scope_id {
    0 => write!(f, "[{}]:{}", address.ip, address.port),
    scope => write!(f, "[{}%{scope}]:{}", address.ip, address.port),
});
