//! One view of a program, as a listing to read or as data in JSON.

use base::{Listing, bug};
use serde::Serialize;
use serde_json::{Value, json};
use session::{Fallible, Session};

use crate::locate::locate_all;
use crate::{AsmDetail, Selection, View, jumps, narrowing, outputs, player};

/// Goes up when the shape of some view's JSON changes.
const JSON_VERSION: u32 = 3;

/// Every anchor in the listing is a span. The views up to `types` give a listing even for a
/// program with errors, which are then among the [diagnostics](Session::diagnostics).
pub fn listing(session: &Session, view: View, selection: &Selection) -> Fallible<Listing> {
    let mut listing = page(session, view, selection, Format::Listing)?.listing;
    session.guarded(|cx| {
        locate_all(session, &mut listing);
        let mut listing = narrowing::narrow(cx, view, selection, listing)?;
        if view == View::Asm && selection.detail != AsmDetail::Bare {
            jumps::draw(&mut listing);
        }
        Ok(listing)
    })
}

/// `{"version": .., "stage": .., "output": ..}`, where `output` is the stage's own data.
pub fn json(session: &Session, view: View, selection: &Selection) -> Fallible<Value> {
    let output = page(session, view, selection, Format::Json)?.data;
    Ok(json!({ "version": JSON_VERSION, "stage": view.name(), "output": output }))
}

fn page(session: &Session, view: View, selection: &Selection, format: Format) -> Fallible<Page> {
    selection.validate(session, view, format)?;
    reach(session, view, selection)?;
    let mut page = Page { format, listing: Listing::default(), data: json!({}) };
    session.guarded(|_| outputs::write(session, view, selection, &mut page))?;
    Ok(page)
}

/// Does what must have gone well before `view` has anything to show.
pub(crate) fn reach(session: &Session, view: View, selection: &Selection) -> Fallible<()> {
    match view {
        // These need no other crate, unless a function must be found by its name.
        View::Tokens | View::Ast if selection.function.is_none() => Ok(()),
        View::Tokens | View::Ast | View::Expanded | View::Names | View::Hir | View::Types => {
            session.prepare()
        }
        View::Thir | View::Mir | View::Borrows => {
            session.prepare()?;
            // The functions that are right, or wrong only in their borrows, can still be shown.
            let _verdict = session.check();
            Ok(())
        }
        View::Drops | View::Coroutines | View::Passes => session.check(),
        View::Interpret | View::Memory => player::admit(session, view).map(drop),
        View::Mono
        | View::Layouts
        | View::Units
        | View::Llvm
        | View::LlvmPasses
        | View::Clif
        | View::Regalloc
        | View::Asm
        | View::Link => {
            session.check()?;
            session.collect()
        }
        View::Queries => session.ask_all_queries(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Listing,
    Json,
}

/// Gathers a view's output in the format that was asked for.
pub(crate) struct Page {
    pub(crate) format: Format,
    pub(crate) listing: Listing,
    pub(crate) data: Value,
}

impl Page {
    /// The output of a stage that works on the whole crate at once.
    pub(crate) fn whole(&mut self, data: &impl Serialize, listing: impl FnOnce() -> Listing) {
        match self.format {
            Format::Json => self.data = to_json(data),
            Format::Listing => self.listing = listing(),
        }
    }

    /// The output for one definition. In JSON, each is a field of one object.
    pub(crate) fn part(
        &mut self,
        name: impl ToString,
        data: &impl Serialize,
        listing: impl FnOnce() -> Listing,
    ) {
        match self.format {
            Format::Json => self.data[name.to_string()] = to_json(data),
            Format::Listing => self.listing.append(listing()),
        }
    }
}

fn to_json(data: &impl Serialize) -> Value {
    serde_json::to_value(data).unwrap_or_else(|cause| bug!("an output is not plain data: {cause}"))
}
