//! The MIR passes as steps, and `show passes`: what became of each, in as few lines as will say it.

use base::listing::{Line, Step, Switch};
use base::{Class, DefId, HirId, Listing, Noise, Printer};
use hir::HirLookups;
use mir::MirQueries;
use optimize::Trace;
use query::{Cx, InputQueries};
use types::Whereabouts;

use crate::page::Page;
use crate::selection::Chosen;

/// Prints what the pass with this index did.
type PrintPass = fn(&Cx, &Trace, usize) -> Listing;

/// Every MIR pass over one body, the idle ones too, each with the whole body.
pub(crate) fn steps(cx: &Cx, def: DefId) -> Vec<Step> {
    steps_of(cx, def, &optimize::trace(cx, def), optimize::listing)
}

pub(crate) fn write(cx: &Cx, chosen: &Chosen, only_pass: Option<&str>, page: &mut Page) {
    for def in chosen.among(&cx.mir_bodies()) {
        let trace = optimize::trace(cx, def);
        page.part(def, &trace, || {
            let mut report = match only_pass {
                Some(name) => one_pass(steps_of(cx, def, &trace, optimize::listing), name),
                None => every_pass(steps_of(cx, def, &trace, optimize::touched_blocks)),
            };
            // What a derive wrote is shown to a reader who asks for it, by name or with `--all`.
            if chosen.0.is_none() && is_derived(cx, def) {
                for line in &mut report.lines {
                    line.noise = Some(Noise::Library);
                }
            }
            report
        });
    }
}

fn is_derived(cx: &Cx, def: DefId) -> bool {
    matches!(Whereabouts::of(cx, HirId::of_owner(cx.owner_of(def))), Whereabouts::Derive(_))
}

fn steps_of(cx: &Cx, def: DefId, trace: &Trace, print: PrintPass) -> Vec<Step> {
    let subject = types::generic_path(cx, def);
    let owner = HirId::of_owner(cx.owner_of(def));
    let mut steps = Vec::new();
    for (index, pass) in trace.steps.iter().enumerate() {
        let switch = if cx.options().pass_switch(&pass.name) == Some(false) {
            Switch::Off
        } else if pass.enabled {
            Switch::On
        } else {
            Switch::OnlyOptimized
        };
        let step = Step::new(&pass.name, owner, print(cx, trace, index));
        steps.push(Step { subject: subject.clone(), switch, ..step });
    }
    steps
}

/// Each run of one pass, with the whole body. `SimplifyCfg` also names `SimplifyCfg-final`.
fn one_pass(steps: Vec<Step>, name: &str) -> Listing {
    let mut report = Listing::default();
    for step in steps {
        if step.name == name || step.name.split('-').next() == Some(name) {
            report.append(title(&step, &format!(" on {}", step.subject), Class::Heading));
            report.lines.extend(step.listing.lines);
        }
    }
    report
}

/// Under the name of the function, each pass with the lines that it changed or declined to.
fn every_pass(steps: Vec<Step>) -> Listing {
    let mut heading = Printer::default();
    if let Some(step) = steps.first() {
        heading.keyword("fn ").heading(&step.subject);
    }

    let mut report = heading.finish();
    for step in steps {
        let class = if step.is_idle { Class::Comment } else { Class::Heading };
        let title = title(&step, "", class);
        for line in title.lines.into_iter().chain(excerpt(step.listing.lines)) {
            report.lines.push(Line { depth: line.depth + 1, ..line });
        }
    }
    report
}

fn title(step: &Step, subject: &str, class: Class) -> Listing {
    let mut out = Printer::default();
    out.text(class, format_args!("{}{subject}: {}", step.name, outcome(step)));
    if step.switch == Switch::OnlyOptimized {
        out.comment(" (only with -O)");
    }
    out.finish()
}

fn outcome(step: &Step) -> &'static str {
    if step.switch == Switch::Off {
        "turned off"
    } else if !step.is_idle {
        "changed"
    } else if step.listing.lines.iter().any(|line| !line.reasons.is_empty()) {
        "declined"
    } else {
        "nothing to do"
    }
}

/// The lines that changed or have a reason, each under the label of its block.
fn excerpt(lines: Vec<Line>) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    let mut unshown_label: Option<Line> = None;
    for mut line in lines {
        let is_label = line.segments.first().is_some_and(|first| first.class == Class::Label);
        let is_news = line.change.is_some() || !line.reasons.is_empty();
        if is_label {
            line.segments.truncate(1);
            unshown_label = Some(line);
        } else if is_news && line.text() != "}" {
            kept.extend(unshown_label.take());
            kept.push(line);
        }
    }
    quieten_labels(&mut kept);
    reveal_if_all_is_noise(&mut kept);
    kept
}

/// A label is as noisy as what is under it.
fn quieten_labels(lines: &mut [Line]) {
    for block in lines.chunk_by_mut(|_, next| next.depth > 1) {
        if let [label, under @ ..] = block
            && under.iter().all(|line| line.noise.is_some())
        {
            label.noise = label.noise.or(under.first().and_then(|line| line.noise));
        }
    }
}

/// If only noise changed, the noise is the news.
fn reveal_if_all_is_noise(lines: &mut [Line]) {
    let changed = || lines.iter().filter(|line| line.change.is_some());
    if changed().next().is_some() && changed().all(|line| line.noise.is_some()) {
        for line in lines {
            line.noise = None;
        }
    }
}
