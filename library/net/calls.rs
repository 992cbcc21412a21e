//! What can be done with a socket of any family, as safe functions on its descriptor.

use super::Shutdown;
use crate::fs::checked;
use crate::io::{Error, ErrorKind, Result};
use crate::mem::size_of;
use crate::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use crate::sys::files::CLOSE_ON_EXEC;
use crate::sys::sockets::{self as system, Address, Setting};
use crate::time::Duration;
use crate::{ptr, sys};

/// For a call that is not made again after a signal. It is negative on failure.
fn once(result: isize) -> Result<usize> {
    sys::outcome(result).map_err(Error::from_raw_os_error)
}

fn succeeded(result: i32) -> Result<()> {
    once(result as isize).map(drop)
}

/// Programs that this one starts do not inherit it.
pub(crate) fn open(family: u16, kind: i32) -> Result<OwnedFd> {
    let fd = once(unsafe { system::socket(family as i32, kind | CLOSE_ON_EXEC, 0) } as isize)?;
    Ok(unsafe { OwnedFd::from_raw_fd(fd as i32) })
}

pub(crate) fn pair(kind: i32) -> Result<[OwnedFd; 2]> {
    let mut ends = [0; 2];
    let family = system::UNIX as i32;
    succeeded(unsafe { system::socketpair(family, kind | CLOSE_ON_EXEC, 0, &raw mut ends) })?;
    Ok(ends.map(|end| unsafe { OwnedFd::from_raw_fd(end) }))
}

pub(crate) fn bind(socket: OwnedFd, address: &Address) -> Result<OwnedFd> {
    succeeded(unsafe { system::bind(socket.as_raw_fd(), address, address.len) })?;
    Ok(socket)
}

pub(crate) fn listen(socket: OwnedFd, address: &Address) -> Result<OwnedFd> {
    const LONGEST_QUEUE_ALLOWED: i32 = -1;
    let socket = bind(socket, address)?;
    succeeded(unsafe { system::listen(socket.as_raw_fd(), LONGEST_QUEUE_ALLOWED) })?;
    Ok(socket)
}

pub(crate) fn accept(socket: &OwnedFd) -> Result<(OwnedFd, Address)> {
    let mut peer = Address::room();
    let fd = checked(|| unsafe {
        system::accept4(socket.as_raw_fd(), &raw mut peer, &raw mut peer.len, CLOSE_ON_EXEC)
            as isize
    })?;
    Ok((unsafe { OwnedFd::from_raw_fd(fd as i32) }, peer))
}

pub(crate) fn connect_once(socket: &OwnedFd, address: &Address) -> Result<()> {
    succeeded(unsafe { system::connect(socket.as_raw_fd(), address, address.len) })
}

pub(crate) fn connect(socket: &OwnedFd, address: &Address) -> Result<()> {
    loop {
        match connect_once(socket, address) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // The attempt that was interrupted has gone on, and succeeded.
            Err(error) if error.raw_os_error() == Some(system::EISCONN) => return Ok(()),
            result => return result,
        }
    }
}

pub(crate) fn shut_down(socket: &OwnedFd, how: Shutdown) -> Result<()> {
    succeeded(unsafe { system::shutdown(socket.as_raw_fd(), how as i32) })
}

pub(crate) fn local_address(socket: &OwnedFd) -> Result<Address> {
    let mut own = Address::room();
    succeeded(unsafe { system::getsockname(socket.as_raw_fd(), &raw mut own, &raw mut own.len) })?;
    Ok(own)
}

pub(crate) fn peer_address(socket: &OwnedFd) -> Result<Address> {
    let mut peer = Address::room();
    let fd = socket.as_raw_fd();
    succeeded(unsafe { system::getpeername(fd, &raw mut peer, &raw mut peer.len) })?;
    Ok(peer)
}

/// With no address, the bytes go to the peer.
pub(crate) fn send(socket: &OwnedFd, bytes: &[u8], to: Option<&Address>) -> Result<usize> {
    let (to, len) = to.map_or((ptr::null(), 0), |to| (ptr::from_ref(to), to.len));
    let fd = socket.as_raw_fd();
    once(unsafe { system::sendto(fd, bytes.as_ptr(), bytes.len(), system::NO_SIGNAL, to, len) })
}

pub(crate) fn receive(socket: &OwnedFd, buffer: &mut [u8], flags: i32) -> Result<usize> {
    let (fd, start) = (socket.as_raw_fd(), buffer.as_mut_ptr());
    once(unsafe {
        system::recvfrom(fd, start, buffer.len(), flags, ptr::null_mut(), ptr::null_mut())
    })
}

pub(crate) fn receive_from(
    socket: &OwnedFd,
    buffer: &mut [u8],
    flags: i32,
) -> Result<(usize, Address)> {
    let mut from = Address::room();
    let (fd, start) = (socket.as_raw_fd(), buffer.as_mut_ptr());
    let count = once(unsafe {
        system::recvfrom(fd, start, buffer.len(), flags, &raw mut from, &raw mut from.len)
    })?;
    Ok((count, from))
}

/// `T` is made of integers, and has the shape that C gives this setting.
pub(crate) fn get<T: Default>(socket: &OwnedFd, Setting(level, name): Setting) -> Result<T> {
    let mut value = T::default();
    let mut len = size_of::<T>() as u32;
    let to = (&raw mut value).cast::<u8>();
    succeeded(unsafe { system::getsockopt(socket.as_raw_fd(), level, name, to, &raw mut len) })?;
    Ok(value)
}

pub(crate) fn set<T>(socket: &OwnedFd, Setting(level, name): Setting, value: T) -> Result<()> {
    let from = (&raw const value).cast::<u8>();
    let len = size_of::<T>() as u32;
    succeeded(unsafe { system::setsockopt(socket.as_raw_fd(), level, name, from, len) })
}

pub(crate) fn set_nonblocking(socket: &OwnedFd, is_on: bool) -> Result<()> {
    let value = is_on as i32;
    succeeded(unsafe {
        system::ioctl(socket.as_raw_fd(), system::SET_NONBLOCKING, &raw const value)
    })
}

pub(crate) fn take_error(socket: &OwnedFd) -> Result<Option<Error>> {
    let code: i32 = get(socket, system::PENDING_ERROR)?;
    Ok((code != 0).then(|| Error::from_raw_os_error(code)))
}

/// The system counts seconds and microseconds, and takes zero to mean no limit.
pub(crate) fn set_timeout(socket: &OwnedFd, which: Setting, limit: Option<Duration>) -> Result<()> {
    let limit = match limit {
        Some(limit) if limit.is_zero() => {
            return Err(Error::library(ErrorKind::InvalidInput, "cannot set a 0 duration timeout"));
        }
        Some(limit) => limit.max(Duration::from_micros(1)),
        None => Duration::ZERO,
    };
    set(socket, which, [limit.as_secs().min(i64::MAX as u64), limit.subsec_micros() as u64])
}

pub(crate) fn timeout(socket: &OwnedFd, which: Setting) -> Result<Option<Duration>> {
    let [seconds, micros] = get::<[u64; 2]>(socket, which)?;
    let limit = Duration::new(seconds, micros as u32 * 1000);
    Ok(if limit.is_zero() { None } else { Some(limit) })
}
