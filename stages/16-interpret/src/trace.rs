//! Watches the user's own code run: as lines of text, or as steps for the viewer.
//!
//! ```text
//! sum.rs:3:9    total = Add(total, n)    // total = 6
//! ```
//!
//! A call of the library is two events, the call and its return, however much happens in between.

use std::cell::RefCell;
use std::rc::Rc;

use base::listing::{Change, Line, Step};
use base::{DefId, Listing, Origin, Printer};
use hir::HirQueries;
use mir::{BasicBlock, BodyPrinter, StatementKind};
use query::Cx;

use crate::functions::Function;
use crate::machine::{Fallible, Frame, Machine, Stop};
use crate::places::Place;
use crate::process::{Ending, Host, Sandbox, run_with};

/// The viewer gets no more steps than this, out of no more of the machine's own.
const SHOWN_LIMIT: usize = 400;
const STEP_LIMIT: u32 = 2_000_000;
/// A line of text is indented for no more calls than this.
const DEEPEST_INDENT: usize = 40;

/// A statement that has just run, a terminator that is about to, or a call that has returned.
struct Event {
    function: Rc<Function>,
    block: BasicBlock,
    statement: usize,
    origin: Origin,
    is_return: bool,
    /// The place that now has a new value.
    wrote: Option<mir::Place>,
}

/// Runs the program, and gives `print` one line for each step of its own code.
pub fn trace(cx: &Cx, host: impl Host, print: &mut dyn FnMut(&str)) -> Ending {
    run_with(cx, host, |machine| {
        machine.watched_step(|machine, event| {
            let innermost = machine.stack.iter().rev().take(DEEPEST_INDENT);
            let indent = "  ".repeat(innermost.filter(|frame| frame.function.is_users).count());
            let at = machine.position(event.origin);
            print(&format!("{at:<20}{indent}{}", machine.line(event).to_string().trim_end()));
        })
    })
}

