//! Lengths of time, and two clocks.

mod duration;

pub use self::duration::{Duration, TryFromFloatSecsError};
use crate::error::plain_error;
use crate::ops::{Add, AddAssign, Sub, SubAssign};
use crate::sys::process::{MONOTONIC_CLOCK, WALL_CLOCK, now};

/// A clock's zero lies this far along, so that times before it need no sign.
const ORIGIN: Duration = Duration::from_secs(1 << 63);

/// A reading of a clock that never goes back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(Duration);

/// A reading of the calendar clock, which can be set back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SystemTime(Duration);

/// The start of 1970, in UTC.
pub const UNIX_EPOCH: SystemTime = SystemTime(ORIGIN);

macro_rules! clock {
    ($Reading:ident, $clock:ident) => {
        impl $Reading {
            /// Reads the clock.
            pub fn now() -> Self {
                $Reading(ORIGIN + now($clock))
            }

            /// The reading that much later, if it can be held.
            pub fn checked_add(&self, time: Duration) -> Option<Self> {
                self.0.checked_add(time).map($Reading)
            }

            /// The reading that much earlier, if it can be held.
            pub fn checked_sub(&self, time: Duration) -> Option<Self> {
                self.0.checked_sub(time).map($Reading)
            }
        }

        impl crate::fmt::Debug for $Reading {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                let seconds = self.0.as_secs().wrapping_sub(ORIGIN.as_secs()) as i64;
                f.debug_struct(stringify!($Reading))
                    .field("tv_sec", &seconds)
                    .field("tv_nsec", &self.0.subsec_nanos())
                    .finish()
            }
        }

        impl Add<Duration> for $Reading {
            type Output = Self;

            fn add(self, time: Duration) -> Self {
                self.checked_add(time).expect("overflow when adding duration to instant")
            }
        }

        impl Sub<Duration> for $Reading {
            type Output = Self;

            fn sub(self, time: Duration) -> Self {
                self.checked_sub(time).expect("overflow when subtracting duration from instant")
            }
        }

        impl AddAssign<Duration> for $Reading {
            fn add_assign(&mut self, time: Duration) {
                *self = *self + time
            }
        }

        impl SubAssign<Duration> for $Reading {
            fn sub_assign(&mut self, time: Duration) {
                *self = *self - time
            }
        }
    };
}

clock!(Instant, MONOTONIC_CLOCK);
clock!(SystemTime, WALL_CLOCK);

impl Instant {
    /// The time since `earlier`, or zero if it is later.
    pub fn duration_since(&self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    /// The same as `duration_since`.
    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }

    /// The time since `earlier`, unless it is later.
    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }

    /// The time since this reading.
    pub fn elapsed(&self) -> Duration {
        Instant::now().duration_since(*self)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

impl SystemTime {
    /// The start of 1970, in UTC.
    pub const UNIX_EPOCH: SystemTime = UNIX_EPOCH;

    pub(crate) fn from_unix(seconds: i64, nanos: u32) -> SystemTime {
        SystemTime(Duration::new(ORIGIN.as_secs().wrapping_add(seconds as u64), nanos))
    }

    /// The seconds and the nanoseconds, as C keeps them.
    pub(crate) fn to_unix(self) -> [i64; 2] {
        [self.0.as_secs().wrapping_sub(ORIGIN.as_secs()) as i64, self.0.subsec_nanos().into()]
    }

    /// The time since `earlier`, or an error if it is later.
    pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        self.0.checked_sub(earlier.0).ok_or_else(|| SystemTimeError(earlier.0 - self.0))
    }

    /// The time since this reading.
    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        SystemTime::now().duration_since(*self)
    }
}

/// Two times were in the wrong order.
#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);
plain_error!(SystemTimeError, "second time provided was later than self");

impl SystemTimeError {
    /// How far apart they were.
    pub fn duration(&self) -> Duration {
        self.0
    }
}
