struct Token(u8);

impl Drop for Token {
    fn drop(&mut self) {}
}

fn keep<T>(value: T) -> T {
    value
}

fn sign(a: i32, token: Token) -> bool {
    while a > 99 {}
    if a + 7 < 0 {
        keep(token);
    }
    match a {
        42 => true,
        _ => false,
    }
}

fn main() {
    sign(1, Token(2));
}
