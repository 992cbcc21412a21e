//! `-C`, `-Z` and the levels of lints. Each is checked as the command line is read, and becomes a
//! change to a `Config`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use base::{Aliasing, LintLevel, near_names};
use native::{BackEnd, Config};

pub type Setting = Arc<dyn Fn(&mut Config) + Send + Sync>;

const CODEGEN: [&str; 17] = [
    "opt-level",
    "overflow-checks",
    "debug-assertions",
    "debuginfo",
    "strip",
    "codegen-units",
    "incremental",
    "panic",
    "profile-generate",
    "profile-use",
    "linker",
    "link-arg",
    "link-args",
    "metadata",
    "extra-filename",
    "target-cpu",
    "target-feature",
];

/// Build tools pass these. A program does the same without them.
const IGNORED: [&str; 7] = [
    "embed-bitcode",
    "force-frame-pointers",
    "linker-plugin-lto",
    "lto",
    "prefer-dynamic",
    "rpath",
    "split-debuginfo",
];

const UNSTABLE: [&str; 8] = [
    "codegen-backend",
    "mir-opt-level",
    "mir-enable-passes",
    "validate-mir",
    "interpret-optimized",
    "interpret-library-borrows",
    "miri-disable-stacked-borrows",
    "miri-disable-data-race-detector",
];

pub fn codegen(text: &str) -> Result<Setting, String> {
    let (name, value) = name_and_value(text);
    let name = name.as_str();
    let text = value.to_owned();
    match name {
        "opt-level" => match value {
            "s" | "z" => set(2, |config, level| config.opt_level = level),
            _ => set(level(value, 3)?, |config, level| config.opt_level = level),
        },
        "overflow-checks" => set(switch(value)?, |config, on| config.overflow_checks = Some(on)),
        "debug-assertions" => set(switch(value)?, |config, on| config.debug_assertions = Some(on)),
        "debuginfo" => match value {
            "0" | "none" => set(false, |config, on| config.debug_info = on),
            "1" | "2" | "limited" | "full" | "line-tables-only" | "line-directives-only" => {
                set(true, |config, on| config.debug_info = on)
            }
            _ => Err("expected a level from 0 to 2".to_owned()),
        },
        "strip" => match value {
            "none" => set((), |_, ()| {}),
            "debuginfo" => set("-Wl,--strip-debug".to_owned(), link_argument),
            "symbols" => set("-Wl,--strip-all".to_owned(), link_argument),
            _ => Err("expected `none`, `debuginfo` or `symbols`".to_owned()),
        },
        "codegen-units" => {
            let most: NonZeroUsize = value.parse().or(Err("expected a number above 0"))?;
            set(most.get(), |config, most| config.codegen_units = Some(most))
        }
        "panic" => match value {
            "abort" | "unwind" => set(value == "abort", |config, it| config.panic_aborts = it),
            _ => Err("expected `abort` or `unwind`".to_owned()),
        },
        _ if IGNORED.contains(&name) => set((), |_, ()| {}),
        _ if CODEGEN.contains(&name) && value.is_empty() => Err(format!("expected `{name}=VALUE`")),
        "incremental" => set(text, |config, it| config.incremental = Some(it.into())),
        "profile-generate" => set(text, |config, it| config.profile_generate = Some(it.into())),
        "profile-use" => set(text, |config, it| config.profile_use = Some(it.into())),
        "linker" => set(text, |config, it| config.linker = Some(it.into())),
        "link-arg" => set(text, link_argument),
        "link-args" => set(text, |config, all| {
            config.link_arguments.extend(all.split_whitespace().map(str::to_owned));
        }),
        "metadata" => set(text, |config, it| config.metadata.push(it)),
        "extra-filename" => set(text, |config, it| config.extra_filename = it),
        "target-cpu" => set(text, |config, it| config.processor.name = Some(it)),
        "target-feature" => {
            let features: Vec<_> = value.split(',').map(feature).collect::<Result<_, _>>()?;
            set(features, |config, it| config.processor.features.extend(it))
        }
        _ => Err(unknown(name, "options", &CODEGEN)),
    }
}

