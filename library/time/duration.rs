//! A length of time, to the nanosecond.

use crate::fmt;
use crate::iter::Sum;
use crate::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

const NANOS_PER_SECOND: u32 = 1_000_000_000;

/// Whole seconds and nanoseconds. It is never negative.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration {
    secs: u64,
    nanos: Nanos,
}

/// Less than a second, which leaves the greater numbers free to stand for `None`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[at_most(999_999_999)]
struct Nanos(u32);

impl Duration {
    /// No time at all.
    pub const ZERO: Duration = Duration { secs: 0, nanos: Nanos(0) };

    /// The longest that can be held.
    pub const MAX: Duration = Duration { secs: u64::MAX, nanos: Nanos(NANOS_PER_SECOND - 1) };

    /// The sum of so many seconds and nanoseconds.
    pub const fn new(secs: u64, nanos: u32) -> Duration {
        match secs.checked_add((nanos / NANOS_PER_SECOND) as u64) {
            Some(secs) => Duration { secs, nanos: Nanos(nanos % NANOS_PER_SECOND) },
            None => panic!("overflow in Duration::new"),
        }
    }

    const fn try_from_nanos(nanos: u128) -> Option<Duration> {
        let secs = nanos / NANOS_PER_SECOND as u128;
        if secs > u64::MAX as u128 {
            return None;
        }
        Some(Duration {
            secs: secs as u64,
            nanos: Nanos((nanos % NANOS_PER_SECOND as u128) as u32),
        })
    }

    /// So many hours.
    pub const fn from_hours(hours: u64) -> Duration {
        Duration::from_secs(hours.checked_mul(3600).expect("overflow in Duration::from_hours"))
    }

    /// So many minutes.
    pub const fn from_mins(minutes: u64) -> Duration {
        Duration::from_secs(minutes.checked_mul(60).expect("overflow in Duration::from_mins"))
    }

    /// So many seconds.
    pub const fn from_secs(secs: u64) -> Duration {
        Duration { secs, nanos: Nanos(0) }
    }

    /// So many milliseconds.
    pub const fn from_millis(millis: u64) -> Duration {
        Duration { secs: millis / 1000, nanos: Nanos((millis % 1000) as u32 * 1_000_000) }
    }

    /// So many microseconds.
    pub const fn from_micros(micros: u64) -> Duration {
        Duration { secs: micros / 1_000_000, nanos: Nanos((micros % 1_000_000) as u32 * 1000) }
    }

    /// So many nanoseconds, which must fit.
    #[track_caller]
    pub const fn from_nanos_u128(nanos: u128) -> Duration {
        let secs = nanos / NANOS_PER_SECOND as u128;
        assert!(secs <= u64::MAX as u128, "overflow in `Duration::from_nanos_u128`");
        Duration { secs: secs as u64, nanos: Nanos((nanos % NANOS_PER_SECOND as u128) as u32) }
    }

    /// So many nanoseconds.
    pub const fn from_nanos(nanos: u64) -> Duration {
        Duration {
            secs: nanos / NANOS_PER_SECOND as u64,
            nanos: Nanos((nanos % NANOS_PER_SECOND as u64) as u32),
        }
    }

    /// Whether it is no time at all.
    pub const fn is_zero(&self) -> bool {
        self.secs == 0 && self.nanos.0 == 0
    }

    /// The whole seconds.
    pub const fn as_secs(&self) -> u64 {
        self.secs
    }

    /// The whole milliseconds.
    pub const fn as_millis(&self) -> u128 {
        self.as_nanos() / 1_000_000
    }

    /// The whole microseconds.
    pub const fn as_micros(&self) -> u128 {
        self.as_nanos() / 1000
    }

    /// The nanoseconds.
    pub const fn as_nanos(&self) -> u128 {
        self.secs as u128 * NANOS_PER_SECOND as u128 + self.nanos.0 as u128
    }

    /// The milliseconds past the last whole second.
    pub const fn subsec_millis(&self) -> u32 {
        self.nanos.0 / 1_000_000
    }

    /// The microseconds past the last whole second.
    pub const fn subsec_micros(&self) -> u32 {
        self.nanos.0 / 1000
    }

    /// The nanoseconds past the last whole second.
    pub const fn subsec_nanos(&self) -> u32 {
        self.nanos.0
    }

    /// The gap between the two, whichever is longer.
    pub const fn abs_diff(self, other: Duration) -> Duration {
        match self.checked_sub(other) {
            Some(gap) => gap,
            None => other.saturating_sub(self),
        }
    }

    /// The sum, unless it overflows.
    pub const fn checked_add(self, other: Duration) -> Option<Duration> {
        Duration::try_from_nanos(self.as_nanos() + other.as_nanos())
    }

    /// The difference, unless it is negative.
    pub const fn checked_sub(self, other: Duration) -> Option<Duration> {
        Duration::try_from_nanos(self.as_nanos().wrapping_sub(other.as_nanos()))
    }

    /// The product, unless it overflows.
    pub const fn checked_mul(self, factor: u32) -> Option<Duration> {
        Duration::try_from_nanos(self.as_nanos() * factor as u128)
    }

    /// The quotient, unless `divisor` is zero.
    pub const fn checked_div(self, divisor: u32) -> Option<Duration> {
        if divisor == 0 {
            None
        } else {
            Duration::try_from_nanos(self.as_nanos() / divisor as u128)
        }
    }

    /// The sum, or `MAX`.
    pub const fn saturating_add(self, other: Duration) -> Duration {
        match self.checked_add(other) {
            Some(sum) => sum,
            None => Duration::MAX,
        }
    }

