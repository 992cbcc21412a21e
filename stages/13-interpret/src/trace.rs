//! Watches the user's own code run: as lines of text, or as steps for the viewer.
//!
//! ```text
//! sum.rs:3:9    total = Add(copy total, copy n)    // total = 6
//! ```
//!
//! A call of the library is two events, the call and its return, however much happens in between.

use std::cell::RefCell;

use std::rc::Rc;

use base::listing::{Change, Step};
use base::{DefId, Listing, Origin, Printer};
use mir::{BasicBlock, BodyPrinter, StatementKind, TerminatorKind};
use query::Cx;

use crate::functions::Function;
use crate::machine::{Fallible, Machine, Stop};
use crate::places::Place;
use crate::process::{Ending, Host, Sandbox, run_with};

/// The viewer gets no more steps than this, out of no more of the machine's own.
const SHOWN_LIMIT: usize = 400;
const STEP_LIMIT: u32 = 2_000_000;

/// A statement that has just run, a terminator that is about to, or a call that has returned.
struct Event {
    function: Rc<Function>,
    block: BasicBlock,
    statement: usize,
    origin: Origin,
    is_return: bool,
    wrote: Option<mir::Place>,
}

/// Runs the program, and gives `print` one line for each step of its own code.
pub fn trace(cx: &Cx, host: &mut dyn Host, print: &mut dyn FnMut(&str)) -> Ending {
    run_with(cx, host, |machine| {
        machine.watched_step(|machine, event| {
            let depth =
                machine.stack.iter().rev().take(40).filter(|frame| frame.function.is_users).count();
            let (at, indent) = (machine.position(event.origin), "  ".repeat(depth));
            let effect = machine.effect(event).map(|effect| format!("    // {effect}"));
            let code = if event.is_return { "(returned)".to_owned() } else { event.code(cx) };
            print(&format!("{at:<20}{indent}{code}{}", effect.unwrap_or_default()));
        })
    })
}

/// The first steps that the `wanted` functions take, each with its block and its locals. The
/// program runs with no input and no files, so looking at it changes nothing.
pub fn steps(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Vec<Step> {
    let (output, mut steps, mut budget) = (RefCell::default(), Vec::new(), 0..STEP_LIMIT);
    let mut is_cut_short = false;
    let ending = run_with(cx, &mut Sandbox::new(&output), |machine| {
        if steps.len() >= SHOWN_LIMIT || budget.next().is_none() {
            is_cut_short = true;
            return Err(Stop::Reported);
        }
        machine.watched_step(|machine, event| {
            if wanted(event.function.body.def) {
                steps.push(machine.snapshot(event, steps.len() + 1, &output.borrow()));
            }
        })
    });
    let mut out = Printer::default();
    for diagnostic in &ending.diagnostics {
        out.heading(format_args!("// {}", diagnostic.message)).newline();
    }
    match is_cut_short {
        true => out.comment("// no more steps are shown; `run --trace` prints all"),
        false => out.comment(format_args!("// exit status {}", ending.status)),
    };
    if let Some(last) = steps.last_mut() {
        last.listing.append(out.finish());
    }
    steps
}

impl Event {
    fn code(&self, cx: &Cx) -> String {
        let (body, mut out) = (&self.function.body, Printer::default());
        let (printer, block) = (BodyPrinter::new(cx, body), &body.blocks[self.block]);
        match block.statements.get(self.statement) {
            Some(statement) => printer.statement(&mut out, statement),
            None => printer.terminator(&mut out, &block.terminator),
        }
        out.finish().to_string().trim().to_owned()
    }
}

impl Machine<'_> {
    /// `watch` is called while the event's function is the innermost.
    fn watched_step(&mut self, mut watch: impl FnMut(&mut Self, &Event)) -> Fallible {
        let frame = self.frame();
        if !frame.function.is_users {
            return self.step();
        }
        let (function, block, statement) = (frame.function.clone(), frame.block, frame.statement);
        let (origin, blocks) = (frame.origin(), &function.body.blocks);
        let event = || Event {
            function: function.clone(),
            block,
            statement,
            origin,
            is_return: false,
            wrote: None,
        };
        if let Some(call) = frame.traced_call.take()
            && let TerminatorKind::Call { destination, target, .. } = blocks[call].terminator.kind
            && target == Some(block)
        {
            let (statement, origin) =
                (blocks[call].statements.len(), blocks[call].terminator.origin);
            watch(
                self,
                &Event {
                    block: call,
                    statement,
                    origin,
                    is_return: true,
                    wrote: Some(destination),
                    ..event()
                },
            );
        }
        match blocks[block].statements.get(statement).map(|statement| &statement.kind) {
            Some(&StatementKind::Assign(place, _)) => {
                self.step()?;
                watch(self, &Event { wrote: Some(place), ..event() });
                Ok(())
            }
            Some(_) => self.step(),
            None => {
                watch(self, &event());
                self.frame().traced_call = Some(block);
                self.step()
            }
        }
    }

    /// What the event wrote, as `place = value`.
    fn effect(&mut self, event: &Event) -> Option<String> {
        let name = BodyPrinter::new(self.cx, &event.function.body).place(event.wrote?);
        let place = self.place(event.wrote?).ok()?;
        Some(format!("{name} = {}", self.describe(place)))
    }

    fn snapshot(&mut self, event: &Event, number: usize, output: &[u8]) -> Step {
        let (body, name, mut out) =
            (&event.function.body, event.function.name(self.cx), Printer::default());
        let printer = BodyPrinter::new(self.cx, body);
        out.at(body.origin, |out| out.keyword("fn ").heading(&name).newline());
        out.indented(|out| printer.block(out, event.block));
        let mut listing = out.finish();
        // The function's name and the block's come before the statements.
        listing.lines[2 + event.statement].change = Some(Change::Added);
        listing
            .lines
            .iter_mut()
            .filter(|line| line.noise == Some(base::Noise::Cleanup))
            .for_each(|line| line.noise = None);
        listing.append(self.locals(&printer, event.wrote));
        listing.append(last_lines(output));
        let title = format!("step {number}{}", if event.is_return { " (returned)" } else { "" });
        Step { subject: name, ..Step::new(title, event.origin, listing) }
    }

    /// The locals that have memory now, with the one just written marked.
    fn locals(&mut self, printer: &BodyPrinter, wrote: Option<mir::Place>) -> Listing {
        let (function, pointers) = (self.frame().function.clone(), self.frame().locals.clone());
        let mut listing = Listing::default();
        for (local, pointer) in pointers.into_iter_enumerated() {
            let Some(pointer) = pointer else { continue };
            let (declaration, mut out) = (&function.body.locals[local], Printer::default());
            let value = self.describe(Place::new(pointer, declaration.ty));
            out.indented(|out| {
                out.at(declaration.origin, |out| {
                    out.name(printer.local(local)).plain(" = ").literal(value).newline();
                })
            });
            listing.lines.extend(out.finish().lines.into_iter().map(|mut line| {
                line.change = wrote.filter(|place| place.local == local).map(|_| Change::Added);
                line
            }));
        }
        listing
    }
}

fn last_lines(output: &[u8]) -> Listing {
    let (text, mut out) = (String::from_utf8_lossy(output), Printer::default());
    let lines: Vec<&str> = text.lines().rev().take(3).collect();
    for line in lines.into_iter().rev() {
        out.comment(format_args!("// printed: {line:?}")).newline();
    }
    out.finish()
}
