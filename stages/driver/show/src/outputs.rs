//! For each view: which query holds its output, and which function prints that.

use std::sync::Arc;

use base::listing::Line;
use base::{Anchor, DefId, HashMap, Listing, Printer, Reason, StageId, Symbol};
use hir::HirQueries;
use mir::MirQueries;
use mir::unit::MonoQueries;
use query::{Cx, InputQueries, Query};
use serde::Serialize;
use session::{Fallible, Session};
use syntax::SyntaxQueries;

use crate::page::{Format, Page};
use crate::selection::Chosen;
use crate::{
    AsmDetail, Code, MirForm, Selection, View, Wanted, back_end, memory, passes, queries, variables,
};

pub(crate) fn write(
    session: &Session,
    view: View,
    selection: &Selection,
    page: &mut Page,
) -> Fallible<()> {
    let cx = session.cx();
    let chosen = &selection.chosen_for(cx, view)?;
    if let Some(form) = selection.form
        && view != View::Borrows
    {
        for def in chosen.among(&cx.mir_bodies()) {
            page.listing.append(mir_in_form(cx, view, def, form));
        }
        return Ok(());
    }

    let wanted = &|def| chosen.contains(def);
    match view {
        View::Tokens => tokens(cx, selection.file_or_root(cx), page),
        View::Ast => ast(cx, selection.file_or_root(cx), page),
        View::Expanded => expanded(cx, page),
        View::Names => names(cx, page),
        View::Hir => hir(cx, chosen, page),
        View::Types => types(cx, chosen, page),
        View::Thir => thir(cx, chosen, page),
        View::Mir => built_mir(cx, chosen, page),
        View::Borrows => borrows(cx, chosen, selection, page)?,
        View::Drops => drops(cx, chosen, page),
        View::Coroutines => coroutines(cx, chosen, selection.step.as_deref(), page),
        View::Interpret => interpreted(cx, chosen, page),
        View::Memory => memory::write(session, selection, page)?,
        View::Passes => passes::write(cx, chosen, selection.pass.as_deref(), page),
        View::Mono => back_end::mono(session, wanted, page)?,
        View::Layouts => layouts(cx, wanted, page),
        View::Units => page.whole(&cx.partition(), || mono::units_listing(cx, wanted)),
        View::Llvm => back_end::code(session, Code::LlvmIr, false, chosen, page)?,
        View::LlvmPasses => back_end::passes(session, chosen, page)?,
        View::Clif => back_end::code(session, Code::Clif, false, chosen, page)?,
        View::Regalloc => back_end::code(session, Code::Allocation, false, chosen, page)?,
        View::Asm => {
            let code = Code::Assembly(selection.syntax.unwrap_or_default());
            let explains = selection.detail == AsmDetail::Reasons;
            back_end::code(session, code, explains, chosen, page)?;
        }
        View::Link => back_end::link(session, page)?,
        View::Queries => queries::write(cx, chosen, page),
    }
    Ok(())
}

fn tokens(cx: &Cx, file: Symbol, page: &mut Page) {
    let tokens = cx.tokens(file);
    page.whole(&tokens, || explained::<syntax::tokens>(cx, file, lex::listing(cx, &tokens)));
}

fn ast(cx: &Cx, file: Symbol, page: &mut Page) {
    let ast = cx.parse_file(file);
    page.whole(&ast, || explained::<syntax::parse_file>(cx, file, parse::listing(cx, &ast)));
}

fn expanded(cx: &Cx, page: &mut Page) {
    let ast = &cx.resolved().krate;
    page.whole(ast, || with_reasons_of(cx, StageId::Expand, syntax::print::krate(cx, ast)));
}

fn names(cx: &Cx, page: &mut Page) {
    let resolved = cx.resolved();
    let listing = || with_reasons_of(cx, StageId::Resolve, resolve::listing(cx, &resolved));
    page.whole(&resolved.names, listing);
}

fn hir(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    // The crate is lowered in one query, so the reasons about all of its owners come together.
    let (_, reasons) = cx.explain::<hir::queries::lowered>(());
    let mut by_owner: HashMap<DefId, Vec<Reason>> = HashMap::default();
    for reason in reasons {
        if let Anchor::Origin(origin) = reason.anchor {
            by_owner.entry(origin.node.owner).or_default().push(reason);
        }
    }

    for owner in chosen.among(&cx.owners(cx.local_crate())) {
        let data = OwnerHir {
            item: cx.owned_item(owner),
            body: cx.hir_body(owner),
            source_map: cx.source_map(owner),
        };
        page.part(owner, &data, || {
            let mut listing = lower::listing(cx, owner);
            listing.attach(by_owner.remove(&owner).unwrap_or_default());
            listing
        });
    }
}

#[derive(Serialize)]
struct OwnerHir {
    item: Option<Arc<hir::Item>>,
    body: Option<Arc<hir::Body>>,
    source_map: Arc<hir::SourceMap>,
}

fn types(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    let print = |owner, results: &_| typeck::listing(cx, owner, results);
    each::<types::queries::typeck, _>(cx, owners_with_bodies(cx, chosen), page, print);
}

fn thir(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    let print = |_, body: &_| thir::listing(cx, body);
    each::<types::thir::thir_body, _>(cx, owners_with_bodies(cx, chosen), page, print);
}

