//! The whole way from a borrow to its error, and the causes that lie elsewhere.

use insta::assert_snapshot;
use testing::{View, reasons, verdict_with_notes};

/// Whether the error puts the conflict down to the checker's limit.
fn is_blamed_on_the_limit(body: &str) -> bool {
    let program = format!(
        "fn f<'a>(list: &'a mut Vec<u8>, kept: &mut &'a u8, early: bool) -> &'a u8 {{ {body} }}"
    );
    let said = verdict_with_notes(&program);
    assert!(said.contains("E0502"), "{said}");
    said.contains("known limit")
}

#[test]
fn a_borrow_that_is_returned_on_another_path_meets_a_limit() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(list: &mut Vec<u8>) -> &u8 {
    if let Some(first) = list.first() {
        return first;
    }
    list.push(0);
    &0
}"
    ));
}

#[test]
fn a_real_conflict_is_not_put_down_to_that_limit() {
    let borrow = "let first = &list[0];";
    assert!(is_blamed_on_the_limit(&format!(
        "{borrow} if early {{ return first }} list.push(0); &0"
    )));

    for rest in [
        "list.push(0); first",
        "if early { return first } list.push(0); let _read = *first; &0",
        "*kept = first; if early { return first } list.push(0); &0",
        "loop { if early { return first } list.push(0) }",
    ] {
        assert!(!is_blamed_on_the_limit(&format!("{borrow} {rest}")), "{rest}");
    }
}

#[test]
fn a_receiver_that_is_borrowed_for_its_own_lifetime_is_the_cause() {
    assert_snapshot!(reasons(
        View::Borrows,
        "struct Parser<'a>(&'a str);
impl<'a> Parser<'a> { fn next(&'a mut self) {} }
fn f() {
    let mut parser = Parser(\"\");
    parser.next();
    parser.next();
}"
    ));
}

#[test]
fn a_call_can_store_a_borrow_in_another_argument() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(mut n: u8) {
    let mut all = Vec::new();
    all.push(&n);
    n += 1;
    drop(all);
}"
    ));
}

#[test]
fn a_boxed_closure_is_static_unless_it_says_otherwise() {
    assert_snapshot!(reasons(
        View::Borrows,
        "fn f(name: &str) -> Box<dyn Fn() -> usize> {
    Box::new(move || name.len())
}"
    ));
}

/// The notes of each program's errors, one program after another.
fn notes(programs: &[&str]) -> String {
    programs.iter().map(|program| verdict_with_notes(program)).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn the_declaration_that_asks_for_a_free_region_is_named() {
    assert_snapshot!(notes(&[
        "struct S { a: u8, b: &'static u8 } fn f() { let n = 1; S { a: 0, b: &n }; }",
        "struct S(Vec<Box<dyn Send>>); fn f(s: &mut S, n: &u8) { s.0.push(Box::new(n)); }",
        "struct S(Vec<Box<dyn Send>>); fn f<T: Send>(s: &mut S, t: T) { s.0.push(Box::new(t)); }",
        "struct S<'a> { all: Vec<&'a u8> } fn f<'a>(s: &mut S<'a>, n: &u8) { s.all.push(n); }",
        "fn keep<T: 'static>(_: T) {} fn f() { let n = 1; keep(&n); }",
        "fn keep<T: 'static>(_: T) {} fn f<U>(u: U) { keep(u); }",
        "fn keep(name: &'static str) {} fn f(text: &str) { keep(text); }",
        "fn f() { let n = 1; let _kept: &'static u8 = &n; }",
        "fn f<'a, F: Fn(&'a u8)>(work: F) { let n = 1; work(&n); }",
        "struct S; impl S { fn f(&self, key: &str) -> &str { key } }",
    ]));
}

#[test]
fn the_signature_that_ties_a_result_to_an_argument_is_named() {
    assert_snapshot!(notes(&[
        "fn pick<'a>(a: &'a u8, b: &'a u8) -> &'a u8 { a }
fn f(mut n: u8) -> u8 { let r = pick(&0, &n); n = 1; *r }",
        "struct S<'a>(&'a u8); impl<'a> S<'a> { fn get(&mut self) -> &u8 { self.0 } }
fn f(mut s: S) -> u8 { let r = s.get(); let t = &s; *r }",
        "struct S { a: u8 } impl S { fn touch(&mut self) {} }
fn f(s: &mut S) -> u8 { let r = &s.a; s.touch(); *r }",
    ]));
}

#[test]
fn a_life_that_is_shorter_than_it_looks_is_explained() {
    assert_snapshot!(notes(&[
        "fn f() -> usize { let text = String::new().as_str(); text.len() }",
        "struct G<'a>(&'a u8); impl Drop for G<'_> { fn drop(&mut self) {} }
fn f() { let guard; let n = 1; guard = G(&n); }",
        "struct S<'a>(String, &'a str); fn f(text: String) { let part = &text[..]; S(text, part); }",
        "fn f(n: u8) -> impl Fn() -> u8 { || n }",
        "fn f<'a>(s: &mut (&'a mut u8,)) -> &'a mut u8 { s.0 }",
        "fn f() { let same = |text: &str| -> &str { text }; }",
        "fn f(mut n: u8) { let lend = || &mut n; }",
        "fn f() { let mut last = None; let keep = |n: &u8| last = Some(n); }",
    ]));
}

#[test]
fn a_plain_conflict_has_no_cause_elsewhere() {
    let said = verdict_with_notes("fn f(mut n: u8) -> u8 { let r = &n; n = 1; *r }");
    assert!(said.contains("E0506") && !said.contains("note:"), "{said}");
}

#[test]
fn of_two_declarations_the_one_that_matters_is_blamed() {
    assert_snapshot!(notes(&[
        "fn both<T: 'static, U: 'static>(_: T, _: U) {} fn f<B>(b: B) { both(0, b) }",
        "fn f<'a, F: Fn(&'a u8), G: Fn(&'a u8, u8)>(_: F, g: G) { let n = 1; g(&n, 1) }",
        "fn f(n: &u8) -> &'static dyn Send { n }",
        "fn f<'a>(list: &'a mut Vec<u8>, kept: &mut Vec<&'a u8>, early: bool) -> &'a u8 {
    let first = &list[0]; if early { return first } kept.push(first); list.clear(); &0
}",
        "fn all(list: &[u8]) -> impl Sized {} fn f(mut v: Vec<u8>) { let it = all(&v); v.clear(); drop(it) }",
    ]));
}

