struct Watch<'a>(&'a u8);

impl Drop for Watch<'_> {
    fn drop(&mut self) {}
}

fn read<T>(_: T) {}

fn grows_while_read(mut list: Vec<u8>) {
    let first = &list[0];
    list.push(1); //~ E0502
    read(first);
    for item in &list {
        list.push(*item); //~ E0502
    }
}

fn two_writers(mut count: u8) {
    let a = &mut count;
    let b = &mut count; //~ E0499
    read((a, b));
}

fn kept_from_an_earlier_round(mut count: u8) {
    let mut all = Vec::new();
    loop {
        all.push(&mut count); //~ E0499
    }
}

fn assigned_moved_and_read(mut count: u8, mut text: String) {
    let shared = &count;
    count = 2; //~ E0506
    read(shared);
    let unique = &mut count;
    read(count + 1); //~ E0503
    read(unique);
    let view = text.as_str();
    text = String::new(); //~ E0506
    read(view);
    let view = text.as_str();
    read(text); //~ E0505
    read(view);
}

fn outlives_its_block() {
    let outer;
    {
        let inner = 1;
        outer = &inner; //~ E0597
    }
    read(outer);
    let trimmed = String::from(" a ").trim(); //~ E0716
    read(trimmed);
}

fn kept_alive_by_a_destructor(mut count: u8) {
    let watch = Watch(&count);
    count = 1; //~ E0506
    let early;
    let late = 1;
    early = Watch(&late); //~ E0597
}

fn changed_by_a_guard(mut maybe: Option<u8>) {
    match maybe {
        None => {}
        _ if { maybe = None; false } => {} //~ E0510
        Some(_) => {}
    }
}

fn changed_by_an_index(mut rows: &[&[u8]]) -> u8 {
    rows[1][{ rows = &[]; 0 }] //~ E0510
}

fn reserved_but_not_free(mut list: Vec<usize>) {
    list.push(list.len());
    list.push(list.pop().unwrap()); //~ E0499
}

fn shared_by_closures(count: &mut u8) {
    let mut a = || *count = 1;
    let mut b = || *count = 2; //~ E0524
    a();
}

fn fields_of_a_union() {
    union Bits {
        signed: i8,
        unsigned: u8,
    }
    let mut bits = Bits { signed: 1 };
    unsafe {
        let signed = &mut bits.signed;
        let unsigned = &mut bits.unsigned; //~ E0499
        read(signed);
    }
}

fn both_ends_of_a_slice_may_be_one_element(numbers: &mut [u8]) {
    if let [ref mut first, ..] = *numbers
        && let [.., ref mut last] = *numbers //~ E0499
    {
        std::mem::swap(first, last);
    }
    if let [ref mut first, _, ..] = *numbers
        && let [.., ref mut last] = *numbers
    {
        std::mem::swap(first, last);
    }
}

fn main() {}
