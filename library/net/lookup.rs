//! From what a program calls an address, such as `"localhost:80"`, to what the system calls one.

use super::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use crate::ffi::{CStr, CString};
use crate::io::{Error, ErrorKind, Result};
use crate::sys::sockets::{self as system, Address, Answer};
use crate::{iter, option, ptr, slice, vec};

/// Stands for some addresses. To find those of a name, the thread may have to wait.
pub trait ToSocketAddrs {
    /// What goes through them.
    type Iter: Iterator<Item = SocketAddr>;

    /// The addresses.
    fn to_socket_addrs(&self) -> Result<Self::Iter>;
}

macro_rules! one_address {
    ($($Type:ty),*) => {$(
        impl ToSocketAddrs for $Type {
            type Iter = option::IntoIter<SocketAddr>;

            fn to_socket_addrs(&self) -> Result<Self::Iter> {
                Ok(Some(SocketAddr::from(*self)).into_iter())
            }
        }
    )*};
}

one_address!(SocketAddr, SocketAddrV4, SocketAddrV6);
one_address!((IpAddr, u16), (Ipv4Addr, u16), (Ipv6Addr, u16));

macro_rules! looked_up {
    ($($Type:ty, |$this:ident| $addresses:expr;)*) => {$(
        impl ToSocketAddrs for $Type {
            type Iter = vec::IntoIter<SocketAddr>;

            fn to_socket_addrs(&self) -> Result<Self::Iter> {
                let $this = self;
                Ok($addresses?.into_iter())
            }
        }
    )*};
}

looked_up! {
    (&str, u16), |pair| look_up(pair.0, pair.1);
    (String, u16), |pair| look_up(&pair.0, pair.1);
    str, |text| look_up_with_port(text);
    String, |text| look_up_with_port(text);
}

impl<'a> ToSocketAddrs for &'a [SocketAddr] {
    type Iter = iter::Cloned<slice::Iter<'a, SocketAddr>>;

    fn to_socket_addrs(&self) -> Result<Self::Iter> {
        Ok(self.iter().cloned())
    }
}

impl<T: ToSocketAddrs + ?Sized> ToSocketAddrs for &T {
    type Iter = T::Iter;

    fn to_socket_addrs(&self) -> Result<T::Iter> {
        T::to_socket_addrs(*self)
    }
}

pub(super) fn invalid(message: &'static str) -> Error {
    Error::library(ErrorKind::InvalidInput, message)
}

fn look_up_with_port(text: &str) -> Result<Vec<SocketAddr>> {
    if let Ok(address) = text.parse::<SocketAddr>() {
        return Ok(Vec::from([address]));
    }
    let (host, port) = text.rsplit_once(':').ok_or_else(|| invalid("invalid socket address"))?;
    look_up(host, port.parse::<u16>().map_err(|_| invalid("invalid port value"))?)
}

fn look_up(host: &str, port: u16) -> Result<Vec<SocketAddr>> {
    if let Ok(ip) = host.parse::<IpAddr>() {
        return Ok(Vec::from([SocketAddr::new(ip, port)]));
    }

    let host = CString::new(host)?;
    let hints = Answer::hints();
    let mut first: *const Answer = ptr::null();
    let code =
        unsafe { system::getaddrinfo(host.as_ptr().cast(), ptr::null(), &hints, &mut first) };
    if code != 0 {
        return Err(lookup_error(code));
    }

    let mut addresses = Vec::new();
    let mut next = first;
    while let Some(answer) = unsafe { next.as_ref() } {
        if let Ok(mut address) = from_system(unsafe { answer.address() }) {
            address.set_port(port);
            addresses.push(address);
        }
        next = answer.next;
    }
    unsafe { system::freeaddrinfo(first) };
    Ok(addresses)
}

fn lookup_error(code: i32) -> Error {
    if code == system::EAI_SYSTEM {
        return Error::last_os_error();
    }
    let cause = unsafe { CStr::from_ptr(system::gai_strerror(code).cast()) }.to_string_lossy();
    Error::new(ErrorKind::Uncategorized, format!("failed to lookup address information: {cause}"))
}

/// The first success, or else the last failure.
pub(super) fn try_each<T>(
    addresses: impl ToSocketAddrs,
    mut attempt: impl FnMut(&Address) -> Result<T>,
) -> Result<T> {
    let mut failure = invalid("could not resolve to any addresses");
    for address in addresses.to_socket_addrs()? {
        match attempt(&to_system(address)) {
            Ok(value) => return Ok(value),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// The rest of a `struct sockaddr_in` or `sockaddr_in6`. The port has its high byte first.
pub(super) fn to_system(address: SocketAddr) -> Address {
    let mut bytes = [0; 26];
    bytes[..2].copy_from_slice(&address.port().to_be_bytes());
    match address {
        SocketAddr::V4(address) => {
            bytes[2..6].copy_from_slice(&address.ip().octets());
            Address::new(system::INTERNET_4, &bytes[..14])
        }
        SocketAddr::V6(address) => {
            bytes[2..6].copy_from_slice(&address.flowinfo().to_ne_bytes());
            bytes[6..22].copy_from_slice(&address.ip().octets());
            bytes[22..].copy_from_slice(&address.scope_id().to_ne_bytes());
            Address::new(system::INTERNET_6, &bytes)
        }
    }
}

pub(super) fn from_system(address: Address) -> Result<SocketAddr> {
    let bytes = address.bytes();
    let port = || u16::from_be_bytes(field(bytes, 0));
    match address.family {
        system::INTERNET_4 => Ok(SocketAddr::from((field::<4>(bytes, 2), port()))),
        system::INTERNET_6 => {
            let flowinfo = u32::from_ne_bytes(field(bytes, 2));
            let ip = Ipv6Addr::from(field::<16>(bytes, 6));
            let scope_id = u32::from_ne_bytes(field(bytes, 22));
            Ok(SocketAddr::V6(SocketAddrV6::new(ip, port(), flowinfo, scope_id)))
        }
        _ => Err(invalid("invalid argument")),
    }
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    crate::array::from_fn(|index| bytes[offset + index])
}
