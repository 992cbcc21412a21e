//! Watches LLVM optimise: the text of some functions after each pass, and what each pass remarked.
//!
//! LLVM will write a file after each pass, if its command line says so. That command line belongs
//! to the whole process, so watching takes a lock which keeps every other compilation out. It also
//! reads the list of functions to print only once. So the list is fixed from the start, and we
//! rename the functions that we want to see.

use std::ffi::{CStr, CString, c_void};
use std::path::Path;
use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io, mem};

use inkwell::context::AsContextRef;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{core as c_api, support};

use crate::builder::Builder;
use crate::history::{self, Event, History};
use crate::machine::Machine;

/// How many functions can be watched at once.
pub(crate) const MOST_WATCHED: usize = 512;

/// Some word of each remark that is of use. Once one pass may remark, LLVM lets them all.
const TOPICS: [&str; 5] = ["inlined into", "vectorized", "interleaved", "unroll", "cost-model"];
/// A pass that does away with a loop prints nothing. One of these comes next, and prints its input.
const AFTER_A_LOOP: &str =
    "loop-instsimplify,loop-idiom,loop-rotate,loop-distribute,licm,simplifycfg,sroa";

static COMMAND_LINE: RwLock<()> = RwLock::new(());

/// Must come before LLVM's first pass.
pub(crate) fn configure() {
    let aliases: Vec<String> = (0..MOST_WATCHED).map(history::alias).collect();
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

/// Optimises the module, and gives the history of each of the functions in `symbols`.
pub(crate) fn watch(
    machine: &Machine,
    llvm: &Builder,
    symbols: &[&str],
) -> io::Result<Vec<History>> {
    for (number, symbol) in symbols.iter().enumerate() {
        let function = llvm.module.get_function(symbol).expect("the unit defines it");
        function.as_global_value().set_name(&history::alias(number));
    }

    let directory = tempfile::tempdir()?;
    let mut listener = Listener {
        directory: directory.path(),
        recorder: history::Recorder::new(symbols),
        outcome: Ok(()),
    };
    optimize_aloud(machine, llvm, &mut listener);
    listener.outcome?;

    let survives = |number| llvm.module.get_function(&history::alias(number)).is_some();
    Ok(listener.recorder.finish(survives))
}

/// A remark does not say which pass made it, nor in which function. But it comes just before that
/// pass's file. So whenever there is a remark, the files so far are read first.
struct Listener<'a> {
    directory: &'a Path,
    recorder: history::Recorder<'a>,
    outcome: io::Result<()>,
}

impl Listener<'_> {
    fn catch_up(&mut self) {
        let earlier = mem::replace(&mut self.outcome, Ok(()));
        self.outcome = earlier.and_then(|()| self.take_dumps());
    }

    /// A file's name starts with the number of its pass.
    fn take_dumps(&mut self) -> io::Result<()> {
        let mut files = self.directory.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        files.sort_by_cached_key(|file| {
            let name = file.file_name().into_string().ok()?;
            Some((name.split('-').next()?.parse::<u64>().ok()?, !name.ends_with("-before.ll")))
        });
        for file in files {
            self.recorder.record(Event::Dump(&String::from_utf8_lossy(&fs::read(file.path())?)));
            fs::remove_file(file.path())?;
        }
        Ok(())
    }
}

extern "C" fn hear(diagnostic: LLVMDiagnosticInfoRef, listener: *mut c_void) {
    // SAFETY: `listener` is the one that `optimize_aloud` lent to LLVM, and the text is ours to free.
    unsafe {
        let listener = &mut *listener.cast::<Listener>();
        let text = c_api::LLVMGetDiagInfoDescription(diagnostic);
        let remark = CStr::from_ptr(text).to_string_lossy();
        if TOPICS.iter().any(|topic| remark.contains(topic)) {
            listener.catch_up();
            listener.recorder.record(Event::Remark(&remark));
        }
        c_api::LLVMDisposeMessage(text);
    }
}

fn optimize_aloud(machine: &Machine, llvm: &Builder, listener: &mut Listener) {
    let _alone = COMMAND_LINE.write().unwrap_or_else(PoisonError::into_inner);
    // LLVM only ever adds to this list.
    static LISTED: Once = Once::new();
    LISTED.call_once(|| set_options(&[&format!("-print-before={AFTER_A_LOOP}")]));
    set_options(&[&format!("-ir-dump-directory={}", listener.directory.display())]);
    set_talkative(true);
    listener.recorder.record(Event::Input(&llvm.module.print_to_string().to_string_lossy()));

    // SAFETY: the handler is taken away again before the listener is next used.
    let listen = |handler, listener: *mut Listener| unsafe {
        c_api::LLVMContextSetDiagnosticHandler(llvm.context.as_ctx_ref(), handler, listener.cast());
    };
    listen(Some(hear), listener);
    machine.optimize(&llvm.module);
    listen(None, std::ptr::null_mut());

    set_talkative(false);
    listener.catch_up();
}

fn set_talkative(is_on: bool) {
    let passes = if is_on { "inline|loop-vectorize|loop-unroll" } else { "^$" };
    set_options(&[
        &format!("-print-after-all={is_on}"),
        &format!("-print-inst-debug-locs={is_on}"),
        &format!("-pass-remarks={passes}"),
        &format!("-pass-remarks-missed={passes}"),
        &format!("-pass-remarks-analysis={passes}"),
    ]);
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
