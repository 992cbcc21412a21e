// Each mistake is spread over several lines, and only one of them is to blame.

fn last_line_of_a_branch(count: u8) {
    let _size = if count > 1 {
        1
    } else {
        "none" //~ E0308
    };
    let _size = match count {
        1 => 1,
        _ => {
            2; //~ E0308
        }
    };
}

fn statement_with_a_value(count: u8) {
    match count { //~ E0308
        _ => 1,
    }
    println!();
}

fn second_hidden_type(early: bool) -> impl Sized {
    if early {
        return 1_u8;
    }
    "late" //~ E0308
}

fn promised_result<T>(value: T) -> T //~ E0308
where
    T: Copy,
{
    value;
}

fn mean(values: &[f64]) -> f64 {
    values.iter().copied().sum::<f64>()
        / values.len() //~ E0277
}

fn repeat(_action: impl Fn()) {}

fn closure_that_moves(name: String) {
    let forget = || drop(name); //~ E0525
    repeat(forget);
}

fn closure_with_too_many_parameters() -> usize {
    let pairs = [1, 2].iter().map(|a, b| a + b); //~ E0593
    pairs.count()
}

struct Opaque;

#[derive(Clone, Copy, Debug)]
struct Derived { //~ E0204
    size: u8,
    inner: Opaque, //~ E0277
}

struct Small<T: Copy>(T);

fn bound_in_a_clause<T>()
where
    Small<T>: Send, //~ E0277
{
}

fn main() {}