fn built_mir(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    let bodies = chosen.among(&cx.mir_bodies());
    if cx.options().uses_profile && page.format == Format::Listing {
        for def in bodies {
            let uncounted = || mir::listing(cx, &cx.built_mir(def));
            page.listing.append(mono::counts_listing(cx, def).unwrap_or_else(uncounted));
        }
    } else {
        each::<mir::queries::built_mir, _>(cx, bodies, page, |_, body| mir::listing(cx, body));
    }
}

fn borrows(cx: &Cx, chosen: &Chosen, selection: &Selection, page: &mut Page) -> Fallible<()> {
    let variable = selection.variable.as_deref();
    if let Some(name) = variable {
        variables::check_exists(cx, chosen, name)?;
    }
    let print = match selection.form {
        Some(MirForm::TextGraph { .. }) => borrowck::text_graph,
        Some(MirForm::DotGraph { .. }) => borrowck::dot_graph,
        Some(MirForm::Liveness | MirForm::Initialized) | None => borrowck::listing,
    };

    for def in chosen.among(&cx.mir_bodies()) {
        let story = borrowck::story(cx, def, variable);
        let is_left_out = page.format == Format::Listing && only_makes_a_future(cx, &story);
        if !is_left_out {
            page.part(def, &story, || print(cx, &story));
        }
    }
    Ok(())
}

/// The lines of an `async fn` belong to its future. The function has a story only if it has an error.
fn only_makes_a_future(cx: &Cx, story: &borrowck::Story) -> bool {
    let function = cx.owned_item(story.def).and_then(|item| item.as_fn().map(|it| it.is_async));
    function == Some(true) && story.reasons.is_empty()
}

fn drops(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    for def in chosen.among(&cx.mir_bodies()) {
        let body = cx.elaborated_mir(def);
        page.part(def, &body, || {
            explained::<mir::queries::elaborated_mir>(cx, def, mir::listing(cx, &body))
        });
    }
}

fn coroutines(cx: &Cx, chosen: &Chosen, only_step: Option<&str>, page: &mut Page) {
    let bodies = async_bodies(cx, chosen);
    if bodies.is_empty() && chosen.0.is_none() {
        let mut out = Printer::default();
        out.comment("// The program has no `async` function, block or closure.");
        page.listing = out.finish();
    }

    for def in bodies {
        page.part(def, &cx.state_machine(def), || match only_step {
            Some(name) => {
                let step = coroutines::steps(cx, def).into_iter().find(|step| step.name == name);
                step.map(|step| step.listing).unwrap_or_default()
            }
            None => explained::<mir::queries::state_machine>(cx, def, coroutines::listing(cx, def)),
        });
    }
}

pub(crate) fn async_bodies(cx: &Cx, chosen: &Chosen) -> Vec<DefId> {
    let mut bodies = chosen.among(&cx.mir_bodies());
    bodies.retain(|&body| hir::Asyncness::of(body).is_some());
    bodies
}

fn interpreted(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    let listing = interpret::listing(cx, &|def| chosen.contains(def));
    let lines: Vec<String> = listing.lines.iter().map(Line::text).collect();
    page.whole(&lines, || listing);
}

fn layouts(cx: &Cx, wanted: Wanted, page: &mut Page) {
    let pictures = layout::pictures(cx, wanted);
    page.whole(&pictures, || layout::listing(cx, &pictures, wanted));
}

fn mir_in_form(cx: &Cx, view: View, def: DefId, form: MirForm) -> Listing {
    let body = if view == View::Mir {
        cx.built_mir(def)
    } else if view == View::Drops {
        cx.elaborated_mir(def)
    } else {
        cx.optimized_mir(def)
    };
    match form {
        MirForm::TextGraph { all } => mir::views::text_graph(cx, &body, all),
        MirForm::DotGraph { all } => mir::views::dot_graph(cx, &body, all),
        MirForm::Liveness => mir::views::liveness(cx, &body),
        MirForm::Initialized => mir::views::initialized(cx, &body),
    }
}

fn owners_with_bodies(cx: &Cx, chosen: &Chosen) -> Vec<DefId> {
    let mut owners = chosen.among(&cx.owners(cx.local_crate()));
    owners.retain(|&owner| cx.hir_body(owner).is_some());
    owners
}

/// Writes the result of `Q` for each of `defs`, with its reasons.
fn each<Q: Query<Key = DefId, Value = Arc<Output>>, Output: Serialize>(
    cx: &Cx,
    defs: Vec<DefId>,
    page: &mut Page,
    print: impl Fn(DefId, &Output) -> Listing,
) {
    for def in defs {
        let output = cx.get::<Q>(def);
        page.part(def, &output, || explained::<Q>(cx, def, print(def, &output)));
    }
}

/// Puts a query's reasons on the listing of its result.
fn explained<Q: Query>(cx: &Cx, key: Q::Key, mut listing: Listing) -> Listing {
    let (_, reasons) = cx.explain::<Q>(key);
    listing.attach(reasons);
    listing
}

/// Expansion and resolution take turns inside one query, and each view wants the reasons of one.
fn with_reasons_of(cx: &Cx, stage: StageId, listing: Listing) -> Listing {
    cx.journal().listening_to(stage, || explained::<hir::queries::resolved>(cx, (), listing))
}
