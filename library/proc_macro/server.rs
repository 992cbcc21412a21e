//! The `main` of a crate of macros, and its conversation with the compiler.
//!
//! ```text
//! compiler                              macro
//! the macro's name and its tokens  ->
//!                                  <-   a question, such as "lex this text"
//! the answer                       ->   (any number of times)
//!                                  <-   its output, or the message of its panic
//! ```
//!
//! Both directions use one socket, which the program is given as its standard input.

use super::wire::{Reader, Writer};
use super::{Span, TokenStream};
use crate::any::Any;
use crate::boxed::Box;
use crate::cell::RefCell;
use crate::fs::File;
use crate::io::{self, Read, Write};
use crate::os::fd::{AsFd, AsRawFd};
use crate::panic::{self, AssertUnwindSafe};
use crate::process::ExitCode;
use crate::string::String;
use crate::sys;
use crate::vec::Vec;

// The first word of what the macro sends.
const OUTPUT: u32 = 0;
const PANIC: u32 = 1;
const LEX: u32 = 2;
const STRINGIFY: u32 = 3;
const DESCRIBE: u32 = 4;

thread_local! {
    static COMPILER: RefCell<Option<File>> = const { RefCell::new(None) };
}

/// The function behind a macro.
pub(crate) enum Macro {
    /// That of a derive, or of a macro that is called with `!`.
    Unary(fn(TokenStream) -> TokenStream),
    /// That of an attribute, which takes its own arguments and then the item.
    Binary(fn(TokenStream, TokenStream) -> TokenStream),
}

/// Expands one call of one of `macros`.
pub(crate) fn main(macros: &[(&str, Macro)]) -> ExitCode {
    // A macro that loops must not outlive a compiler that is killed.
    sys::process::die_with_parent();
    let Ok(request) = connect() else {
        eprintln!("this is a crate of procedural macros, which only the compiler can run");
        return ExitCode::FAILURE;
    };
    let mut request = Reader(&request);
    let name = request.text();
    let (_, function) = macros.iter().find(|(it, _)| *it == name).expect("the macro is ours");

    // The compiler reports a panic, at the macro's call.
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| match function {
        Macro::Unary(function) => function(request.stream()),
        Macro::Binary(function) => function(request.stream(), request.stream()),
    }));

    // The compiler ends this process as soon as it has the outcome.
    let _ = io::stdout().flush();
    let sent = match outcome {
        Ok(output) => send(Writer::starting_with(OUTPUT).stream(&output)),
        Err(payload) => send(Writer::starting_with(PANIC).text(message_of(&*payload))),
    };
    if sent.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Moves the socket out of the macro's reach, and reads the request.
fn connect() -> io::Result<Vec<u8>> {
    let socket = File::from(io::stdin().as_fd().try_clone_to_owned()?);
    let nothing = File::open("/dev/null")?;
    // SAFETY: both are open, and nothing has been read from standard input yet.
    unsafe { sys::files::dup2(nothing.as_raw_fd(), 0) };
    COMPILER.set(Some(socket));
    receive()
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    let formatted = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(formatted).unwrap_or("")
}

/// Whether this thread is running a procedural macro. Elsewhere, making a token panics.
pub fn is_available() -> bool {
    COMPILER.with_borrow(Option::is_some)
}

pub(super) fn require() {
    assert!(is_available(), "procedural macro API is used outside of a procedural macro");
}

fn with_compiler<R>(talk: impl FnOnce(&File) -> R) -> R {
    require();
    COMPILER.with_borrow(|socket| talk(socket.as_ref().expect("it is available")))
}

/// Each message comes after its length.
fn send(message: &Writer) -> io::Result<()> {
    let framed = [&(message.0.len() as u32).to_le_bytes()[..], &message.0].concat();
    with_compiler(|mut socket| socket.write_all(&framed))
}

fn receive() -> io::Result<Vec<u8>> {
    with_compiler(|mut socket| {
        let mut length = [0; 4];
        socket.read_exact(&mut length)?;
        let mut message = vec![0; u32::from_le_bytes(length) as usize];
        socket.read_exact(&mut message)?;
        Ok(message)
    })
}

fn ask<R>(question: &Writer, read: impl FnOnce(&mut Reader<'_>) -> R) -> R {
    let answer = send(question).and_then(|()| receive()).expect("the compiler is listening");
    read(&mut Reader(&answer))
}

pub(super) fn lex(text: &str) -> Option<TokenStream> {
    ask(Writer::starting_with(LEX).text(text), |answer| answer.flag().then(|| answer.stream()))
}

pub(super) fn stringify(stream: &TokenStream) -> String {
    ask(Writer::starting_with(STRINGIFY).stream(stream), |answer| answer.text().to_owned())
}

/// What the compiler knows of a span.
pub(super) struct Description {
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) text: Option<String>,
}

pub(super) fn describe(span: Span) -> Description {
    ask(Writer::starting_with(DESCRIBE).span(span), |answer| Description {
        file: answer.text().to_owned(),
        line: answer.word() as usize,
        column: answer.word() as usize,
        text: answer.flag().then(|| answer.text().to_owned()),
    })
}
