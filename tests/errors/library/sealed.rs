use std::pin::Pin;

#[derive(Clone)]
struct Local;

impl std::ops::DerefMut for &Local { //~ E0751
    fn deref_mut(&mut self) -> &mut Local { loop {} }
}

impl Clone for &mut Local { //~ E0751
    fn clone(&self) -> Self { loop {} }
}

impl std::ops::DerefMut for Pin<&Local> { //~ E0119
    fn deref_mut(&mut self) -> &mut Local { loop {} }
}

// The library may yet let a `Vec` be cloned whose elements cannot.
struct Unique;
trait Either {}
impl<T: Clone> Either for T {}
impl Either for Unique {}
impl Either for Vec<Unique> {} //~ E0119

fn pins(pin: Pin<&mut Local>) {
    let _ = pin.pointer; //~ E0616
}

fn main() {}
