// Each of these could break memory safety, or leave the back end with nothing to do.

use std::mem::ManuallyDrop;

struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {}
}

fn destructor_by_path(mut guard: Guard) {
    Drop::drop(&mut guard); //~ E0040
    let _function = <Guard as Drop>::drop; //~ E0040
}

trait Source {
    type Item: Copy;
}

fn twice<S: Source + ?Sized>(item: S::Item) -> [S::Item; 2] {
    [item, item]
}

fn object_breaks_a_bound() {
    twice::<dyn Source<Item = String>>(String::new()); //~ E0277
}

#[repr(packed)]
struct Header(u8, u32);

fn misaligned_by_a_pattern(header: &Header) {
    let Header(_, length) = header; //~ E0793
}

const HEADER: Header = Header(1, 2);

fn misaligned_in_a_constant() -> &'static u32 {
    &HEADER.1 //~ E0793
}

union Slot {
    text: ManuallyDrop<(String,)>,
    empty: (),
}

fn old_value_of_a_union(mut slot: Slot) {
    unsafe { slot.text.0 = String::new() } //~ error
}

fn two_fields_of_a_union(slot: Slot) {
    let Slot { text: _, empty: _ } = slot; //~ error
}

enum Nothing {}

fn match_with_no_arms() {
    let nothing: Nothing;
    match nothing {} //~ E0381
}

fn unsized_result(make: fn() -> str) {
    make(); //~ E0161
}

trait Far {
    fn reach(self: &&Self);
}

fn vtable_out_of_reach(_: &dyn Far) {} //~ E0038

fn leave_a_const_block() {
    const { return } //~ E0572
}

fn main() {}
