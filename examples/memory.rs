//! What is on the stack and the heap? Try `cutaway show memory examples/memory.rs --line 26`.

use std::rc::Rc;

struct Book {
    title: String,
    pages: u32,
}

fn first_word(text: &str) -> &str {
    let end = text.find(' ').unwrap_or(text.len());
    &text[..end]
}

fn shelve(book: Book) -> Rc<Book> {
    Rc::new(book)
}

fn main() {
    let title = String::from("Moby Dick");
    let book = Book { title, pages: 635 };

    let mine = shelve(book);
    let yours = Rc::clone(&mine);
    let word = first_word(&mine.title);
    println!("{word}, {} pages", yours.pages);
}
