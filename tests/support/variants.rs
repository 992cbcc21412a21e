//! The other ways in which cutaway can build a program: for another machine, or with more flags.
//!
//! The tests of whole programs try each of them, as tests that are `#[ignore]`d. To add one, add it
//! to [`Variant::ALL`].

use std::path::Path;
use std::process::Command;

use base::Target;
use native::{Config, HOST};

#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    /// It ends the name of each test. A program with `//@ not-WORD: why`, for a word of it, is left out.
    pub name: &'static str,
    pub target: &'static Target,
    flags: &'static [&'static str],
    /// Whether it changes anything before the back end, so that interpreting is worth trying too.
    pub is_interpreted: bool,
}

impl Variant {
    pub const PLAIN: Variant = Variant { name: "", target: HOST, flags: &[], is_interpreted: true };
    /// For the machine that this one is not, under qemu.
    pub const EMULATED: Variant = Variant {
        name: "emulated",
        target: match HOST.arch {
            base::Arch::X86_64 => Target::AARCH64_LINUX,
            base::Arch::AArch64 => Target::X86_64_LINUX,
        },
        ..Variant::PLAIN
    };
    pub const CRANELIFT: Variant = Variant {
        name: "cranelift",
        target: HOST,
        flags: &["-Zcodegen-backend=cranelift"],
        is_interpreted: false,
    };
    pub const CRANELIFT_EMULATED: Variant = Variant {
        name: "cranelift-emulated",
        target: Variant::EMULATED.target,
        ..Variant::CRANELIFT
    };

    /// All but the plain one.
    pub const ALL: &[Variant] = if cfg!(feature = "cranelift") {
        &[Variant::EMULATED, Variant::CRANELIFT, Variant::CRANELIFT_EMULATED]
    } else {
        &[Variant::EMULATED]
    };

    /// What cutaway is told.
    pub fn flags(self) -> Vec<&'static str> {
        [&["--target", self.target.triple], self.flags].concat()
    }

    /// The value of `cfg(target_arch)`.
    pub fn arch(self) -> &'static str {
        self.target.triple.split('-').next().unwrap()
    }

    /// The C compiler for the same machine.
    pub fn c_compiler(self) -> &'static str {
        if self.target == HOST { "cc" } else { self.target.cross.linker }
    }

    pub fn command_to_run(self, executable: &Path) -> Command {
        let config = Config { target: self.target, ..Config::new("") };
        config.command_to_run(executable, executable.to_str().unwrap())
    }
}
