//! Makes a whole program of an example, with each line at the number that it has in its file.
//!
//! ```text
//!                                 #![allow(unused)] fn main() {
//! # use shapes::Square;           use shapes::Square;
//! assert!(Square(2).is_big());    assert!(Square(2).is_big());
//!                                 }
//! ```

use base::{Edition, Symbol};
use syntax::token::TokenTree;

use super::examples::Example;
use crate::cli::lexing::tokens_of;

pub fn around(example: &Example, library: Symbol, edition: Edition) -> String {
    // The first line is that of the fence, which leaves room for the start of `main`.
    let lines = [""].into_iter().chain(example.code.lines());
    let code: String = lines.map(|line| revealed(line) + "\n").collect();
    let trees = tokens_of(&code);
    let has = |first, second| trees.windows(2).any(|pair| pair[0].is(first) && pair[1].is(second));

    let mut program = crate_attributes(example) + &"\n".repeat(example.line as usize - 1);
    if has("fn", "main") || example.tags.has_harness {
        program += &code;
    } else {
        let (preamble, statements) = code.split_at(end_of_preamble(&trees));
        program += preamble;
        program += &inside_main(statements);
    }

    // In later editions, a crate is in scope without this.
    if edition == Edition::E2015 && !has("extern", "crate") && code.contains(library.as_str()) {
        program += &format!("extern crate r#{library};\n");
    }
    program
}

/// A line that starts with `# ` is hidden from readers, and `##` stands for `#`.
fn revealed(line: &str) -> String {
    let text = line.trim_start();
    if text.starts_with("##") {
        line.replacen("##", "#", 1)
    } else if let Some(hidden) = text.strip_prefix("# ") {
        // The line may be inside a string, where even a space would count.
        hidden.to_owned()
    } else if text.trim_end() == "#" {
        String::new()
    } else {
        line.to_owned()
    }
}

fn crate_attributes(example: &Example) -> String {
    if example.attributes.is_empty() {
        return "#![allow(unused)]".to_owned();
    }
    example.attributes.iter().map(|attribute| format!("#![{attribute}]")).collect()
}

/// The offset after the `#![..]` and `extern crate` items at the start, which stay outside `main`.
fn end_of_preamble(mut trees: &[TokenTree]) -> usize {
    let mut end = 0;
    loop {
        trees = match trees {
            [hash, bang, inside, rest @ ..] if hash.is("#") && bang.is("!") => {
                end = inside.span().end;
                rest
            }
            // It counts only if it turns out to be on an `extern crate`.
            [hash, _, rest @ ..] if hash.is("#") => rest,
            [first, second, ..] if first.is("extern") && second.is("crate") => {
                let Some(last) = trees.iter().position(|tree| tree.is(";")) else { break };
                end = trees[last].span().end;
                &trees[last + 1..]
            }
            _ => break,
        };
    }
    end as usize
}

/// An example that ends with `Ok::<(), E>(())` may use `?`.
fn inside_main(statements: &str) -> String {
    if statements.trim_end().ends_with("(())") {
        let signature = "fn _example() -> Result<(), impl core::fmt::Debug>";
        format!("fn main() {{ {signature} {{{statements}}} _example().unwrap() }}\n")
    } else {
        format!("fn main() {{{statements}}}\n")
    }
}