pub fn unstable(text: &str) -> Result<Setting, String> {
    let (name, value) = name_and_value(text);
    let name = name.as_str();
    match name {
        "codegen-backend" => set(back_end(value)?, |config, it| config.back_end = it),
        "mir-opt-level" => set(level(value, 4)?, |config, it| config.mir_opt_level = Some(it)),
        "mir-enable-passes" => {
            let switches: Vec<_> = value.split(',').map(pass_switch).collect::<Result<_, _>>()?;
            set(switches, |config, switches| config.pass_switches.extend(switches))
        }
        "validate-mir" => set(switch(value)?, |config, on| config.validate_mir = on),
        "interpret-optimized" => set(switch(value)?, |config, on| config.interpret_optimized = on),
        "interpret-library-borrows" => {
            set(if switch(value)? { Aliasing::All } else { Aliasing::Program }, aliasing)
        }
        // Miri's flag has the name of its older model, and turns Tree Borrows off too.
        "miri-disable-stacked-borrows" => {
            set(if switch(value)? { Aliasing::Off } else { Aliasing::Program }, aliasing)
        }
        "miri-disable-data-race-detector" => {
            set(switch(value)?, |config, is_off| config.interpret_checks.races = !is_off)
        }
        _ => Err(unknown(name, "options", &UNSTABLE)),
    }
}

pub fn lint_level(lint: &str, level: LintLevel) -> Result<Setting, String> {
    set((lint.replace('-', "_"), level), |config, it| config.lint_levels.push(it))
}

/// It has no effect on a lint that an earlier flag forbids.
pub fn forced_warning(lint: &str) -> Result<Setting, String> {
    if lint == "warnings" {
        return Err("expected a lint, or a group other than `warnings`".to_owned());
    }
    set(lint.replace('-', "_"), |config, lint| {
        if !config.lint_levels.contains(&(lint.clone(), LintLevel::Forbid)) {
            config.forced_warnings.push(lint);
        }
    })
}

/// `opt_level` is another spelling of `opt-level`.
fn name_and_value(text: &str) -> (String, &str) {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    (name.replace('_', "-"), value)
}

fn set<T>(value: T, apply: fn(&mut Config, T)) -> Result<Setting, String>
where
    T: Clone + Send + Sync + 'static,
{
    Ok(Arc::new(move |config| apply(config, value.clone())))
}

fn link_argument(config: &mut Config, argument: String) {
    config.link_arguments.push(argument);
}

fn aliasing(config: &mut Config, aliasing: Aliasing) {
    config.interpret_checks.aliasing = aliasing;
}

fn level(value: &str, highest: u8) -> Result<u8, String> {
    let level = value.parse().ok().filter(|&level| level <= highest);
    level.ok_or(format!("expected a level from 0 to {highest}"))
}

fn back_end(name: &str) -> Result<BackEnd, String> {
    let found = BackEnd::ALL.into_iter().find(|back_end| back_end.name() == name);
    let found =
        found.ok_or_else(|| unknown(name, "back ends", &BackEnd::ALL.map(BackEnd::name)))?;
    found.require().map_err(|failure| {
        let missing = failure.diagnostic();
        format!("{}: {}", missing.message, missing.helps.concat())
    })?;
    Ok(found)
}

fn pass_switch(text: &str) -> Result<(String, bool), String> {
    let passes = session::pass_names();
    match text.split_at_checked(1) {
        Some((sign @ ("+" | "-"), name)) if passes.contains(&name) => {
            Ok((name.to_owned(), sign == "+"))
        }
        Some(("+" | "-", name)) => Err(unknown(name, "passes", &passes)),
        _ => Err("expected passes with signs, such as `+Inline,-CopyProp`".to_owned()),
    }
}

/// Which names there are depends on `--target`, so those are checked later.
fn feature(text: &str) -> Result<String, String> {
    if !text.starts_with(['+', '-']) {
        return Err("expected features with signs, such as `+avx2,+fma`".to_owned());
    }
    Ok(text.to_owned())
}

fn switch(value: &str) -> Result<bool, String> {
    match value {
        "" | "y" | "yes" | "on" | "true" => Ok(true),
        "n" | "no" | "off" | "false" => Ok(false),
        _ => Err("expected `on` or `off`".to_owned()),
    }
}

fn unknown(name: &str, kind: &str, known: &[&str]) -> String {
    match near_names(name, known.iter().copied()).first() {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the {kind} are {}", known.join(", ")),
    }
}
