static LIMIT: u8 = 3;

fn twice(count: u8) {
    count = 2; //~ E0384
    let total = 1;
    total += 1; //~ E0384
}

fn once_in_each_round() {
    let last;
    loop {
        last = 1; //~ E0384
    }
}

fn without_mut(point: (u8, u8), list: Vec<u8>, boxed: Box<u8>) {
    point.0 = 1; //~ E0594
    list.push(1); //~ E0596
    *boxed = 1; //~ E0594
    LIMIT = 4; //~ E0594
}

fn through_shared(list: &Vec<u8>, nested: &&mut u8) {
    list.clear(); //~ E0596
    **nested = 1; //~ E0594
}

fn call(_: impl Fn()) {}

fn in_closures(fixed: u8, mut count: u8) {
    let bump = || {
        fixed += 1; //~ E0594
    };
    call(|| {
        count += 1; //~ E0594
    });
    let reset = || count = 0;
    reset(); //~ E0596
}

fn main() {
    let mut steady = 1; //~ unused_mut
    let mut late;
    late = steady;
    late += 1;
}
