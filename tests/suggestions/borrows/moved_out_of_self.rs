struct User {
    name: String,
}

impl User {
    fn name(&self) -> String {
        self.name
    }
}

fn main() {
    User {
        name: String::new(),
    }
    .name();
}
