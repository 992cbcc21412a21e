//! "`total(list)` on line 3 decided the rest."
//!
//! A later statement might decide the same, so each experiment takes those away too. Without the
//! blamed statement the type must be less well known than is said, and with it, that well known.

use base::{Effect, Fact, Reason};
use glob::Pattern;
use show::{Selection, View};

use crate::Tally;
use crate::program::{Edit, Program, STOP};

#[test]
fn what_is_said_to_decide_a_type_does() {
    let mut tally = Tally::default();
    for mut program in Program::all() {
        for reason in program.reasons(View::Types, &Selection::default()) {
            try_reason(&mut program, &reason, &mut tally);
        }
    }
    tally.conclude(500);
}

fn try_reason(program: &mut Program, reason: &Reason, tally: &mut Tally) {
    let around = |fact: &Fact| program.statement_around(fact.by.as_span()?);
    let steps = reason.facts.iter().filter_map(|fact| Some((around(fact), type_in(fact)?)));
    let steps: Vec<(Option<usize>, &str)> = steps.collect();
    let Some(&(Some(declaration), _)) = steps.first() else { return };

    // Where one statement takes several steps, only the last can be seen from outside it.
    for steps in steps.chunk_by(|a, b| a.0 == b.0) {
        let &(Some(blamed), claimed) = steps.last().unwrap() else {
            tally.passed_over += 1;
            continue;
        };
        let start = program.statements[blamed].bytes.start;
        let end = program.statements[blamed].bytes.end;
        let declared_until = program.statements[declaration].bytes.end;
        let context = format!("{}:{}: {}", program.path, program.line_at(start), reason.sentence);

        if start >= declared_until {
            let known = known_without(program, reason, blamed, start);
            tally.record(known != claimed, || format!("{context}: it is `{known}` without that"));
        }
        let known = known_without(program, reason, blamed, end.max(declared_until));
        tally.record(fits(&known, claimed), || format!("{context}: that makes it only `{known}`"));
    }
}

fn type_in(fact: &Fact) -> Option<&str> {
    let Effect::DecidesType(ty) = &fact.effect else { return None };
    Some(ty)
}

/// How much of the variable's type is decided once the function is cut off at `offset`.
fn known_without(program: &mut Program, reason: &Reason, blamed: usize, offset: usize) -> String {
    program.edit(all_from(program, blamed, offset));
    let function = program.function_of(&program.statements[blamed]);
    let reasons = program.reasons(View::Types, &function);

    let of_variable =
        reasons.iter().filter(|it| it.anchor == reason.anchor).flat_map(|it| &it.facts);
    let by_code = of_variable.take_while(|fact| fact.effect != Effect::LeavesTypeToDefault);
    by_code.filter_map(type_in).last().unwrap_or("(no reason)").to_owned()
}

/// Takes away each statement of the function that starts at `offset` or later.
fn all_from(program: &Program, blamed: usize, offset: usize) -> Vec<Edit> {
    let function = program.statements[blamed].function;
    let later =
        program.statements.iter().filter(|it| it.function == function && it.bytes.start >= offset);
    let mut later: Vec<_> = later.map(|statement| statement.bytes.clone()).collect();

    // Those inside another go with it.
    later.sort_by_key(|bytes| bytes.start);
    later.dedup_by(|inner, outer| inner.start < outer.end);
    later.into_iter().map(|bytes| (bytes, STOP.to_owned())).collect()
}

/// Whether `known` has all that `claimed` has.
fn fits(known: &str, claimed: &str) -> bool {
    let mut pattern = Pattern::escape(claimed);
    for unknown in ["{integer}", "{float}", "__", "_"] {
        pattern = pattern.replace(unknown, "*");
    }
    Pattern::new(&pattern).unwrap().matches(known)
}
