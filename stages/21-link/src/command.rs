//! The linker's command line. Each argument is made together with what it is for, so the
//! explanation and the command cannot disagree.

use std::ffi::OsString;
use std::path::Path;

use base::{Listing, Printer};
use mir::LinkJob;

pub(crate) struct Argument {
    pub(crate) text: OsString,
    purpose: &'static str,
}

/// Everything after the name of the linker, for an executable written to `output`.
pub(crate) fn arguments(job: &LinkJob, output: &Path) -> Vec<Argument> {
    let mut arguments = Vec::new();
    let mut add = |text: OsString, purpose| arguments.push(Argument { text, purpose });

    // A library gives only what is missing so far, so our own objects come first.
    for object in &job.objects {
        add(as_path(object), "the machine code of one codegen unit");
    }
    for object in &job.dependency_objects {
        add(as_path(object), "a dependency's functions that are not generic, compiled earlier");
    }
    for directory in &job.search_paths {
        let mut flag = OsString::from("-L");
        flag.push(directory);
        add(flag, "a directory to search for native libraries");
    }
    for library in &job.native_libraries {
        if library.is_linked_whole {
            add("-Wl,--whole-archive".into(), "take even the objects that nothing refers to");
        }
        add(format!("-l{}", library.name).into(), "a native library that was asked for");
        if library.is_linked_whole {
            add("-Wl,--no-whole-archive".into(), "that was only for the library above");
        }
    }

    if let Some(directory) = &job.lld_directory {
        add("-fuse-ld=lld".into(), "LLVM's linker takes half the time of the system's");
        add("-B".into(), "the next argument says where it is");
        add(as_path(directory), "in the Rust toolchain");
    }

    // What the standard library calls, besides libc.
    add("-pthread".into(), "the system's threads");
    add("-Wl,--as-needed".into(), "load the libraries below only if the program uses them");
    add("-lm".into(), "the C maths library: `sin`, `exp`, and `%` on floats");
    add("-lgcc_s".into(), "the unwinder, which runs destructors during a panic");

    add("-pie".into(), "let the system load the program at any address");
    add("-Wl,--gc-sections".into(), "drop each function and constant that nothing reaches");
    add("-Wl,--no-demangle".into(), "report symbols as they are: we know their Rust names");
    if !job.keep_debug_info {
        add("-Wl,--strip-debug".into(), "leave out the debug information, since there was no `-g`");
    }

    // Of two flags the later wins, so the user's come after ours.
    for argument in &job.extra_arguments {
        add(argument.into(), "given with `-C link-arg`");
    }
    add("-o".into(), "the next argument names the output");
    add(as_path(output), "the executable");
    arguments
}

/// `cc` would read `-x.o` as a flag and `@x.o` as a file of more arguments, but not `./-x.o`.
fn as_path(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}

/// The command, one argument a line, each with what it is for.
pub fn listing(job: &LinkJob) -> Listing {
    const COMMENT_COLUMN: usize = 28;
    let mut out = Printer::default();
    out.keyword(format_args!("{:1$}", job.linker.display().to_string(), COMMENT_COLUMN + 4));
    out.comment(" # starts the linker, adding libc and the code that calls `main`").newline();
    out.indented(|out| {
        for Argument { text, purpose } in arguments(job, &job.output) {
            out.name(format_args!("{:COMMENT_COLUMN$}", text.to_string_lossy()));
            out.comment(format_args!(" # {purpose}")).newline();
        }
    });
    out.finish()
}
