//! The calls that led here.
//!
//! Capturing them only notes an address for each. Their names are looked up when they are printed.

mod demangle;
mod symbols;

use self::symbols::Symbols;
use crate::sys::unwind;
use crate::{env, fmt};

/// Whether a backtrace holds any frames.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BacktraceStatus {
    Unsupported,
    Disabled,
    Captured,
}

/// The calls that were under way on one thread, the innermost first.
#[must_use]
pub struct Backtrace {
    /// There is no list if none was wanted.
    calls: Option<Vec<usize>>,
}

impl Backtrace {
    /// `force_capture` if the environment asks for backtraces, and otherwise `disabled`.
    pub fn capture() -> Backtrace {
        let setting = env::var_os("RUST_LIB_BACKTRACE").or_else(|| env::var_os("RUST_BACKTRACE"));
        let is_wanted = setting.is_some_and(|setting| setting != "0");
        if is_wanted { Backtrace::force_capture() } else { Backtrace::disabled() }
    }

    /// The calls that led here.
    pub fn force_capture() -> Backtrace {
        Backtrace { calls: Some(unwind::calls_under_way()) }
    }

    /// One whose status is `Disabled`.
    pub const fn disabled() -> Backtrace {
        Backtrace { calls: None }
    }

    /// Whether there are frames, or why not.
    pub fn status(&self) -> BacktraceStatus {
        match self.calls.as_deref() {
            None => BacktraceStatus::Disabled,
            Some([]) => BacktraceStatus::Unsupported,
            Some(_) => BacktraceStatus::Captured,
        }
    }

    /// The function that made each call, less those that did the capturing.
    #[inline]
    fn names(&self) -> Vec<String> {
        let symbols = Symbols::of_this_program();
        let name_at = |&address| Some(demangle::readable(symbols.as_ref()?.name_at(address)?));
        let names = self.calls.iter().flatten().map(name_at);
        let names = names.map(|name| name.unwrap_or_else(|| "<unknown>".to_owned()));

        let inner = ["std::sys::unwind::", "std::backtrace::"];
        names.skip_while(|name| inner.iter().any(|module| name.starts_with(module))).collect()
    }
}

impl fmt::Display for Backtrace {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status() {
            BacktraceStatus::Unsupported => return f.write_str("unsupported backtrace"),
            BacktraceStatus::Disabled => return f.write_str("disabled backtrace"),
            BacktraceStatus::Captured => {}
        }
        for (depth, name) in self.names().iter().enumerate() {
            writeln!(f, "{depth:4}: {name}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Backtrace {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status() {
            BacktraceStatus::Unsupported => return f.write_str("<unsupported>"),
            BacktraceStatus::Disabled => return f.write_str("<disabled>"),
            BacktraceStatus::Captured => f.write_str("Backtrace ")?,
        }
        let frame = |name: String| fmt::from_fn(move |f| write!(f, "{{ fn: {name:?} }}"));
        f.debug_list().entries(self.names().into_iter().map(frame)).finish()
    }
}
