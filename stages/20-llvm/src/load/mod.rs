//! Finds LLVM when it is first needed.
//!
//! Every Rust toolchain holds a whole LLVM, as a shared library, so a user has nothing to install.
//! The library's file name changes with each release of Rust. We therefore open it while running,
//! not when cutaway is linked, and `cutaway check` works even where there is none.

mod functions;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use base::Diagnostic;
use inkwell::targets::{InitializationConfig, Target};
use libloading::Library;

use crate::errors;

/// inkwell is built for this version. Later ones keep the part of the C interface that we use.
const OLDEST_VERSION: u32 = 22;

/// Makes LLVM's functions callable. Nothing of inkwell may be used before this has succeeded.
pub fn load() -> Result<(), Box<Diagnostic>> {
    static LLVM: OnceLock<Result<Library, Box<Diagnostic>>> = OnceLock::new();
    let llvm = LLVM.get_or_init(|| {
        let library = find(env::var_os("CUTAWAY_LLVM").map(PathBuf::from))?;
        Target::initialize_x86(&InitializationConfig::default());
        Target::initialize_aarch64(&InitializationConfig::default());
        crate::passes::configure();
        Ok(library)
    });
    llvm.as_ref().map(|_| ()).map_err(Clone::clone)
}

/// Where the toolchain that built cutaway keeps LLVM's linker, if it is still installed.
pub fn lld_directory() -> Option<PathBuf> {
    let tools = Path::new(env!("BUILD_SYSROOT")).join("lib/rustlib").join(env!("BUILD_HOST"));
    Some(tools.join("bin/gcc-ld"))
        .filter(|directory| directory.is_absolute() && directory.join("ld.lld").is_file())
}

fn find(chosen: Option<PathBuf>) -> Result<Library, Box<Diagnostic>> {
    let candidates: Box<dyn Iterator<Item = PathBuf>> = match chosen.clone() {
        Some(path) => Box::new([path].into_iter()),
        None => Box::new(usual_places()),
    };
    let mut causes = Vec::new();
    for path in candidates {
        match open(&path) {
            Ok(library) => return Ok(library),
            Err(cause) => causes.push(cause),
        }
    }
    Err(Box::new(errors::no_llvm(chosen.as_deref(), causes, OLDEST_VERSION)))
}

/// The toolchain that built cutaway, today's toolchain, and then the system's own LLVM.
fn usual_places() -> impl Iterator<Item = PathBuf> {
    let current_sysroot = || {
        let output = Command::new("rustc").args(["--print", "sysroot"]).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end()))
    };
    let sysroots = [PathBuf::from(env!("BUILD_SYSROOT"))].into_iter();
    let sysroots = sysroots.chain(std::iter::once_with(current_sysroot).flatten());
    let system = format!("libLLVM.so.{OLDEST_VERSION}.1").into();
    sysroots.filter(|sysroot| sysroot.is_absolute()).filter_map(llvm_in).chain([system])
}

fn llvm_in(sysroot: PathBuf) -> Option<PathBuf> {
    let mut files = sysroot.join("lib").read_dir().ok()?.flatten();
    Some(files.find(|file| file.file_name().as_encoded_bytes().starts_with(b"libLLVM.so."))?.path())
}

fn open(path: &Path) -> Result<Library, String> {
    // SAFETY: opening a library runs its initialisers. LLVM's only set up its own state.
    let library = unsafe { Library::new(path) }.map_err(|cause| cause.to_string())?;
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: this is the function's signature in `llvm-c/Core.h`.
    unsafe {
        type GetVersion = unsafe extern "C" fn(&mut u32, &mut u32, &mut u32);
        let get_version = library.get::<GetVersion>(b"LLVMGetVersion");
        get_version.map_err(|cause| cause.to_string())?(&mut major, &mut minor, &mut patch);
    }
    if major < OLDEST_VERSION {
        return Err(format!("`{}` is LLVM {major}.{minor}, which is too old", path.display()));
    }
    functions::bind(&library).map_err(|cause| cause.to_string())?;
    Ok(library)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_choice_of_llvm_is_an_error_with_the_remedy() {
        let error = find(Some("/no/such/libLLVM.so".into())).expect_err("there is no such file");
        assert!(error.notes[0].contains("/no/such/libLLVM.so"));
        assert!(error.helps[0].contains("rustup"));
    }
}
