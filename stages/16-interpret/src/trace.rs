//! Shows the user's own code as it runs, one step of MIR at a time.
//!
//! ```text
//! sum.rs:3:9    total = Add(total, n)    // total = 6
//! ```
//!
//! A call of the library is two steps, the call and its return, however much happens in between.

use std::cell::RefCell;
use std::rc::Rc;

use base::listing::{Change, Line};
use base::{DefId, Listing, Origin, Printer};
use hir::HirQueries;
use mir::{Body, BodyPrinter};
use query::Cx;

use crate::machine::Machine;
use crate::picture;
use crate::places::Place;
use crate::process::{Ending, Host};
use crate::watching::{Event, Grain, Holding, MirStep, Sandbox, Waiting, Watcher};

/// A listing is held whole, so it must end: after so many lines, or so many of the machine's steps.
const MOST_LINES: usize = 20_000;
const MOST_STEPS: u64 = 2_000_000;
/// A line of text is indented for no more calls than this.
const DEEPEST_INDENT: usize = 40;

/// Runs the program, and gives `print` one line for each step of its own code.
pub fn trace(cx: &Cx, host: impl Host, print: &mut dyn FnMut(&str)) -> Ending {
    let mut machine = Machine::for_program(cx, Rc::new(RefCell::new(host)));
    let mut watcher = Watcher::start(&mut machine, Grain::Statements);
    loop {
        match watcher.next_event(&mut machine) {
            Event::Step(step) => print(&machine.traced(step)),
            Event::End(ending) => return Rc::unwrap_or_clone(ending),
            Event::Line(_) | Event::StillBusy | Event::Panic => {}
        }
    }
}

