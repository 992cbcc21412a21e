struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn visit(early: bool) {
    let a = Noisy("a");
    let _b = Noisy("b");
    if early {
        drop(a);
    }
    println!("end");
}

fn main() {
    visit(true);
    visit(false);
}
