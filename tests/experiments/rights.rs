//! "`names` may not be written here."
//!
//! A statement that uses the right is put in at the start of the line. The program must be refused
//! if the right is said to be taken, and otherwise not.

use fastrand::Rng;
use serde_json::Value;
use show::Selection;

use crate::Tally;
use crate::program::{Program, insertion};

/// It is put at the end of the program, to have something to assign.
const ANY_VALUE: &str = "\nconst fn any_value<T>() -> T { panic!() }";

struct Claim {
    place: String,
    line: u32,
    right: String,
    is_granted: bool,
}

#[test]
fn a_variable_has_the_rights_that_are_shown() {
    let sample = std::env::var("RIGHTS").map_or(10, |count| count.parse().unwrap());
    let mut tally = Tally::default();
    let mut rng = Rng::with_seed(0);
    for mut program in Program::all() {
        let mut variables = program.variables();
        rng.shuffle(&mut variables);
        let mut claims: Vec<Claim> = variables
            .into_iter()
            .take(sample)
            .flat_map(|name| claims_about(&program, name))
            .collect();

        rng.shuffle(&mut claims);
        for claim in claims.iter().take(sample) {
            try_claim(&mut program, claim, &mut tally);
        }
    }
    tally.conclude(400);
}

fn claims_about(program: &Program, variable: String) -> Vec<Claim> {
    let selection = Selection { variable: Some(variable), ..Selection::default() };
    let list = |value: &Value| value.as_array().unwrap().clone();

    let mut claims = Vec::new();
    for rights in program.borrows("rights", &selection) {
        let granted = list(&rights["has"]).into_iter().map(|right| (right, true));
        let taken = list(&rights["lacks"]).into_iter().flat_map(|denial| list(&denial["rights"]));
        for (right, is_granted) in granted.chain(taken.map(|right| (right, false))) {
            claims.push(Claim {
                place: rights["place"].as_str().unwrap().to_owned(),
                line: rights["line"].as_u64().unwrap() as u32,
                right: right.as_str().unwrap().to_owned(),
                is_granted,
            });
        }
    }
    claims
}

fn try_claim(program: &mut Program, claim: &Claim, tally: &mut Tally) {
    let Claim { place, line, right, is_granted } = claim;
    let Some(start) = statement_that_begins(program, *line) else {
        tally.passed_over += 1;
        return;
    };
    let statement = match right.as_str() {
        "Read" => format!("let _ = &{place};"),
        "Write" if place.starts_with('*') => format!("let _ = &mut {place};"),
        "Write" => format!("{place} = crate::any_value();"),
        _ => format!("let _ = ({place},);"),
    };
    program.edit(vec![insertion(start, &statement), insertion(program.text.len(), ANY_VALUE)]);

    let mut errors = program.error_codes();
    if *is_granted {
        errors.retain(|code| !is_a_consequence(right, code));
    }
    tally.record(errors.is_empty() == *is_granted, || {
        format!(
            "{}:{line}: `{statement}` gives {errors:?}, and the right is shown: {is_granted}",
            program.path
        )
    });
}

/// A variable may be moved, or given its first value, although a later line is then refused. And
/// `any_value` fails if it is run in a constant.
fn is_a_consequence(right: &str, code: &str) -> bool {
    matches!((right, code), ("Move", "E0382") | ("Write", "E0384" | "E0080"))
}

/// Where the line's code starts, if a statement does there.
fn statement_that_begins(program: &Program, line: u32) -> Option<usize> {
    let first_on_lines = program.statements.iter().filter(|it| program.begins_its_line(it));
    let start = first_on_lines.map(|it| it.bytes.start).find(|&it| program.line_at(it) == line)?;

    // A statement that is put in after an attribute would take it from the one that it is for.
    let has_attribute = program.text[..start].trim_end().ends_with(']');
    (!has_attribute).then_some(start)
}
