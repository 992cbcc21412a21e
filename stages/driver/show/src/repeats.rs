//! Tells a reason once in a listing that is read from top to bottom.
//!
//! Every use of `Vec` is explained by the prelude. The viewer wants that beside whichever use is
//! selected. On a page, the first use says it for all.

use base::{HashMap, Listing};

use crate::View;

/// Keeps the first of the reasons that have the same words, and adds a count to it.
pub fn fold_repeated_reasons(view: View, listing: &mut Listing) {
    // In later views the same words may be about different things, as each function has a `bb1`.
    if !matches!(view, View::Tokens | View::Names | View::Hir) {
        return;
    }

    // A line that is hidden must not speak for one that is shown.
    let mut counts: HashMap<_, usize> = HashMap::default();
    for line in &mut listing.lines {
        line.reasons.retain(|reason| {
            let count = counts.entry((line.noise, reason.sentence.clone())).or_default();
            *count += 1;
            *count == 1
        });
    }

    for line in &mut listing.lines {
        for reason in &mut line.reasons {
            let count = counts[&(line.noise, reason.sentence.clone())];
            if count > 1 {
                reason.sentence += &format!(" [and {} more like it below]", count - 1);
            }
        }
    }
}
