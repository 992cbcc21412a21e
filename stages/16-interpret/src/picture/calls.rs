//! The variables of each call of the program's own functions.

use base::{HashSet, HirId, counted};
use hir::{ExprKind, HirLookups, HirQueries, StmtKind};
use mir::dataflow::{Analysis, BitSet, Liveness, solve_backward};
use mir::{Body, BodyKind, BodyPrinter, Local, Location, RETURN_PLACE};
use query::Cx;
use types::{Whereabouts, written_text};

use super::roots::{Room, Root, Section};
use super::values::{Extent, Form, Reader, Shown};
use crate::machine::{Fallible, Frame, Machine};
use crate::places::Place;
use crate::watching::{Holding, Notes, SourceLine};

/// The calls to draw, innermost first.
struct Thread {
    number: u64,
    calls: Vec<Frame>,
    /// So many are left out before the last one.
    skipped: usize,
}

/// One for each call. Those of the running thread are first.
pub(super) fn sections(reader: &mut Reader, room: Room) -> Vec<Section> {
    let threads = threads(reader.machine, room.calls);
    let mut sections = Vec::new();
    for thread in &threads {
        for (position, frame) in thread.calls.iter().enumerate() {
            let notes = frame.notes.as_deref().expect("only watched calls are drawn");
            let body = &frame.function.body;
            let mut section = Call { reader, frame, notes, body }.section(room.temporaries);

            if threads.len() > 1 {
                section.remark += &match thread.number {
                    0 => ", main thread".to_owned(),
                    number => format!(", thread {number}"),
                };
            }
            if thread.skipped > 0 && position + 2 == thread.calls.len() {
                section.folded.push(format!("{} further out", counted(thread.skipped, "call")));
            }
            sections.push(section);
        }
    }
    sections
}

fn threads(machine: &Machine, most_calls: usize) -> Vec<Thread> {
    let mut stacks = Vec::from_iter(machine.other_threads());
    stacks.sort_by_key(|&(number, _)| number);
    stacks.insert(0, (machine.running_thread(), &machine.stack));

    let mut threads = Vec::new();
    for (number, stack) in stacks {
        let is_shown = |call: &&Frame| call.notes.is_some() && !call.function.is_derived;
        let mut calls: Vec<&Frame> = stack.iter().rev().filter(is_shown).collect();
        let skipped = calls.len().saturating_sub(most_calls);
        if skipped > 0 {
            calls.drain(most_calls - 1..calls.len() - 1);
        }
        if !calls.is_empty() {
            threads.push(Thread { number, calls: calls.into_iter().cloned().collect(), skipped });
        }
    }
    threads
}

struct Call<'c, 'm, 'a> {
    reader: &'c mut Reader<'m, 'a>,
    frame: &'c Frame,
    notes: &'c Notes,
    body: &'c Body,
}

