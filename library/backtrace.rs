//! The calls that led here. cutaway's programs cannot list them, and a `Backtrace` says so.

use crate::{env, fmt};

/// Whether a backtrace holds any frames.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BacktraceStatus {
    Unsupported,
    Disabled,
    Captured,
}

/// A place for the frames, which many error types keep.
#[must_use]
pub struct Backtrace {
    was_wanted: bool,
}

impl Backtrace {
    /// `force_capture` if the environment asks for backtraces, and otherwise `disabled`.
    pub fn capture() -> Backtrace {
        let setting = env::var_os("RUST_LIB_BACKTRACE").or_else(|| env::var_os("RUST_BACKTRACE"));
        Backtrace { was_wanted: setting.is_some_and(|setting| setting != "0") }
    }

    /// One whose status is `Unsupported`.
    pub fn force_capture() -> Backtrace {
        Backtrace { was_wanted: true }
    }

    /// One whose status is `Disabled`.
    pub const fn disabled() -> Backtrace {
        Backtrace { was_wanted: false }
    }

    /// Why there are no frames.
    pub fn status(&self) -> BacktraceStatus {
        if self.was_wanted { BacktraceStatus::Unsupported } else { BacktraceStatus::Disabled }
    }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.was_wanted { "unsupported backtrace" } else { "disabled backtrace" })
    }
}

impl fmt::Debug for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.was_wanted { "<unsupported>" } else { "<disabled>" })
    }
}
