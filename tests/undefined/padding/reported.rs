use std::mem::{self, MaybeUninit};
use std::{ptr, slice};

#[derive(Clone, Copy)]
#[repr(C)]
struct Entry {
    kind: u8,
    count: u32,
}

const ENTRY: Entry = Entry { kind: 1, count: 2 };

fn start_of<T>(value: &T) -> *const u8 {
    ptr::from_ref(value).cast()
}

pub fn between_two_fields() {
    let entry = Entry { kind: 1, count: 2 };
    let _byte = unsafe { *start_of(&entry).add(1) }; //~ padding is read
}

pub fn after_the_last_field() {
    #[repr(C)]
    struct Tail(u32, u8);
    let tail = Tail(1, 2);
    let _word = unsafe { *start_of(&tail).add(4).cast::<u32>() }; //~ padding is read
}

pub fn by_a_transmute_to_a_number() {
    let _bits: u64 = unsafe { mem::transmute(ENTRY) }; //~ padding is read
}

pub fn by_a_transmute_to_bytes() {
    let _bytes: [u8; 4] = unsafe { mem::transmute((1_u8, 2_u16)) }; //~ padding is read
}

pub fn there_and_back_again() {
    let entry: Entry = unsafe { mem::transmute(0_u64) };
    let _bits: u64 = unsafe { mem::transmute(entry) }; //~ padding is read
}

pub fn zeros_do_not_survive_a_move() {
    let entry: Entry = unsafe { mem::zeroed() };
    let _byte = unsafe { *start_of(&entry).add(2) }; //~ padding is read
}

pub fn a_value_is_written_over_bytes() {
    let mut word = 0_u64;
    unsafe { (&raw mut word).cast::<Entry>().write(ENTRY) };
    let _bits = word; //~ padding is read
}

pub fn two_values_are_compared_as_bytes() {
    let entries = [ENTRY; 2];
    let bytes = |entry| unsafe { slice::from_raw_parts(start_of(entry), 8) };
    let _are_equal = bytes(&entries[0]) == bytes(&entries[1]); //~ padding is read
}

pub fn inside_an_element_of_an_array() {
    let entries: [Entry; 2] = unsafe { mem::transmute([0_u64; 2]) };
    let _byte = unsafe { *start_of(&entries).add(9) }; //~ padding is read
}

pub fn the_payload_of_an_earlier_variant() {
    #[repr(u8)]
    enum Slot {
        Empty,
        Full(u8),
    }
    let mut slot = Slot::Full(7);
    slot = Slot::Empty;
    let _byte = unsafe { *start_of(&slot).add(1) }; //~ padding is read
}

pub fn what_alignment_adds() {
    #[repr(align(4))]
    struct Wide(u8);
    let slot = MaybeUninit::new(Wide(1));
    let _word = unsafe { *slot.as_ptr().cast::<u32>() }; //~ padding is read
}

pub fn in_a_static() {
    static FIRST: Entry = ENTRY;
    let _byte = unsafe { *start_of(&FIRST).add(3) }; //~ padding is read
}
