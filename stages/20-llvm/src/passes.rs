//! Watches LLVM optimise: the text of some functions after each pass, and the inliner's remarks.
//!
//! LLVM will write a file after each pass, if its command line says so. That command line belongs
//! to the whole process, so watching takes a lock which keeps every other compilation out. It also
//! reads the list of functions to print only once. So the list is fixed from the start, and we
//! rename the functions that we want to see.

use std::ffi::{CStr, CString, c_void};
use std::path::Path;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io};

use inkwell::context::AsContextRef;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{core as c_api, support};

use crate::builder::Builder;
use crate::machine::Machine;

/// How many functions can be watched at once.
pub(crate) const MOST_WATCHED: usize = 64;
const ALIAS: &str = "watched.";

static COMMAND_LINE: RwLock<()> = RwLock::new(());

/// One function's way through the passes.
#[derive(Default)]
pub(crate) struct History {
    /// Each pass with the text after it. The first is the input.
    pub(crate) versions: Vec<(String, String)>,
    /// The line of each call in it that the inliner looked at, and what the inliner said.
    pub(crate) remarks: Vec<(usize, String)>,
    pub(crate) survives: bool,
}

/// Must come before LLVM's first pass.
pub(crate) fn configure() {
    let aliases: Vec<String> = (0..MOST_WATCHED).map(alias).collect();
    set_options(&[&format!("-filter-print-funcs={}", aliases.join(",")), "-print-loop-func-scope"]);
}

pub(crate) fn without_printing() -> RwLockReadGuard<'static, ()> {
    COMMAND_LINE.read().unwrap_or_else(PoisonError::into_inner)
}

/// The syntax is on LLVM's command line too.
pub(crate) fn in_intel_syntax<R>(work: impl FnOnce() -> R) -> R {
    let _alone = COMMAND_LINE.write().unwrap_or_else(PoisonError::into_inner);
    set_options(&["-x86-asm-syntax=intel"]);
    let result = work();
    set_options(&["-x86-asm-syntax=att"]);
    result
}

fn alias(number: usize) -> String {
    format!("{ALIAS}{number}.f")
}

/// Optimises the module, and gives the history of each of the functions in `symbols`.
pub(crate) fn watch(
    machine: &Machine,
    llvm: &Builder,
    symbols: &[&str],
) -> io::Result<Vec<History>> {
    let directory = tempfile::tempdir()?;
    for (number, symbol) in symbols.iter().enumerate() {
        let function = llvm.module.get_function(symbol).expect("the unit defines it");
        function.as_global_value().set_name(&alias(number));
    }

    let mut dumps = vec![("input".to_owned(), llvm.module.print_to_string().to_string())];
    let remarks = optimize_aloud(machine, llvm, &directory.path().to_string_lossy());
    dumps.extend(read_dumps(directory.path())?);

    let mut histories: Vec<History> = symbols.iter().map(|_| History::default()).collect();
    for (pass, text) in &dumps {
        for (number, function) in watched_in(text) {
            histories[number].versions.push((pass.clone(), restored(function, symbols)));
        }
    }
    for (number, line, words) in remarks.iter().filter_map(|remark| parse_remark(remark)) {
        histories[number].remarks.push((line, restored(words, symbols)));
    }
    for (number, history) in histories.iter_mut().enumerate() {
        history.survives = llvm.module.get_function(&alias(number)).is_some();
    }
    Ok(histories)
}

/// The name of each pass and what it printed, in order. A file's name starts with its number, and
/// its text with `; *** IR Dump After PASS on ..`.
fn read_dumps(directory: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = directory.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    files.sort_by_cached_key(|file| {
        file.file_name().to_str()?.split('-').next()?.parse::<u64>().ok()
    });

    let mut dumps = Vec::new();
    for file in files {
        let text = String::from_utf8_lossy(&fs::read(file.path())?).into_owned();
        let title = text.split_once("After ").and_then(|(_, rest)| rest.split([' ', '<']).next());
        dumps.push((title.unwrap_or_default().to_owned(), text));
    }
    Ok(dumps)
}

/// The number and the text of each watched function in a dump.
fn watched_in(dump: &str) -> impl Iterator<Item = (usize, &str)> {
    dump.match_indices("\ndefine ").filter_map(|(start, _)| {
        let function = dump[start + 1..].split("\n}").next()?;
        Some((number_after("@", function.lines().next()?)?, function))
    })
}

/// Of `main.rs:7:0: 'f' inlined into 'watched.3.f' ..`, the 3, the 7, and all from `'f'` on.
fn parse_remark(remark: &str) -> Option<(usize, usize, &str)> {
    let number = number_after("inlined into '", remark)?;
    let (place, words) = remark.split_at(remark.find(" '")?);
    let line = place.rsplit(':').nth(2).and_then(|line| line.parse().ok()).unwrap_or(0);
    Some((number, line, words.trim_start()))
}

/// The text with each function's own symbol in the place of its alias.
fn restored(text: &str, symbols: &[&str]) -> String {
    let mut text = text.to_owned();
    for (number, symbol) in symbols.iter().enumerate() {
        text = text.replace(&alias(number), symbol);
    }
    text
}

/// The number of the watched function whose name follows `prefix`.
fn number_after(prefix: &str, text: &str) -> Option<usize> {
    let (number, rest) = text.split_once(&format!("{prefix}{ALIAS}"))?.1.split_once(".f")?;
    // A pass may make a new function, and name it after the old one.
    if rest.starts_with('.') { None } else { number.parse().ok() }
}

/// Leaves a file for each pass in `directory`, and gives the remarks.
fn optimize_aloud(machine: &Machine, llvm: &Builder, directory: &str) -> Vec<String> {
    extern "C" fn hear(diagnostic: LLVMDiagnosticInfoRef, remarks: *mut c_void) {
        // SAFETY: `remarks` is the vector below, and the text is ours to free.
        unsafe {
            let text = c_api::LLVMGetDiagInfoDescription(diagnostic);
            (*remarks.cast::<Vec<String>>()).push(CStr::from_ptr(text).to_string_lossy().into());
            c_api::LLVMDisposeMessage(text);
        }
    }
    let _alone = COMMAND_LINE.write().unwrap_or_else(PoisonError::into_inner);
    let mut remarks: Vec<String> = Vec::new();
    // SAFETY: the handler is taken away again before the vector moves.
    let listen = |handler, remarks: *mut Vec<String>| unsafe {
        c_api::LLVMContextSetDiagnosticHandler(llvm.context.as_ctx_ref(), handler, remarks.cast());
    };
    listen(Some(hear), &raw mut remarks);
    let dump = format!("-ir-dump-directory={directory}");
    set_options(&[
        "-print-after-all",
        &dump,
        "-pass-remarks=inline",
        "-pass-remarks-missed=inline",
    ]);
    machine.optimize(&llvm.module);
    set_options(&["-print-after-all=false", "-pass-remarks=^$", "-pass-remarks-missed=^$"]);
    listen(None, std::ptr::null_mut());
    remarks
}

fn set_options(options: &[&str]) {
    let words = ["cutaway"].iter().chain(options);
    let words: Vec<CString> =
        words.map(|&word| CString::new(word).expect("it has no NUL")).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).collect();
    // SAFETY: the strings outlive the call, and no other thread is running a pass.
    unsafe {
        support::LLVMParseCommandLineOptions(words.len() as i32, pointers.as_ptr(), c"".as_ptr())
    };
}
