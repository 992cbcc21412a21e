//! What a program can say to the processor itself: its own instructions, and the features it needs.
//!
//! ```text
//! asm!("add {0}, 1", inout(reg) n)                a call of an intrinsic, with an `Assembly`
//! #[target_feature(enable = "avx2")] fn f()       a function with `Features`
//! ```

use base::{DefId, Options, Symbol, Target};
use serde::{Deserialize, Serialize};

/// One `asm!`, in LLVM's terms. The call has its inputs and then its constants. It gives a tuple of
/// its outputs, and then, if it has labels, the number of the one that it jumped to or else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Assembly {
    pub placement: Placement,
    /// `${const:0}` stands for the first constant, and `$$` for the assembler's own `$`.
    pub template: Symbol,
    /// Where each output and then each input is, and what else is changed.
    pub constraints: Symbol,
    /// How many operands are a `const` or a `sym`. The second is a pointer to what it names.
    pub constants: usize,
    pub labels: usize,
    pub is_att_syntax: bool,
    pub uses_stack: bool,
}

/// Where some instructions go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Placement {
    /// `asm!`: among those that the compiler makes.
    Inline,
    /// `naked_asm!`: under the symbol of their function, in place of any that the compiler makes.
    Naked,
    /// `global_asm!`: by themselves. The function around them is only there to hold the constants.
    Global,
}

/// Some optional features of the processor, with all that they build on. It has one bit for each
/// of [`Target::features`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Features(u64);

impl Features {
    pub fn named(target: &Target, name: &str) -> Option<Features> {
        let position = target.features.iter().position(|known| known.name == name)?;
        let foundations = Features::all_of(target, target.features[position].builds_on);
        Some(Features(1 << position).with(foundations))
    }

    fn all_of(target: &Target, names: &[&str]) -> Features {
        let each = names.iter().filter_map(|name| Features::named(target, name));
        each.fold(Features::default(), Features::with)
    }

    /// Those that every processor of the target has, as `-C target-feature` has changed them. A
    /// feature comes with those that it builds on, and goes with any of them.
    pub fn of_whole_crate(options: &Options) -> Features {
        let target = options.target;
        let usual = target.cfg.iter().filter(|(name, _)| *name == "target_feature");
        let mut chosen: Vec<&str> = usual.filter_map(|&(_, feature)| feature).collect();

        for switch in &options.processor.features {
            let (sign, name) = switch.split_at(1);
            let Some(switched) = Features::named(target, name) else { continue };
            if sign == "+" {
                chosen.extend(switched.names(target));
            } else {
                chosen.retain(|&upper| !Features::all_of(target, &[upper]).includes(switched));
            }
        }
        Features::all_of(target, &chosen)
    }

    pub fn names(self, target: &Target) -> impl Iterator<Item = &'static str> + use<> {
        let numbered = target.features.iter().enumerate();
        numbered.filter(move |(position, _)| self.0 >> position & 1 == 1).map(|(_, it)| it.name)
    }

    /// Whether it has some of the target's tied features, and not all.
    pub fn splits_a_tie(self, target: &Target) -> bool {
        let tied = Features::all_of(target, target.tied_features);
        self.0 & tied.0 != 0 && !self.includes(tied)
    }

    pub fn with(self, others: Features) -> Features {
        Features(self.0 | others.0)
    }

    pub fn includes(self, others: Features) -> bool {
        self.with(others) == self
    }

    pub fn is_empty(self) -> bool {
        self == Features::default()
    }
}

impl crate::Item {
    /// Whether this function is unsafe only for features of the processor that `caller` has too.
    pub fn is_safe_inside(&self, caller: &crate::Item) -> bool {
        self.as_fn().is_some_and(|function| !function.decl.is_unsafe)
            && caller.attributes.features.includes(self.attributes.features)
    }
}

/// Whether `function` is one of `std::arch` whose constant may be written as its last argument:
/// `_mm_slli_epi16(lanes, 4)` means `_mm_slli_epi16::<4>(lanes)`.
pub fn takes_constant_last(function: DefId) -> bool {
    function.krate() == DefId::library()
        && function.parent().is_some_and(|module| module.name() == "immediates")
}
