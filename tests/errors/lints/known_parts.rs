//! A known value is followed through fields, elements and a later assignment.

fn through_a_field() -> u8 {
    let range = (0_u8, 1);
    range.0 - 1 //~ arithmetic_overflow
}

fn through_an_element() -> u8 {
    let steps = [2, 0];
    8 / steps[1] //~ unconditional_panic
}

fn changed() {
    let mut count = u8::MAX;
    count += 1; //~ arithmetic_overflow
}

fn changed_in_time() -> u8 {
    let mut steps = [2, 0];
    steps[1] = 4;
    8 / steps[1]
}

fn main() {}
