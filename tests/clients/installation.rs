//! What comes with an installed cutaway: the doctor, completions and the manual.

use crate::{Project, has_in_order, lacks, text_of};

#[test]
fn the_doctor_passes_a_sound_machine() {
    let said = Project::new("").run("cutaway doctor");
    has_in_order(&said, &["LLVM      ok", "cache     ok", "linker    ok", "terminal  note"]);
    lacks(&said, "FAILED");
}

#[test]
fn the_doctor_gives_each_fault_its_remedy() {
    let project = Project::new("");
    let with = |name, value: &str| {
        let output =
            project.command("cutaway doctor").env(name, project.path(value)).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        text_of(&output)
    };
    has_in_order(
        &with("CUTAWAY_LLVM", "none.so"),
        &["LLVM      FAILED", "remedy: install Rust", "not tried"],
    );
    has_in_order(
        &with("XDG_CACHE_HOME", "app.rs"),
        &["cache     FAILED", "remedy: set `XDG_CACHE_HOME`"],
    );
    has_in_order(
        &with("PATH", "empty"),
        &["linker    FAILED", "remedy: install a C compiler", "cargo     note"],
    );
    has_in_order(&with("TMPDIR", "missing"), &["linker    FAILED", "remedy: set `TMPDIR`"]);
}

#[test]
fn bash_completes_a_stage() {
    let project = Project::new("");
    let attempt = "COMP_WORDS=(cutaway show bor); COMP_CWORD=2; _cutaway cutaway bor show; echo ${COMPREPLY[@]}";
    project.write("try.bash", &format!("{}\n{attempt}", project.run("cutaway completions bash")));
    assert_eq!(project.run("bash try.bash"), "borrows\n");
}

#[test]
fn there_is_a_manual_page_for_each_subcommand() {
    let project = Project::new("");
    project.run("cutaway man pages/man1");
    let page = |name| String::from_utf8(project.read(&format!("pages/man1/{name}.1"))).unwrap();
    has_in_order(&page("cutaway"), &[".TH cutaway 1", "emit", "cutaway\\-doctor"]);
    has_in_order(&page("cutaway-show"), &[".TH cutaway-show 1", "why"]);
    has_in_order(&project.ends_with(1, "cutaway man app.rs"), &["cannot write in `app.rs`"]);
}