#[test]
fn a_trait_that_asks_for_static_is_named() {
    let said =
        verdict_with_notes("fn f() { let n = 1; let _ = Box::new(&n) as Box<dyn std::any::Any>; }");
    assert!(said.contains("the trait `Any` has the bound `Self: 'static`"), "{said}");
}

#[test]
fn the_bound_that_keeps_a_key_from_borrowing_is_named() {
    let said = verdict_with_notes("fn f(all: &mut [(String,)]) { all.sort_by_key(|it| &it.0) }");
    assert!(said.contains("sort_by_key` has the bound `F: FnMut(&T) -> K`"), "{said}");
}

#[test]
fn a_part_of_an_argument_is_not_called_a_temporary() {
    for keyword in ["fn", "async fn"] {
        let said = verdict_with_notes(&format!(
            "{keyword} f((ref name, _): (String, u8)) -> &'static str {{ name }}"
        ));
        assert!(said.contains("a reference to an argument"), "{said}");
        assert!(said.contains("the `(String, u8)` that this body is given"), "{said}");
    }
}

#[test]
fn the_result_of_an_async_fn_is_the_cause_as_it_is_written() {
    let boxed =
        verdict_with_notes("async fn f(n: &u8) -> Box<dyn Fn() -> u8> { Box::new(move || *n) }");
    assert!(boxed.contains("the result is declared as `Box<dyn Fn() -> u8>`"), "{boxed}");

    let elided =
        verdict_with_notes("struct S; impl S { async fn f(&self, other: &u8) -> &u8 { other } }");
    assert!(elided.contains("is left out, so it is that of `self`"), "{elided}");
}

#[test]
fn a_bound_is_found_inside_a_closure_or_a_future() {
    for function in [
        "async fn f(text: &str) { keep(text) }",
        "fn f(text: &str) { let _ = async move { (move || keep(text))() }; }",
    ] {
        let said = verdict_with_notes(&format!("fn keep<T: 'static>(_: T) {{}} {function}"));
        assert!(said.contains("`keep` has the bound `T: 'static`"), "{said}");
    }
}

#[test]
fn a_parameter_that_is_satisfied_is_not_blamed_from_inside_a_future() {
    let said = verdict_with_notes(
        "fn keep(met: &'static u8, unmet: &'static str) {}
async fn f(lasting: &'static u8, text: &str) { keep(lasting, text) }",
    );
    assert!(said.contains("E0521") && !said.contains("`met"), "{said}");
}
