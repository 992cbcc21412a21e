//! Any text has its macros expanded, the library's among them, and its names resolved.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    cutaway_fuzz::with_source(text, |cx, _| {
        drop(resolve::listing(cx, &hir::HirQueries::resolved(cx)))
    });
});
