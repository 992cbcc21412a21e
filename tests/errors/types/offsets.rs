//! `offset_of!` looks only at fields that lie inside the container.

use std::mem::offset_of;

mod sealed {
    pub struct Safe {
        code: u32,
    }
}

struct Header {
    length: u16,
}

struct Packet {
    shared: &'static Header,
    body: [u8],
}

const BEHIND_A_REFERENCE: usize = offset_of!(Packet, shared.length); //~ E0609
const BEHIND_A_BOX: usize = offset_of!(Box<Header>, length); //~ E0609
const PRIVATE: usize = offset_of!(sealed::Safe, code); //~ E0616

fn main() {}
