struct Id;

fn main() {
    let _same = Id == 1;
}
