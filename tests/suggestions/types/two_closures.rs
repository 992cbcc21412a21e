fn main() {
    let step = 2;
    let up = true;
    let change = if up {
        move |n: i32| n + step
    } else {
        move |n: i32| n - step
    };
    change(1);
}
