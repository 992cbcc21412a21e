//! An example of the crate itself.
//!
//! ```
//! assert_eq!(well_told::double(2), 4);
//! assert_eq!(include_str!("beside.txt"), "beside");
//! assert!(std::path::Path::new("Cargo.toml").exists());
//! ```

/// Hidden lines, and an attribute that is not one.
///
/// ```rust
/// # use well_told::double;
/// #
/// #[derive(Debug)]
/// struct Unused;
/// let text = "a
/// ## b";
/// assert_eq!((double(1), text), (2, "a\n# b"));
/// ```
///
/// A `main` of its own:
///
/// ~~~
/// fn main() { assert!(helper()) }
/// fn helper() -> bool { true }
/// ~~~
///
/// With no fence:
///
///     assert_eq!(well_told::double(0), 0);
///
/// - In a list, where this line
///
///     is no code.
///
/// ```text
/// Nor is this.
/// ```
pub fn double(n: u8) -> u8 {
    n * 2
}

pub struct Parser {
    /// ```
    /// let n: u8 = "7".parse()?;
    /// # Ok::<(), std::num::ParseIntError>(())
    /// ```
    pub strict: bool,
}

impl Parser {
    /// ```should_panic
    /// well_told::double(200);
    /// ```
    ///
    /// ```no_run
    /// loop {}
    /// ```
    ///
    /// ```compile_fail,E0308
    /// well_told::double(true);
    /// ```
    ///
    /// ```ignore (it is no Rust)
    /// ...
    /// ```
    pub fn expectations() {}
}

/** In a block comment:
 * ```edition2018
 * async fn later() {}
 * ```
 */
pub enum Starred {
    /// ```test_harness
    /// #[test] fn inner() {}
    /// ```
    Variant,
}

/// ```
/// #![allow(unreachable_code)]
/// #[macro_use] extern crate well_told;
/// assert_eq!(seven!(), 7);
/// ```
#[macro_export]
macro_rules! seven {
    () => {
        7
    };
}

#[cfg(doctest)]
/// ```
/// assert!(!cfg!(doctest));
/// ```
pub struct OnlyForExamples;

mod private {
    /// ```
    /// ```
    ///
    /// ```
    /// assert!(false);
    /// ```
    ///
    /// ```should_panic
    /// ```
    ///
    /// ```compile_fail
    /// ```
    ///
    /// ```no_run
    /// nowhere();
    /// ```
    fn _the_first_passes() {}
}
