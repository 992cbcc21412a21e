//! Keeps the reasons few enough to read: many that are alike fold into the first of them.

use base::{HashMap, Reason};

/// Fewer than this are quicker to read than to unfold.
const MANY: usize = 4;

/// A reason that is shown, and how many others it stands for.
pub(super) struct Folded<'a> {
    pub reason: &'a Reason,
    pub others: usize,
}

/// Two reasons are alike if one line of the compiler gave both, in the same words but for the code
/// that they quote. The order is kept.
pub(super) fn fold<'a>(reasons: &[&'a Reason]) -> Vec<Folded<'a>> {
    let kind = |reason: &'a Reason| (&reason.decided_in, wording(&reason.sentence));
    let mut counts: HashMap<_, usize> = HashMap::default();
    for &reason in reasons {
        *counts.entry(kind(reason)).or_default() += 1;
    }

    let mut shown = Vec::new();
    for &reason in reasons {
        let kind = kind(reason);
        // The count of a kind is gone once a reason has been shown for all of it.
        let Some(&count) = counts.get(&kind) else { continue };
        if count >= MANY {
            counts.remove(&kind);
            shown.push(Folded { reason, others: count - 1 });
        } else {
            shown.push(Folded { reason, others: 0 });
        }
    }
    shown
}

/// A sentence without what is between backquotes, and without its numbers.
fn wording(sentence: &str) -> String {
    let prose = sentence.split('`').step_by(2);
    prose.flat_map(str::chars).filter(|character| !character.is_ascii_digit()).collect()
}
