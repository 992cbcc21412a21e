//! Finds the place in the source to blame when the machine stops.

use base::{DefId, Diagnostic, HirId, Origin};
use types::reflection;

use crate::errors;
use crate::machine::{Frame, Machine, Stop};

/// A longer backtrace loses its middle.
const BACKTRACE_LIMIT: usize = 24;

impl Machine<'_> {
    /// The error points at the part of the constant's own body that was being computed.
    pub fn report_constant(&self, def: DefId, stop: Stop) {
        let at = self.stack.first().map_or(HirId::of_owner(def).into(), Frame::origin);
        let inner = self.stack.iter().skip(1).rfind(|frame| frame.function.is_users);
        if let Some(error) = errors::constant_failed(self.cx, at, inner.map(Frame::origin), &stop) {
            self.cx.emit(error);
        }
    }

    /// The error points at the user's own code, even if the fault shows inside the library.
    pub fn program_error(&self, stop: &Stop) -> Option<Diagnostic> {
        let place = self
            .stack
            .last()
            .map(|frame| (frame.users_origin().unwrap_or(frame.origin()), self.backtrace()));
        errors::program_stopped(self.cx, stop, place)
    }

    /// Innermost first, and without the library's frames that come before `main`.
    fn backtrace(&self) -> String {
        let first = self.stack.iter().position(|frame| frame.function.is_users).unwrap_or(0);
        let frames = &self.stack[first..];
        let half = BACKTRACE_LIMIT / 2;
        let mut text = "backtrace, innermost call first:".to_owned();
        for (number, frame) in frames.iter().rev().enumerate() {
            if number < half || number + half >= frames.len() {
                let name = frame.function.name(self.cx);
                let at = self.position(frame.origin());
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
}
