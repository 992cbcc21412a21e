macro_rules! name {
    () => {
        let _name: String = "Ada";
    };
}

fn main() {
    name!();
}
