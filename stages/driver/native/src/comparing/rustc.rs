//! Has the installed rustc print its own form of a stage. None of that is used to compile anything.

use std::fs;
use std::path::Path;
use std::process::Command;

use base::{Listing, Printer};
use session::{Failure, Fallible};
use show::{Selection, View};

use crate::{Compiler, errors};

/// How rustc is asked for a stage, and where its answer is.
enum Request {
    /// It prints the answer.
    Printed(&'static [&'static str]),
    /// It leaves a file for each body, as that is after the pass of this name.
    Dumped(&'static str),
}

fn request(view: View) -> Option<Request> {
    use Request::{Dumped, Printed};
    Some(match view {
        View::Ast => Printed(&["-Zunpretty=ast-tree"]),
        View::Expanded => Printed(&["-Zunpretty=expanded"]),
        View::Hir => Printed(&["-Zunpretty=hir"]),
        View::Types => Printed(&["-Zunpretty=hir,typed"]),
        View::Thir => Printed(&["-Zunpretty=thir-tree"]),
        View::Mir => Dumped("built"),
        View::Borrows => Dumped("nll"),
        View::Drops => Dumped("ElaborateDrops"),
        View::Coroutines => Dumped("StateTransform"),
        View::Mono => Printed(&["-Zprint-mono-items=yes", "--emit=obj"]),
        View::Layouts => Printed(&["-Zprint-type-sizes", "--emit=obj"]),
        View::Llvm => Printed(&["--emit=llvm-ir=-", "-Ccodegen-units=1"]),
        View::Asm => Printed(&["--emit=asm=-", "-Ccodegen-units=1"]),
        View::Link => Printed(&["--print=link-args"]),
        View::Clif | View::Regalloc => return None,
        View::Tokens | View::Names | View::Units | View::Queries => return None,
        View::Interpret | View::Memory | View::Passes | View::LlvmPasses => return None,
    })
}

pub(super) fn listing(compiler: &Compiler, view: View, selection: &Selection) -> Fallible<Listing> {
    let request = request(view).ok_or_else(|| Failure::usage(errors::rustc_lacks(view.name())))?;
    if !compiler.config().sources.is_empty() || !compiler.config().externs.is_empty() {
        return Err(Failure::usage(errors::rustc_needs_a_lone_file()));
    }
    let scratch = tempfile::tempdir().map_err(errors::no_temporary_directory)?;
    let mut rustc = command(compiler, scratch.path());
    if selection.syntax == Some(mir::Syntax::Intel) {
        rustc.arg("-Cllvm-args=-x86-asm-syntax=intel");
    }

    let text = match request {
        Request::Printed(flags) => run(rustc.args(flags))?,
        Request::Dumped(pass) => {
            let directory = format!("-Zdump-mir-dir={}", scratch.path().join("mir").display());
            let verdict =
                run(rustc.arg(format!("-Zdump-mir={pass}")).args([&directory, "--emit=mir"]));
            // A body with a borrow error is dumped all the same.
            let text = dumps(&scratch.path().join("mir"), pass)?;
            if text.is_empty() { verdict? } else { text }
        }
    };
    // A path's last word is all that rustc's headings and symbols are sure to share with ours.
    let name = selection.function.as_deref().and_then(|path| path.rsplit("::").next());
    let lines = chosen_lines(&text, view, name, &compiler.config().crate_name());
    if lines.is_empty() {
        return Ok(as_listing(vec![
            "// rustc printed nothing for this: it may have inlined it, or left it out",
        ]));
    }
    Ok(as_listing(lines))
}

/// With the flags of this compiler that bear on what is printed.
fn command(compiler: &Compiler, scratch: &Path) -> Command {
    let config = compiler.config();
    let mut rustc = Command::new("rustc");
    // The `-Z` flags only print. This lets a stable rustc take them.
    rustc.env("RUSTC_BOOTSTRAP", "1").args(["--cap-lints=allow", "--error-format=short"]);
    rustc.current_dir(config.source_directory()).envs(config.variables.iter().cloned());
    rustc.arg("--out-dir").arg(scratch);
    rustc.arg(format!("--crate-name={}", config.crate_name()));
    rustc.arg(format!("--edition={}", config.edition.year()));
    rustc.arg(format!("-Copt-level={}", config.opt_level));
    rustc.arg(format!("--target={}", config.target.triple));
    rustc.args(config.crate_types.iter().map(|kind| format!("--crate-type={kind}")));
    rustc.args(config.processor.name.iter().map(|cpu| format!("-Ctarget-cpu={cpu}")));
    rustc.args(config.overflow_checks.map(|on| format!("-Coverflow-checks={on}")));
    rustc.args(config.debug_assertions.map(|on| format!("-Cdebug-assertions={on}")));
    if config.test {
        rustc.arg("--test");
    }
    if config.panic_aborts {
        rustc.arg("-Cpanic=abort");
    }
    for feature in &config.processor.features {
        rustc.arg(format!("-Ctarget-feature={feature}"));
    }
    for (name, value) in &config.cfg {
        rustc.arg("--cfg").arg(value.as_ref().map_or(name.clone(), |it| format!("{name}={it:?}")));
    }
    // A name that starts with `-` must not be taken for a flag.
    rustc.arg(Path::new(".").join(&config.input));
    rustc
}