    /// The difference, or zero.
    pub const fn saturating_sub(self, other: Duration) -> Duration {
        match self.checked_sub(other) {
            Some(rest) => rest,
            None => Duration::ZERO,
        }
    }

    /// The product, or `MAX`.
    pub const fn saturating_mul(self, factor: u32) -> Duration {
        match self.checked_mul(factor) {
            Some(product) => product,
            None => Duration::MAX,
        }
    }
}

macro_rules! float_methods {
    (
        $Float:ty, $as_secs:ident, $from:ident, $try_from:ident,
        $mul:ident, $div:ident, $ratio:ident
    ) => {
        impl Duration {
            /// The seconds, with their fraction.
            pub const fn $as_secs(&self) -> $Float {
                self.secs as $Float + self.nanos.0 as $Float / 1e9
            }

            /// The nearest to so many seconds. Panics if there is none.
            pub fn $from(secs: $Float) -> Duration {
                Duration::$try_from(secs).unwrap_or_else(|error| panic!("{error}"))
            }

            /// The nearest to so many seconds, if there is one.
            pub fn $try_from(secs: $Float) -> Result<Duration, TryFromFloatSecsError> {
                from_float(secs as f64)
            }

            /// The product.
            pub fn $mul(self, factor: $Float) -> Duration {
                Duration::$from(self.$as_secs() * factor)
            }

            /// The quotient.
            pub fn $div(self, divisor: $Float) -> Duration {
                Duration::$from(self.$as_secs() / divisor)
            }

            /// How many times `other` goes into this.
            pub const fn $ratio(self, other: Duration) -> $Float {
                self.as_nanos() as $Float / other.as_nanos() as $Float
            }
        }
    };
}

float_methods!(
    f32,
    as_secs_f32,
    from_secs_f32,
    try_from_secs_f32,
    mul_f32,
    div_f32,
    div_duration_f32
);
float_methods!(
    f64,
    as_secs_f64,
    from_secs_f64,
    try_from_secs_f64,
    mul_f64,
    div_f64,
    div_duration_f64
);

fn from_float(secs: f64) -> Result<Duration, TryFromFloatSecsError> {
    if !(0.0..u64::MAX as f64).contains(&secs) {
        return Err(TryFromFloatSecsError { is_negative: secs < 0.0 });
    }
    Ok(Duration::new(secs as u64, (secs.fract() * 1e9).round_ties_even() as u32))
}

/// A float was negative, too large, or not a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryFromFloatSecsError {
    is_negative: bool,
}

impl fmt::Display for TryFromFloatSecsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = if self.is_negative { "negative" } else { "either too big or NaN" };
        write!(f, "cannot convert float seconds to Duration: value is {problem}")
    }
}

impl crate::error::Error for TryFromFloatSecsError {}

macro_rules! operator {
    (
        $Op:ident $op:ident, $Assign:ident $assign:ident,
        $Right:ty, $checked:ident, $message:literal
    ) => {
        impl $Op<$Right> for Duration {
            type Output = Duration;

            fn $op(self, right: $Right) -> Duration {
                self.$checked(right).expect($message)
            }
        }

        impl $Assign<$Right> for Duration {
            fn $assign(&mut self, right: $Right) {
                *self = $Op::$op(*self, right)
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Duration, checked_add, "overflow when adding durations");
operator!(Sub sub, SubAssign sub_assign, Duration, checked_sub,
    "overflow when subtracting durations");
operator!(Mul mul, MulAssign mul_assign, u32, checked_mul,
    "overflow when multiplying duration by scalar");
operator!(Div div, DivAssign div_assign, u32, checked_div,
    "divide by zero error when dividing duration by scalar");

impl Mul<Duration> for u32 {
    type Output = Duration;

    fn mul(self, time: Duration) -> Duration {
        time * self
    }
}

impl Sum for Duration {
    fn sum<I: Iterator<Item = Duration>>(times: I) -> Duration {
        times.fold(Duration::ZERO, |sum, time| sum + time)
    }
}

impl<'a> Sum<&'a Duration> for Duration {
    fn sum<I: Iterator<Item = &'a Duration>>(times: I) -> Duration {
        times.copied().sum()
    }
}

impl fmt::Debug for Duration {
    /// In the largest unit of which there is a whole one, as in `1.5ms`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.as_nanos();
        let (mut decimals, unit): (usize, &str) = match amount {
            1_000_000_000.. => (9, "s"),
            1_000_000.. => (6, "ms"),
            1000.. => (3, "µs"),
            _ => (0, "ns"),
        };
        let power = |exponent: usize| 10u128.pow(exponent as u32);
        if let Some(precision) = f.precision()
            && precision < decimals
        {
            // Rounds to the nearest, and a tie to the even one.
            let step = power(decimals - precision);
            amount = (amount + step / 2 - 1 + amount / step % 2) / step;
            decimals = precision;
        }
        let digits = format!("{:01$}", amount, decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let fraction = match f.precision() {
            Some(precision) => format!("{fraction:0<precision$}"),
            None => String::from(fraction.trim_end_matches('0')),
        };
        let (sign, point) =
            (if f.sign_plus() { "+" } else { "" }, if fraction.is_empty() { "" } else { "." });
        let text = format!("{sign}{whole}{point}{fraction}{unit}");

        // `pad` would take the precision for a limit on the length.
        let padding = f.width().unwrap_or(0).saturating_sub(text.chars().count());
        let before = match f.align() {
            Some(fmt::Alignment::Right) => padding,
            Some(fmt::Alignment::Center) => padding / 2,
            _ => 0,
        };
        let fill = String::from(f.fill());
        write!(f, "{}{text}{}", fill.repeat(before), fill.repeat(padding - before))
    }
}
