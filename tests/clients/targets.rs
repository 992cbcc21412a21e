//! A package for the other machine, whose build script and macros run on this one.

use crate::cargo::{CUTAWAY, cargo, said};
use crate::variants::Variant;
use crate::{Project, has_in_order};

const MANIFEST: &str = r#"
[package]
name = "app"
edition = "2024"
[dependencies]
macros.path = "macros"
"#;

const BUILD_SCRIPT: &str = r#"
fn main() {
    println!("cargo::rustc-env=SCRIPT={}", std::env::consts::ARCH);
}
"#;

const MACROS: &str = r#"
#[proc_macro]
pub fn arch(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
    format!("{:?}", std::env::consts::ARCH).parse().unwrap()
}
"#;

const LIBRARY: &str = r#"
/// ```
/// assert!(app::machines().ends_with(std::env::consts::ARCH));
/// ```
pub fn machines() -> String {
    format!("{} {} {}", env!("SCRIPT"), macros::arch!(), std::env::consts::ARCH)
}
"#;

#[test]
#[ignore = "needs a C compiler for the other machine, and qemu"]
fn scripts_and_macros_are_for_the_host_and_the_rest_for_the_target() {
    let project = Project::new("");
    project.write("Cargo.toml", MANIFEST);
    project.write("build.rs", BUILD_SCRIPT);
    project.write(
        "macros/Cargo.toml",
        "package = { name = 'macros', edition = '2024' }\nlib.proc-macro = true",
    );
    project.write("macros/src/lib.rs", MACROS);
    project.write("src/lib.rs", LIBRARY);
    project.write("src/main.rs", r#"fn main() { println!("{}", app::machines()) }"#);

    let target = Variant::EMULATED.target;
    let flag = format!("--target {}", target.triple);
    let expected = format!("{0} {0} {1}\n", Variant::PLAIN.arch(), Variant::EMULATED.arch());
    let runner = format!("CARGO_TARGET_{}_RUNNER", target.triple.to_uppercase().replace('-', "_"));
    let through_cargo = |subcommand: &str| {
        let mut cargo = cargo(&project, CUTAWAY, &format!("{subcommand} {flag}"));
        cargo.env(&runner, format!("{} -L {}", target.cross.emulator, target.cross.root));
        said(cargo.env("RUSTDOC", CUTAWAY))
    };

    has_in_order(&through_cargo("run --quiet"), &[&expected]);
    has_in_order(&through_cargo("test --doc"), &["1 passed"]);
    for way in ["run", "run --interpret"] {
        has_in_order(&project.run(&format!("cutaway {way} --offline {flag}")), &[&expected]);
    }

    let refusal =
        project.ends_with(1, &format!("cutaway show asm --offline --against {}", target.triple));
    has_in_order(&refusal, &["was compiled for", "and not for"]);
}
