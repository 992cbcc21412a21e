// Once two impls overlap, nobody knows which is meant, and nothing more is said of that.

trait Measure {
    type Unit;
    fn measure(&self) -> Self::Unit;
}

impl Measure for u8 {
    type Unit = u8;
    fn measure(&self) -> u8 {
        1
    }
}

impl Measure for u8 { //~ E0119
    type Unit = bool;
    fn measure(&self) -> Self::Unit {
        true
    }
}

fn left_open() {
    let _unit = 1_u8.measure();
}

fn result_of_a_method() {
    1_u8.measure().count_ones();
}

fn needed_at_once(unit: <u8 as Measure>::Unit) { unit.count_ones(); } //~ E0282

#[derive(Clone, Copy, Copy)] //~ E0119
struct Twice;

trait Mark {
    fn mark(&self) {}
}

impl Mark for u8 {}
impl<T: Mark> Mark for T {} //~ E0119

// The impl that was refused is no rival.
impl Mark for bool {}

fn proof_that_rests_on_itself() {
    'a'.mark(); //~ E0599
}

trait Post {
    fn post(&self) {}
}

impl Post for u8 {}
impl<T: Post> Post for [T] {}
impl<T: Post + ?Sized> Post for T {} //~ E0119

fn endless_proof_of_a_condition(letters: Vec<char>) {
    letters.post();
}

fn main() {}
