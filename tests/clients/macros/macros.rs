//! One macro of each kind, and some that misbehave.

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap()
}

fn string(text: &str) -> TokenStream {
    TokenTree::from(Literal::string(text)).into()
}

/// Each tree, in a form that does not depend on how a compiler spaces its output.
fn describe(input: TokenStream) -> String {
    let one = |tree| match tree {
        TokenTree::Group(group) => format!("{:?}<{}>", group.delimiter(), describe(group.stream())),
        TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint => format!("{punct}~"),
        other => other.to_string(),
    };
    input.into_iter().map(one).collect::<Vec<_>>().join(" ")
}

#[proc_macro]
pub fn described(input: TokenStream) -> TokenStream {
    string(&describe(input))
}

#[proc_macro]
pub fn same(input: TokenStream) -> TokenStream {
    input
}

#[proc_macro]
pub fn position(input: TokenStream) -> TokenStream {
    let span = input.into_iter().next().unwrap().span();
    let text = span.source_text().unwrap();
    string(&format!("{}:{}:{}..{} {text}", span.file(), span.line(), span.column(), span.end().column()))
}

#[proc_macro]
pub fn literals(_: TokenStream) -> TokenStream {
    let all = [
        Literal::i32_suffixed(-4),
        Literal::f64_unsuffixed(2.0),
        Literal::character('\''),
        Literal::string("a \"b\" 'c'\n"),
        Literal::byte_string(b"\0\xff"),
        Literal::c_string(c"é"),
        "-1.5e3".parse().unwrap(),
    ];
    assert!("1 2".parse::<Literal>().is_err());
    let comma = || TokenTree::from(Punct::new(',', Spacing::Alone));
    let inside = all.into_iter().flat_map(|it| [TokenTree::from(it), comma()]).collect();
    TokenTree::from(Group::new(Delimiter::Parenthesis, inside)).into()
}

/// `let seen = 1; let hidden = 2;`, of which only the first is the caller's.
#[proc_macro]
pub fn declare(_: TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    for (name, span) in [("seen", Span::call_site()), ("hidden", Span::mixed_site())] {
        output.extend(tokens("let"));
        output.extend([Ident::new(name, span)]);
        output.extend(tokens("= 1;"));
    }
    output
}

/// Keeps the item, and adds a constant that has the given name and describes it.
#[proc_macro_attribute]
pub fn recorded(name: TokenStream, item: TokenStream) -> TokenStream {
    let constant = format!("const {name}: &str = {};", string(&describe(item.clone())));
    [item, tokens(&constant)].into_iter().collect()
}

#[proc_macro_attribute]
pub fn removed(_: TokenStream, _: TokenStream) -> TokenStream {
    TokenStream::new()
}

#[proc_macro_derive(Described, attributes(note))]
pub fn derive_described(item: TokenStream) -> TokenStream {
    let words: Vec<String> = item.clone().into_iter().map(|tree| tree.to_string()).collect();
    let name = &words[words.iter().position(|it| it == "struct" || it == "enum").unwrap() + 1];
    tokens(&format!("impl {name} {{ const TEXT: &str = {}; }}", string(&describe(item))))
}

/// Takes the place of the built-in one, where it is imported.
#[proc_macro_derive(Default)]
pub fn derive_default(_: TokenStream) -> TokenStream {
    tokens("pub const REPLACED: bool = true;")
}

#[proc_macro]
pub fn panics(_: TokenStream) -> TokenStream {
    panic!("no {}", "luck")
}

#[proc_macro]
pub fn exits(_: TokenStream) -> TokenStream {
    std::process::exit(3)
}

#[proc_macro]
pub fn chatters(input: TokenStream) -> TokenStream {
    let heard = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("heard {heard:?}, given {input}");
    input
}
