//! A pattern takes an array apart by runs of elements, however many there are.

use std::cell::Cell;

struct Counted<'a>(&'a Cell<u32>, usize);

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.update(|count| count + 1);
    }
}

fn split(takes_middle: bool) {
    let dropped = Cell::new(0);
    {
        let row: [Counted; 300] = std::array::from_fn(|index| Counted(&dropped, index));
        if takes_middle {
            let [_, _, middle @ .., _] = row;
            println!("{} from {}", middle.len(), middle[0].1);
        } else {
            let [_, second, .., last] = row;
            println!("{} and {}", second.1, last.1);
        }
        println!("{} dropped early", dropped.get());
    }
    println!("{} in all", dropped.get());
}

fn main() {
    split(true);
    split(false);
}
