//! Records which Rust toolchain built cutaway. Its LLVM is the first one that `load` looks for.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").expect("cargo names the compiler");
    let output = Command::new(rustc).args(["--print", "sysroot"]).output().expect("rustc runs");
    let sysroot = String::from_utf8_lossy(&output.stdout);
    println!("cargo::rustc-env=BUILD_SYSROOT={}", sysroot.trim_end());
    let host = env::var("HOST").expect("cargo names the toolchain's own triple");
    println!("cargo::rustc-env=BUILD_HOST={host}");
    println!("cargo::rerun-if-changed=build.rs");
}
