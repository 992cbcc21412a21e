//! "`&names` of line 3 is alive here: on line 5, `first` holds the borrow, and is used."
//!
//! The program is made to stop just before the blamed statement, and the loan must then end sooner.
//! Then it is made to stop just after, and the loan must still be alive where the reason is.

use std::collections::BTreeSet;

use base::{Effect, LoanName, Span};
use show::{Selection, View};

use crate::Tally;
use crate::program::{Program, STOP, insertion};

#[test]
fn what_is_said_to_keep_a_loan_alive_does() {
    let mut tally = Tally::default();
    for mut program in Program::all() {
        // Many lines have the same reason. It is tried once, with all of them.
        let mut claims = base::IndexMap::<_, BTreeSet<u32>>::default();
        for reason in program.reasons(View::Borrows, &Selection::default()) {
            let Some(here) = written_line(&program, reason.anchor.as_span()) else { continue };
            for fact in reason.facts {
                match fact.effect {
                    Effect::Uses(LoanName { borrow, line })
                    | Effect::LetsOut(LoanName { borrow, line }) => {
                        claims.entry((borrow, line, fact.by)).or_default().insert(here);
                    }
                    _ => tally.passed_over += 1,
                }
            }
        }

        for ((borrow, line, by), lines) in claims {
            try_use(&mut program, &LoanName { borrow, line }, by.as_span(), &lines, &mut tally);
        }
    }
    tally.conclude(200);
}

fn written_line(program: &Program, span: Option<Span>) -> Option<u32> {
    Some(program.line_at(program.bytes_of(span?)?.start))
}

/// `lines` are those on which the use is said to keep the loan alive.
fn try_use(
    program: &mut Program,
    loan: &LoanName,
    by: Option<Span>,
    lines: &BTreeSet<u32>,
    tally: &mut Tally,
) {
    let blamed = by.and_then(|span| program.statement_around(span));
    // Lives are measured in lines, so the statement must have its own.
    let is_after_the_borrow = |&position: &usize| {
        let statement = &program.statements[position];
        program.begins_its_line(statement) && program.line_at(statement.bytes.start) > loan.line
    };
    let (Some(blamed), Some(used_on)) =
        (blamed.filter(is_after_the_borrow), written_line(program, by))
    else {
        tally.passed_over += lines.len();
        return;
    };
    let context = format!("{}:{used_on}: `{}` of line {}", program.path, loan.borrow, loan.line);
    let statement = &program.statements[blamed];
    let (start, next) = (statement.bytes.start, statement.next);

    let whole = life_if_stopped(program, loan, blamed, None);
    let without = life_if_stopped(program, loan, blamed, Some(start));
    let is_shorter = without.is_subset(&whole) && without.len() < whole.len();
    tally.record(is_shorter, || {
        format!("{context} lives on {without:?} without this, and {whole:?} with it")
    });

    if next.is_some() {
        let with = life_if_stopped(program, loan, blamed, next);
        // A later line is before the use only by way of a loop, which has been stopped.
        let holds = lines.range(..=used_on).all(|line| with.contains(line));
        tally.record(holds, || {
            format!("{context} is kept on {with:?} by this, and not on {lines:?}")
        });
    }
}

/// The lines on which the loan is alive, if the program goes no further than `stop`.
fn life_if_stopped(
    program: &mut Program,
    loan: &LoanName,
    blamed: usize,
    stop: Option<usize>,
) -> BTreeSet<u32> {
    program.edit(stop.into_iter().map(|offset| insertion(offset, STOP)).collect());
    let function = program.function_of(&program.statements[blamed]);

    let mut life = BTreeSet::new();
    for found in program.borrows("loans", &function) {
        let lines: Vec<u32> = serde_json::from_value(found["lines"].clone()).unwrap();
        if found["borrow"] == loan.borrow && found["line"] == loan.line {
            life.extend(lines);
        }
    }
    life
}
