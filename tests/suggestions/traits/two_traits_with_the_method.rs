trait Pilot {
    fn fly(&self) {}
}
trait Bird {
    fn fly(&self) {}
}
impl Pilot for char {}
impl Bird for char {}

fn main() {
    'a'.fly();
}
