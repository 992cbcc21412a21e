//! Keeps a student's code from the teacher's files, network, environment and other processes.
//!
//! ```text
//! timeout ─▶ prlimit ─▶ cutaway learn confined --read DIR .. ─▶ rustc, or the student's compiler
//! └──── the limits ───┘ └ gives up its rights, and becomes ───┘
//! ```
//!
//! Linux lets any process give up rights, for itself and all that it starts, and never gives them
//! back. Landlock says which files may be opened, and seccomp which system calls may be made.
//! `timeout` stays outside, where the student's code cannot stop it.
//!
//! The build is confined as well as the runs, since `include_str!` and `env!` read too.

mod system_calls;

use std::convert::Infallible;
use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr,
};

/// Whether a student's code is to be confined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Confinement {
    Confined,
    Unconfined,
}

/// The first version of Landlock that can keep a file from being truncated.
const LANDLOCK: ABI = ABI::V3;

/// The system's share of the toolchain: `cc`, and the C library. Each system has only some of them.
const SYSTEM: [&str; 8] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/etc/ld.so.cache",
];

const PATH: &str = "/usr/bin:/bin";

/// Makes `command` go on through `cutaway learn confined`. Its next argument is the program.
pub(crate) fn add_to(command: &mut Command, cutaway: &Path, readable: &[&Path], scratch: &Path) {
    command.env_clear().env("PATH", PATH);
    command.arg(cutaway).args(["learn", "confined", "--scratch"]).arg(scratch);
    for path in readable {
        command.arg("--read").arg(path);
    }
    command.arg("--");
}

/// Gives up every other right, and becomes `program`. Returns only if it cannot.
pub fn enter(
    readable: &[PathBuf],
    scratch: &Path,
    program: &Path,
    arguments: &[OsString],
) -> Result<Infallible> {
    restrict_files(readable, scratch).context("this needs Landlock, of Linux 6.2 or later")?;
    close_inherited_files()?;
    system_calls::restrict().context("this needs seccomp")?;

    let cause = Command::new(program).args(arguments).exec();
    Err(cause).with_context(|| format!("cannot run `{}`", program.display()))
}

fn restrict_files(readable: &[PathBuf], scratch: &Path) -> Result<()> {
    let mut rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .create()?;

    let system = SYSTEM.iter().map(Path::new).filter(|path| path.exists());
    for path in system.chain(readable.iter().map(PathBuf::as_path)) {
        let mut rights = AccessFs::ReadFile | AccessFs::Execute;
        if path.is_dir() {
            rights |= AccessFs::ReadDir;
        }
        rules = rules.add_rule(PathBeneath::new(PathFd::new(path)?, rights))?;
    }

    // The grader reads what is left in `scratch`. A symbolic link there would lead it to a file of
    // the teacher's, and a named pipe would make it wait for ever.
    let plain_files = AccessFs::from_read(LANDLOCK)
        | AccessFs::MakeReg
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::RemoveFile
        | AccessFs::MakeDir
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    let read_and_write = AccessFs::ReadFile | AccessFs::WriteFile;
    rules
        .add_rule(PathBeneath::new(PathFd::new(scratch)?, plain_files))?
        .add_rule(PathBeneath::new(PathFd::new("/dev/null")?, read_and_write))?
        .restrict_self()?;
    Ok(())
}

/// Landlock judges a file as it is opened, and the teacher's shell may have left some open.
fn close_inherited_files() -> Result<()> {
    let first = libc::STDERR_FILENO + 1;
    // SAFETY: the call takes no pointer. It closes nothing until this program is replaced.
    let outcome =
        unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    ensure!(outcome == 0, "cannot close the inherited files: {}", io::Error::last_os_error());
    Ok(())
}
