trait Step {
    fn step(&self);
}

impl Step for u8 {
    fn step(&self) {
        *self += 1;
    }
}

fn main() {}