/// The steps that the `wanted` functions take in the sandbox, one on each line.
pub fn listing(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Listing {
    let mut machine = Machine::for_sandbox(cx, Rc::new(RefCell::new(Sandbox::new(cx))));
    let mut watcher = Watcher::start(&mut machine, Grain::Statements);
    let mut listing = Listing::default();
    let mut last_function = None;

    let ending = loop {
        if listing.lines.len() >= MOST_LINES || watcher.steps > MOST_STEPS {
            break None;
        }
        let step = match watcher.next_event(&mut machine) {
            Event::Step(step) if wanted(machine.frame().function.body.def) => step,
            Event::End(ending) => break Some(ending),
            Event::Step(_) | Event::Line(_) | Event::StillBusy | Event::Panic => continue,
        };

        let function = machine.frame().function.instance;
        if last_function.replace(function) != Some(function) {
            listing.append(machine.heading());
        }
        listing.lines.push(Line { depth: 1, ..machine.line(step) });
    };
    listing.append(last_words(cx, ending.as_deref()));
    listing
}

/// One step, with its block, the function's locals, and the latest output.
pub(crate) fn snapshot(
    machine: &mut Machine,
    event: &Event,
    waiting: &Waiting,
    sandbox: &Sandbox,
) -> Listing {
    let Event::Step(step) = *event else {
        return picture::take(machine, event, waiting, sandbox, false).listing();
    };
    let function = machine.frame().function.clone();
    let printer = BodyPrinter::new(machine.cx, &function.body);

    let mut listing = machine.heading();
    let mut out = Printer::default();
    out.indented(|out| printer.block(out, step.block));
    listing.lines.extend(out.finish().lines);
    // The function's name and the block's come before the statements.
    listing.lines[2 + step.statement].change = Some(Change::Added);
    // A cleanup block is usually hidden, but here it is what is running.
    for line in &mut listing.lines {
        line.noise.take_if(|noise| *noise == base::Noise::Cleanup);
    }
    listing.append(machine.locals(&printer, step.wrote));

    let mut out = Printer::default();
    for line in sandbox.last_lines(3) {
        out.comment(format_args!("// printed: {line:?}")).newline();
    }
    listing.append(out.finish());
    listing
}

/// There is no ending if the listing was cut short.
fn last_words(cx: &Cx, ending: Option<&Ending>) -> Listing {
    let mut out = Printer::default();
    for diagnostic in ending.iter().flat_map(|ending| &ending.diagnostics) {
        out.literal(format_args!("// {}", diagnostic.message)).newline();
    }
    match ending {
        None => out.comment("// no more steps are listed; the viewer and `run --trace` have all"),
        Some(_) if cx.entry_point().is_none() => out.comment("// there is no `main` to run"),
        Some(ending) => out.comment(format_args!("// exit status {}", ending.status)),
    };
    out.finish()
}

impl MirStep {
    fn origin(self, body: &Body) -> Origin {
        let block = &body.blocks[self.block];
        block.statements.get(self.statement).map_or(block.terminator.origin, |it| it.origin)
    }
}

impl Machine<'_> {
    fn traced(&mut self, step: MirStep) -> String {
        let innermost = self.stack.iter().rev().take(DEEPEST_INDENT);
        let indent = "  ".repeat(innermost.filter(|frame| frame.function.is_users).count());
        let origin = step.origin(&self.frame().function.body);
        let at = self.position(origin);
        format!("{at:<20}{indent}{}", self.line(step).text().trim_end())
    }

    fn heading(&mut self) -> Listing {
        let function = self.frame().function.clone();
        let mut out = Printer::default();
        out.at(function.body.origin, |out| {
            out.keyword("fn ").heading(function.name(self.cx)).newline()
        });
        out.finish()
    }

    /// The step's MIR, and what it wrote.
    fn line(&mut self, step: MirStep) -> Line {
        let function = self.frame().function.clone();
        let printer = BodyPrinter::new(self.cx, &function.body);
        let block = &function.body.blocks[step.block];
        let mut out = Printer::default();
        match block.statements.get(step.statement) {
            _ if step.is_return => {
                out.at(block.terminator.origin, |out| _ = out.keyword("(returned)"))
            }
            Some(statement) => printer.statement(&mut out, statement),
            None => printer.terminator(&mut out, &block.terminator),
        }
        if let Some(place) = step.wrote
            && let Ok(found) = self.looking(|machine| machine.place(place))
        {
            out.comment(format_args!("    // {} = {}", printer.place(place), self.describe(found)));
        }

        // The printer ended its line before the comment, so the two are joined.
        let segments = out.finish().lines.into_iter().flat_map(|line| line.segments).collect();
        Line { segments, ..Line::default() }
    }

    /// The locals that have memory now, with the one just written marked.
    fn locals(&mut self, printer: &BodyPrinter, wrote: Option<mir::Place>) -> Listing {
        let function = self.frame().function.clone();
        let pointers = self.frame().locals.clone();
        let mut listing = Listing::default();
        for (local, pointer) in pointers.into_iter_enumerated() {
            let Some(pointer) = pointer else { continue };
            let declaration = &function.body.locals[local];
            let mut out = Printer::default();
            let value = self.describe(Place::new(pointer, declaration.ty));
            out.indented(|out| {
                out.at(declaration.origin, |out| {
                    out.name(printer.local(local)).plain(" = ").literal(value).newline();
                })
            });

            let is_new = wrote.is_some_and(|place| place.local == local);
            let change = is_new.then_some(Change::Added);
            listing
                .lines
                .extend(out.finish().lines.into_iter().map(|line| Line { change, ..line }));
        }
        listing.lines.extend(self.variables_in_future(&function.body).lines);
        listing
    }

    /// A `poll` function has no locals for these.
    fn variables_in_future(&mut self, body: &Body) -> Listing {
        let mut out = Printer::default();
        let notes = self.frame().notes.as_ref();
        let Some(polled) = notes.and_then(|notes| notes.polled.clone()) else {
            return out.finish();
        };
        for (variable, holding) in polled.variables(body) {
            if let (Holding::AsInMemory, Some(name)) = (holding, variable.declaration.name)
                && let Ok(place) = self.place_in_future(polled.future.place, variable)
            {
                let value = self.describe(place);
                out.indented(|out| {
                    out.at(variable.declaration.origin, |out| {
                        out.name(name).plain(" = ").literal(value);
                        out.comment("  // in the future").newline();
                    })
                });
            }
        }
        out.finish()
    }
}
