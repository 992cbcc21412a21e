//! What `-V` and `-vV` print. Programs read it more often than people do.
//!
//! | Who asks | What they do with it |
//! |---|---|
//! | cargo | Builds everything again when the text changes, so it names the very build |
//! | A build script | Parses rustc's lines, in rustc's order, to learn which Rust it may use |

use session::Failure;

/// The release of Rust whose language cutaway follows. cargo holds it against `rust-version`.
const RUST_RELEASE: &str = "1.95.0";

const NAME: &str = concat!("cutaway ", env!("CARGO_PKG_VERSION"));

pub(super) fn text(is_verbose: bool) -> Result<String, Failure> {
    let is_for_build_script = std::env::var_os("CARGO_CFG_TARGET_ARCH").is_some();
    let title =
        if is_for_build_script { format!("rustc {RUST_RELEASE} ({NAME})") } else { NAME.into() };
    if !is_verbose {
        return Ok(title + "\n");
    }

    // For a plain release, cargo hashes all of this text into the name of every symbol. With a
    // suffix it hashes only that, so two builds of cutaway can write the same bytes.
    let suffix = if is_for_build_script { "" } else { "-cutaway" };
    let lines = [
        title,
        "binary: cutaway".to_owned(),
        format!("commit-hash: {:016x}", native::compiler_build()?),
        "commit-date: unknown".to_owned(),
        format!("host: {}", native::HOST.triple),
        format!("release: {RUST_RELEASE}{suffix}"),
    ];
    Ok(lines.join("\n") + "\n")
}
