//! Finds and loads the file behind `mod name;`.
//!
//! ```text
//! in main.rs                 mod a;     a.rs  or  a/mod.rs
//! in a.rs or a/mod.rs        mod b;     a/b.rs  or  a/b/mod.rs
//! in a.rs    #[path = "x.rs"] mod c;    x.rs, beside a.rs
//! ```

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base::{Diagnostic, Options, Symbol};
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;
use syntax::ast::{Attribute, Item, ItemKind};

use crate::cfg;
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
        let (name, files) = (options.krate.name().to_string(), vec![options.root_file]);
        ModuleScope { name, path_base: directory.clone(), directory, files }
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
        if explicit.is_some() {
            scope.directory = directory_of(file);
        }
        cx.journal()
            .applied(module.span, || format!("the items of `{}` are in {file}", module.name));
        let contents = Arc::unwrap_or_clone(cx.parse_file(file));
        module.attributes.extend(contents.attributes);
        module.kind = ItemKind::Module { is_inline: false, items: contents.items };
        cfg::keeps(cx, module).then_some(scope)
    }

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
                let message = "a module inside a block needs braces, or a `#[path]`";
                return Err(Diagnostic::error(module.span, message));
            }
            None => self.conventional_file(cx, module)?,
        };
        if let Err(cause) = cx.source_file(file) {
            return Err(Diagnostic::error(module.span, format!("cannot read {file}: {cause}")));
        }
        if self.files.iter().any(|&outer| lexically_normal(outer) == lexically_normal(file)) {
            return Err(Diagnostic::error(
                module.span,
                format!("{file} would be a module of itself"),
            ));
        }
        Ok(file)
    }

    fn conventional_file(&self, cx: &Cx, module: &Item) -> Result<Symbol, Diagnostic> {
        let name = module.name;
        if !name.name.as_str().is_ascii() {
            let message =
                format!("`{name}` is not ASCII, so file systems may spell it differently");
            return Err(Diagnostic::coded("E0754", name.span, message).help("give it a `#[path]`"));
        }
        let beside = file_name(&self.directory.join(format!("{name}.rs")));
        let below = file_name(&self.directory.join(format!("{name}/mod.rs")));
        match (cx.source_file(beside), cx.source_file(below)) {
            (Ok(_), Err(_)) => Ok(beside),
            (Err(_), Ok(_)) => Ok(below),
            (Ok(_), Ok(_)) => {
                let message = format!("both {beside} and {below} could be the module `{name}`");
                Err(Diagnostic::coded("E0761", module.span, message))
            }
            (Err(first), Err(second)) => {
                let message = format!("the module `{name}` has no file");
                let error = Diagnostic::coded("E0583", module.span, message);
                Err(error.note(format!("{beside}: {first}")).note(format!("{below}: {second}")))
            }
        }
    }
}

fn explicit_path(module: &Item) -> Option<Symbol> {
    Attribute::find(&module.attributes, "path")?.string()
}

pub(crate) fn directory_of(file: Symbol) -> PathBuf {
    Path::new(file.as_str()).parent().map(Path::to_path_buf).unwrap_or_default()
}

pub(crate) fn file_name(path: &Path) -> Symbol {
    Symbol::new(&path.to_string_lossy())
}

/// The path without `.` and `..`, so that two spellings of one file compare equal.
fn lexically_normal(file: Symbol) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in Path::new(file.as_str()).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
