fn run() -> Result<(), String> {
    return;
}

fn main() {}
