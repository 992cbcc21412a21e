//! The stages that must run the back end or the linker before they have anything to show.

use std::fs;
use std::path::Path;

use base::listing::Step;
use base::{Diagnostic, HashSet, Level, Listing, Printer};
use mir::unit::{MonoItem, MonoQueries};
use mir::{Artifact, BackendQueries};
use serde_json::json;

use super::Page;
use super::selection::{Wanted, path_of, without_crate};
use crate::failure::{Fallible, error};
use crate::{Compiler, build};

pub(super) fn mono(compiler: &Compiler, wanted: &Wanted, page: &mut Page) -> Fallible<()> {
    let cx = &compiler.session.cx;
    let (mut vanished, mut kept) = (HashSet::default(), HashSet::default());
    for unit in build::units(&compiler.session, false)? {
        let gone = llvm::vanished_functions(cx, &unit)?;
        let defined = unit.functions.iter().filter(|(_, function)| function.definition.is_some());
        for (&instance, _) in defined {
            let set = if gone.contains(&instance) { &mut vanished } else { &mut kept };
            set.insert(MonoItem::Function(instance));
        }
    }
    // Of a function's copies, one may be left.
    let vanished = &vanished - &kept;
    page.whole(&cx.mono_items(), || mono::mono_listing(cx, &|def| wanted.contains(def), &vanished));
    Ok(())
}

/// LLVM's data is its own, so in JSON each unit is the text that LLVM's tools read.
pub(super) fn code(
    compiler: &Compiler,
    artifact: Artifact,
    wanted: &Wanted,
    page: &mut Page,
) -> Fallible<()> {
    let cx = &compiler.session.cx;
    let print = if artifact == Artifact::Ir { llvm::ir_listing } else { llvm::assembly_listing };
    for unit in build::units(&compiler.session, !page.wants_json)? {
        if page.wants_json {
            page.data[&unit.name] =
                json!(String::from_utf8_lossy(&cx.backend().0(&unit, artifact)?));
        } else {
            page.listing.append(print(cx, &unit, &|def| wanted.contains(def))?);
        }
    }
    Ok(())
}

/// The steps of each instance.
pub(super) fn pass_steps(compiler: &Compiler, wanted: &Wanted) -> Fallible<Vec<Vec<Step>>> {
    let (cx, mut all) = (&compiler.session.cx, Vec::new());
    for unit in build::units(&compiler.session, true)? {
        for (def, mut steps) in llvm::pass_steps(cx, &unit, &|def| wanted.contains(def))? {
            let path = path_of(cx, def);
            steps.iter_mut().for_each(|step| step.subject = without_crate(&path).to_owned());
            all.push(steps);
        }
    }
    Ok(all)
}

pub(super) fn passes(compiler: &Compiler, wanted: &Wanted, page: &mut Page) -> Fallible<()> {
    let instances = pass_steps(compiler, wanted)?;
    let describe = |step: &Step| json!({ "function": step.subject, "pass": step.name, "diff": step.listing.to_string() });
    let data: Vec<_> = instances.iter().flatten().map(describe).collect();
    page.whole(&data, || {
        let mut listing = Listing::default();
        instances
            .into_iter()
            .flatten()
            .for_each(|step| listing.append(around_changes(step).titled()));
        listing
    });
    Ok(())
}

/// Keeps the heading, and the lines that are near a change.
fn around_changes(mut step: Step) -> Step {
    const CONTEXT: usize = 2;
    let lines = &mut step.listing.lines;
    let is_news = |line: &base::listing::Line| line.change.is_some() && line.noise.is_none();
    // If only noise changed, the noise is the news.
    if !lines.iter().any(is_news) {
        lines.iter_mut().for_each(|line| line.noise = None);
    }
    let changed: Vec<bool> = lines.iter().map(is_news).collect();
    let is_near_change = |number: usize| {
        changed[number.saturating_sub(CONTEXT)..changed.len().min(number + CONTEXT + 1)]
            .contains(&true)
    };
    let numbered = std::mem::take(lines).into_iter().enumerate();
    *lines = numbered
        .filter(|&(number, _)| number == 0 || is_near_change(number))
        .map(|(_, line)| line)
        .collect();
    step
}

pub(super) fn link(compiler: &Compiler, page: &mut Page) -> Fallible<()> {
    if !compiler.is_executable() {
        let mut out = Printer::default();
        out.comment("// a library is not linked: its objects are kept in its `.rlib`");
        page.whole(&(), || out.finish());
        return Ok(());
    }
    let job = compiler.link_job(Path::new(""), compiler.config.stem().into())?;
    page.whole(&job, || link::listing(&job));
    if page.wants_json {
        return Ok(());
    }
    let (cx, scratch) = (&compiler.session.cx, build::scratch_directory()?);
    let executable = scratch.path().join("executable");
    // The command is of most interest when it fails.
    if let Err(failure) = compiler.link(cx, executable.clone()) {
        cx.emit(Diagnostic { level: Level::Warning, ..failure.diagnostic().clone() });
        return Ok(());
    }
    let unreadable = |cause: String| error(format!("cannot read what the linker made: {cause}"));
    let bytes = fs::read(executable).map_err(|cause| unreadable(cause.to_string()))?;
    let contents = link::contents_listing(&bytes).map_err(|cause| unreadable(cause.to_string()))?;
    page.listing.append(contents);
    Ok(())
}
