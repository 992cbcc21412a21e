//! The standard macros. Whatever formats text hands its arguments to
//! `format_args!`, which the compiler expands: see `fmt::rt`.
//!
//! The printing macros expand to a statement, which ends the temporaries of their arguments.

/// Formats to standard output.
#[macro_export]
macro_rules! print {
    ($($arg:tt)*) => {{ $crate::io::print_to_stdout($crate::format_args!($($arg)*), false); }};
}

/// Formats a line to standard output.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($arg:tt)*) => {{ $crate::io::print_to_stdout($crate::format_args!($($arg)*), true); }};
}

/// Formats to standard error.
#[macro_export]
macro_rules! eprint {
    ($($arg:tt)*) => {{ $crate::io::print_to_stderr($crate::format_args!($($arg)*), false); }};
}

/// Formats a line to standard error.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($arg:tt)*) => {{ $crate::io::print_to_stderr($crate::format_args!($($arg)*), true); }};
}

/// Formats to anything that has a `write_fmt` method.
#[macro_export]
macro_rules! write {
    ($target:expr, $($arg:tt)*) => { $target.write_fmt($crate::format_args!($($arg)*)) };
}

/// As `write!`, and ends the line.
#[macro_export]
macro_rules! writeln {
    ($target:expr $(,)?) => { $crate::write!($target, "\n") };
    ($target:expr, $($arg:tt)*) => {
        $target.write_fmt($crate::format_args!("{}\n", $crate::format_args!($($arg)*)))
    };
}

/// Formats to a new `String`.
#[macro_export]
macro_rules! format {
    ($($arg:tt)*) => {{
        // The `let` ends the arguments' temporaries here, not in the caller's statement.
        let text = $crate::fmt::format($crate::format_args!($($arg)*));
        text
    }};
}

/// Unwinds the thread, with a message.
#[macro_export]
macro_rules! panic {
    () => { $crate::panicking::panic("explicit panic") };
    ("{}", $value:expr $(,)?) => { $crate::panicking::panic_display(&$value) };
    ($($arg:tt)+) => { $crate::panicking::panic_fmt($crate::format_args!($($arg)+)) };
}

/// Panics: this was thought impossible.
#[macro_export]
macro_rules! unreachable {
    () => { $crate::panicking::panic("internal error: entered unreachable code") };
    ($($arg:tt)+) => {
        $crate::panic!("internal error: entered unreachable code: {}", $crate::format_args!($($arg)+))
    };
}

/// What `core` calls `panic!`. It differs from that of `std` only in the old editions.
#[pub_macro]
macro_rules! core_panic {
    ($($arg:tt)*) => { $crate::panic!($($arg)*) };
}

pub use core_panic;

// Before edition 2021 a lone argument is no format string. Name resolution gives a caller of such an
// edition one of these three in place of `panic!` or `unreachable!`.

macro_rules! old_panic {
    ($payload:expr $(,)?) => { $crate::panicking::panic_with($payload) };
    ($($arg:tt)*) => { $crate::panic!($($arg)*) };
}

macro_rules! old_core_panic {
    ($text:literal $(,)?) => { $crate::panicking::panic($text) };
    ($text:expr $(,)?) => { $crate::panicking::panic_with_copy($text) };
    ($($arg:tt)*) => { $crate::panic!($($arg)*) };
}

macro_rules! old_unreachable {
    // The `*&` keeps a literal from being folded into the format string, so the payload is a `String`.
    ($message:expr $(,)?) => { $crate::unreachable!("{}", *&$message) };
    ($($arg:tt)*) => { $crate::unreachable!($($arg)*) };
}

/// Panics: this is still to be written.
#[macro_export]
macro_rules! todo {
    () => { $crate::panicking::panic("not yet implemented") };
    ($($arg:tt)+) => { $crate::panic!("not yet implemented: {}", $crate::format_args!($($arg)+)) };
}

/// Panics: this is not supported.
#[macro_export]
macro_rules! unimplemented {
    () => { $crate::panicking::panic("not implemented") };
    ($($arg:tt)+) => { $crate::panic!("not implemented: {}", $crate::format_args!($($arg)+)) };
}

/// Panics unless the condition holds.
#[macro_export]
macro_rules! assert {
    ($condition:expr $(,)?) => {
        if !$condition {
            $crate::panicking::panic($crate::concat!("assertion failed: ", $crate::stringify!($condition)))
        }
    };
    ($condition:expr, $($arg:tt)+) => { if !$condition { $crate::panic!($($arg)+) } };
}

