//! Which line of the source each step of a body belongs to, and which steps a reader would notice.
//!
//! ```text
//! StorageLive(total)             not noticed: nothing has happened yet
//! total = Add(a, b)              line 4
//! goto -> bb2                    not noticed
//! StorageDead(total)             line 5, the closing brace: a variable goes away
//! ```

use std::fmt;

use base::{Origin, Symbol};
use index_vec::{IndexVec, index_vec};
use mir::{
    BasicBlock, Body, BodyKind, Local, MirQueries, Operand, Place, Rvalue, StatementKind,
    TerminatorKind,
};
use query::{Cx, InputQueries};
use types::{TyKind, reflection};

use super::Grain;
use super::plumbing::AsyncPlumbing;
use crate::functions::Function;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceLine {
    pub file: Symbol,
    /// Counted from 1.
    pub number: u32,
}

impl SourceLine {
    /// Code from a macro is on the line of the macro's call.
    pub(crate) fn of(cx: &Cx, origin: Origin) -> Option<SourceLine> {
        reflection::position(cx, origin).map(|(file, at)| SourceLine { file, number: at.line })
    }

    /// `line 4`, and for a file other than the root, `line 4 of shapes.rs`.
    pub fn in_words(self, cx: &Cx) -> impl fmt::Display {
        let mut words = format!("line {}", self.number);
        if self.file != cx.options().root_file {
            let name = self.file.as_str().rsplit('/').next().unwrap_or_default();
            words += &format!(" of {name}");
        }
        words
    }
}

pub(crate) struct LineTable {
    /// For each statement of a block and then its terminator: its line, if it is a step to show.
    lines: IndexVec<BasicBlock, Vec<Option<SourceLine>>>,
    /// A block comes before those that it leads to, but for the way back to the top of a loop.
    order: IndexVec<BasicBlock, usize>,
}

impl LineTable {
    pub fn new(cx: &Cx, body: &Body, grain: Grain) -> LineTable {
        let mut lines = IndexVec::new();
        let plumbing = AsyncPlumbing::of(cx, body);
        for (id, block) in body.blocks.iter_enumerated() {
            let mut of_block = Vec::new();
            for statement in &block.statements {
                let is_shown = match grain {
                    Grain::Lines => {
                        is_noticed(body, &statement.kind) && !plumbing.has(&statement.kind)
                    }
                    Grain::Statements => statement.as_assignment().is_some(),
                };
                of_block.push(if is_shown { SourceLine::of(cx, statement.origin) } else { None });
            }

            let end = &block.terminator;
            let is_shown =
                grain == Grain::Statements || (does_something(&end.kind) && !plumbing.ends(id));
            of_block.push(if is_shown { SourceLine::of(cx, end.origin) } else { None });
            lines.push(of_block);
        }

        let mut order = index_vec![0; body.blocks.len()];
        for (position, block) in body.reverse_postorder().into_iter().enumerate() {
            order[block] = position;
        }
        LineTable { lines, order }
    }

    pub fn line_at(&self, block: BasicBlock, statement: usize) -> Option<SourceLine> {
        self.lines[block][statement]
    }

    pub fn repeats_a_loop(&self, from: BasicBlock, to: BasicBlock) -> bool {
        self.order[to] <= self.order[from]
    }
}

/// `line` itself, unless no step is on it, as none is on a comment or a signature.
pub fn next_line_with_code(cx: &Cx, line: SourceLine, grain: Grain) -> Option<SourceLine> {
    let mut later = Vec::new();
    for &def in cx.mir_bodies().iter() {
        let function = Function::new(cx, None, mir::runnable_mir(cx, def));
        if !function.body.kind.runs_at_compile_time() && !function.is_derived {
            let lines =
                LineTable::new(cx, &function.body, grain).lines.into_iter().flatten().flatten();
            later.extend(lines.filter(|it| it.file == line.file && it.number >= line.number));
        }
    }
    later.into_iter().min_by_key(|found| found.number)
}

fn does_something(terminator: &TerminatorKind) -> bool {
    match terminator {
        TerminatorKind::Goto { .. } | TerminatorKind::UnwindResume => false,
        TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => mir::no_coroutine_here(),
        TerminatorKind::SwitchInt { .. }
        | TerminatorKind::Return
        | TerminatorKind::Unreachable
        | TerminatorKind::Drop { .. }
        | TerminatorKind::Call { .. }
        | TerminatorKind::Assert { .. } => true,
    }
}

fn is_noticed(body: &Body, statement: &StatementKind) -> bool {
    match statement {
        StatementKind::Assign(place, value) => {
            !is_bookkeeping(body, *place, value) && !binds_a_parameter(body, *place, value)
        }
        StatementKind::StorageDead(local) => body.locals[*local].name.is_some(),
        // It is where a saved variable ends.
        StatementKind::Nop => body.kind == BodyKind::Poll,
        StatementKind::StorageLive(_)
        | StatementKind::PlaceMention(_)
        | StatementKind::AscribeUserType(..) => false,
    }
}

/// The `()` that a block gives, or a drop flag. Both have the origin of a whole block, and would
/// send the reader to its top or its end.
fn is_bookkeeping(body: &Body, place: Place, value: &Rvalue) -> bool {
    let local = &body.locals[place.local];
    let is_unit = matches!(local.ty.kind(), TyKind::Tuple(fields) if fields.is_empty());
    let is_flag = local.origin.part == base::Part::ClosingBrace;
    let is_constant = matches!(value, Rvalue::Use(Operand::Constant(_)));
    local.name.is_none() && is_constant && (is_unit || is_flag)
}

/// In `|(a, b)| a + b`, the first steps give `a` and `b` their values. A reader expects them there.
fn binds_a_parameter(body: &Body, place: Place, value: &Rvalue) -> bool {
    let (Rvalue::Use(Operand::Copy(source) | Operand::Move(source)) | Rvalue::Ref(_, source)) =
        value
    else {
        return false;
    };
    let is_captures =
        matches!(body.kind, BodyKind::Closure | BodyKind::Poll) && source.local == Local::new(1);
    let is_pattern = body.is_in_signature(source.local) && body.locals[source.local].name.is_none();
    is_pattern && !is_captures && body.locals[place.local].name.is_some()
}