impl<'a> Call<'_, '_, 'a> {
    fn cx(&self) -> &'a Cx {
        self.reader.machine.cx
    }

    fn section(mut self, shows_temporaries: bool) -> Section {
        for &(part, loss) in &self.notes.lost_parts {
            if self.body.field_of_future(part).is_none()
                && let Ok(Some(place)) = self.place(part)
            {
                let extent = self.reader.extent(place);
                self.reader.lost.push((extent, loss));
            }
        }

        let line = SourceLine::of(self.cx(), self.frame.origin());
        let mut section = Section {
            title: self.frame.function.name(self.cx()),
            origin: Some(self.frame.origin()),
            remark: line.map(|line| line.in_words(self.cx()).to_string()).unwrap_or_default(),
            ..Section::default()
        };

        let in_use = locals_in_use(self.frame);
        let mut folded = 0;
        for local in self.body.locals.indices() {
            if let Some(name) = self.variable_name(local) {
                section.roots.extend(self.variable(local, name));
            } else if !in_use.contains(local.index()) || !self.holds_bytes(local) {
                continue;
            } else if shows_temporaries {
                section.roots.extend(self.temporary(local));
            } else {
                folded += 1;
            }
        }
        if self.notes.polled.is_some() {
            section.roots.extend(self.reader.variables_in_future(self.body, self.notes));
            let start = |root: &Root| {
                Some(self.cx().span_of(root.origin?.into())?.source_call_site().start)
            };
            section.roots.sort_by_key(start);
        }

        match folded {
            0 => {}
            1 => section.folded.push("1 temporary".to_owned()),
            _ => section.folded.push(format!("{folded} temporaries")),
        }
        section
    }

    /// `None` if its local has no memory.
    fn place(&mut self, place: mir::Place) -> Fallible<Option<Place>> {
        let Some(pointer) = self.frame.locals[place.local] else { return Ok(None) };
        let whole = Place::new(pointer, self.body.locals[place.local].ty);
        let project = |base, step| self.reader.machine.project(base, step);
        place.projection.iter().try_fold(whole, project).map(Some)
    }

    /// The variables that `for` and `println!` declare count as temporaries.
    fn variable_name(&mut self, local: Local) -> Option<String> {
        let declaration = &self.body.locals[local];
        if self.body.kind == BodyKind::Closure && local == Local::new(1) {
            let closure = declaration.ty.pointee().unwrap_or(declaration.ty);
            let has_any = self.reader.machine.layout(closure).is_ok_and(|layout| layout.size > 0);
            return has_any.then(|| "captures".to_owned());
        }
        let name = declaration.name?;
        Whereabouts::of(self.cx(), declaration.origin).is_written().then(|| name.to_string())
    }

    /// `None` if it is not in scope.
    fn variable(&mut self, local: Local, name: String) -> Option<Root> {
        let declaration = &self.body.locals[local];
        let place = self.frame.locals[local].map(|pointer| Place::new(pointer, declaration.ty));
        let extent = place.map_or(Extent::nowhere(), |place| self.reader.extent(place));

        let shown = match self.notes.locals[local] {
            Holding::AsInMemory => self.reader.read(place?),
            Holding::Lost(loss) => Shown { extent, form: Form::Lost(loss) },
            Holding::NotSaved => Shown { extent, form: Form::NotSaved },
            Holding::Declared if has_no_initializer(self.cx(), declaration.origin.node) => {
                Shown { extent, form: Form::Uninitialised }
            }
            // While the right side of a `let` runs, its variable is not yet in scope.
            Holding::Declared => return None,
        };
        let origin = Some(declaration.origin);
        Some(Root { name, shown, remark: String::new(), origin, allocated: None })
    }

    fn holds_bytes(&mut self, local: Local) -> bool {
        let layout = self.reader.machine.layout(self.body.locals[local].ty);
        self.frame.locals[local].is_some()
            && matches!(self.notes.locals[local], Holding::AsInMemory)
            && layout.is_ok_and(|layout| layout.size > 0)
    }

    /// It has the name that it has in MIR.
    fn temporary(&mut self, local: Local) -> Option<Root> {
        let name = BodyPrinter::new(self.cx(), self.body).local(local).to_string();
        let origin = self.body.locals[local].origin;
        let remark = match written_text(self.cx(), origin.node) {
            _ if local == RETURN_PLACE => "the result".to_owned(),
            _ if self.body.is_in_signature(local) => "a parameter".to_owned(),
            _ if origin.part == base::Part::ClosingBrace => "a drop flag".to_owned(),
            Some(text) => format!("for `{text}`"),
            None => Whereabouts::of(self.cx(), origin).to_string(),
        };
        Some(Root { remark, ..self.variable(local, name)? })
    }
}

/// A temporary with no storage markers keeps its memory for as long as the call lasts. It counts
/// only while its value may yet be read.
fn locals_in_use(frame: &Frame) -> BitSet {
    let body = &frame.function.body;
    let analysis = Liveness(body);
    let block = frame.block;
    let data = &body.blocks[block];
    let at_end = solve_backward(&analysis, body)[block].take();
    let mut in_use = at_end.unwrap_or_else(|| BitSet::with_capacity(body.locals.len()));

    analysis.terminator(&mut in_use, &data.terminator, body.terminator_location(block));
    for (index, statement) in data.statements.iter().enumerate().skip(frame.statement).rev() {
        analysis.statement(&mut in_use, statement, Location { block, index });
    }
    in_use.extend(body.statements().filter_map(|(_, it)| Some(it.marked_local()?.index())));
    in_use
}

/// `let later;`
pub(super) fn has_no_initializer(cx: &Cx, variable: HirId) -> bool {
    let Some(body) = cx.hir_body(variable.owner) else { return false };
    let mut only_declared = HashSet::default();
    body.value.walk(&mut |expr| {
        let ExprKind::Block(block) = &expr.kind else { return };
        for statement in &block.statements {
            if let StmtKind::Let(declaration) = &statement.kind
                && declaration.init.is_none()
            {
                declaration.pat.walk(&mut |pattern| _ = only_declared.insert(pattern.id));
            }
        }
    });
    only_declared.contains(&variable)
}
