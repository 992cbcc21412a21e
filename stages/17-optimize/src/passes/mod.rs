//! The passes, and the order in which they run.

mod const_prop;
mod copy_prop;
mod dead_store_elimination;
mod destination_propagation;
mod early_otherwise_branch;
mod inline;
mod inst_combine;
mod lower_intrinsics;
mod match_branch_simplification;
mod multiple_return_terminators;
mod remove_noop_landing_pads;
mod remove_unneeded_drops;
mod rename_return_place;
mod simplify_arm_identity;
mod simplify_branch_same;
mod simplify_branches;
mod simplify_cfg;
mod simplify_comparison_integral;
mod simplify_locals;

use const_prop::ConstProp;
use copy_prop::CopyProp;
use dead_store_elimination::DeadStoreElimination;
use destination_propagation::DestinationPropagation;
use early_otherwise_branch::EarlyOtherwiseBranch;
use inline::Inline;
use inst_combine::InstCombine;
use lower_intrinsics::LowerIntrinsics;
use match_branch_simplification::MatchBranchSimplification;
use multiple_return_terminators::MultipleReturnTerminators;
use remove_noop_landing_pads::RemoveNoopLandingPads;
use remove_unneeded_drops::RemoveUnneededDrops;
use rename_return_place::RenameReturnPlace;
use simplify_arm_identity::SimplifyArmIdentity;
use simplify_branch_same::SimplifyBranchSame;
use simplify_branches::SimplifyBranches;
use simplify_cfg::SimplifyCfg;
use simplify_comparison_integral::SimplifyComparisonIntegral;
use simplify_locals::SimplifyLocals;

use crate::manager::{MirPass, Stage};

/// The number is the least `mir-opt-level`: a debug build is level 1, and an optimised one level 2.
const fn stage(name: &'static str, level: u8, pass: &'static (dyn MirPass + Sync)) -> Stage {
    Stage { name, level, pass }
}

/// A first tidying. The inliner copies a function of this crate as these leave it.
pub(crate) static BEFORE_INLINING: &[Stage] = &[
    stage("LowerIntrinsics", 1, &LowerIntrinsics),
    stage("RemoveUnneededDrops", 1, &RemoveUnneededDrops),
    stage("RemoveNoopLandingPads", 1, &RemoveNoopLandingPads),
    stage("SimplifyCfg", 0, &SimplifyCfg),
];

pub(crate) static FROM_INLINING: &[Stage] = &[
    // An inlined generic function has its caller's types, so there is more to lower and remove.
    stage("Inline", 2, &Inline),
    stage("LowerIntrinsics-after-inline", 2, &LowerIntrinsics),
    stage("RemoveUnneededDrops-after-inline", 2, &RemoveUnneededDrops),
    stage("SimplifyCfg-after-inline", 2, &SimplifyCfg),
    // Work out values, and then the branches that they decide.
    stage("MatchBranchSimplification", 2, &MatchBranchSimplification),
    stage("InstCombine", 2, &InstCombine),
    stage("CopyProp", 2, &CopyProp),
    stage("ConstProp", 2, &ConstProp),
    stage("SimplifyBranches", 2, &SimplifyBranches),
    stage("SimplifyCfg-after-branches", 2, &SimplifyCfg),
    stage("EarlyOtherwiseBranch", 2, &EarlyOtherwiseBranch),
    stage("SimplifyComparisonIntegral", 2, &SimplifyComparisonIntegral),
    stage("SimplifyArmIdentity", 2, &SimplifyArmIdentity),
    // Clear away what those left unread, which may leave two arms the same.
    stage("DeadStoreElimination", 2, &DeadStoreElimination),
    stage("SimplifyLocals", 2, &SimplifyLocals),
    stage("SimplifyBranchSame", 2, &SimplifyBranchSame),
    // Build each value where it ends up.
    stage("DestinationPropagation", 2, &DestinationPropagation),
    stage("RenameReturnPlace", 2, &RenameReturnPlace),
    stage("RemoveNoopLandingPads-final", 2, &RemoveNoopLandingPads),
    stage("MultipleReturnTerminators", 2, &MultipleReturnTerminators),
    stage("SimplifyCfg-final", 2, &SimplifyCfg),
    stage("SimplifyLocals-final", 1, &SimplifyLocals),
];
