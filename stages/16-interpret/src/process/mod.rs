//! What surrounds a whole program: the system that starts it, and the C library that it calls.
//!
//! The standard library runs here unchanged, as MIR like the rest. Only where it calls C does the
//! machine step in, and do by hand what that function would have done.

mod c_library;
mod error_texts;
mod files;
mod floats;
mod heap;
mod host;
mod processor;
mod random;
mod threads;

use std::cell::{RefCell, RefMut};
use std::convert::Infallible;
use std::rc::Rc;

use base::target::POINTER_SIZE;
use base::{Aliasing, DefId, Diagnostic, HashMap};
use hir::{HirLookups, HirQueries, LangItem};
use query::{Cx, InputQueries};
use types::*;

use crate::errors::Unable;
use crate::functions::{Callee, symbol_of};
use crate::leaks::leaks;
use crate::machine::{After, Fallible, Machine, Stop};
use crate::memory::{Byte, Kind, Word, encode};
use crate::places::{Place, Value};
pub(crate) use c_library::UNWINDER;
pub use host::{Answer, Change, FileCall, Host};
use threads::Threads;

/// As a shell reports a program that `SIGABRT` stopped.
const ABORTED: u8 = 134;

/// How a run ended.
#[derive(Clone)]
pub struct Ending {
    /// The program's own exit status, or 1 if the interpreter stopped it.
    pub status: u8,
    /// Why it was stopped, or what it leaked.
    pub diagnostics: Vec<Diagnostic>,
}

/// A copy shares the host. All else is its own.
#[derive(Clone)]
pub(crate) struct Process<'a> {
    host: Rc<RefCell<dyn Host + 'a>>,
    /// Where the main thread leaves the exit status, once it has been started.
    status: Option<Place>,
    threads: Threads,
    /// Each is `NAME=VALUE`.
    environment: Vec<Vec<u8>>,
    /// The program's declarations of `environ`, which must follow each change.
    environ: Vec<Word>,
    /// The names that are still to come from each open directory, by its address.
    directories: HashMap<u64, std::vec::IntoIter<Vec<u8>>>,
    /// The path by which each open file was opened.
    paths: HashMap<i32, Vec<u8>>,
}

/// Runs the program of a crate that has a `main` and no errors.
pub fn run(cx: &Cx, host: impl Host) -> Ending {
    let mut machine = Machine::for_program(cx, Rc::new(RefCell::new(host)));
    let mut run_to_the_end = || -> Fallible<Infallible> {
        machine.start_main()?;
        loop {
            machine.schedule()?;
            machine.step()?;
        }
    };
    let Err(stop) = run_to_the_end();
    machine.ending(&stop)
}

