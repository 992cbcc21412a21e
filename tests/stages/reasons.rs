use std::cell::RefCell;

fn doubling(factor: &i32) -> impl Fn(i32) -> i32 {
    move |n| n * factor
}

fn writes(list: &mut Vec<u8>, cell: &RefCell<u8>) {
    list[0] = list[1];
    *cell.borrow_mut() += 1;
}

fn hides() -> i32 {
    let factor = 2;
    let double = doubling(&factor);
    let four = double(2);
    four + 1
}

fn loops(words: Vec<String>) -> usize {
    let mut longest = 0;
    for word in words {
        if word.len() > longest {
            longest = word.len();
        }
    }
    longest
}

fn chains(cell: &RefCell<String>) -> usize {
    let length = cell.borrow().len();
    (1..=length).sum()
}

fn main() {
    writes(&mut vec![1, 2], &RefCell::new(0));
    println!("{} {} {}", hides(), loops(Vec::new()), chains(&RefCell::default()));
}
