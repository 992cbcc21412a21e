//! The machine that cutaway runs on, and what changes when the target is another.
//!
//! No stage knows the host. It matters only for what is *run* during or after a build: the linker,
//! a procedural macro, and the program itself, even in the interpreter.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use base::{Arch, Diagnostic, Target};

use crate::{Config, errors};

/// What is compiled for, unless `--target` names another.
#[cfg(target_arch = "x86_64")]
pub const HOST: &Target = Target::X86_64_LINUX;
/// What is compiled for, unless `--target` names another.
#[cfg(target_arch = "aarch64")]
pub const HOST: &Target = Target::AARCH64_LINUX;

impl Config {
    /// Whether its programs are for another kind of machine than this one.
    pub fn is_cross(&self) -> bool {
        self.target != HOST
    }

    /// The C compiler that starts the linker, unless `-C linker` names one.
    pub(crate) fn usual_linker(&self) -> PathBuf {
        if self.is_cross() { self.target.cross.linker } else { "cc" }.into()
    }

    /// What runs one of its executables, as if that were called `name`. For another machine's, that
    /// is qemu.
    pub fn command_to_run(&self, executable: &Path, name: &str) -> Command {
        if !self.is_cross() {
            let mut program = Command::new(executable);
            program.arg0(name);
            return program;
        }
        let mut emulator = Command::new(self.target.cross.emulator);
        // This is qemu's own way to be told where the target's C library is.
        if env::var_os("QEMU_LD_PREFIX").is_none() {
            emulator.args(["-L", self.target.cross.root]);
        }
        emulator.args(["-0", name]).arg(executable);
        emulator
    }

    /// What to say if that command has not started for want of qemu.
    pub fn missing_emulator(&self, cause: &io::Error) -> Option<Diagnostic> {
        let is_missing = self.is_cross() && cause.kind() == io::ErrorKind::NotFound;
        is_missing.then(|| errors::no_emulator(self.target))
    }
}

/// What this machine's `open` must be told, for an interpreted program that says `flags` to its own.
pub(crate) fn open_flags(program: Arch, flags: i32) -> i32 {
    // `O_DIRECTORY`, `O_NOFOLLOW`, `O_DIRECT` and `O_LARGEFILE`. The others are the same for all.
    let numbers = |arch| match arch {
        Arch::X86_64 => [0o200000, 0o400000, 0o40000, 0o100000],
        Arch::AArch64 => [0o40000, 0o100000, 0o200000, 0o400000],
    };
    let mut translated = flags & !numbers(program).iter().sum::<i32>();
    for (theirs, ours) in numbers(program).into_iter().zip(numbers(HOST.arch)) {
        if flags & theirs != 0 {
            translated |= ours;
        }
    }
    translated
}
