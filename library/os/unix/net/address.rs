//! Where a socket of this machine is: at a path, under a name that is in no directory, or nowhere.

use crate::ffi::OsStr;
use crate::fmt;
use crate::io::{Error, ErrorKind, Result};
use crate::os::unix::ffi::OsStrExt;
use crate::path::Path;
use crate::sys::sockets::{Address, UNIX};

/// The room in a `struct sockaddr_un`, of which a zero byte takes one.
const CAPACITY: usize = 108;

/// The address of a Unix socket.
#[derive(Clone)]
pub struct SocketAddr(pub(super) Address);

fn invalid(message: &'static str) -> Error {
    Error::library(ErrorKind::InvalidInput, message)
}

pub(super) fn from_system(address: Address) -> Result<SocketAddr> {
    // A message from a socket that has no name comes with no address at all.
    if address.len == 0 {
        return Ok(SocketAddr(Address::new(UNIX, &[])));
    }
    if address.family != UNIX {
        return Err(invalid("file descriptor did not correspond to a Unix socket"));
    }
    Ok(SocketAddr(address))
}

impl SocketAddr {
    /// The address of the socket at `path`, which must be short.
    pub fn from_pathname<P: AsRef<Path>>(path: P) -> Result<SocketAddr> {
        let mut bytes = path.as_ref().as_os_str().as_bytes().to_vec();
        if bytes.contains(&0) {
            return Err(invalid("paths must not contain interior null bytes"));
        }
        if bytes.len() >= CAPACITY {
            return Err(invalid("path must be shorter than SUN_LEN"));
        }
        if !bytes.is_empty() {
            bytes.push(0);
        }
        Ok(SocketAddr(Address::new(UNIX, &bytes)))
    }

    /// Such a name starts with a zero byte, where a path ends with one.
    pub(crate) fn of_abstract_name(name: &[u8]) -> Result<SocketAddr> {
        if name.len() >= CAPACITY {
            return Err(invalid("abstract socket name must be shorter than SUN_LEN"));
        }
        let mut bytes = vec![0];
        bytes.extend_from_slice(name);
        Ok(SocketAddr(Address::new(UNIX, &bytes)))
    }

    /// Whether it has neither a path nor a name.
    pub fn is_unnamed(&self) -> bool {
        self.0.bytes().is_empty()
    }

    /// The path, if it has one.
    pub fn as_pathname(&self) -> Option<&Path> {
        let path = self.0.bytes().split(|&byte| byte == 0).next()?;
        if path.is_empty() { None } else { Some(Path::new(OsStr::from_bytes(path))) }
    }

    pub(crate) fn abstract_name(&self) -> Option<&[u8]> {
        match self.0.bytes() {
            [0, name @ ..] => Some(name),
            _ => None,
        }
    }
}

impl fmt::Debug for SocketAddr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_pathname(), self.abstract_name()) {
            (Some(path), _) => write!(f, "{path:?} (pathname)"),
            (None, Some(name)) => write!(f, "\"{}\" (abstract)", name.escape_ascii()),
            (None, None) => f.write_str("(unnamed)"),
        }
    }
}
