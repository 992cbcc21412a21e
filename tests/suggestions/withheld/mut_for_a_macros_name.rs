macro_rules! declare {
    ($name:ident) => {
        let $name = 0;
    };
}

fn main() {
    declare!(total);
    total += 1;
}
