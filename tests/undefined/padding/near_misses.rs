use std::mem::{self, MaybeUninit};
use std::ptr;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Entry {
    kind: u8,
    count: u32,
}

const ENTRY: Entry = Entry { kind: 1, count: 2 };

fn byte_of<T>(value: &T, offset: usize) -> u8 {
    unsafe { *ptr::from_ref(value).cast::<u8>().add(offset) }
}

pub fn the_bytes_of_the_fields() {
    let entry = ENTRY;
    assert_eq!([0, 4, 7].map(|offset| byte_of(&entry, offset)), [1, 2, 0]);
}

pub fn a_struct_with_no_gaps() {
    #[repr(C)]
    struct Tight(u8, u8, u16);
    assert_eq!(unsafe { mem::transmute::<Tight, u32>(Tight(1, 0, 0)) }, 1);
}

pub fn a_packed_struct() {
    #[repr(C, packed)]
    struct Packed(u8, u32);
    assert_eq!(unsafe { mem::transmute::<Packed, [u8; 5]>(Packed(1, 2)) }, [1, 2, 0, 0, 0]);
}

pub fn the_gap_is_a_field() {
    #[repr(C)]
    struct Filled(u8, [u8; 3], u32);
    assert_eq!(byte_of(&Filled(1, [9; 3], 2), 2), 9);
}

pub fn as_bytes_that_may_be_uninitialised() {
    let bytes: [MaybeUninit<u8>; 8] = unsafe { mem::transmute(ENTRY) };
    assert_eq!(unsafe { mem::transmute::<_, Entry>(bytes) }, ENTRY);
}

pub fn by_a_copy_of_bytes() {
    let mut copy = MaybeUninit::<Entry>::uninit();
    unsafe { ptr::copy(ptr::from_ref(&ENTRY).cast::<u8>(), copy.as_mut_ptr().cast(), 8) };
    assert_eq!(unsafe { copy.assume_init() }, ENTRY);
}

pub fn a_plain_copy_keeps_every_byte() {
    let from = u64::MAX;
    let mut to = 0_u64;
    unsafe { ptr::copy((&raw const from).cast::<Entry>(), (&raw mut to).cast(), 1) };
    assert_eq!(to, u64::MAX);
}

pub fn a_swap_of_pointers_keeps_every_byte() {
    let mut words = [0, u64::MAX];
    let entries = words.as_mut_ptr().cast::<Entry>();
    unsafe { ptr::swap(entries, entries.add(1)) };
    assert_eq!(words, [u64::MAX, 0]);
}

pub fn only_the_fields_are_written() {
    let mut word = 0_u64;
    let entry = unsafe { &mut *(&raw mut word).cast::<Entry>() };
    entry.kind = 1;
    entry.count = 1;
    assert_eq!(word, 1 << 32 | 1);
}

pub fn a_union_keeps_what_any_field_covers() {
    #[derive(Clone, Copy)]
    union Either {
        entry: Entry,
        bits: u64,
    }
    let moved = [Either { bits: u64::MAX }; 2];
    assert_eq!(unsafe { (moved[0].entry.kind, moved[1].bits) }, (255, u64::MAX));
}

pub fn the_padding_is_written_afterwards() {
    let mut entry = ENTRY;
    unsafe { (&raw mut entry).cast::<u8>().add(1).write_bytes(7, 3) };
    assert_eq!(byte_of(&entry, 2), 7);
}

pub fn a_tag_lies_in_a_field_of_another_variant() {
    let nested = [None, Some(None), Some(Some((true, 5_u32)))];
    let moved = nested;
    assert_eq!(moved.map(|it| it.map(|it| it.map(|it| it.1))), [None, Some(None), Some(Some(5))]);
}
