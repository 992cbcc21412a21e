//! What the fuzz targets share: the compiler as far as name resolution, on a text in memory.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, LazyLock};

use base::limits::Exceeded;
use base::{CrateType, DefId, Options, SourceFile, Symbol};
use query::{Cx, Metadata, Providers};

const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../library/");
const FILE: &str = "fuzz.rs";

static LIBRARY_NAMES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let options = Options::new("std", &format!("{LIBRARY}lib.rs"));
    let read = |path: &str| std::fs::read_to_string(path).ok();
    let cx = front_end(Options { crate_type: CrateType::Library, ..options }, read);
    cx.encode_metadata()
});

/// Gives `work` a compiler whose one file holds `text`. To stop at a limit is no fault.
pub fn with_source(text: &str, work: impl FnOnce(&Cx, Symbol)) {
    let text = text.to_owned();
    let options = Options { dependencies: vec![DefId::library()], ..Options::new("fuzz", FILE) };
    let cx = front_end(options, move |path| (path == FILE).then(|| text.clone()));
    let library = Metadata::open(DefId::library(), &LIBRARY_NAMES[..].into());
    cx.add_dependency(library.expect("fresh metadata opens"));
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&cx, Symbol::new(FILE))))
        && !panic.is::<Exceeded>()
    {
        resume_unwind(panic);
    }
}

fn front_end(options: Options, read: impl Fn(&str) -> Option<String> + 'static) -> Cx {
    let mut providers = Providers::default();
    providers.set::<query::options>(move |_, ()| Arc::new(options.clone()));
    providers.set::<query::source_file>(move |_, name| {
        let text = read(name.as_str()).ok_or("there is no such file")?;
        Ok(Arc::new(SourceFile::new(name, &text)))
    });
    providers.set::<query::file_bytes>(|_, _| Err("there is no such file".into()));
    for provide in [lex::provide, parse::provide, expand::provide, resolve::provide] {
        provide(&mut providers);
    }
    Cx::new(providers)
}

#[cfg(test)]
mod tests {
    use hir::HirQueries;

    use super::with_source;

    #[test]
    fn a_target_can_use_the_names_and_macros_of_the_library() {
        with_source("fn f(_: Option<Missing>) { println!(); }", |cx, _| {
            cx.resolved();
            let codes: Vec<_> = cx.diagnostics().into_iter().map(|error| error.code).collect();
            assert_eq!(codes, [Some("E0425".to_owned())]);
        });
    }
}
