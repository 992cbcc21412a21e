//! What surrounds a whole program: the system that starts it, and the C library that it calls.
//!
//! The standard library runs here unchanged, as MIR like the rest. Only where it calls C does the
//! machine step in, and do by hand what that function would have done.

mod c_library;
mod files;
mod floats;
mod host;
mod threads;

use base::target::POINTER_SIZE;
use base::{DefId, Diagnostic, HashMap};
use hir::{HirLookups, HirQueries, LangItem};
use query::{Cx, InputQueries};
use types::*;

use crate::functions::{Callee, symbol_of};
use crate::machine::{After, Fallible, Machine, Stop};
use crate::memory::{Byte, Kind, Word};
use crate::places::{Place, Value};
pub(crate) use host::Sandbox;
pub use host::{Answer, Change, FileCall, Host};
use threads::Threads;

/// As a shell reports a program that `SIGABRT` stopped.
const ABORTED: u8 = 134;

/// How a run ended.
pub struct Ending {
    /// The program's own exit status, or 1 if the interpreter stopped it.
    pub status: u8,
    /// Why it was stopped, or what it leaked.
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct Process<'a> {
    host: &'a mut dyn Host,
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
pub fn run(cx: &Cx, host: &mut dyn Host) -> Ending {
    run_with(cx, host, |machine| machine.step())
}

/// As [`run`], with `step` in charge of taking each step.
pub(crate) fn run_with<'a>(
    cx: &'a Cx,
    host: &'a mut dyn Host,
    step: impl FnMut(&mut Machine<'a>) -> Fallible,
) -> Ending {
    let (mut machine, environment) = (Machine::new(cx), host.environment());
    let (threads, environ, directories, paths) = Default::default();
    machine.process = Some(Process { host, threads, environment, environ, directories, paths });
    machine.functions.are_optimized = cx.options().interpret_optimized;
    let Err(stop) = machine.run_main(step);
    let diagnostics = Vec::from_iter(machine.program_error(&stop));
    match stop {
        Stop::Exit(status) => Ending { status, diagnostics: machine.leaks() },
        Stop::Abort | Stop::StackOverflow => Ending { status: ABORTED, diagnostics },
        _ => Ending { status: 1, diagnostics },
    }
}

impl<'a> Machine<'a> {
    fn process(&mut self) -> &mut Process<'a> {
        self.process.as_mut().expect("only a program calls C")
    }

    /// Does what the C `main` of an executable does.
    fn run_main(
        &mut self,
        step: impl FnMut(&mut Self) -> Fallible,
    ) -> Fallible<std::convert::Infallible> {
        let main = self.cx.entry_point().ok_or(Stop::Reported)?;
        let generics = self.cx.generics_of(main).identity().erase_regions();
        let Callee::Body(function) = self.functions.get(self.cx, Instance::Item(main, generics))
        else {
            return Err(Stop::Unable("a `main` that is written in C".to_owned()));
        };
        let output = GenericArgs::of_types([function.body.return_ty()]);
        let arguments = self.process().host.arguments();
        let main = self.global(Kind::Function(Instance::Item(main, generics)))?;
        let args = [main, Word::number(arguments.len() as u64), self.new_strings(&arguments)?];
        let status = self.new_place(Ty::int(IntTy::I32), None)?;
        let start = Instance::Item(self.cx.lang_item(LangItem::Start), output);
        self.call_instance(start, args.map(Value::Word).to_vec(), After::outermost(Some(status)))?;
        self.run_threads(step)?;
        Err(Stop::Exit(self.read_word(Value::At(status))?.bits as u8))
    }

    /// Gives a `static` of an `extern` block its first value.
    pub(crate) fn load_foreign_static(&mut self, def: DefId) -> Fallible {
        let symbol = symbol_of(self.cx, def);
        if self.process.is_none() || symbol != "environ" {
            return Err(Stop::Unable(format!("the C variable `{symbol}` has no value here")));
        }
        let variable = self.globals[&Kind::Static(def)];
        self.process().environ.push(variable);
        self.publish_environment()
    }

    fn publish_environment(&mut self) -> Fallible {
        let (entries, variables) =
            (self.process().environment.clone(), self.process().environ.clone());
        let list = self.new_strings(&entries)?;
        variables.into_iter().try_for_each(|variable| self.store(variable, POINTER_SIZE, list))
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
        self.put_string(pointer, bytes).map(|()| pointer)
    }

    fn put_string(&mut self, to: Word, text: &[u8]) -> Fallible {
        self.put_bytes(to, &[text, &[0]].concat())
    }

    fn put_bytes(&mut self, to: Word, bytes: &[u8]) -> Fallible {
        for (target, &value) in self.write_bytes(to, bytes.len() as u64)?.iter_mut().zip(bytes) {
            *target = Byte { value: Some(value), provenance: None };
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
        after.destination.map_or(Ok(()), |place: Place| self.write(place, Value::Word(result)))?;
        self.resume(after)
    }
}
