//! For each stage: which query holds its output, and which function prints that.

use base::{Anchor, DefId, Listing, Reason};
use hir::HirQueries;
use mir::unit::MonoQueries;
use mir::{Artifact, MirQueries};
use query::{Cx, InputQueries, Query};
use serde::Serialize;
use serde_json::json;
use syntax::SyntaxQueries;

use super::selection::Wanted;
use super::{MirView, Page, Selection, Stage, back_end, passes, queries, steps};
use crate::Compiler;
use crate::failure::Fallible;

pub(super) fn write(
    compiler: &Compiler,
    stage: Stage,
    selection: &Selection,
    page: &mut Page,
) -> Fallible<()> {
    let cx = &compiler.session.cx;
    let (root, wanted) = (cx.options().root_file, selection.wanted(cx)?);
    let owners = || only(&cx.owners(cx.local_crate()), &wanted);
    let bodies = || owners().into_iter().filter(|&owner| cx.hir_body(owner).is_some());
    let mir_bodies = || only(&cx.mir_bodies(), &wanted);
    match stage {
        _ if let Some(view) = selection.view => {
            mir_bodies()
                .into_iter()
                .for_each(|def| page.listing.append(mir_view(cx, stage, def, view)));
        }
        Stage::Tokens => {
            let tokens = cx.tokens(root);
            page.whole(&tokens, || {
                explained::<syntax::tokens>(cx, root, lex::listing(cx, &tokens))
            });
        }
        Stage::Ast => {
            let ast = cx.parse_file(root);
            page.whole(&ast, || {
                explained::<syntax::parse_file>(cx, root, parse::listing(cx, &ast))
            });
        }
        Stage::Expanded => {
            let ast = &cx.resolved().krate;
            page.whole(ast, || with_reasons_of(cx, "03-expand", expand::listing(cx, ast)));
        }
        Stage::Names => {
            let resolved = cx.resolved();
            page.whole(&resolved.names, || {
                with_reasons_of(cx, "04-resolve", resolve::listing(cx, &resolved))
            });
        }
        Stage::Hir => hir(cx, &owners(), page),
        Stage::Types => each::<types::queries::typeck>(cx, bodies(), page, |def, it| {
            typeck::listing(cx, def, it)
        }),
        Stage::Thir => {
            each::<types::thir::thir_body>(cx, bodies(), page, |_, it| thir::listing(cx, it))
        }
        Stage::Mir if compiler.config.profile_use.is_some() && !page.wants_json => {
            for def in mir_bodies() {
                let uncounted = || mir::listing(cx, &cx.built_mir(def));
                page.listing.append(mono::counts_listing(cx, def).unwrap_or_else(uncounted));
            }
        }
        Stage::Mir => {
            each::<mir::queries::built_mir>(cx, mir_bodies(), page, |_, it| mir::listing(cx, it))
        }
        Stage::Borrows => {
            for def in mir_bodies() {
                let story = borrowck::story(cx, def);
                page.part(def, &story, || borrowck::listing(cx, &story));
            }
        }
        Stage::Drops => {
            for def in mir_bodies() {
                let (body, reasons) = cx.explain::<mir::queries::elaborated_mir>(def);
                page.part(def, &body, || drops::listing(cx, &body, reasons));
            }
        }
        Stage::Interpret => {
            let listing = interpret::listing(cx, &|def| wanted.contains(def));
            let lines: Vec<String> = listing.lines.iter().map(|line| line.text()).collect();
            page.whole(&lines, || listing);
        }
        Stage::Passes => {
            for def in mir_bodies() {
                let (trace, only) = (optimize::trace(cx, def), selection.pass.as_deref());
                let print =
                    if only.is_some() { optimize::listing } else { optimize::touched_blocks };
                page.part(def, &trace, || {
                    passes::report(steps::passes(cx, def, &trace, print), only)
                });
            }
        }
        Stage::Mono => back_end::mono(compiler, &wanted, page)?,
        Stage::Units => {
            page.whole(&cx.partition(), || mono::units_listing(cx, &|def| wanted.contains(def)))
        }
        Stage::Llvm => back_end::code(compiler, Artifact::Ir, &wanted, page)?,
        Stage::LlvmPasses => back_end::passes(compiler, &wanted, page)?,
        Stage::Asm => back_end::code(compiler, Artifact::Assembly, &wanted, page)?,
        Stage::Link => back_end::link(compiler, page)?,
        Stage::Queries => queries::write(cx, &wanted, page),
    }
    Ok(())
}

fn only(defs: &[DefId], wanted: &Wanted) -> Vec<DefId> {
    defs.iter().copied().filter(|&def| wanted.contains(def)).collect()
}

/// Puts a query's reasons on the listing of its result.
fn explained<Q: Query>(cx: &Cx, key: Q::Key, mut listing: Listing) -> Listing {
    listing.attach(cx.explain::<Q>(key).1);
    listing
}

/// A stage that works on one body at a time.
fn each<Q: Query<Key = DefId, Value: Serialize>>(
    cx: &Cx,
    defs: impl IntoIterator<Item = DefId>,
    page: &mut Page,
    print: impl Fn(DefId, &Q::Value) -> Listing,
) {
    for def in defs {
        let output = cx.get::<Q>(def);
        page.part(def, &output, || explained::<Q>(cx, def, print(def, &output)));
    }
}

/// Expansion and resolution take turns inside one query, so their reasons come mixed.
fn with_reasons_of(cx: &Cx, stage: &str, mut listing: Listing) -> Listing {
    let mut reasons = cx.explain::<hir::queries::resolved>(()).1;
    reasons.retain(|reason| reason.decided_in.0.contains(stage));
    listing.attach(reasons);
    listing
}

fn hir(cx: &Cx, owners: &[DefId], page: &mut Page) {
    let reasons = cx.explain::<hir::queries::lowered>(()).1;
    for &owner in owners {
        let data = json!({
            "item": cx.owned_item(owner),
            "body": cx.hir_body(owner),
            "source_map": cx.source_map(owner),
        });
        page.part(owner, &data, || {
            let is_about_owner =
                |reason: &&Reason| matches!(reason.anchor, Anchor::Origin(origin) if origin.node.owner == owner);
            let mut listing = lower::listing(cx, owner);
            listing.attach(reasons.iter().filter(is_about_owner).cloned().collect());
            listing
        });
    }
}

fn mir_view(cx: &Cx, stage: Stage, def: DefId, view: MirView) -> Listing {
    let body = match stage {
        Stage::Mir => cx.built_mir(def),
        Stage::Drops => cx.elaborated_mir(def),
        _ => cx.optimized_mir(def),
    };
    match view {
        MirView::TextGraph { all } => mir::views::text_graph(cx, &body, all),
        MirView::DotGraph { all } => mir::views::dot_graph(cx, &body, all),
        MirView::Liveness => mir::views::liveness(cx, &body),
        MirView::Initialized => mir::views::initialized(cx, &body),
    }
}
