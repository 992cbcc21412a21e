fn grow(_list: &mut Vec<u8>) {}
fn pass(list: &Vec<u8>) {
    grow(list);
}

fn main() {}
