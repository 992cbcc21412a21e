//! Holds what a compiler refused to what it should refuse.

use std::collections::BTreeMap;

/// Fails, with every complaint, unless there is none.
pub fn expect_none(refused: &BTreeMap<String, String>) {
    let lines = refused.iter().map(|(subject, complaint)| format!("{subject}: {complaint}\n"));
    let report: String = lines.collect();
    assert!(report.is_empty(), "{} are refused:\n{report}", refused.len());
}

/// Fails unless the refused subjects are exactly those that end in these ways.
pub fn expect_only(refused: &BTreeMap<String, String>, known: &[&str]) {
    let mut others = refused.clone();
    for ending in known {
        let before = others.len();
        others.retain(|subject, _| !subject.ends_with(ending));
        assert_eq!(before - others.len(), 1, "`{ending}` should be refused once");
    }
    expect_none(&others);
}