impl<'a> Machine<'a> {
    pub(crate) fn for_program(cx: &'a Cx, host: Rc<RefCell<dyn Host + 'a>>) -> Machine<'a> {
        let environment = host.borrow().environment();
        let mut machine = Machine::new(cx);
        machine.functions.are_optimized = cx.options().interpret_optimized;
        machine.checks = cx.options().interpret_checks;
        // The passes count on the aliasing rules, but do not keep to them in what they write.
        if machine.functions.are_optimized {
            machine.checks.aliasing = Aliasing::Off;
        }
        machine.process = Some(Process {
            host,
            status: None,
            threads: Threads::default(),
            environment,
            environ: Vec::new(),
            directories: HashMap::default(),
            paths: HashMap::default(),
        });
        machine
    }

    pub(crate) fn ending(&self, stop: &Stop) -> Ending {
        let status = match *stop {
            Stop::Exit(status) => return Ending { status, diagnostics: leaks(&self.memory) },
            Stop::Abort | Stop::StackOverflow { .. } => ABORTED,
            Stop::Undefined(_)
            | Stop::Panic(_)
            | Stop::Unable(_)
            | Stop::Reported
            | Stop::Unwatchable(_)
            | Stop::Deadlock => 1,
        };
        Ending { status, diagnostics: Vec::from_iter(self.program_error(stop)) }
    }

    fn process(&mut self) -> &mut Process<'a> {
        self.process.as_mut().expect("only a program calls C")
    }

    fn host(&mut self) -> RefMut<'_, dyn Host + 'a> {
        self.process().host.borrow_mut()
    }

    /// Begins what the C `main` of an executable does: `exit(start(main, argc, argv))`.
    pub(crate) fn start_main(&mut self) -> Fallible {
        let def = self.cx.entry_point().ok_or(Stop::Reported)?;
        let main = Instance::Item(def, self.cx.generics_of(def).identity().erase_regions());
        let Callee::Body(function) = self.functions.get(self.cx, main) else {
            return Err(Unable::MainInC.into());
        };
        let output = GenericArgs::of_types([function.body.return_ty()]);
        let start = Instance::Item(self.cx.lang_item(LangItem::Start), output);

        let arguments = self.host().arguments();
        let main = self.global(Kind::Function(main))?;
        let args = [main, Word::number(arguments.len() as u64), self.new_strings(&arguments)?];
        let status = self.new_place(Ty::int(IntTy::I32), None)?;
        self.process().status = Some(status);
        self.call_instance(start, args.map(Value::Word).to_vec(), After::outermost(Some(status)))
    }

    /// Ends it, once `start` has returned.
    fn exit_from_main(&mut self) -> Fallible {
        let status = self.process().status.expect("`main` was started");
        Err(Stop::Exit(self.read_word(Value::At(status))?.bits as u8))
    }

    /// Gives a `static` of an `extern` block its first value.
    pub(crate) fn load_foreign_static(&mut self, def: DefId) -> Fallible {
        let symbol = symbol_of(self.cx, def);
        if self.process.is_none() || symbol != "environ" {
            return Err(Unable::UnknownCVariable(symbol).into());
        }
        let variable = self.globals[&Kind::Static(def)];
        self.process().environ.push(variable);
        self.publish_environment()
    }

    /// Points each `environ` at a fresh copy of the environment.
    fn publish_environment(&mut self) -> Fallible {
        let entries = self.process().environment.clone();
        let list = self.new_strings(&entries)?;
        for variable in self.process().environ.clone() {
            // This write is the C library's, and none of the program's rules apply to it.
            encode(list, self.memory.bytes_mut(variable, POINTER_SIZE)?);
        }
        Ok(())
    }

    /// A list of strings that ends with a null pointer, like `argv`.
    fn new_strings(&mut self, strings: &[Vec<u8>]) -> Fallible<Word> {
        let list = self.new_bytes(&vec![0; (strings.len() + 1) * POINTER_SIZE as usize])?;
        for (index, string) in (0..).zip(strings) {
            let string = self.new_bytes(string)?;
            self.store(list.offset(index * POINTER_SIZE), POINTER_SIZE, string)?;
        }
        Ok(list)
    }

    /// Memory of the C library's that holds `bytes`, and then a zero.
    fn new_bytes(&mut self, bytes: &[u8]) -> Fallible<Word> {
        let pointer =
            self.memory.allocate(Kind::System, bytes.len() as u64 + 1, POINTER_SIZE, None)?;
        self.memory.expose(pointer);
        self.put_string(pointer, bytes)?;
        Ok(pointer)
    }

    fn put_string(&mut self, to: Word, text: &[u8]) -> Fallible {
        self.put_bytes(to, &[text, &[0]].concat())
    }

    fn put_bytes(&mut self, to: Word, bytes: &[u8]) -> Fallible {
        for (target, &value) in self.write_bytes(to, bytes.len() as u64)?.iter_mut().zip(bytes) {
            *target = Byte::plain(value);
        }
        Ok(())
    }

    /// The bytes up to the first zero.
    fn string_at(&mut self, pointer: Word) -> Fallible<Vec<u8>> {
        let bytes = (0..).map(|offset| Ok(self.load(pointer.offset(offset), 1)?.bits as u8));
        bytes.take_while(|byte| !matches!(byte, Ok(0))).collect()
    }

    /// Ends a call of a C function.
    fn give(&mut self, result: Word, after: After) -> Fallible {
        if let Some(destination) = after.destination {
            self.write(destination, Value::Word(result))?;
        }
        self.resume(after)
    }
}
