//! How a process ended, packed as `waitpid` packs it.
//!
//! ```text
//!                  second byte     first byte
//! it called exit   the code        0
//! it was killed    0               the signal, plus 0x80 if it dumped core
//! it is paused     the signal      0x7F
//! it has resumed   0xFF            0xFF
//! ```

use crate::fmt;

/// How a process ended.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ExitStatus(pub(crate) i32);

const SIGNAL_BITS: i32 = 0x7F;
const DUMPED_CORE: i32 = 0x80;
const PAUSED: i32 = 0x7F;
const RESUMED: i32 = 0xFFFF;

/// The signals from 1 on, as Linux numbers them.
const SIGNALS: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM \
    STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH POLL PWR SYS";

impl ExitStatus {
    /// Whether it ended with the code zero.
    pub fn success(&self) -> bool {
        self.0 == 0
    }

    /// What it gave to `exit`, unless a signal ended it.
    pub fn code(&self) -> Option<i32> {
        (self.0 & SIGNAL_BITS == 0).then_some(self.second_byte())
    }

    pub(crate) fn fatal_signal(&self) -> Option<i32> {
        Some(self.0 & SIGNAL_BITS).filter(|&signal| signal != 0 && signal != PAUSED)
    }

    pub(crate) fn has_dumped_core(&self) -> bool {
        self.fatal_signal().is_some() && self.0 & DUMPED_CORE != 0
    }

    pub(crate) fn pausing_signal(&self) -> Option<i32> {
        (self.0 & 0xFF == PAUSED).then_some(self.second_byte())
    }

    pub(crate) fn has_resumed(&self) -> bool {
        self.0 == RESUMED
    }

    fn second_byte(&self) -> i32 {
        self.0 >> 8 & 0xFF
    }
}

impl fmt::Display for ExitStatus {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(code) = self.code() {
            write!(f, "exit status: {code}")
        } else if let Some(signal) = self.fatal_signal() {
            write_signal(f, signal)?;
            f.write_str(if self.has_dumped_core() { " (core dumped)" } else { "" })
        } else if let Some(signal) = self.pausing_signal() {
            f.write_str("stopped (not terminated) by ")?;
            write_signal(f, signal)
        } else if self.has_resumed() {
            f.write_str("continued (WIFCONTINUED)")
        } else {
            write!(f, "unrecognised wait status: {0} {0:#x}", self.0)
        }
    }
}

#[inline]
fn write_signal(f: &mut fmt::Formatter<'_>, signal: i32) -> fmt::Result {
    write!(f, "signal: {signal}")?;
    match (1..).zip(SIGNALS.split(' ')).find(|&(number, _)| number == signal) {
        Some((_, name)) => write!(f, " (SIG{name})"),
        None => Ok(()),
    }
}

impl fmt::Debug for ExitStatus {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ExitStatus(unix_wait_status({}))", self.0)
    }
}
