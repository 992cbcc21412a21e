//! Profile-guided optimisation.

use crate::{Project, has_in_order, lacks};

const RARE: &str = "\
#[inline(never)]
fn visit(n: u32) {
    if n % 100 == 0 {
        println!(\"{n}\");
    }
}
fn main() {
    for n in 1..=300 {
        visit(n);
    }
    std::process::exit(0);
}
";

fn after_two_runs() -> Project {
    let project = Project::new(RARE);
    project.run("cutaway app.rs -C profile-generate=counts");
    for _ in 0..2 {
        assert_eq!(project.run("./app"), "100\n200\n300\n");
    }
    project
}

#[test]
fn runs_add_up_and_become_branch_weights() {
    let project = after_two_runs();
    let mir = project.run("cutaway show mir app.rs --fn visit -C profile-use=counts");
    has_in_order(&mir, &["bb0: {  // count 600: 594 to bb", ", 6 to bb", "// count 6\n"]);
    let ir = project.run("cutaway show llvm app.rs --fn visit -C profile-use=counts -O");
    has_in_order(&ir, &["icmp eq", "br i1", "\"branch_weights\", i32 6, i32 594"]);
    assert_eq!(project.run("cutaway run app.rs -O -C profile-use=counts"), "100\n200\n300\n");
}

#[test]
fn a_profile_that_no_longer_matches_is_a_warning_and_is_ignored() {
    let project = after_two_runs();
    project.write("app.rs", &RARE.replace("n % 100 == 0", "n > 7 && n % 100 == 0"));
    let ir = project.run("cutaway show llvm app.rs --fn visit -C profile-use=counts");
    has_in_order(&ir, &["warning: the profile no longer matches `visit`"]);
    lacks(&ir, "branch_weights");
    lacks(&ir, "matches `main`");
}

#[test]
fn a_damaged_or_missing_profile_is_named() {
    let project = after_two_runs();
    project.write("counts/torn.profile", "cutaway1 and no more");
    let mir = project.run("cutaway show mir app.rs --fn visit -C profile-use=counts");
    has_in_order(&mir, &["count 600", "`counts/torn.profile` is damaged"]);
    let error = project.ends_with(1, "cutaway app.rs -C profile-use=elsewhere");
    has_in_order(&error, &["cannot read a profile in `elsewhere`"]);
}

#[test]
fn a_program_that_cannot_save_its_profile_says_so() {
    let said = Project::new(RARE).run("cutaway run app.rs -C profile-generate=app.rs/counts");
    has_in_order(&said, &["300", "cannot write a profile in", "app.rs/counts"]);
}

/// A program and a library, with a profile that the first release of cutaway made of them.
fn counted_by_version_1() -> Project {
    let project = Project::new(include_str!("profile_version_1/app.rs"));
    project.write("shapes.rs", include_str!("profile_version_1/shapes.rs"));
    std::fs::create_dir(project.path("counts")).unwrap();
    let run = include_bytes!("profile_version_1/run.profile");
    std::fs::write(project.path("counts/old.profile"), run).unwrap();
    project.run(&format!("cutaway {SHAPES} -C profile-generate=counts"));
    project
}

const SHAPES: &str = "shapes.rs --crate-type lib -C metadata=abc";
const APP: &str = "app.rs --extern shapes=libshapes.rlib";

#[test]
fn a_profile_of_version_1_is_read_and_adds_up_with_new_runs() {
    let project = counted_by_version_1();
    let counts = |krate| project.run(&format!("cutaway show mir {krate} -C profile-use=counts"));
    has_in_order(&counts(APP), &["// count 300: 297 to bb", "// count 301: 1 to bb"]);
    has_in_order(&counts(SHAPES), &["// count 3: 3 to bb"]);

    project.run(&format!("cutaway run {APP} -C profile-generate=counts"));
    has_in_order(&counts(APP), &["// count 600: 594 to bb"]);
    has_in_order(&counts(SHAPES), &["// count 6: 6 to bb"]);
}

#[test]
fn a_profile_of_version_1_still_notices_a_changed_function() {
    let project = counted_by_version_1();
    project.write("app.rs", "fn visit(_: u32) {}\nfn main() { visit(1) }");
    let said = project.run(&format!("cutaway {APP} -C profile-use=counts"));
    has_in_order(&said, &["the profile no longer matches `visit`"]);
}
