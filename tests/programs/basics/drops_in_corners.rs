struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("{}", self.0);
    }
}

const CONSTANT: Loud = Loud("a constant as a statement");

#[repr(packed)]
struct Packed(u8, Loud);

#[repr(C, packed)]
struct Boxed(u8, Box<Loud>);

enum Only {
    Pair(Loud, Loud),
}

fn middle([_, _, _taken, ..]: [Loud; 5]) {}

#[allow(path_statements)]
fn main() {
    CONSTANT;

    let mut packed = [Packed(0, Loud("replaced")), Packed(0, Loud("second"))];
    let first = &mut packed[0];
    first.1 = Loud("first");
    drop(packed);

    let boxed = Boxed(0, Box::new(Loud("out of a packed box")));
    drop(*boxed.1);

    middle(["a", "b", "c", "d", "e"].map(Loud));

    let _both = (println!("{}", Loud("after the line").0.len()), println!("the next line"));

    let only = Only::Pair(Loud("left behind"), Loud("captured"));
    let take = move || {
        let Only::Pair(_, _second) = only;
    };
    take();
    println!("the end of main");
}
