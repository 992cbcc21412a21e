//! Floats are read and written with a point, whatever the C locale says.

use std::fs;
use std::process::Command;

use crate::support::cutaway;

const COMMA_LOCALE: &str = r#"
LC_NUMERIC
decimal_point ","
thousands_sep ""
grouping -1
END LC_NUMERIC
"#;

const PROGRAM: &str = r#"
unsafe extern "C" {
    fn setlocale(category: i32, name: *const std::ffi::c_char) -> *const u8;
    fn atof(text: *const std::ffi::c_char) -> f64;
}

fn main() {
    const LC_NUMERIC: i32 = 1;
    unsafe { setlocale(LC_NUMERIC, c"comma".as_ptr()) };
    assert_eq!(unsafe { atof(c"0,5".as_ptr()) }, 0.5, "C should now read commas");
    let tiny: f64 = "1.5e-300".parse().unwrap();
    print!("{tiny:e} {tiny:.2e} {:.1}", 1e22);
}
"#;

#[test]
#[ignore = "needs localedef"]
fn floats_ignore_a_locale_that_has_a_comma() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("floats.rs"), PROGRAM).unwrap();
    fs::write(directory.path().join("definition"), COMMA_LOCALE).unwrap();
    fs::write(directory.path().join("characters"), ascii()).unwrap();

    // It warns of the categories that are left out, and so does not end with success.
    let mut localedef = Command::new("localedef");
    localedef.args(["--force", "-i", "./definition", "-f", "./characters", "./comma"]);
    localedef.current_dir(&directory).output().unwrap();

    let mut run = cutaway();
    run.args(["run", "floats.rs", "--edition", "2024"]).env("LOCPATH", directory.path());
    let output = run.current_dir(&directory).output().unwrap();
    let (printed, errors) = (String::from_utf8(output.stdout), String::from_utf8(output.stderr));
    assert_eq!(printed.unwrap(), "1.5e-300 1.50e-300 10000000000000000000000.0", "{errors:?}");
}

fn ascii() -> String {
    let characters: String =
        (0..128).map(|code| format!("<U{code:04X}> \\x{code:02x}\n")).collect();
    format!("<code_set_name> ANSI_X3.4-1968\nCHARMAP\n{characters}END CHARMAP\n")
}
