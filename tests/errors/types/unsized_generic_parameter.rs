// A call is not blamed for the size of a parameter whose type its wrong argument leaves open.

fn first<T>(_list: [T]) {} //~ E0277

fn main() {
    first(&vec![1]); //~ E0308
}
