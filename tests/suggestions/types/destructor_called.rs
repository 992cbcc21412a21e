struct Unit;
impl Drop for Unit {
    fn drop(&mut self) {}
}

fn main() {
    let mut unit = Unit;
    unit.drop();
}
