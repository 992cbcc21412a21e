//! Internet addresses, and the sockets of TCP and UDP.

/// Prints with `$write`, and then pads the text as a whole. `Debug` prints the same.
macro_rules! display_padded {
    ($Address:ident, |$this:ident, $out:ident| $write:expr) => {
        impl fmt::Display for $Address {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let $this = self;
                f.pad(&fmt::from_fn(|$out| $write).to_string())
            }
        }

        impl fmt::Debug for $Address {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

pub(crate) mod calls;
mod either;
mod ip;
mod lookup;
mod parse;
pub(crate) mod shared;
mod socket;
mod tcp;
mod udp;

pub use self::either::{IpAddr, SocketAddr};
pub use self::ip::{Ipv4Addr, Ipv6Addr};
pub use self::lookup::ToSocketAddrs;
pub use self::parse::AddrParseError;
pub use self::socket::{SocketAddrV4, SocketAddrV6};
pub use self::tcp::{Incoming, TcpListener, TcpStream};
pub use self::udp::UdpSocket;

/// Which directions of a connection to end. They have the system's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shutdown {
    Read,
    Write,
    Both,
}