fn run(rustc: &mut Command) -> Fallible<String> {
    let output = rustc.output().map_err(errors::no_rustc)?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(errors::other_side_fails(complaint.lines().next().unwrap_or_default()).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The text of the bodies after `pass`, one after another.
fn dumps(directory: &Path, pass: &str) -> Fallible<String> {
    let ends = [format!(".{pass}.after.mir"), format!(".{pass}.0.mir")];
    let files = directory.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<_> =
        files.filter(|path| ends.iter().any(|end| path.to_string_lossy().ends_with(end))).collect();
    files.sort();

    let mut text = String::new();
    for path in files {
        text += &fs::read_to_string(&path).map_err(|cause| errors::unreadable(&path, cause))?;
    }
    Ok(text)
}

/// The lines that our listing would show too: no directives, and only the function called `name`.
fn chosen_lines<'a>(text: &'a str, view: View, name: Option<&str>, krate: &str) -> Vec<&'a str> {
    let mut lines: Vec<&str> = text.lines().filter(|line| !is_noise(line, view)).collect();
    let Some(name) = name else { return lines };

    let mut is_inside = false;
    lines.retain(|line| {
        is_inside = starts_function(line, view, name, krate).unwrap_or(is_inside);
        is_inside
    });
    lines
}

fn is_noise(line: &str, view: View) -> bool {
    let code = line.trim_start();
    match view {
        View::Asm => code.starts_with('.') && !code.starts_with(".LBB"),
        View::Llvm => {
            code.is_empty() || code.starts_with(['!', ';']) || code.starts_with("attributes ")
        }
        _ => {
            code.is_empty() || code.starts_with("StorageLive(") || code.starts_with("StorageDead(")
        }
    }
}

/// If the line starts some part of the text, whether that is the function called `name`.
fn starts_function(line: &str, view: View, name: &str, krate: &str) -> Option<bool> {
    let is_its_path = |path: &str| words(path).any(|word| word == name);
    let is_its_symbol = |symbol: &str| is_symbol_of(symbol.trim_matches('"'), name, krate);
    match view {
        View::Asm => line.strip_suffix(':').filter(|_| !line.starts_with('.')).map(is_its_symbol),
        View::Llvm if line.starts_with("declare ") => Some(false),
        View::Llvm => {
            let (_, from_symbol) = line.strip_prefix("define ")?.split_once('@')?;
            from_symbol.split('(').next().map(is_its_symbol)
        }
        View::Mir | View::Borrows | View::Drops | View::Coroutines => {
            line.strip_prefix("// MIR for ").map(is_its_path)
        }
        View::Thir => line.strip_prefix("DefId(").map(is_its_path),
        View::Mono => Some(is_its_path(line)),
        // These are printed for the whole crate only.
        _ => Some(true),
    }
}

/// The library may have a function of the same name, and its instances may mention this one.
fn is_symbol_of(symbol: &str, name: &str, krate: &str) -> bool {
    let Ok(demangled) = rustc_demangle::try_demangle(symbol) else { return symbol == name };
    let path = format!("{demangled:#}");
    let path = path.split("::<").next().unwrap_or_default();

    // A method's path starts with its impl: `<u8 as app::Trait>::method`.
    let prefix = format!("{krate}::");
    let own_part = match path.rsplit_once(">::") {
        Some((of_impl, method)) => of_impl.contains(&prefix).then_some(method),
        None => path.strip_prefix(&prefix),
    };
    own_part.is_some_and(|part| words(part).any(|word| word == name))
}

fn words(path: &str) -> impl Iterator<Item = &str> {
    path.split(|it: char| !it.is_alphanumeric() && it != '_')
}

fn as_listing(lines: Vec<&str>) -> Listing {
    let mut out = Printer::default();
    for line in &lines {
        // We line an instruction's operands up with spaces, and LLVM with a tab.
        match line.trim().split_once('\t') {
            Some((mnemonic, operands)) => out.plain(format_args!("{mnemonic:7} {operands}")),
            None => out.plain(line.trim()),
        };
        out.newline();
    }

    let mut listing = out.finish();
    for (printed, line) in listing.lines.iter_mut().zip(lines) {
        let indent = line.replace('\t', "    ");
        printed.depth = (indent.len() - indent.trim_start().len()).div_ceil(4) as u32;
    }
    listing
}
