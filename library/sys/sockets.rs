//! Sockets, and the lookup of names.

pub(crate) const UNIX: u16 = 1;
pub(crate) const INTERNET_4: u16 = 2;
pub(crate) const INTERNET_6: u16 = 10;

pub(crate) const STREAM: i32 = 1;
pub(crate) const DATAGRAM: i32 = 2;

/// For `recvfrom`: leave the bytes to be read again.
pub(crate) const PEEK: i32 = 2;
/// For `sendto`: a peer that has gone is an error, and no `SIGPIPE`.
pub(crate) const NO_SIGNAL: i32 = 0x4000;
/// `FIONBIO`
pub(crate) const SET_NONBLOCKING: usize = 0x5421;

pub(crate) const EISCONN: i32 = 106;
pub(crate) const EALREADY: i32 = 114;
pub(crate) const EINPROGRESS: i32 = 115;
/// From `getaddrinfo`: the cause is in `errno`.
pub(crate) const EAI_SYSTEM: i32 = -11;

/// A socket's option: the level of the protocol that has it, and its number there.
#[derive(Clone, Copy)]
pub(crate) struct Setting(pub(crate) i32, pub(crate) i32);

pub(crate) const REUSE_ADDRESS: Setting = Setting(1, 2);
pub(crate) const PENDING_ERROR: Setting = Setting(1, 4);
pub(crate) const BROADCAST: Setting = Setting(1, 6);
pub(crate) const READ_TIMEOUT: Setting = Setting(1, 20);
pub(crate) const WRITE_TIMEOUT: Setting = Setting(1, 21);
pub(crate) const NO_DELAY: Setting = Setting(6, 1);
pub(crate) const QUICK_ACKNOWLEDGE: Setting = Setting(6, 12);
pub(crate) const TIME_TO_LIVE: Setting = Setting(0, 2);
pub(crate) const MULTICAST_TIME_TO_LIVE: Setting = Setting(0, 33);
pub(crate) const MULTICAST_LOOP_4: Setting = Setting(0, 34);
pub(crate) const JOIN_GROUP_4: Setting = Setting(0, 35);
pub(crate) const LEAVE_GROUP_4: Setting = Setting(0, 36);
pub(crate) const ONLY_VERSION_6: Setting = Setting(41, 26);
pub(crate) const MULTICAST_LOOP_6: Setting = Setting(41, 19);
pub(crate) const JOIN_GROUP_6: Setting = Setting(41, 20);
pub(crate) const LEAVE_GROUP_6: Setting = Setting(41, 21);

/// A `struct sockaddr` of any family, and after it the length that C passes beside it.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Address {
    pub(crate) family: u16,
    rest: [u8; 126],
    pub(crate) len: u32,
}

impl Address {
    pub(crate) fn new(family: u16, bytes: &[u8]) -> Address {
        let mut rest = [0; 126];
        rest[..bytes.len()].copy_from_slice(bytes);
        Address { family, rest, len: 2 + bytes.len() as u32 }
    }

    /// One for the system to fill in.
    pub(crate) fn room() -> Address {
        Address::new(0, &[0; 126])
    }

    /// What follows the family.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.rest[..(self.len as usize).saturating_sub(2).min(126)]
    }
}

/// A `struct addrinfo`: one of a list of answers to a lookup.
#[repr(C)]
pub(crate) struct Answer {
    flags: i32,
    family: i32,
    kind: i32,
    protocol: i32,
    address_len: u32,
    address: *const u16,
    name: *const u8,
    pub(crate) next: *const Answer,
}

impl Answer {
    /// Asks for each address once, and not once for each kind of socket.
    pub(crate) fn hints() -> Answer {
        Answer { kind: STREAM, ..unsafe { crate::mem::zeroed() } }
    }

    /// It must have come from `getaddrinfo`.
    pub(crate) unsafe fn address(&self) -> Address {
        let len = self.address_len as usize - 2;
        let rest = unsafe { crate::slice::from_raw_parts(self.address.add(1).cast::<u8>(), len) };
        Address::new(self.family as u16, rest)
    }
}

unsafe extern "C" {
    pub(crate) fn socket(family: i32, kind: i32, protocol: i32) -> i32;
    pub(crate) fn socketpair(family: i32, kind: i32, protocol: i32, ends: *mut [i32; 2]) -> i32;
    pub(crate) fn bind(socket: i32, address: *const Address, len: u32) -> i32;
    pub(crate) fn connect(socket: i32, address: *const Address, len: u32) -> i32;
    pub(crate) fn listen(socket: i32, backlog: i32) -> i32;
    pub(crate) fn accept4(socket: i32, peer: *mut Address, len: *mut u32, flags: i32) -> i32;
    pub(crate) fn shutdown(socket: i32, how: i32) -> i32;
    pub(crate) fn getsockname(socket: i32, address: *mut Address, len: *mut u32) -> i32;
    pub(crate) fn getpeername(socket: i32, address: *mut Address, len: *mut u32) -> i32;
    pub(crate) fn getsockopt(socket: i32, level: i32, name: i32, to: *mut u8, len: *mut u32)
    -> i32;
    pub(crate) fn setsockopt(socket: i32, level: i32, name: i32, from: *const u8, len: u32) -> i32;
    pub(crate) fn ioctl(socket: i32, request: usize, argument: *const i32) -> i32;
    pub(crate) fn sendto(
        socket: i32,
        bytes: *const u8,
        count: usize,
        flags: i32,
        to: *const Address,
        len: u32,
    ) -> isize;
    pub(crate) fn recvfrom(
        socket: i32,
        bytes: *mut u8,
        count: usize,
        flags: i32,
        from: *mut Address,
        len: *mut u32,
    ) -> isize;
    pub(crate) fn getaddrinfo(
        host: *const u8,
        service: *const u8,
        hints: *const Answer,
        answers: *mut *const Answer,
    ) -> i32;
    pub(crate) fn freeaddrinfo(answers: *const Answer);
    pub(crate) fn gai_strerror(error: i32) -> *const u8;
}
