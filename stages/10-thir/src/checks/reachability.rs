//! Finds the arms of a `match` that no value can reach.
//!
//! This is the question of [exhaustiveness](super::exhaustiveness) turned round. There we ask if a
//! wildcard after the last arm would match anything new. Here we ask it of each arm's own pattern.

use base::Diagnostic;
use types::thir::{Arm, Pat, PatKind};

use super::exhaustiveness::{Column, Constructor, Row, Table, allows, parts, split_head};

impl Table<'_> {
    pub(super) fn warn_of_unreachable_arms(&self, arms: &[Arm]) {
        let mut earlier: Vec<Row> = Vec::new();
        for arm in arms {
            let column = Column { ty: arm.pat.ty, is_valid: false };
            if !earlier.is_empty() && !self.is_useful(&earlier, vec![Some(&arm.pat)], vec![column])
            {
                let message = "the arms above take every value that this one would";
                self.cx.emit(Diagnostic::lint("unreachable_patterns", arm.pat.id, message));
            }
            earlier.extend(arm.guard.is_none().then(|| vec![Some(&arm.pat)]));
        }
    }

    /// Whether some value matches `candidate`, and none of `rows`.
    fn is_useful(&self, rows: &[Row], mut candidate: Row, mut columns: Vec<Column>) -> bool {
        let Some(column) = columns.pop().filter(|_| !rows.is_empty()) else {
            return rows.is_empty();
        };
        let mut alternatives = Vec::new();
        split_head(candidate.pop().flatten(), candidate, &mut alternatives);
        alternatives.into_iter().any(|(own, rest)| {
            let mut split = Vec::new();
            for (&head, rest) in rows.iter().filter_map(|row| row.split_last()) {
                if !are_different_values(own, head) {
                    split_head(head, rest.to_vec(), &mut split);
                }
            }
            self.count_steps(split.len());
            let heads: Vec<&Pat> = split.iter().filter_map(|it| it.0).chain(own).collect();
            let mut constructors = self.constructors(column, &heads);
            // A string or a float is one of the other values. A variant is not.
            let is_other = |own: &Pat| !matches!(own.kind, PatKind::Fields { .. });
            constructors.retain(|&it| {
                own.is_none_or(|own| allows(own, it) || (it == Constructor::Other && is_other(own)))
            });
            // If one is left to wildcards alone, it is the best place to look.
            if let Some(&free) =
                constructors.iter().find(|&&it| !heads.iter().any(|head| allows(head, it)))
            {
                constructors = vec![free];
            }
            constructors.is_empty()
                || constructors.into_iter().any(|constructor| {
                    let fields = self.fields(column, constructor);

                    let is_same = |head: &Pat| {
                        own.is_some_and(|own| own.kind == head.kind)
                            && constructor == Constructor::Other
                    };
                    let kept = split.iter().filter(|it| {
                        it.0.is_none_or(|head| allows(head, constructor) || is_same(head))
                    });
                    let rows: Vec<Row> =
                        kept.map(|(head, rest)| specialized(*head, rest, fields.len())).collect();
                    let columns = columns.iter().chain(fields.iter().rev()).copied().collect();
                    base::with_stack(|| {
                        self.is_useful(&rows, specialized(own, &rest, fields.len()), columns)
                    })
                })
        })
    }
}

/// A quick way to pass over most rows of a long `match`.
fn are_different_values(a: Option<&Pat>, b: Option<&Pat>) -> bool {
    match (a.map(|it| &it.kind), b.map(|it| &it.kind)) {
        (Some(PatKind::Scalar(a)), Some(PatKind::Scalar(b))) => a != b,
        (Some(PatKind::Fields { variant: a, .. }), Some(PatKind::Fields { variant: b, .. })) => {
            a != b
        }
        _ => false,
    }
}

/// The row with its head replaced by the head's fields.
fn specialized<'thir>(head: Option<&'thir Pat>, rest: &Row<'thir>, arity: usize) -> Row<'thir> {
    rest.iter().copied().chain(parts(head, arity).into_iter().rev()).collect()
}
