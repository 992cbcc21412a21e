#[derive(Debug)]
enum Message {
    Text(u8, String),
    Quit,
}

fn main() {
    for message in [Message::Text(7, "hi".to_owned()), Message::Quit] {
        match message {
            whole @ Message::Text(id @ 1.., _) => println!("{id} of {whole:?}"),
            other => println!("{other:?}"),
        }
    }
}
