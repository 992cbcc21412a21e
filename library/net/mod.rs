//! Internet addresses as plain values, to parse, classify and print. There are no sockets.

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

mod either;
mod ip;
mod parse;
mod socket;

pub use self::either::{IpAddr, SocketAddr};
pub use self::ip::{Ipv4Addr, Ipv6Addr};
pub use self::parse::AddrParseError;
pub use self::socket::{SocketAddrV4, SocketAddrV6};
