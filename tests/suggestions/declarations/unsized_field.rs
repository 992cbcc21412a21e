struct Zoo {
    all: Vec<dyn Send>,
}

fn main() {}
