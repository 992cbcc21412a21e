//! Addresses that may be of either version. Each question is passed on to the one inside.

use super::{Ipv4Addr, Ipv6Addr, SocketAddrV4, SocketAddrV6};
use crate::cmp::Ordering;
use crate::fmt;

/// Evaluates `$answer` with `$inner` bound to whichever version `$value` holds.
macro_rules! either {
    ($value:expr, |$inner:ident| $answer:expr) => {
        match $value {
            Self::V4($inner) => $answer,
            Self::V6($inner) => $answer,
        }
    };
}

macro_rules! versions {
    ($(#[$doc:meta])* $Either:ident, $V4:ident, $V6:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $Either {
            V4($V4),
            V6($V6),
        }

        impl $Either {
            /// Whether it is of version 4.
            pub const fn is_ipv4(&self) -> bool {
                matches!(self, Self::V4(_))
            }

            /// Whether it is of version 6.
            pub const fn is_ipv6(&self) -> bool {
                matches!(self, Self::V6(_))
            }
        }

        wrap!($Either: V4 $V4, V6 $V6);
        display_padded!($Either, |address, f| either!(address, |inner| write!(f, "{inner}")));
    };
}

macro_rules! wrap {
    ($Either:ident: $($Version:ident $Source:ty),*) => {$(
        impl From<$Source> for $Either {
            #[inline]
            fn from(source: $Source) -> Self {
                Self::$Version(source.into())
            }
        }
    )*};
}

versions! {
    /// The address of a machine.
    IpAddr, Ipv4Addr, Ipv6Addr
}
versions! {
    /// The address of a machine, and a port.
    SocketAddr, SocketAddrV4, SocketAddrV6
}
wrap!(IpAddr: V4 [u8; 4], V6 [u8; 16], V6 [u16; 8]);

impl IpAddr {
    /// Whether it is all zeros.
    pub const fn is_unspecified(&self) -> bool {
        either!(self, |ip| ip.is_unspecified())
    }

    /// Whether it leads back to this machine.
    pub const fn is_loopback(&self) -> bool {
        either!(self, |ip| ip.is_loopback())
    }

    /// Whether it names a group of machines.
    pub const fn is_multicast(&self) -> bool {
        either!(self, |ip| ip.is_multicast())
    }

    /// The address of version 4 that it stands for, or else itself.
    pub const fn to_canonical(&self) -> IpAddr {
        if let IpAddr::V6(ip) = self { ip.to_canonical() } else { *self }
    }
}

macro_rules! compare_as_either {
    ($($Left:ty, $Right:ty);*) => {$(
        impl PartialEq<$Right> for $Left {
            #[inline]
            fn eq(&self, other: &$Right) -> bool {
                IpAddr::from(*self) == IpAddr::from(*other)
            }
        }

        impl PartialOrd<$Right> for $Left {
            #[inline]
            fn partial_cmp(&self, other: &$Right) -> Option<Ordering> {
                Some(IpAddr::from(*self).cmp(&IpAddr::from(*other)))
            }
        }
    )*};
}

compare_as_either!(IpAddr, Ipv4Addr; IpAddr, Ipv6Addr; Ipv4Addr, IpAddr; Ipv6Addr, IpAddr);

impl SocketAddr {
    /// Joins the parts.
    pub const fn new(ip: IpAddr, port: u16) -> SocketAddr {
        match ip {
            IpAddr::V4(ip) => SocketAddr::V4(SocketAddrV4::new(ip, port)),
            IpAddr::V6(ip) => SocketAddr::V6(SocketAddrV6::new(ip, port, 0, 0)),
        }
    }

    /// The address of the machine.
    pub const fn ip(&self) -> IpAddr {
        match self {
            SocketAddr::V4(address) => IpAddr::V4(*address.ip()),
            SocketAddr::V6(address) => IpAddr::V6(*address.ip()),
        }
    }

    /// Changes the address of the machine, and with it perhaps the version.
    pub const fn set_ip(&mut self, ip: IpAddr) {
        match (&mut *self, ip) {
            (SocketAddr::V6(address), IpAddr::V6(ip)) => address.set_ip(ip),
            _ => *self = SocketAddr::new(ip, self.port()),
        }
    }

    /// The port.
    pub const fn port(&self) -> u16 {
        either!(self, |address| address.port())
    }

    /// Changes the port.
    pub const fn set_port(&mut self, port: u16) {
        either!(self, |address| address.set_port(port))
    }
}

impl<I: Into<IpAddr>> From<(I, u16)> for SocketAddr {
    fn from((ip, port): (I, u16)) -> SocketAddr {
        SocketAddr::new(ip.into(), port)
    }
}
