fn store<'a>(slot: &mut &'a u8, value: &'a u8) {
    *slot = value;
}

fn main() {
    let mut long: &'static u8 = &1;
    let short = 2;
    store(&mut long, &short);
}
