//! Files the arms of a `match`, so that each is compared only with those that it could overlap.
//!
//! An arm is filed under the values that it tests first, going into the first field each time. Two
//! arms that differ in one of those share no value:
//!
//! ```text
//! (Some(1), _)      tuple, Some, 1
//! (Some(2), true)   tuple, Some, 2      no rival to the first
//! (Some(_), _)      tuple, Some         a rival to both
//! ```

use base::HashMap;
use types::AllocId;
use types::thir::{Pat, PatKind};

use super::rows::Row;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Test {
    Variant(Option<u32>),
    Scalar(u128),
    Text(AllocId),
}

#[derive(Default)]
pub(super) struct EarlierArms<'thir> {
    /// Under all of their first tests.
    by_tests: HashMap<Vec<Test>, Vec<&'thir Pat>>,
    /// Under each shorter run that those begin with.
    by_beginning: HashMap<Vec<Test>, Vec<&'thir Pat>>,
}

impl<'thir> EarlierArms<'thir> {
    pub fn add(&mut self, pat: &'thir Pat) {
        let tests = first_tests(pat);
        for length in 0..tests.len() {
            self.by_beginning.entry(tests[..length].to_vec()).or_default().push(pat);
        }
        self.by_tests.entry(tests).or_default().push(pat);
    }

    /// A row for each arm that tests the same as `pat`, as far as both go.
    pub fn rivals_of(&self, pat: &Pat) -> Vec<Row<'thir>> {
        let tests = first_tests(pat);
        let testing_no_more = (0..=tests.len()).map(|length| self.by_tests.get(&tests[..length]));
        let testing_more = self.by_beginning.get(&tests);
        let rivals = testing_no_more.chain([testing_more]).flatten().flatten();
        rivals.map(|&rival| vec![Some(rival)]).collect()
    }
}

fn first_tests(pat: &Pat) -> Vec<Test> {
    let mut tests = Vec::new();
    let mut next = Some(pat);
    while let Some(pat) = next.take() {
        match &pat.kind {
            PatKind::Binding(_, inner) => next = inner.as_deref(),
            PatKind::Deref(inner) => next = Some(inner),
            PatKind::Fields { variant, fields } => {
                tests.push(Test::Variant(*variant));
                next = fields.iter().find(|(index, _)| *index == 0).map(|(_, first)| first);
            }
            PatKind::Scalar(bits) => tests.push(Test::Scalar(*bits)),
            PatKind::Text(text) => tests.push(Test::Text(*text)),
            PatKind::Wild | PatKind::Range { .. } | PatKind::Slice { .. } | PatKind::Or(_) => {}
        }
    }
    tests
}
