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

use crate::manager::{MirPass, ScheduledPass};

/// The number is the least `mir-opt-level`: a debug build is level 1, and an optimised one level 2.
const fn pass(name: &'static str, level: u8, pass: &'static (dyn MirPass + Sync)) -> ScheduledPass {
    ScheduledPass { name, level, pass }
}

/// A first tidying. The inliner copies a function of this crate as these leave it.
pub(crate) static BEFORE_INLINING: &[ScheduledPass] = &[
    pass("LowerIntrinsics", 1, &LowerIntrinsics),
    pass("RemoveUnneededDrops", 1, &RemoveUnneededDrops),
    pass("RemoveNoopLandingPads", 1, &RemoveNoopLandingPads),
    pass("SimplifyCfg", 0, &SimplifyCfg),
];

pub(crate) static FROM_INLINING: &[ScheduledPass] = &[
    // An inlined generic function has its caller's types, so there is more to lower and remove.
    pass("Inline", 2, &Inline),
    pass("LowerIntrinsics-after-inline", 2, &LowerIntrinsics),
    pass("RemoveUnneededDrops-after-inline", 2, &RemoveUnneededDrops),
    pass("SimplifyCfg-after-inline", 2, &SimplifyCfg),
    // Work out values, and then the branches that they decide.
    pass("MatchBranchSimplification", 2, &MatchBranchSimplification),
    pass("InstCombine", 2, &InstCombine),
    pass("CopyProp", 2, &CopyProp),
    pass("ConstProp", 2, &ConstProp),
    pass("SimplifyBranches", 2, &SimplifyBranches),
    pass("SimplifyCfg-after-branches", 2, &SimplifyCfg),
    pass("EarlyOtherwiseBranch", 2, &EarlyOtherwiseBranch),
    pass("SimplifyComparisonIntegral", 2, &SimplifyComparisonIntegral),
    pass("SimplifyArmIdentity", 2, &SimplifyArmIdentity),
    // Clear away what those left unread, which may leave two arms the same.
    pass("DeadStoreElimination", 2, &DeadStoreElimination),
    pass("SimplifyLocals", 2, &SimplifyLocals),
    pass("SimplifyBranchSame", 2, &SimplifyBranchSame),
    // Build each value where it ends up.
    pass("DestinationPropagation", 2, &DestinationPropagation),
    pass("RenameReturnPlace", 2, &RenameReturnPlace),
    pass("RemoveNoopLandingPads-final", 2, &RemoveNoopLandingPads),
    pass("MultipleReturnTerminators", 2, &MultipleReturnTerminators),
    pass("SimplifyCfg-final", 2, &SimplifyCfg),
    pass("SimplifyLocals-final", 1, &SimplifyLocals),
];

/// For an instance of one of the library's functions, in a debug build. These few repay their time.
pub(crate) static FOR_LIBRARY_INSTANCES: &[ScheduledPass] = &[
    pass("Inline", 2, &Inline),
    pass("LowerIntrinsics-after-inline", 2, &LowerIntrinsics),
    pass("RemoveUnneededDrops-after-inline", 2, &RemoveUnneededDrops),
    pass("RemoveNoopLandingPads-final", 2, &RemoveNoopLandingPads),
    pass("SimplifyCfg-final", 2, &SimplifyCfg),
];
