//! The state of the viewer, and the way in for keys, the mouse and the compiler's answers.

mod actions;
mod borrows;
mod comparing;
mod filling;
mod folding;
mod machine_code;
mod mouse;
mod moving;
mod opening;
mod panorama;
mod paragraphs;
mod popups;
mod problems;
mod reasons;
mod running;
mod stepping;

use std::sync::Arc;
use std::time::Duration;

use base::{Diagnostic, Level, Symbol};
use crossterm::event::{Event, KeyEventKind};
use native::Config;
use ratatui::layout::Size;
use session::Failure;
use show::View;

use crate::Theme;
use crate::backstage::{Backstage, Other, Outline, Page, Problem};
use crate::pane::{DiffStyle, Pane};
use crate::selection::Selection;
use machine_code::ExplainedCode;
use opening::Opening;
pub use opening::Start;
pub(crate) use popups::Popup;
use running::Running;

pub struct Viewer {
    pub(crate) backstage: Backstage,
    /// The file that was opened.
    first_file: Symbol,
    pub(crate) place: Place,
    /// The places to go back to.
    history: Vec<Place>,
    /// The selections that the present one has grown from.
    smaller: Vec<Selection>,
    pub(crate) look: Look,
    pub(crate) panes: Panes,
    pub(crate) popup: Option<Popup>,
    /// What the stage pane was filled from.
    pub(crate) page: Arc<Page>,
    pub(crate) outline: Arc<Outline>,
    running: Running,
    explained_code: ExplainedCode,
    pub(crate) search: String,
    /// A remark that lasts until the next key.
    pub(crate) notice: Option<String>,
    pending: Pending,
}

/// What the reader is looking at.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub stage: View,
    pub selection: Selection,
    /// The function whose steps are shown, or whose code is if the program has none for it.
    pub function: Option<String>,
    /// `None` for the stage as a whole.
    pub step: Option<usize>,
    /// The variable whose rights the stage `borrows` shows.
    pub variable: Option<Symbol>,
    pub subject: Subject,
    /// The other side of a comparison.
    pub other: Other,
    pub shows_noise: bool,
    /// The error or warning that the reader has gone to, until they select something else.
    pub problem: Option<Problem>,
}

/// What the stage pane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    View,
    Panorama,
    Errors,
    Comparison,
}

/// How it is shown.
#[derive(Default)]
pub(crate) struct Look {
    pub size: Size,
    pub theme: Theme,
    pub focus: Focus,
    pub diff: DiffStyle,
    pub is_zoomed: bool,
    pub shows_reasons: bool,
    pub unfolds_reasons: bool,
    pub shows_arrows: bool,
    pub syntax: show::Syntax,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Focus {
    #[default]
    Source,
    View,
    Reasons,
}

#[derive(Default)]
pub(crate) struct Panes {
    pub source: Pane,
    pub stage: Pane,
    pub reasons: Pane,
}

/// What has been asked for, and is yet to be done.
#[derive(Default)]
struct Pending {
    opening: Opening,
    /// The stage pane should go to the selection.
    catch_up: bool,
    /// The reader should be told what an edit made run again.
    report_reruns: bool,
    quit: bool,
}

impl Viewer {
    /// Fails only if there is no such file or line. A program with errors can be viewed.
    pub fn open(config: Config, start: Start) -> Result<Viewer, Failure> {
        let first_line = opening::first_line(&config, start)?;
        let backstage = Backstage::start(config)
            .map_err(|cause| error(format!("cannot start a thread: {cause}")))?;

        let place = Place {
            stage: start.stage.unwrap_or(View::ALL[0]),
            selection: Selection::Line(first_line),
            function: None,
            step: None,
            variable: None,
            subject: Subject::View,
            other: Other::LastSave,
            shows_noise: false,
            problem: None,
        };
        let look = Look {
            theme: start.theme,
            syntax: start.syntax,
            size: Size::new(100, 30),
            ..Look::default()
        };
        let pending = Pending { opening: Opening::of(start), catch_up: true, ..Pending::default() };

        let mut viewer = Viewer {
            backstage,
            first_file: first_line.file,
            place,
            history: Vec::new(),
            smaller: Vec::new(),
            look,
            panes: Panes::default(),
            popup: None,
            page: Arc::default(),
            outline: Arc::default(),
            running: Running::default(),
            explained_code: ExplainedCode::default(),
            search: String::new(),
            notice: None,
            pending,
        };
        viewer.fill();
        Ok(viewer)
    }

    pub(crate) fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                self.notice = None;
                self.pending.opening = Opening::default();
                self.stop_a_long_motion();
                self.press(key);
            }
            Event::Mouse(mouse) => {
                if !self.point(mouse) {
                    return;
                }
                self.pending.opening = Opening::default();
            }
            Event::Resize(width, height) => self.look.size = Size::new(width, height),
            _ => return,
        }
        self.fill();
    }

    /// Takes in what has happened elsewhere: an answer from the compiler, or an edit on disk.
    /// Says whether there was anything.
    pub fn poll(&mut self) -> bool {
        let is_edited = self.backstage.has_changed_on_disk();
        if is_edited {
            self.reload();
        }
        let has_news = self.backstage.receive(Duration::ZERO) || is_edited;
        if has_news {
            self.fill();
        }
        has_news
    }

    /// Handles an event as if a patient reader made it: with the screen complete before and after.
    pub fn perform(&mut self, event: Event) {
        self.settle();
        self.handle(event);
        self.settle();
        // Scrolling, paging and the mouse go by what was last drawn.
        self.export(crate::Format::Text);
    }

    /// Waits until the screen has all that it needs from the compiler.
    fn settle(&mut self) {
        while self.is_busy() {
            if self.backstage.receive(Duration::from_secs(1)) {
                self.fill();
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.backstage.work().is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.pending.quit
    }

    fn reload(&mut self) {
        self.backstage.reload();
        self.pending.report_reruns = true;
    }

    /// The pane that the keys for moving go to.
    fn focused(&mut self) -> &mut Pane {
        match &mut self.popup {
            Some(Popup::Reader(pane)) => pane,
            _ => self.panes.get_mut(self.look.focus),
        }
    }
}

impl Panes {
    fn get_mut(&mut self, which: Focus) -> &mut Pane {
        match which {
            Focus::Source => &mut self.source,
            Focus::View => &mut self.stage,
            Focus::Reasons => &mut self.reasons,
        }
    }
}

fn error(message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Level::Error, message))
}
