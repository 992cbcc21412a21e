//! The terminal viewer: the source on the left, and any stage of the compiler on the right.
//!
//! ```no_run
//! use cutaway_tui::{Start, Viewer};
//!
//! let viewer = Viewer::open(native::Config::new("hello.rs"), Start::default())?;
//! cutaway_tui::run(viewer).expect("there is a terminal");
//! # Ok::<(), session::Failure>(())
//! ```
//!
//! Everything on the screen is a [`Listing`](base::Listing) in a `pane`: the source, a stage, a
//! step, the reasons, the help. All that ties the panes together is one `selection`, a range of the
//! source. A key changes the state in `viewer`, which fills the panes again from what `backstage`
//! has compiled so far, and `draw` paints them.
//!
//! **Invariant:** nothing here knows an IR or names a particular stage, and the thread that draws never
//! waits for the compiler.

mod backstage;
mod draw;
mod export;
mod keys;
mod pane;
mod selection;
mod terminal;
mod text;
mod theme;
mod viewer;

pub use crossterm::event::Event;
pub use export::{Format, web_fragment, web_page};
pub use keys::{key_named, key_table};
pub use terminal::run;
pub use theme::Theme;
pub use viewer::{Start, Viewer};