/// Panics, and shows both values, unless they are equal.
#[macro_export]
macro_rules! assert_eq {
    ($left:expr, $right:expr $(, $($($arg:tt)+)?)?) => {
        match (&$left, &$right) {
            (left, right) => {
                if !(*left == *right) {
                    $crate::panicking::assert_failed("==", &*left, &*right, &[$($($crate::format_args!($($arg)+))?)?])
                }
            }
        }
    };
}

/// Panics, and shows both values, if they are equal.
#[macro_export]
macro_rules! assert_ne {
    ($left:expr, $right:expr $(, $($($arg:tt)+)?)?) => {
        match (&$left, &$right) {
            (left, right) => {
                if *left == *right {
                    $crate::panicking::assert_failed("!=", &*left, &*right, &[$($($crate::format_args!($($arg)+))?)?])
                }
            }
        }
    };
}

/// `assert!` in debug builds only.
#[macro_export]
macro_rules! debug_assert {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert!($($arg)*); } };
}

/// `assert_eq!` in debug builds only.
#[macro_export]
macro_rules! debug_assert_eq {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_eq!($($arg)*); } };
}

/// `assert_ne!` in debug builds only.
#[macro_export]
macro_rules! debug_assert_ne {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_ne!($($arg)*); } };
}

/// Whether a value fits a pattern.
#[macro_export]
macro_rules! matches {
    ($value:expr, $pattern:pat $(if $guard:expr)? $(,)?) => {
        match $value {
            $pattern $(if $guard)? => true,
            _ => false,
        }
    };
}

/// A `Vec`, written like an array.
#[macro_export]
macro_rules! vec {
    () => { $crate::vec::Vec::new() };
    ($element:expr; $count:expr) => { $crate::vec::from_elem($element, $count) };
    ($($element:expr),+ $(,)?) => { $crate::vec::from_array([$($element),+]) };
}

/// Prints an expression and its value to standard error, and returns the value.
#[macro_export]
macro_rules! dbg {
    () => { $crate::eprintln!("[{}:{}:{}]", $crate::file!(), $crate::line!(), $crate::column!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                let (file, line, column) = ($crate::file!(), $crate::line!(), $crate::column!());
                $crate::eprintln!("[{}:{}:{}] {} = {:#?}", file, line, column, $crate::stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+,) };
}

/// What `?` was written as in edition 2015.
#[macro_export]
macro_rules! r#try {
    ($result:expr $(,)?) => {
        match $result {
            $crate::result::Result::Ok(value) => value,
            $crate::result::Result::Err(error) => {
                return $crate::result::Result::Err($crate::convert::From::from(error));
            }
        }
    };
}

// The compiler expands the rest. These declarations give them a name and a path.

/// A format string with its arguments, not yet written anywhere.
#[builtin_macro]
#[macro_export]
macro_rules! format_args {
    () => {};
}

/// Joins literals into one string.
#[builtin_macro]
#[macro_export]
macro_rules! concat {
    () => {};
}

/// Its tokens as a string.
#[builtin_macro]
#[macro_export]
macro_rules! stringify {
    () => {};
}

/// The line on which it is written.
#[builtin_macro]
#[macro_export]
macro_rules! line {
    () => {};
}

/// The column at which it is written.
#[builtin_macro]
#[macro_export]
macro_rules! column {
    () => {};
}

/// The name of the source file.
#[builtin_macro]
#[macro_export]
macro_rules! file {
    () => {};
}

/// The path of the enclosing module.
#[builtin_macro]
#[macro_export]
macro_rules! module_path {
    () => {};
}

/// Whether a configuration predicate holds.
#[builtin_macro]
#[macro_export]
macro_rules! cfg {
    () => {};
}

/// The code of the first arm whose configuration predicate holds.
#[builtin_macro]
#[macro_export]
macro_rules! cfg_select {
    () => {};
}

/// An environment variable of the compiler.
#[builtin_macro]
#[macro_export]
macro_rules! env {
    () => {};
}

/// As `env!`, or `None` if it is not set.
#[builtin_macro]
#[macro_export]
macro_rules! option_env {
    () => {};
}

/// A file, parsed as code.
#[builtin_macro]
#[macro_export]
macro_rules! include {
    () => {};
}

/// A file, as a string.
#[builtin_macro]
#[macro_export]
macro_rules! include_str {
    () => {};
}

/// A file, as bytes.
#[builtin_macro]
#[macro_export]
macro_rules! include_bytes {
    () => {};
}

/// Stops the compilation with a message.
#[builtin_macro]
#[macro_export]
macro_rules! compile_error {
    () => {};
}
