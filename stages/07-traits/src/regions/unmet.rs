//! Finds the constraints that ask more than is known.
//!
//! ```text
//! fn pick<'a, 'b>(a: &'a str, b: &'b str) -> &'a str { b }        needs 'b: 'a, and nothing says so
//! ```
//!
//! A variable can grow to meet any constraint. A free region, a placeholder and a type parameter
//! cannot, so the search starts from each of those.

use base::IndexSet;
use types::*;

use super::constraints::TypeTest;
use super::{Constraint, ConstraintCause, Constraints, Rule};

/// Something that must outlive a lifetime, and is not known to.
pub struct Unmet {
    pub longer: GenericArg,
    pub shorter: Region,
    pub cause: ConstraintCause,
    /// The constraints that lead from the one to the other. A type has none.
    pub path: Vec<Constraint>,
    /// For a type: those that lead to `shorter` from the lifetime that it was asked to outlive.
    pub onward: Vec<Constraint>,
}

impl Unmet {
    /// The rule to name in an error. Relating two types only passes on what another rule asked.
    pub fn rule(&self) -> Rule {
        let mut rules = self.path.iter().map(|constraint| constraint.rule);
        rules.find(|rule| !matches!(rule, Rule::Relation | Rule::Header)).unwrap_or(Rule::Relation)
    }

    /// Whether it starts with the choice of an impl.
    pub fn is_asked_by_impl(&self) -> bool {
        self.path.first().is_some_and(|constraint| constraint.rule == Rule::Header)
    }
}

impl Constraints<'_> {
    /// Adds the constraints that follow from all the others. Call it before looking for errors.
    pub fn complete(&mut self) {
        self.solve();
        if let Some(((longer, _), _)) = self.infer.regions.notes.first() {
            self.note_gap(format!("`{longer}` has parts that are still unknown"));
        }
        self.confine_placeholders();
        self.satisfy_local_type_tests();
    }

    /// What must outlive *every* lifetime must be `'static`.
    fn confine_placeholders(&mut self) {
        let outlived = self.all.iter().map(|constraint| constraint.shorter);
        let placeholders: IndexSet<Region> =
            outlived.filter(|&region| self.infer.is_placeholder(region)).collect();

        for placeholder in placeholders {
            let reach = self.longer_than(placeholder);
            for region in reach.regions().skip(1) {
                let is_outside = self.infer.is_older(region, placeholder);
                if is_outside && !self.infer.is_placeholder(region) {
                    self.cause = reach.blame(region).expect("a constraint led here");
                    let rule = reach.path_to(region)[0].rule;
                    self.add(region, Region::Static, rule);
                }
            }
        }
    }

    /// Everything that the constraints ask, and that is not known to hold.
    pub fn unmet(&self) -> Vec<Unmet> {
        let mut found = Vec::new();
        let sources: IndexSet<Region> = self.all.iter().map(|it| it.longer).collect();
        for longer in sources {
            if self.free.contains(longer) || self.infer.is_placeholder(longer) {
                found.extend(self.unmet_by_region(longer));
            }
        }
        for &test in &self.type_tests {
            found.extend(self.unmet_by_type(test));
        }
        found
    }

    fn unmet_by_region(&self, longer: Region) -> Vec<Unmet> {
        let is_too_long = |&shorter: &Region| {
            if self.infer.is_placeholder(longer) {
                self.free.contains(shorter) || self.infer.is_beyond(longer, shorter)
            } else {
                self.free.contains(shorter) && !self.free.outlives(longer, shorter)
            }
        };
        let reach = self.shorter_than(longer);
        let unmet = reach.regions().skip(1).filter(is_too_long).map(|shorter| Unmet {
            longer: GenericArg::Lifetime(longer),
            shorter,
            cause: reach.blame(shorter).expect("a constraint led here"),
            path: reach.path_to(shorter),
            onward: Vec::new(),
        });
        unmet.collect()
    }

    fn unmet_by_type(&self, TypeTest { ty, shorter, cause }: TypeTest) -> Vec<Unmet> {
        let mut needed = self.universal_bounds(shorter);
        needed.retain(|&region| !self.type_outlives(ty, region));

        let unmet = needed.into_iter().map(|region| {
            let onward = self.shorter_than(shorter).path_to(region);
            let shorter = if self.infer.is_placeholder(region) { Region::Static } else { region };
            Unmet { longer: ty.into(), shorter, cause, path: Vec::new(), onward }
        });
        unmet.collect()
    }
}
