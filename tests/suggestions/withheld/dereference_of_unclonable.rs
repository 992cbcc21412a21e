struct Token;

fn keep(_token: Token) {}
fn pass(token: &Token) {
    keep(token);
}

fn main() {}
