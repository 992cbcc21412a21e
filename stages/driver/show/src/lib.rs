//! What a stage has made, ready to be drawn: a listing, its steps, its JSON, or a diagnostic.
//!
//! ```text
//! let listing = show::listing(&session, View::Mir, &Selection::default())?;
//! print!("{listing}");
//! ```
//!
//! Each [`View`] is one query and the function that prints its result, which `outputs` pairs up. To
//! explain it, its provider is run again with the journal on, and the reasons are put on the lines
//! that they are about. Then each origin is turned into a span, so that whoever draws the listing
//! needs no source map.
//!
//! **Invariant:** like a session, this touches no file, process, thread or clock. What only a back
//! end or a linker can tell is asked of [`BackEndViews`], through the provider table.
//!
//! rustc's nearest are `-Z unpretty`, `-Z dump-mir` and `rustc_errors::emitter`.

mod alone;
mod back_end;
mod beginning;
mod desugarings;
mod errors;
mod explain;
mod functions;
mod instructions;
mod jumps;
mod locate;
mod memory;
mod narrowing;
mod outline;
mod outputs;
mod own_source;
mod page;
mod part;
mod passes;
mod player;
mod queries;
mod render;
mod repeats;
mod selection;
mod side_by_side;
mod source;
mod steps;
mod variables;
mod view;

pub use back_end::{BackEndViews, Code, MirRemovals, back_end_views};
pub use beginning::beginning;
pub use explain::Explanation;
pub use functions::{Function, functions};
pub use instructions::{add_instruction_meanings, instruction_meaning};
pub use interpret::{Arrival, Motion, SourceLine};
pub use jumps::{gutter_below, is_jump_target};
pub use locate::{definition, locate};
pub use mir::Syntax;
pub use outline::{references, syntax_nodes};
pub use own_source::{own_file, read_own_file};
pub use page::{json, listing};
pub use part::Part;
pub use player::{Player, Still};
pub use render::{ErrorFormat, diagnostics_listing, render};
pub use repeats::fold_repeated_reasons;
pub use selection::{AsmDetail, MirForm, Selection, Wanted};
pub use side_by_side::side_by_side;
pub use source::source_listing;
pub use steps::steps;
pub use variables::variables;
pub use view::View;
