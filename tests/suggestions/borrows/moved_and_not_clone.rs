struct Token;

fn main() {
    let token = Token;
    drop(token);
    drop(token);
}