/// The first steps that the `wanted` functions take, one on each line.
pub fn listing(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Listing {
    let mut listing = Listing::default();
    let mut last_function = None;
    let ending = rehearse(cx, wanted, |machine, event, _| {
        if last_function.replace(event.function.instance) != Some(event.function.instance) {
            listing.append(event.heading(cx));
        }
        let lines = machine.line(event).lines.into_iter();
        listing.lines.extend(lines.map(|line| Line { depth: 1, ..line }));
    });
    listing.append(ending);
    listing
}

/// The same steps, each with its block, the function's locals, and the latest output.
pub fn steps(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Vec<Step> {
    let mut steps = Vec::new();
    let ending =
        rehearse(cx, wanted, |machine, event, output| steps.push(machine.snapshot(event, output)));
    if let Some(last) = steps.last_mut() {
        last.listing.append(ending);
    }
    steps
}

/// Runs the start of the program with no input and no files, so that looking changes nothing.
/// Gives some lines that say how it ended.
fn rehearse(
    cx: &Cx,
    wanted: &dyn Fn(DefId) -> bool,
    mut watch: impl FnMut(&mut Machine, &Event, &[u8]),
) -> Listing {
    let output = RefCell::default();
    let mut taken = 0;
    let mut shown = 0;
    let mut is_cut_short = false;
    let ending = run_with(cx, Sandbox::new(&output), |machine| {
        taken += 1;
        is_cut_short = shown >= SHOWN_LIMIT || taken > STEP_LIMIT;
        if is_cut_short {
            // This stops the machine, and says nothing.
            return Err(Stop::Reported);
        }
        machine.watched_step(|machine, event| {
            if wanted(event.function.body.def) {
                shown += 1;
                watch(machine, event, &output.borrow());
            }
        })
    });
    last_words(cx, &ending, is_cut_short)
}

fn last_words(cx: &Cx, ending: &Ending, is_cut_short: bool) -> Listing {
    let mut out = Printer::default();
    for diagnostic in &ending.diagnostics {
        out.literal(format_args!("// {}", diagnostic.message)).newline();
    }
    if is_cut_short {
        out.comment("// no more steps are shown here; `cutaway run --trace` prints all");
    } else if cx.entry_point().is_none() {
        out.comment("// there is no `main` to run");
    } else {
        out.comment(format_args!("// exit status {}", ending.status));
    }
    out.finish()
}

impl Event {
    /// What a frame is about to do.
    fn next_in(frame: &Frame) -> Event {
        Event {
            function: frame.function.clone(),
            block: frame.block,
            statement: frame.statement,
            origin: frame.origin(),
            is_return: false,
            wrote: None,
        }
    }

    /// The return of the call that ends the block `call`, if that is what brought `frame` here.
    fn return_to(frame: &Frame, call: BasicBlock) -> Option<Event> {
        let body = &frame.function.body;
        let destination = body.call_result_on(call, frame.block)?;
        Some(Event {
            function: frame.function.clone(),
            block: call,
            statement: body.blocks[call].statements.len(),
            origin: body.blocks[call].terminator.origin,
            is_return: true,
            wrote: Some(destination),
        })
    }

    fn heading(&self, cx: &Cx) -> Listing {
        let mut out = Printer::default();
        out.at(self.function.body.origin, |out| {
            out.keyword("fn ").heading(self.function.name(cx)).newline()
        });
        out.finish()
    }
}

impl Machine<'_> {
    /// `watch` is called while the event's function is the innermost.
    fn watched_step(&mut self, mut watch: impl FnMut(&mut Self, &Event)) -> Fallible {
        let frame = self.frame();
        if !frame.function.is_users {
            return self.step();
        }
        let event = Event::next_in(frame);
        if let Some(call) = frame.notes.get_or_insert_default().awaited.take()
            && let Some(returned) = Event::return_to(frame, call)
        {
            watch(self, &returned);
        }

        let statements = &event.function.body.blocks[event.block].statements;
        // A terminator is shown before it runs, since it may leave the function.
        let Some(statement) = statements.get(event.statement) else {
            watch(self, &event);
            self.frame().notes.get_or_insert_default().awaited = Some(event.block);
            return self.step();
        };
        // An assignment is shown after, with what it wrote. Other statements are not shown.
        let StatementKind::Assign(place, _) = statement.kind else { return self.step() };
        let outcome = self.step();
        watch(self, &Event { wrote: outcome.is_ok().then_some(place), ..event });
        outcome
    }

    /// The event's MIR, and what it wrote.
    fn line(&mut self, event: &Event) -> Listing {
        let printer = BodyPrinter::new(self.cx, &event.function.body);
        let block = &event.function.body.blocks[event.block];
        let mut out = Printer::default();
        match block.statements.get(event.statement) {
            _ if event.is_return => out.at(event.origin, |out| _ = out.keyword("(returned)")),
            Some(statement) => printer.statement(&mut out, statement),
            None => printer.terminator(&mut out, &block.terminator),
        }
        if let Some(place) = event.wrote
            && let Ok(found) = self.looking(|machine| machine.place(place))
        {
            out.comment(format_args!("    // {} = {}", printer.place(place), self.describe(found)));
        }

        // The printer ended its line before the comment, so the two are joined.
        let segments = out.finish().lines.into_iter().flat_map(|line| line.segments).collect();
        Listing { lines: vec![Line { segments, ..Line::default() }] }
    }

    fn snapshot(&mut self, event: &Event, output: &[u8]) -> Step {
        let mut listing = event.heading(self.cx);
        let mut out = Printer::default();
        let printer = BodyPrinter::new(self.cx, &event.function.body);
        out.indented(|out| printer.block(out, event.block));
        listing.lines.extend(out.finish().lines);
        // The function's name and the block's come before the statements.
        listing.lines[2 + event.statement].change = Some(Change::Added);
        // A cleanup block is usually hidden, but here it is what is running.
        for line in &mut listing.lines {
            line.noise.take_if(|noise| *noise == base::Noise::Cleanup);
        }

        listing.append(self.locals(&printer, event.wrote));
        listing.append(last_lines(output));
        let name = if event.is_return { "returned" } else { "running" };
        Step { subject: event.function.name(self.cx), ..Step::new(name, event.origin, listing) }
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
        listing
    }
}

fn last_lines(output: &[u8]) -> Listing {
    let text = String::from_utf8_lossy(output);
    let mut out = Printer::default();
    let lines: Vec<&str> = text.lines().rev().take(3).collect();
    for line in lines.into_iter().rev() {
        out.comment(format_args!("// printed: {line:?}")).newline();
    }
    out.finish()
}
