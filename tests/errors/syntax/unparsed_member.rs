// A member that could not be parsed hides no error in the others.

struct Stack(Vec<u8>);

impl Stack {
    fn push(&mut self, item u8) { //~ error
        self.0.push(1);
    }

    fn top(&self) -> u8 {
        last //~ E0425
    }
}

fn main() {
    missing(); //~ E0425
}
