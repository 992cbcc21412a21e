struct User {
    name: Option<String>,
}

impl User {
    fn show(&self) {
        match self.name {
            Some(name) => println!("{name}"),
            None => {}
        }
    }
}

fn main() {
    User { name: None }.show();
}
