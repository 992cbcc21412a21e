//! No damaged program crashes or hangs any stage, or any listing.
//!
//! `DAMAGED=0..20000 cargo test --release --test robustness survival -- --nocapture` tries more
//! than the usual few. The program being tried is `target/tmp/damaged.rs`.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use native::{Compiler, Config, Emit};
use session::Failure;
use show::{ErrorFormat, Selection, View};

use crate::damage::{FILE, damaged};
use crate::project::Project;

/// No verdict on speed: the slowest program takes a hundredth of this.
const A_HANG: Duration = Duration::from_secs(300);

/// Whether the program is valid, or else the report of a crash.
fn try_every_stage(seed: u64, text: String, sysroot: PathBuf) -> Result<bool, String> {
    let sources = vec![(FILE.to_owned(), text.into())];
    let config =
        Config { sources, sysroot: Some(sysroot), validate_mir: true, ..Config::new(FILE) };
    let compiler = Compiler::new(config);
    let scratch = tempfile::tempdir().unwrap();
    let is_valid = compiler.build(&[Emit::Mir], Some(&scratch.path().join("mir"))).is_ok();
    // LLVM takes far longer than the rest, so each valid program tries one of its stages.
    let back_end = [View::Llvm, View::Asm, View::Llvm, View::Link][seed as usize % 4];
    let is_tried = |stage: &View| !(View::Llvm..=View::Link).contains(stage) || *stage == back_end;
    let mut crashed = false;
    for stage in View::ALL.into_iter().filter(is_tried) {
        let listing = show::listing(compiler.session(), stage, &Selection::default());
        crashed |= matches!(listing, Err(Failure::Bug(_)));
    }
    let rendered = |it| show::render(compiler.session(), it, ErrorFormat::Human, false);
    let diagnostics = compiler.diagnostics();
    let report: String = diagnostics.iter().map(rendered).collect();
    if crashed || report.contains("internal compiler error") { Err(report) } else { Ok(is_valid) }
}

#[test]
fn a_damaged_program_is_compiled_or_refused() {
    let seeds = env::var("DAMAGED").unwrap_or("0..120".to_owned());
    let bounds = seeds.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    let (first, end): (u64, u64) = bounds.expect("DAMAGED is a range, such as 0..20000");
    let sysroot = Project::new("").output("cutaway --print sysroot").stdout;
    let sysroot = PathBuf::from(String::from_utf8(sysroot).unwrap().trim_end());
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(FILE);

    let (mut valid, mut crashes) = (0, Vec::new());
    for seed in first..end {
        let (text, sysroot) = (damaged(seed), sysroot.clone());
        fs::write(&kept, &text).unwrap();
        let (sender, receiver) = mpsc::channel();
        let work = move || sender.send(try_every_stage(seed, text, sysroot));
        thread::Builder::new().stack_size(256 << 20).spawn(work).unwrap();
        match receiver.recv_timeout(A_HANG).unwrap_or_else(|cause| Err(cause.to_string())) {
            Ok(is_valid) => valid += u32::from(is_valid),
            Err(report) => {
                let copy = kept.with_file_name(format!("damaged_{seed}.rs"));
                fs::copy(&kept, &copy).unwrap();
                println!("{}:\n{report}", copy.display());
                crashes.push(seed);
            }
        }
    }
    println!("{valid} of {} damaged programs are still valid", end - first);
    assert!(crashes.is_empty(), "these seeds crash or hang: {crashes:?}");
}
