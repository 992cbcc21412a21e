struct Unit;
impl Drop for Unit {
    fn drop(self) {}
}

fn main() {}
