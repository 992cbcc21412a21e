//! Records which Rust toolchain built cutaway. Its LLVM is the first one that `load` looks for.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    // When cutaway compiles itself, it has no LLVM to pass on, so the toolchain's is taken.
    let compiler = env::var_os("RUSTC").expect("cargo names the compiler");
    let toolchain = toolchain_of(&compiler).or_else(|| toolchain_of("rustc".as_ref()));
    println!("cargo::rustc-env=BUILD_SYSROOT={}", toolchain.unwrap_or_default().display());

    let host = env::var("HOST").expect("cargo names the toolchain's own triple");
    println!("cargo::rustc-env=BUILD_HOST={host}");
    println!("cargo::rerun-if-changed=build.rs");
}

/// The sysroot of a compiler, if that is a whole Rust toolchain.
fn toolchain_of(compiler: &OsStr) -> Option<PathBuf> {
    let output = Command::new(compiler).args(["--print", "sysroot"]).output().ok()?;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim_end());
    sysroot.join("lib/rustlib").is_dir().then_some(sysroot)
}
