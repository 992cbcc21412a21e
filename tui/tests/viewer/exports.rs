//! The source stays text in everything that is exported.

use cutaway_tui::{Format, Start, web_page};
use native::{Compiler, Config};
use show::View;

use crate::Reader;

const MARKUP: &str = "fn main() {\n    \"</pre><b>&\"; // ````\n}\n";

#[test]
fn a_picture_escapes_markup() {
    let picture = Reader::of(MARKUP, 2).viewer.export(Format::Svg);
    assert!(picture.contains("&lt;/pre&gt;&lt;b&gt;&amp;") && !picture.contains("<b>"));
}

#[test]
fn a_fence_is_longer_than_the_backquotes_inside_it() {
    let markdown = Reader::of(MARKUP, 2).viewer.export(Format::Markdown);
    assert!(markdown.starts_with("`````text\n") && markdown.ends_with("\n`````\n"));
}

#[test]
fn the_web_page_has_every_stage_linked_to_the_source_and_escapes_markup() {
    let reader = Reader::of(MARKUP, 1);
    let compiler = Compiler::new(Config::new(reader.file.to_string_lossy()));
    let page = web_page(&compiler, Start::default()).unwrap();
    let of_llvm = View::ALL.into_iter().filter(|&it| native::BackEnd::Llvm.passes_through(it));
    assert_eq!(page.matches("<section").count(), of_llvm.count());
    assert!(!page.contains("<h2>clif"));
    assert!(
        page.matches("data-at=\"16 28\"").count() > 2
            && page.contains("&lt;/pre&gt;&lt;b&gt;&amp;")
    );
    assert!(!page.contains("<b>") && !page.contains("http"));
}
