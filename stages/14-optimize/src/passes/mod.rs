//! The passes, and the order in which they run.

mod match_branch_simplification;
mod remove_unneeded_drops;
mod simplify_cfg;
mod simplify_locals;

use match_branch_simplification::MatchBranchSimplification;
use remove_unneeded_drops::RemoveUnneededDrops;
use simplify_cfg::SimplifyCfg;
use simplify_locals::SimplifyLocals;

use crate::manager::{MirPass, Stage};

const fn stage(name: &'static str, level: u8, pass: &'static (dyn MirPass + Sync)) -> Stage {
    Stage { name, level, pass }
}

/// A debug build runs level 1, and an optimised one level 2.
pub(crate) static PIPELINE: &[Stage] = &[
    stage("RemoveUnneededDrops", 1, &RemoveUnneededDrops),
    stage("SimplifyCfg", 0, &SimplifyCfg),
    stage("MatchBranchSimplification", 2, &MatchBranchSimplification),
    stage("SimplifyCfg-final", 1, &SimplifyCfg),
    stage("SimplifyLocals", 1, &SimplifyLocals),
];
