//! Finds and loads the file behind `mod name;`.
//!
//! ```text
//! in main.rs                 mod a;     a.rs  or  a/mod.rs
//! in a.rs or a/mod.rs        mod b;     a/b.rs  or  a/b/mod.rs
//! in a.rs    #[path = "x.rs"] mod c;    x.rs, beside a.rs
//! ```

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base::{Diagnostic, Options, Span, Symbol};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::ast::{Attribute, Item, ItemKind};

use crate::cfg;
use crate::errors::module_files as errors;
use crate::placement::Container;

#[derive(Clone)]
pub(crate) struct ModuleScope {
    /// As `module_path!()` gives it.
    pub name: String,
    /// Where the files of its child modules are.
    directory: PathBuf,
    /// What a `#[path]` in it is relative to.
    path_base: PathBuf,
    /// The files of this module and of those around it.
    files: Vec<Symbol>,
}

impl ModuleScope {
    pub fn root(options: &Options) -> ModuleScope {
        let directory = directory_of(options.root_file);
        ModuleScope {
            name: options.krate.name().to_string(),
            path_base: directory.clone(),
            directory,
            files: vec![options.root_file],
        }
    }

    /// Gives the child `module` its items, and returns its scope, unless its file turns it off.
    pub fn enter(&self, cx: &Cx, module: &mut Item, container: Container) -> Option<ModuleScope> {
        let explicit = explicit_path(module).map(|path| self.path_base.join(path.as_str()));
        let mut scope = ModuleScope {
            name: format!("{}::{}", self.name, module.name),
            directory: self.directory.join(module.name.name.as_str()),
            ..self.clone()
        };
        if let ItemKind::Module { is_inline: true, .. } = module.kind {
            scope.directory = explicit.unwrap_or(scope.directory);
            return Some(ModuleScope { path_base: scope.directory.clone(), ..scope });
        }

        let file = match self.find_file(cx, module, explicit.as_deref(), container) {
            Ok(file) => file,
            Err(error) => {
                cx.emit(error);
                return Some(scope);
            }
        };
        scope.files.push(file);
        scope.path_base = directory_of(file);
        // A file that is named by `#[path]` has its children beside it, as a `mod.rs` does.
        if explicit.is_some() {
            scope.directory = directory_of(file);
        }

        load(cx, module, file);
        // The file may start with `#![cfg(..)]`.
        cfg::keeps(cx, module).then_some(scope)
    }

    /// The file of a module that is not inline. It can be read, and is not being loaded already.
    fn find_file(
        &self,
        cx: &Cx,
        module: &Item,
        explicit: Option<&Path>,
        container: Container,
    ) -> Result<Symbol, Diagnostic> {
        let file = match explicit {
            Some(path) => file_name(path),
            None if container == Container::Block => {
                return Err(errors::file_module_in_block(module.span));
            }
            None => self.conventional_file(cx, module)?,
        };
        if let Err(cause) = cx.source_file(file) {
            return Err(errors::unreadable(file, &cause, module.span));
        }
        if self.files.iter().any(|&outer| lexically_normal(outer) == lexically_normal(file)) {
            return Err(errors::circular(file, module.span));
        }
        Ok(file)
    }

    /// Exactly one of `name.rs` and `name/mod.rs` must be there.
    fn conventional_file(&self, cx: &Cx, module: &Item) -> Result<Symbol, Diagnostic> {
        let name = module.name;
        if !name.name.as_str().is_ascii() {
            return Err(errors::non_ascii_name(name, name.span));
        }
        let beside = file_name(&self.directory.join(format!("{name}.rs")));
        let below = file_name(&self.directory.join(format!("{name}/mod.rs")));
        match (cx.source_file(beside), cx.source_file(below)) {
            (Ok(_), Err(_)) => Ok(beside),
            (Err(_), Ok(_)) => Ok(below),
            (Ok(_), Ok(_)) => Err(errors::two_files(name, beside, below, module.span)),
            (Err(first), Err(second)) => {
                Err(errors::no_file(name, [(beside, first), (below, second)], module.span))
            }
        }
    }
}

/// Gives `module` the attributes and the items of its file.
fn load(cx: &Cx, module: &mut Item, file: Symbol) {
    cx.journal().applied(module.span, || format!("the items of `{}` are in {file}", module.name));
    let contents = Arc::unwrap_or_clone(cx.parse_file(file));
    crate::later_keywords::check(cx, file, &contents);
    module.attributes.extend(contents.attributes);
    module.kind = ItemKind::Module { is_inline: false, items: contents.items };
}

fn explicit_path(module: &Item) -> Option<Symbol> {
    Attribute::find(&module.attributes, "path")?.string()
}

fn directory_of(file: Symbol) -> PathBuf {
    Path::new(file.as_str()).parent().map(Path::to_path_buf).unwrap_or_default()
}

fn file_name(path: &Path) -> Symbol {
    Symbol::new(&path.to_string_lossy())
}

/// The path without `.` and `..`, so that two spellings of one file compare equal.
fn lexically_normal(file: Symbol) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in Path::new(file.as_str()).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => {
                normal.pop();
            }
            _ => normal.push(component),
        }
    }
    normal
}

/// The file that `relative` names, when it is written at `span`.
pub(crate) fn file_beside(span: Span, relative: Symbol) -> Symbol {
    file_name(&directory_of(span.source_call_site().file).join(relative.as_str()))
}
