//! The C library's exact conversions between floats and text.
//!
//! They use the decimal point of the C locale, which a program may have changed to a comma. Rust
//! ignores the locale. So C is never given a point, and the one that it writes is replaced.

unsafe extern "C" {
    fn strfromd(buffer: *mut u8, size: usize, format: *const u8, value: f64) -> i32;
    fn strtod(text: *const u8, end: usize) -> f64;
    fn strtof(text: *const u8, end: usize) -> f32;
}

/// A finite `value` that is not negative, as C's `%.{decimals}{conversion}` prints it.
pub(crate) fn float_to_text(value: f64, decimals: usize, conversion: char) -> String {
    let format = format!("%.{}{}\0", decimals, conversion);
    // The largest float has 309 digits before the point.
    let mut bytes = vec![0u8; decimals + 330];
    let len = unsafe { strfromd(bytes.as_mut_ptr(), bytes.len(), format.as_ptr(), value) };
    bytes.truncate(len as usize);

    if decimals > 0 {
        let point = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let width = bytes[point..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
        bytes.drain(point + 1..point + width);
        bytes[point] = b'.';
    }
    String::from_utf8(bytes).expect("the rest is ASCII")
}

/// The nearest `f64` to `text`, or the nearest `f32` if `is_single`.
pub(crate) fn float_from_text(text: &str, is_single: bool) -> f64 {
    let text = without_point(text) + "\0";
    unsafe { if is_single { strtof(text.as_ptr(), 0) as f64 } else { strtod(text.as_ptr(), 0) } }
}

/// `1.25e3` becomes `125e1`.
fn without_point(text: &str) -> String {
    let Some((whole, rest)) = text.split_once('.') else { return String::from(text) };
    let (fraction, exponent) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
    let extreme = if exponent.starts_with('-') { i64::MIN } else { i64::MAX };
    let exponent = exponent.parse().unwrap_or(extreme).saturating_sub(fraction.len() as i64);
    format!("{whole}{fraction}e{exponent}")
}
