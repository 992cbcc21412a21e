//! Any text becomes a syntax tree, which can be listed and printed.

#![no_main]

use syntax::SyntaxQueries;

libfuzzer_sys::fuzz_target!(|text: &str| {
    cutaway_fuzz::with_source(text, |cx, file| {
        let krate = cx.parse_file(file);
        parse::listing(cx, &krate);
        syntax::print::krate(cx, &krate);
    });
});
