// A borrow that a macro repeats is one mistake, and is reported where it is written.

macro_rules! list {
    ($($element:expr),*) => {{
        let all = Vec::new();
        $(all.push($element);)* //~ E0596
        all
    }};
}

fn main() {
    let _all = list![1, 2, 3];
}
