//! Checks `-C target-cpu` and `-C target-feature`, whose names depend on `--target`.
//!
//! LLVM would stop the process at a processor that it does not know.

use base::Diagnostic;
use hir::Features;

use crate::{Config, errors};

pub(crate) fn check(config: &Config) -> Result<(), Diagnostic> {
    let target = config.target;
    if let Some(name) = &config.processor.name {
        let known: Vec<&str> = target.cpus.split(' ').collect();
        if !known.contains(&name.as_str()) {
            return Err(errors::unknown_to_target(target, "processor", name, &known));
        }
        if name == "native" && config.is_cross() {
            return Err(errors::native_is_not_the_target(target));
        }
    }

    for switch in &config.processor.features {
        let (sign, name) = switch.split_at(1);
        if target.feature(name).is_none() {
            let known: Vec<&str> = target.features.iter().map(|feature| feature.name).collect();
            return Err(errors::unknown_to_target(target, "feature", name, &known));
        }
        if sign == "-" && target.required_features.contains(&name) {
            return Err(errors::required_feature(name));
        }
    }
    if Features::of_whole_crate(&config.options()).splits_a_tie(target) {
        return Err(errors::tied_features(target.tied_features));
    }
    Ok(())
}
