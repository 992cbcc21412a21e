//! What only Linux has.

/// A Unix socket may have an *abstract* name, which is in no directory and ends with the socket.
pub mod net {
    use crate::io;
    use crate::os::unix::net::SocketAddr;

    /// Addresses with abstract names.
    pub trait SocketAddrExt {
        /// The address with this name, which may hold any bytes.
        fn from_abstract_name<N: AsRef<[u8]>>(name: N) -> io::Result<SocketAddr>;

        /// The name, if it has one.
        fn as_abstract_name(&self) -> Option<&[u8]>;
    }

    impl SocketAddrExt for SocketAddr {
        fn from_abstract_name<N: AsRef<[u8]>>(name: N) -> io::Result<SocketAddr> {
            SocketAddr::of_abstract_name(name.as_ref())
        }

        fn as_abstract_name(&self) -> Option<&[u8]> {
            self.abstract_name()
        }
    }
}
