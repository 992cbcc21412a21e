struct Pair {
    left: String,
    right: String,
}

struct Guarded(String);

impl Drop for Guarded {
    fn drop(&mut self) {}
}

fn take<T>(_: T) {}

fn twice(text: String) {
    take(text);
    take(text); //~ E0382
}

fn on_one_path(text: String, early: bool) -> usize {
    if early {
        take(text);
    }
    text.len() //~ E0382
}

fn in_a_loop(text: String) {
    loop {
        take(text); //~ E0382
    }
}

fn partly(pair: Pair) {
    take(pair.left);
    take(&pair.right);
    take(pair); //~ E0382
}

fn field_of_moved(mut pair: Pair) {
    take(pair);
    pair.left = String::new(); //~ E0382
}

fn never_set(ready: bool) -> u8 {
    let count: u8;
    if ready {
        count = 1;
    }
    count //~ E0381
}

fn set_by_halves() {
    let point: (u8, u8);
    point.0 = 1; //~ E0381
}

fn from_behind_a_reference(pair: &Pair, maybe: &Option<String>, list: Vec<String>) {
    take(pair.left); //~ E0507
    match *maybe { //~ E0507
        Some(text) => take(text),
        None => {}
    }
    take(list[0]); //~ E0507
}

fn from_what_must_stay_whole(guarded: Guarded, row: [String; 2], rest: &[String], at: usize) {
    take(guarded.0); //~ E0509
    take(row[at]); //~ E0508
    take(rest[0]); //~ E0508
}

fn from_an_array_pattern(row: [String; 3]) {
    let [first, ..] = row;
    let [_, rest @ ..] = row;
    let [again, ..] = row; //~ E0382
}

fn by_a_closure(text: String, other: String) {
    let consume = move || take(text);
    take(&text); //~ E0382
    consume();
    consume(); //~ E0382
    (0..3).for_each(|_| take(other)); //~ E0507
}

fn in_a_guard(maybe: Option<String>) {
    match maybe {
        Some(text) if text.into_bytes().is_empty() => {} //~ E0507
        _ => {}
    }
}

fn main() {}
