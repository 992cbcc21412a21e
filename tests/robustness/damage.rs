//! Damages the programs of `tests/` and `examples/`, a few tokens at a time.

use std::fs;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use base::{Options, SourceFile, Symbol};
use fastrand::Rng;
use query::{Cx, Providers};
use syntax::SyntaxQueries;
use syntax::token::TokenTree;

pub const FILE: &str = "damaged.rs";

pub static PROGRAMS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let patterns =
        ["tests/programs/*/*.rs", "tests/errors/*/*.rs", "examples/*.rs", "examples/passes/*.rs"];
    let paths = patterns.into_iter().flat_map(|pattern| glob::glob(pattern).unwrap());
    paths.map(|path| fs::read_to_string(path.unwrap()).unwrap()).collect()
});

/// A compiler of `text` that has only a lexer and a parser.
pub fn front_end(text: &str) -> (Cx, Symbol) {
    let name = Symbol::new(FILE);
    let file = Arc::new(SourceFile::new(name, text));
    let mut providers = Providers::default();
    providers.set::<query::options>(|_, ()| Arc::new(Options::new("damaged", FILE)));
    providers.set::<query::source_file>(move |_, _| Ok(file.clone()));
    lex::provide(&mut providers);
    parse::provide(&mut providers);
    (Cx::new(providers), name)
}

/// Drops, repeats, swaps or replaces one to three token trees. Brackets mostly stay in pairs, or
/// few of the results would get past the lexer.
pub fn damaged(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut text = rng.choice(&*PROGRAMS).unwrap().clone();
    for _ in 0..*rng.choice(&[1, 1, 1, 2, 3]).unwrap() {
        text = damage_once(&text, &mut rng).unwrap_or(text);
    }
    text
}

fn damage_once(text: &str, rng: &mut Rng) -> Option<String> {
    let (cx, file) = front_end(text);
    let mut pieces = Vec::new();
    list_pieces(&cx.tokens(file).trees, &mut pieces);
    let (here, kind) = rng.choice(&pieces)?.clone();
    // One like it keeps the syntax right, and so tries the later stages.
    let alike = pieces.iter().filter(|(_, other)| *other == kind).collect::<Vec<_>>();
    let (other, _) = rng.choice(alike)?.clone();
    let with = |new: &str| [&text[..here.start], " ", new, " ", &text[here.end..]].concat();
    let piece = &text[here.clone()];
    Some(match rng.u8(..16) {
        0 => with(piece.get(1..)?),
        1..4 => with(""),
        4..6 => with(&format!("{piece} {piece}")),
        6..10 if here.end <= other.start => {
            let between = &text[here.end..other.start];
            [&text[..here.start], &text[other.clone()], between, piece, &text[other.end..]]
                .join(" ")
        }
        _ => with(&text[other]),
    })
}

/// Where each tree is, with the name of its kind.
fn list_pieces(trees: &[TokenTree], pieces: &mut Vec<(Range<usize>, String)>) {
    for tree in trees {
        let kind = match tree {
            TokenTree::Token(token) => format!("{:?}", token.kind),
            TokenTree::Group(group) => {
                list_pieces(&group.trees, pieces);
                format!("{:?}", group.delimiter)
            }
        };
        pieces.push((tree.span().start as usize..tree.span().end as usize, kind));
    }
}
