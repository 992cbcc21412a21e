//! What each of LLVM's passes is for, in a sentence.
//!
//! These are the passes of `default<O1>` to `default<O3>` in LLVM 22 and 23, less those that only
//! ask for an analysis or throw one away.

/// The name of a pass, and the rest of a sentence that starts with that name.
const SUMMARIES: &[(&str, &str)] = &[
    // Over the whole module.
    ("AlwaysInlinerPass", "copies each `#[inline(always)]` function into its callers"),
    ("Annotation2MetadataPass", "turns a front end's annotations into notes on instructions"),
    ("CGProfilePass", "records who calls whom how often, so that the linker can put them together"),
    ("CalledValuePropagationPass", "notes which functions a call through a pointer can reach"),
    ("ConstantMergePass", "keeps one copy of constants that have the same bytes"),
    ("DeadArgumentEliminationPass", "drops the parameters and results that nothing uses"),
    ("EliminateAvailableExternallyPass", "drops the bodies that were only lent for inlining"),
    ("ForceFunctionAttrsPass", "adds the attributes that LLVM's command line asks for"),
    ("GlobalDCEPass", "deletes the functions and constants that nothing refers to"),
    (
        "GlobalOptPass",
        "simplifies what no other unit can see: such a function gets a faster way of being called",
    ),
    ("IPSCCPPass", "carries constants and ranges of values into calls, and back out of them"),
    ("InferFunctionAttrsPass", "marks the C library's functions with what is known about them"),
    ("MemProfRemoveInfo", "drops the hints that a profile of memory has left on allocations"),
    ("OpenMPOptPass", "simplifies calls of the OpenMP runtime"),
    ("RelLookupTableConverterPass", "turns a table of addresses into one of smaller offsets"),
    (
        "ReversePostOrderFunctionAttrsPass",
        "marks a function with what its callers show, such as that it never recurses",
    ),
    // Over the call graph, callees first.
    (
        "ArgumentPromotionPass",
        "passes a value that is only read in place of its pointer, and makes `sret` a plain pointer",
    ),
    (
        "InlinerPass",
        "replaces a call by a copy of the function's body, if that costs little enough",
    ),
    ("OpenMPOptCGSCCPass", "simplifies calls of the OpenMP runtime"),
    (
        "PostOrderFunctionAttrsPass",
        "marks a function with what its body shows, such as that it only reads memory",
    ),
    // Over one function.
    (
        "ADCEPass",
        "takes every instruction for dead, and keeps those that a result or an effect needs",
    ),
    ("AggressiveInstCombinePass", "finds long patterns of instructions that fewer can replace"),
    (
        "AlignmentFromAssumptionsPass",
        "raises the alignment of accesses, going by stated assumptions",
    ),
    ("AllocTokenPass", "tags each allocation with a token for its type, if that is asked for"),
    ("AnnotationRemarksPass", "reports on annotated instructions, and changes none"),
    ("BDCEPass", "tracks which bits of each value are used, and drops the work on the others"),
    ("CallSiteSplittingPass", "copies a call into the branches before it, where more is known"),
    ("ConstraintEliminationPass", "decides a comparison from the comparisons that lead to it"),
    ("ControlHeightReductionPass", "joins branches that nearly always go one way into one test"),
    (
        "CorrelatedValuePropagationPass",
        "uses the range that a value must have on each path, to decide tests and simplify arithmetic",
    ),
    ("DFAJumpThreadingPass", "makes each state of a state machine jump straight to the next"),
    ("DSEPass", "removes a store that nothing reads before it is overwritten or its memory dies"),
    ("DivRemPairsPass", "brings a division and its remainder together, so that one yields both"),
    ("DropUnnecessaryAssumesPass", "drops the stated assumptions that can be of no more use"),
    ("EarlyCSEPass", "reuses a value that has already been computed or loaded"),
    ("EntryExitInstrumenterPass", "adds the calls that a profiler wants at entry and exit"),
    ("ExpandMemCmpPass", "replaces a `memcmp` of a few bytes by loads and comparisons"),
    ("Float2IntPass", "does arithmetic on floats with integers, where that gives the same"),
    ("GVNPass", "finds computations and loads that must give the same value, and keeps one"),
    ("InferAlignmentPass", "raises the alignment of loads and stores to what can be proven"),
    ("InjectTLIMappings", "notes which of the functions called have vector versions"),
    ("InstCombinePass", "rewrites a few instructions at a time into a simpler or more usual form"),
    ("InstSimplifyPass", "replaces an instruction whose result is a constant or a value at hand"),
    ("JumpTableToSwitchPass", "turns a call through a small table of functions into a `switch`"),
    ("JumpThreadingPass", "jumps past a test, on the paths where its outcome is already known"),
    ("LibCallsShrinkWrapPass", "skips a call of a maths function that is made only to set `errno`"),
    ("LowerConstantIntrinsicsPass", "answers the last questions about what is a known constant"),
    ("LowerExpectIntrinsicPass", "turns a hint of what is likely into weights on a branch"),
    ("MemCpyOptPass", "removes needless copies of memory, and joins stores into a `memset`"),
    ("MergeICmpsPass", "joins comparisons of neighbouring fields into one `memcmp`"),
    ("MergedLoadStoreMotionPass", "moves a store that ends both arms of a branch to after them"),
    ("MoveAutoInitPass", "moves the automatic filling of a variable nearer to its use"),
    ("PromotePass", "turns a stack slot that is only loaded and stored into registers"),
    ("ReassociatePass", "reorders sums and products, so that constants and common parts meet"),
    ("SCCPPass", "finds the values that are constant, ignoring branches that cannot be taken"),
    ("SLPVectorizerPass", "packs like operations on neighbouring values into one on a vector"),
    ("SROAPass", "splits stack slots into their fields, and turns those into registers"),
    ("SimplifyCFGPass", "merges and removes blocks, and turns a small branch into a `select`"),
    ("SpeculativeExecutionPass", "moves cheap instructions to before the branch that guards them"),
    (
        "TailCallElimPass",
        "marks the calls that need nothing of this frame, and turns recursion into a loop if it can",
    ),
    ("VectorCombinePass", "rewrites moves between vectors and single values into cheaper ones"),
    ("WarnMissedTransformationsPass", "reports what a loop asked for and did not get"),
    // Over loops.
    (
        "IndVarSimplifyPass",
        "works out how a loop's counters change, to decide tests on them and find their last values",
    ),
    (
        "LCSSAPass",
        "puts a phi at a loop's exit for each value that leaves it, as loop passes expect",
    ),
    ("LICMPass", "moves out of a loop the work that is the same in every turn"),
    ("LoopDeletionPass", "deletes a loop that has no effect, or that never goes round twice"),
    ("LoopDistributePass", "splits a loop in two, so that one of them can be vectorised"),
    (
        "LoopFullUnrollPass",
        "writes out every turn of a short loop, or else peels off its first turns",
    ),
    ("LoopIdiomRecognizePass", "replaces a loop's filling, copying or counting by one operation"),
    ("LoopInstSimplifyPass", "replaces an instruction in a loop whose result is already at hand"),
    ("LoopInterchangePass", "swaps an inner loop with the outer, to go through memory in order"),
    ("LoopLoadEliminationPass", "keeps in a register what one turn stores and the next one loads"),
    (
        "LoopRotatePass",
        "moves a loop's test from its top to its bottom, with a copy before the loop",
    ),
    ("LoopSimplifyCFGPass", "merges and removes blocks inside a loop"),
    ("LoopSimplifyPass", "gives a loop one way in, one jump back, and exits of its own"),
    ("LoopSinkPass", "moves work back into a part of a loop that seldom runs"),
    ("LoopUnrollPass", "repeats a loop's body, so that it tests and jumps less often"),
    ("LoopVectorizePass", "makes a loop that does several turns at once, with vector instructions"),
    (
        "SimpleLoopUnswitchPass",
        "moves a test that no turn can change to before the loop, copying the loop if need be",
    ),
];

/// Only coroutines give the passes with this prefix anything to do, and we make none.
const COROUTINES: (&str, &str) = ("Coro", "lowers a part of LLVM's support for coroutines");

pub(super) fn summary(pass: &str) -> Option<String> {
    let known = SUMMARIES.iter().find(|(name, _)| *name == pass);
    let (_, does) = known.or(pass.starts_with(COROUTINES.0).then_some(&COROUTINES))?;
    Some(format!("{pass} {does}"))
}
