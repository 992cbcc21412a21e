//! Any text becomes token trees, and those a listing.

#![no_main]

use syntax::SyntaxQueries;

libfuzzer_sys::fuzz_target!(|text: &str| {
    cutaway_fuzz::with_source(text, |cx, file| drop(lex::listing(cx, &cx.tokens(file))));
});
