//! What each stage prints for one small function, and that its JSON is the stage's own data.

use std::process::Command;

fn show(arguments: &str) -> String {
    show_with(&arguments.split(' ').collect::<Vec<_>>())
}

fn show_with(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir("tests/stages");
    let output = command.arg("show").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    // A reason ends with a line of cutaway's source, which any edit there would change.
    let lines = text.lines().map(|line| line.rsplit_once("  (stages/").map_or(line, |it| it.0));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_stage_up_to_mono_explains_a_function() {
    for stage in ["hir", "types", "thir", "mir", "drops"] {
        insta::assert_snapshot!(stage, show(&format!("{stage} sign.rs --fn sign --why")));
    }
}

#[test]
fn an_instance_is_listed_under_its_caller() {
    insta::assert_snapshot!("mono", show("mono sign.rs --fn keep"));
}

#[test]
fn an_addition_is_checked_all_the_way_to_the_instructions() {
    let ir = show("llvm ../../examples/overflow.rs --line 9");
    assert!(ir.contains("@llvm.sadd.with.overflow.i32"), "{ir}");
    let assembly = show("asm ../../examples/overflow.rs --line 9");
    assert!(assembly.contains("add") && assembly.lines().count() < 25, "{assembly}");
}

#[test]
fn a_loan_is_drawn_beside_the_source_with_what_keeps_it_alive() {
    insta::assert_snapshot!("borrows", show("borrows ../../examples/borrows.rs --fn main --why"));
}

#[test]
fn types_are_printed_as_their_users_write_them() {
    let listing = show("types names.rs --fn Parser::types");
    let variables: Vec<&str> = listing.lines().filter(|line| line.contains("let ")).collect();
    insta::assert_snapshot!("names", variables.join("\n"));
}

#[test]
fn a_name_from_the_library_has_its_public_path() {
    let listing = show("names names.rs");
    assert!(listing.contains("trait std::ops::Mul\n"), "{listing}");
    assert!(listing.contains("struct std::collections::HashMap\n"), "{listing}");
    assert!(listing.contains("<Meters as Mul>::mul\n") && !listing.contains("{impl}"), "{listing}");
}

#[test]
fn a_symbol_spells_out_what_a_listing_leaves_out() {
    let listing = show("units names.rs --fn mul");
    assert!(listing.contains("<Meters as Mul>::mul"), "{listing}");
    assert!(listing.contains("Mul$LT$Meters$LT$u8$GT$$GT$"), "{listing}");
}

#[test]
fn what_a_heading_prints_selects_that_function() {
    let headings = |listing: String| -> Vec<String> {
        let signatures = listing.lines().filter_map(|line| line.strip_prefix("fn "));
        signatures.map(|signature| signature.split('(').next().unwrap().to_owned()).collect()
    };
    let all = headings(show("mir names.rs"));
    assert!(all.contains(&"<Meters<T> as Debug>::fmt".to_owned()), "{all:?}");

    for heading in &all {
        let chosen = headings(show_with(&["mir", "names.rs", "--fn", heading]));
        assert!(chosen.contains(heading), "{heading}: {chosen:?}");
        assert!(chosen.iter().filter(|it| it.ends_with("::fmt")).count() <= 1, "{chosen:?}");
    }
}

#[test]
fn the_passes_over_a_derived_function_are_shown_only_on_request() {
    let heading = "fn <Meters<T> as Clone>::clone";
    assert!(!show("passes names.rs").contains(heading));
    assert!(show("passes names.rs --all").contains(heading));
    assert!(show("passes names.rs --fn clone").contains(heading));
}
