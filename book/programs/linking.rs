unsafe extern "C" {
    safe fn abs(n: i32) -> i32;
    safe fn no_such_function() -> i32;
}

#[allow(dead_code)]
fn spare() -> i32 {
    no_such_function()
}

fn main() {
    println!("{}", abs(-7));
}
