//! The standard macros. Whatever formats text hands its arguments to
//! `format_args!`, which the compiler expands: see `fmt::rt`.

#[macro_export]
macro_rules! print {
    ($($arg:tt)*) => { $crate::io::print_to_stdout($crate::format_args!($($arg)*), false) };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($arg:tt)*) => { $crate::io::print_to_stdout($crate::format_args!($($arg)*), true) };
}

#[macro_export]
macro_rules! eprint {
    ($($arg:tt)*) => { $crate::io::print_to_stderr($crate::format_args!($($arg)*), false) };
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($arg:tt)*) => { $crate::io::print_to_stderr($crate::format_args!($($arg)*), true) };
}

#[macro_export]
macro_rules! write {
    ($target:expr, $($arg:tt)*) => { $target.write_fmt($crate::format_args!($($arg)*)) };
}

#[macro_export]
macro_rules! writeln {
    ($target:expr $(,)?) => { $crate::write!($target, "\n") };
    ($target:expr, $($arg:tt)*) => {
        $target.write_fmt($crate::format_args!("{}\n", $crate::format_args!($($arg)*)))
    };
}

#[macro_export]
macro_rules! format {
    ($($arg:tt)*) => {{
        // The `let` ends the arguments' temporaries here, not in the caller's statement.
        let text = $crate::fmt::format($crate::format_args!($($arg)*));
        text
    }};
}

#[macro_export]
macro_rules! panic {
    () => { $crate::panicking::panic("explicit panic") };
    ($($arg:tt)+) => { $crate::panicking::panic_fmt($crate::format_args!($($arg)+)) };
}

#[macro_export]
macro_rules! unreachable {
    () => { $crate::panicking::panic("internal error: entered unreachable code") };
    ($($arg:tt)+) => {
        $crate::panic!("internal error: entered unreachable code: {}", $crate::format_args!($($arg)+))
    };
}

#[macro_export]
macro_rules! todo {
    () => { $crate::panicking::panic("not yet implemented") };
    ($($arg:tt)+) => { $crate::panic!("not yet implemented: {}", $crate::format_args!($($arg)+)) };
}

#[macro_export]
macro_rules! unimplemented {
    () => { $crate::panicking::panic("not implemented") };
    ($($arg:tt)+) => { $crate::panic!("not implemented: {}", $crate::format_args!($($arg)+)) };
}

#[macro_export]
macro_rules! assert {
    ($condition:expr $(,)?) => {
        if !$condition {
            $crate::panicking::panic($crate::concat!("assertion failed: ", $crate::stringify!($condition)))
        }
    };
    ($condition:expr, $($arg:tt)+) => { if !$condition { $crate::panic!($($arg)+) } };
}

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

#[macro_export]
macro_rules! debug_assert {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert!($($arg)*); } };
}

#[macro_export]
macro_rules! debug_assert_eq {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_eq!($($arg)*); } };
}

#[macro_export]
macro_rules! debug_assert_ne {
    ($($arg:tt)*) => { if $crate::cfg!(debug_assertions) { $crate::assert_ne!($($arg)*); } };
}

#[macro_export]
macro_rules! matches {
    ($value:expr, $pattern:pat $(if $guard:expr)? $(,)?) => {
        match $value {
            $pattern $(if $guard)? => true,
            _ => false,
        }
    };
}

#[macro_export]
macro_rules! vec {
    () => { $crate::vec::Vec::new() };
    ($element:expr; $count:expr) => { $crate::vec::from_elem($element, $count) };
    ($($element:expr),+ $(,)?) => { $crate::vec::from_array([$($element),+]) };
}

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

// The compiler expands the rest. These declarations give them a name and a path.

#[builtin_macro]
#[macro_export]
macro_rules! format_args {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! concat {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! stringify {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! line {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! column {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! file {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! module_path {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! cfg {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! env {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! option_env {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! include {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! include_str {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! include_bytes {
    () => {};
}

#[builtin_macro]
#[macro_export]
macro_rules! compile_error {
    () => {};
}
