//! The last two steps, as values: the function that compiles a unit and the one that links.
//!
//! Neither is a query itself. A back end runs on other threads, where no query can be asked, and
//! a linker writes a file, which is not a result to remember. The queries only say *which*
//! function to call, so that another can be swapped in.

use std::path::PathBuf;

use base::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::unit::CodegenUnit;

query::queries! {
    pub trait BackendQueries;

    fn backend() -> Backend;
    fn linker() -> Linker;
}

/// What a back end can make of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Artifact {
    Object,
    Assembly,
    /// Assembly with comments, which say for each instruction where it was inlined from.
    AnnotatedAssembly(Syntax),
    /// LLVM IR as text, as it is handed to LLVM.
    UnoptimizedIr,
    /// LLVM IR as text, after LLVM's passes.
    Ir,
    Bitcode,
}

/// The two ways to write x86 assembly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Syntax {
    /// `addl $7, %eax`
    #[default]
    Att,
    /// `add eax, 7`
    Intel,
}

/// Compiles a unit. The same unit always gives the same bytes.
#[derive(Clone, Copy)]
pub struct Backend(pub fn(&CodegenUnit, Artifact) -> Fallible<Vec<u8>>);

#[derive(Clone, Copy)]
pub struct Linker(pub fn(&LinkJob) -> Fallible<()>);

type Fallible<T> = Result<T, Box<Diagnostic>>;

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

impl PartialEq for Linker {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}

/// Everything that the linker is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkJob {
    pub product: Product,
    /// The C compiler that starts the linker.
    pub linker: PathBuf,
    /// Where it is to find LLVM's linker. Otherwise it starts the system's.
    pub lld_directory: Option<PathBuf>,
    /// One object for each codegen unit.
    pub objects: Vec<PathBuf>,
    /// The objects of the library and of other dependencies.
    pub dependency_objects: Vec<PathBuf>,
    /// `-L`
    pub search_paths: Vec<PathBuf>,
    /// `-l`
    pub native_libraries: Vec<base::NativeLibrary>,
    /// `-C link-arg`
    pub extra_arguments: Vec<String>,
    pub keep_debug_info: bool,
    pub output: PathBuf,
}

/// What a link makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Product {
    Executable,
    /// A `cdylib`. The file says which of its symbols a program may see.
    SharedLibrary {
        exports: PathBuf,
    },
    /// A `staticlib`. The standard library's object goes into it as it is.
    Archive {
        library: PathBuf,
    },
}

impl LinkJob {
    /// Links `objects` alone into an executable, with `cc`.
    pub fn new(objects: Vec<PathBuf>, output: PathBuf) -> LinkJob {
        LinkJob {
            product: Product::Executable,
            linker: "cc".into(),
            lld_directory: None,
            objects,
            dependency_objects: Vec::new(),
            search_paths: Vec::new(),
            native_libraries: Vec::new(),
            extra_arguments: Vec::new(),
            keep_debug_info: false,
            output,
        }
    }
}
