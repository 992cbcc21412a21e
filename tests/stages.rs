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

#[test]
fn a_place_that_is_written_is_said_to_call_the_mutable_method() {
    let listing = show("types reasons.rs --fn writes --why");
    for method in [">::index_mut`", ">::index`", ">::deref_mut`"] {
        assert_eq!(listing.matches(method).count(), 1, "{method}: {listing}");
    }
    assert!(!listing.contains(">::deref`"), "{listing}");
}

#[test]
fn an_opaque_type_is_not_said_to_have_a_destructor() {
    let listing = show("borrows reasons.rs --fn hides --why");
    assert!(listing.starts_with("hides"), "{listing}");
    assert!(
        listing.contains("`double` holds the borrow, and a destructor may use it"),
        "{listing}"
    );
}

#[test]
fn a_loop_is_on_the_line_where_it_starts() {
    let listing = show("passes reasons.rs --fn loops --why -O");
    let mentions = listing.matches("the `for` on line ").count();
    assert!(mentions > 0, "{listing}");
    assert_eq!(listing.matches("the `for` on line 21").count(), mentions, "{listing}");
}

#[test]
fn a_reason_quotes_the_call_or_names_the_item_that_it_means() {
    for (stage, sentence) in [
        ("hir", "`1..=length` makes an ordinary struct, `std::ops::RangeInclusive`"),
        ("types", "`length` is `usize`, the type of what `String::len` returns here"),
        ("thir", "`cell.borrow()` calls `RefCell<String>::borrow`"),
        ("thir", "`cell.borrow()` goes through `deref`, from `Ref<String>` to `String`"),
    ] {
        let listing = show(&format!("{stage} reasons.rs --fn chains --why"));
        assert!(listing.contains(sentence), "{listing}");
    }
}

#[test]
fn what_is_the_librarys_own_is_said_to_be() {
    let units = show("units reasons.rs --why");
    assert!(units.contains("takes in a unit of the library's own code"), "{units}");
    assert!(!units.contains("takes in `std"), "{units}");

    let mono = show("mono reasons.rs --why --all -O");
    assert!(mono.contains("is needed: the library's `"), "{mono}");
    assert!(mono.contains("`chains` calls it, in code inlined from the library's"), "{mono}");
    assert!(mono.contains("drops a value with it, in its cleanup after a panic"), "{mono}");

    let queries = show("queries reasons.rs --all");
    assert!(
        queries.contains("std::ops::Deref") && !queries.contains("std::ops::place"),
        "{queries}"
    );

    let passes = show("passes reasons.rs --why -O");
    assert!(passes.contains("reached through the library's inlined `"), "{passes}");
}

#[test]
fn no_key_of_a_query_shows_the_compilers_name_for_an_impl() {
    let listing = show("queries reasons.rs --all");
    assert!(listing.contains("Item(Vec::"), "{listing}");
    assert_eq!(listing.lines().find(|line| line.contains("{impl}")), None);
}
