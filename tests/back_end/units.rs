//! Collection, partitioning and symbols.

use crate::{Project, SHAPES, has_in_order, lacks};

#[test]
fn mono_is_a_tree_of_askers_with_the_library_folded() {
    let project = Project::new(SHAPES);
    let tree = project.run("cutaway show mono app.rs");
    has_in_order(&tree, &["fn main  // size", "\n    fn ", "same::<u32>  // size"]);
    lacks(&tree, "start");
    has_in_order(
        &project.run("cutaway show mono app.rs --all"),
        &["fn main", "area", "start::<()>"],
    );
}

#[test]
fn mono_says_what_was_inlined_away_and_by_whom() {
    let project = Project::new(SHAPES);
    has_in_order(&project.run("cutaway show mono app.rs -O"), &["double  // inlined away in MIR"]);
    let by_llvm = project.run("cutaway show mono app.rs -O -Z mir-opt-level=1 --fn around");
    has_in_order(&by_llvm, &["around  // size", ", inlined away by LLVM"]);
    lacks(&project.run("cutaway show mono app.rs"), "inlined");
}

#[test]
fn an_endless_chain_of_instances_is_shown() {
    let deep = "fn deep<T>(x: T) { deep(Some(x)) }\nfn main() { deep(1_u8) }";
    let error = Project::new(deep).ends_with(1, "cutaway app.rs");
    has_in_order(&error, &["recursion limit", "`deep::<u8>`", "asks for `deep::<Option<u8>>`"]);
    let wide = "fn wide<T>(_: Option<T>) { wide(None::<(T, T)>) }\nfn main() { wide(Some(())) }";
    let error = Project::new(wide).ends_with(1, "cutaway app.rs");
    has_in_order(&error, &["parts in its type arguments", "asks for `wide::<((), ())>`"]);
}

#[test]
fn each_item_has_a_unit_a_linkage_and_the_rule_for_both() {
    let units = Project::new(SHAPES).run("cutaway show units app.rs -C codegen-units=99 --why");
    has_in_order(&units, &["unit app.small-volatile", "external ", "compiled only on demand"]);
    has_in_order(&units, &["unit app.square", "area", "whoever uses it", "another unit uses it"]);
    let is_copy = |line: &&str| line.trim().starts_with("internal") && line.contains("double");
    assert_eq!(units.lines().filter(is_copy).count(), 2, "{units}");
    has_in_order(&units, &["is copied into each unit that uses it: it is `#[inline]`"]);
}

#[test]
fn units_are_merged_down_to_the_number_asked_for() {
    let project = Project::new(SHAPES);
    for flags in ["-C codegen-units=2", "-C codegen-units=2 -O -Z mir-opt-level=1"] {
        assert_eq!(project.compiled_units(flags).len(), 2);
        assert_eq!(project.run("./app"), "9 12\n");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let project = Project::new(SHAPES);
    let [one, many] = [1, 7].map(|jobs| {
        assert!(project.compiled_units(&format!("-g -C codegen-units=99 -j {jobs}")).len() > 3);
        project.read("app")
    });
    assert!(one == many);
}

#[test]
fn symbols_demangle_with_ordinary_tools_and_must_differ() {
    let project = Project::new(SHAPES);
    project.run("cutaway app.rs");
    has_in_order(&project.run("nm --demangle app"), &["app::square::area"]);
    let twin = "#[unsafe(no_mangle)] fn twin() {}";
    project.write("app.rs", &format!("{twin} mod inner {{ {twin} }} fn main() {{}}"));
    has_in_order(&project.ends_with(1, "cutaway app.rs"), &["`twin` is defined twice"]);
}

#[test]
fn timings_are_a_table_by_stage_and_a_trace() {
    let project = Project::new(SHAPES);
    let table = project.run("cutaway app.rs --timings=out.json");
    has_in_order(&table, &["02-parse", "09-typeck", "20-llvm", "21-link", "total", " ms"]);
    let trace: serde_json::Value = serde_json::from_slice(&project.read("out.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let typeck = events.iter().find(|event| event["name"] == "typeck(app::main)").unwrap();
    assert!(typeck["ph"] == "X" && typeck["dur"].as_f64() > Some(0.0), "{typeck}");
}

#[test]
fn what_a_plain_compile_frees_it_does_not_make_again() {
    let project = Project::new(SHAPES);
    for kind in ["bin", "lib"] {
        project.run(&format!("cutaway app.rs --crate-type {kind} -Awarnings --timings=out.json"));
        let trace: serde_json::Value = serde_json::from_slice(&project.read("out.json")).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        for query in ["resolved()", "typeck(app::main)", "elaborated_mir(app::main)"] {
            let runs = events.iter().filter(|event| event["name"] == query).count();
            assert_eq!(runs, 1, "{query} in a {kind}");
        }
    }
}

#[test]
fn a_wrong_instance_is_an_error_even_if_the_optimiser_removes_it() {
    let items = "struct Row<const N: usize>;
        fn check<const N: usize>() { const { assert!(N > 0, \"no columns\") } }
        impl<const N: usize> Drop for Row<N> { fn drop(&mut self) { check::<N>() } }";
    for dead in ["let _row = Row::<0>;", "let _: fn() = check::<0>;", "&Row::<0> as &dyn Send;"] {
        let project = Project::new(&format!("{items} fn main() {{ if false {{ {dead} }} }}"));
        has_in_order(&project.ends_with(1, "cutaway app.rs -O"), &["E0080", "no columns"]);
    }
    let right = format!("{items} fn main() {{ if false {{ let _row = Row::<1>; }} }}");
    lacks(&Project::new(&right).run("cutaway show mono app.rs -O"), "check::<1>  // size");
}

#[test]
fn a_debug_build_inlines_the_library_into_itself_and_nothing_else() {
    let project = Project::new(
        "fn double(n: usize) -> usize { 2 * n }
        fn main() {
            let numbers = vec![1, 2, 3];
            for index in (0..3).map(|n| double(n)) {
                println!(\"{}\", numbers[index]);
            }
        }",
    );
    let has_symbol = |name: &str| project.run("nm --demangle app").contains(name);
    project.run("cutaway app.rs -Z mir-enable-passes=-Inline");
    assert!(has_symbol("Step>::forward"));

    for flags in ["", "-g"] {
        project.run(&format!("cutaway app.rs {flags}"));
        assert!(!has_symbol("Step>::forward"));
        assert!(has_symbol("app::double") && has_symbol("app::main::{closure"));

        let panic = project.ends_with(101, &format!("cutaway run app.rs {flags}"));
        has_in_order(&panic, &["app.rs:5:39", "the len is 3 but the index is 4"]);
    }
}
