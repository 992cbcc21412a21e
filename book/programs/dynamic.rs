trait Speak {
    fn speak(&self) -> u8;
}

impl Speak for bool {
    fn speak(&self) -> u8 {
        1
    }
}

fn ask(speaker: &dyn Speak) -> u8 {
    speaker.speak()
}

fn main() {
    ask(&true);
}
