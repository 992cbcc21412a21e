#[derive(count_fields::CountFields)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

fn main() {
    println!("{}", Colour::FIELDS);
}
