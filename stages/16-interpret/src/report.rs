//! Tells the user why the machine stopped, and what a finished program leaked.

use std::collections::BTreeMap;

use base::target::POINTER_SIZE;
use base::{DefId, Diagnostic, HirId, IndexMap, Level, Origin};
use types::reflection;

use crate::machine::{Frame, Machine, Stop};
use crate::memory::{Allocation, Kind, decode};

/// A longer backtrace loses its middle.
const BACKTRACE_LIMIT: usize = 24;

impl Machine<'_> {
    pub fn report_constant(&self, def: DefId, stop: Stop) {
        let Some(problem) = self.problem(&stop) else { return };
        let at = self.stack.first().map_or(HirId::of_owner(def).into(), Frame::origin);
        let mut error =
            Diagnostic::coded("E0080", at, format!("a constant cannot be computed: {problem}"));
        if let Some(inner) = self.stack.iter().skip(1).rfind(|frame| frame.function.is_users) {
            error = error.label(inner.origin(), "it went wrong here");
        }
        self.cx.emit(with_history(error, &stop));
    }

    /// The constant has a value, which cannot be taken apart.
    pub fn report_pattern(&self, def: DefId, stop: Stop) {
        let Some(problem) = self.problem(&stop) else { return };
        let message = format!("`{}` cannot be a pattern: {problem}", def.name());
        self.cx.emit(Diagnostic::error(HirId::of_owner(def), message));
    }

    pub fn warn_of_long_evaluation(&self, rounds: u32) {
        let Some(outermost) = self.stack.first() else { return };
        let message =
            format!("this constant is not finished after {rounds} calls and turns of loops");
        let lint = Diagnostic::lint("long_running_const_eval", outermost.origin(), message);
        self.cx.emit(lint.help("if it does end, allow this lint"));
    }

    /// The error points at the user's own code, even if the fault shows inside the library.
    pub fn program_error(&self, stop: &Stop) -> Option<Diagnostic> {
        let kind = match stop {
            Stop::Undefined { .. } => "undefined behaviour: ",
            Stop::Unable(_) => "unsupported: ",
            Stop::StackOverflow => "stack overflow: ",
            _ => "",
        };
        let mut error = Diagnostic::new(Level::Error, format!("{kind}{}", self.problem(stop)?));
        if let Some(frame) = self.stack.last() {
            let at = frame.users_origin().unwrap_or(frame.origin());
            error = error.label(at, "it happens here").note(self.backtrace());
        }
        Some(with_history(error, stop))
    }

    fn problem(&self, stop: &Stop) -> Option<String> {
        Some(match stop {
            Stop::Reported | Stop::Exit(_) => return None,
            Stop::Panic(message) => format!("it panics: {message}"),
            Stop::Undefined { message, .. } | Stop::Unable(message) => message.clone(),
            Stop::StackOverflow => format!("calls nest more than {} deep", self.stack.len()),
            Stop::Deadlock => "deadlock: every thread is waiting for another".to_owned(),
            Stop::Abort => "the program aborted".to_owned(),
        })
    }

    /// Innermost first, and without the library's frames that come before `main`.
    fn backtrace(&self) -> String {
        let first = self.stack.iter().position(|frame| frame.function.is_users).unwrap_or(0);
        let (frames, half) = (&self.stack[first..], BACKTRACE_LIMIT / 2);
        let mut text = "backtrace, innermost call first:".to_owned();
        for (number, frame) in frames.iter().rev().enumerate() {
            if number < half || number + half >= frames.len() {
                let (name, at) = (frame.function.name(self.cx), self.position(frame.origin()));
                text += &format!("\n{number}: {name}, at {at}");
            } else if number == half {
                text += "\n...";
            }
        }
        text
    }

    pub fn position(&self, origin: Origin) -> String {
        let position = reflection::position(self.cx, origin);
        position.map_or("<unknown>".to_owned(), |(file, at)| {
            format!("{file}:{}:{}", at.line, at.column)
        })
    }

    /// One warning for each place in the program that allocated a block which is now lost.
    pub fn leaks(&self) -> Vec<Diagnostic> {
        let mut by_origin: IndexMap<Origin, (u64, u64)> = IndexMap::default();
        for block in self.unreachable_blocks() {
            let Some(origin) = block.made_at else { continue };
            let (count, size) = by_origin.entry(origin).or_default();
            (*count, *size) = (*count + 1, *size + block.size);
        }
        let warning = |(origin, (count, size))| {
            let (size, blocks) = (base::counted(size, "byte"), base::counted(count, "block"));
            Diagnostic::warning(origin, format!("memory is leaked: {size} in {blocks}"))
                .here("allocated here, and never freed")
        };
        by_origin.into_iter().map(warning).collect()
    }

    /// Marks from all that is not heap, as a garbage collector would. It goes by address and not
    /// by provenance, since a pointer may be kept as an integer.
    fn unreachable_blocks(&self) -> impl Iterator<Item = &Allocation> {
        let (blocks, mut reached): (Vec<_>, Vec<_>) =
            self.memory.live().partition(|it| it.kind == Kind::Heap);
        let mut lost: BTreeMap<u64, &Allocation> =
            blocks.into_iter().map(|it| (it.address, it)).collect();
        while let Some(holder) = reached.pop() {
            for word in holder.bytes.chunks_exact(POINTER_SIZE as usize).flat_map(decode) {
                let before = lost.range(..=word.as_u64()).next_back().map(|(_, &block)| block);
                let target = before.filter(|block| word.as_u64() <= block.address + block.size);
                reached.extend(target.and_then(|block| lost.remove(&block.address)));
            }
        }
        lost.into_values()
    }
}

fn with_history(mut error: Diagnostic, stop: &Stop) -> Diagnostic {
    let &Stop::Undefined { allocated_at, freed_at, .. } = stop else { return error };
    for (at, text) in [(allocated_at, "allocated here"), (freed_at, "freed here")] {
        if let Some(at) = at {
            error = error.label(at, text);
        }
    }
    error
}
