//! The linker's command line. Each argument is made together with what it is for, so the
//! explanation and the command cannot disagree.

use std::ffi::OsString;
use std::path::Path;

use base::{Listing, Printer};
use mir::{LinkJob, Product};

/// For a shared library: a program sees every symbol but those that the compiler has made up.
pub const EXPORTS: &str = "{ global: *; local: _ZN*; __rust_*; mutable.*; };\n";

pub(crate) const ARCHIVER: &str = "ar";
/// The object that holds all the crates of a static library.
pub(crate) const JOINED: &str = "crates.o";

pub(crate) struct Argument {
    pub(crate) text: OsString,
    purpose: &'static str,
}

/// Everything after the name of the linker, for a result written to `output`.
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

    // A shared library cannot go into an archive. It is left for the link of the program.
    let is_archive = matches!(job.product, Product::Archive { .. });
    for library in job.native_libraries.iter().filter(|it| !is_archive || it.name.ends_with(".a")) {
        if library.is_linked_whole {
            add("-Wl,--whole-archive".into(), "take even the objects that nothing refers to");
        }
        add(format!("-l{}", library.name).into(), "a native library that was asked for");
        if library.is_linked_whole {
            add("-Wl,--no-whole-archive".into(), "that was only for the library above");
        }
    }

    if is_archive {
        add("-r".into(), "only join the objects, so that a later link takes all or none");
        add("-nostdlib".into(), "the program that this goes into has libc");
        add("-o".into(), "the next argument names the output");
        add(as_path(output), "one object, with all of them in it");
        return arguments;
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

    let mut result = "the executable";
    if let Product::SharedLibrary { exports } = &job.product {
        let mut flag = OsString::from("--version-script=");
        flag.push(exports);
        add("-shared".into(), "make a library that a program loads as it starts");
        add("-Xlinker".into(), "the next argument is for the linker itself");
        add(flag, "hide the symbols that only Rust code knows");
        add("-Wl,--exclude-libs,ALL".into(), "and those of any archive");
        result = "the shared library";
    } else {
        add("-pie".into(), "let the system load the program at any address");
    }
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
    add(as_path(output), result);
    arguments
}

/// `cc` would read `-x.o` as a flag and `@x.o` as a file of more arguments, but not `./-x.o`.
fn as_path(path: &Path) -> OsString {
    match path.as_os_str().as_encoded_bytes().first() {
        Some(b'-' | b'@') => Path::new(".").join(path).into(),
        _ => path.into(),
    }
}

/// What `ar` is told, to pack the `joined` object and the standard library's.
pub(crate) fn packing_arguments(archive: &Path, joined: &Path, library: &Path) -> Vec<Argument> {
    let arguments = [
        ("crsD".into(), "create it, with an index of its symbols and with no dates"),
        (as_path(archive), "the static library"),
        (as_path(joined), "the object from above"),
        (as_path(library), "the standard library's functions that are not generic"),
    ];
    arguments.into_iter().map(|(text, purpose)| Argument { text, purpose }).collect()
}

/// The command, one argument a line, each with what it is for. An archive takes two.
pub fn listing(job: &LinkJob) -> Listing {
    let mut out = Printer::default();
    let (purpose, output) = match job.product {
        Product::Executable => {
            ("starts the linker, adding libc and the code that calls `main`", &*job.output)
        }
        Product::SharedLibrary { .. } => ("starts the linker, adding libc", &*job.output),
        Product::Archive { .. } => ("starts the linker", Path::new(JOINED)),
    };
    print_command(&mut out, &job.linker, purpose, arguments(job, output));

    if let Product::Archive { library } = &job.product {
        let arguments = packing_arguments(&job.output, output, library);
        print_command(&mut out, Path::new(ARCHIVER), "packs objects into one file", arguments);
    }
    out.finish()
}

fn print_command(out: &mut Printer, program: &Path, purpose: &str, arguments: Vec<Argument>) {
    const COMMENT_COLUMN: usize = 28;
    out.keyword(format_args!("{:1$}", program.display().to_string(), COMMENT_COLUMN + 4));
    out.comment(format_args!(" # {purpose}")).newline();
    out.indented(|out| {
        for Argument { text, purpose } in arguments {
            out.name(format_args!("{:COMMENT_COLUMN$}", text.to_string_lossy()));
            out.comment(format_args!(" # {purpose}")).newline();
        }
    });
}
