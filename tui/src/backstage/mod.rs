//! Keeps the compiler on a thread of its own, and remembers what it has answered.
//!
//! Asking never waits. It gives the answer if there is one, and otherwise sets the compiler to
//! work. Only one question is out at a time, so holding a key down builds no queue. After an edit
//! the old answers stay on the screen until the new ones come.

mod answers;
mod problems;
mod running;

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};
use std::{io, thread};

use base::{HashMap, HashSet, bug};
use native::{Against, Callbacks, Compiler, Config};

use answers::Answer;
pub(crate) use answers::{Other, Outline, Page, Question};
pub(crate) use problems::{Problem, SourceLine};
use running::Projector;
pub(crate) use running::{Moment, Seek};

/// The compiler recurses over trees as deep as the program's.
const STACK_SIZE: usize = 256 << 20;
pub(crate) const THREAD_NAME: &str = "compiler";

enum Order {
    Ask(Question),
    StartOver(Restart),
}

enum Restart {
    Reload { is_edited: bool },
    Configure(Box<dyn Fn(&mut Config) + Send>),
}

enum Report {
    Progress(String),
    /// Whether a procedural macro is keeping the compiler waiting.
    SlowMacro(bool),
    /// With the files that have been read so far.
    Answered(Answer, Vec<PathBuf>),
}

/// The question that the compiler is working on.
struct Pending {
    question: Question,
    /// The program has changed since it was asked, so the answer is not to be kept.
    is_stale: bool,
}

pub(crate) struct Backstage {
    config: Config,
    thread: Option<JoinHandle<()>>,
    orders: Sender<Order>,
    reports: Receiver<Report>,
    answers: HashMap<Question, Answer>,
    /// The answers that are about the program as it is now.
    fresh: HashSet<Question>,
    pending: Option<Pending>,
    progress: Option<String>,
    has_slow_macro: bool,
    /// Stays set until the compiler starts over, so one key stops every call that loops.
    stops_macros: Arc<AtomicBool>,
    /// When the last question was put.
    asked_at: SystemTime,
    inputs: HashMap<PathBuf, Option<Stamp>>,
}

impl Backstage {
    pub fn start(config: Config) -> io::Result<Backstage> {
        let (orders, orders_received) = channel();
        let (reports_sent, reports) = channel();
        let first_config = config.clone();
        let stops_macros = Arc::<AtomicBool>::default();
        let progress = Progress { reports: reports_sent, stops_macros: stops_macros.clone() };
        let thread = thread::Builder::new()
            .name(THREAD_NAME.to_owned())
            .stack_size(STACK_SIZE)
            .spawn(move || serve(first_config, &orders_received, &progress))?;

        Ok(Backstage {
            config,
            thread: Some(thread),
            orders,
            reports,
            answers: HashMap::default(),
            fresh: HashSet::default(),
            pending: None,
            progress: None,
            has_slow_macro: false,
            stops_macros,
            asked_at: SystemTime::now(),
            inputs: HashMap::default(),
        })
    }

    pub fn page(&mut self, question: Question) -> Option<Arc<Page>> {
        match self.ask(question)? {
            Answer::Page(page) => Some(page.clone()),
            Answer::Outline(_) => None,
        }
    }

    /// Never an answer from before an edit.
    pub fn fresh_page(&mut self, question: Question) -> Option<Arc<Page>> {
        let page = self.page(question.clone())?;
        self.fresh.contains(&question).then_some(page)
    }

    pub fn outline(&mut self) -> Option<Arc<Outline>> {
        match self.ask(Question::Outline)? {
            Answer::Outline(outline) => Some(outline.clone()),
            Answer::Page(_) => None,
        }
    }

    fn ask(&mut self, question: Question) -> Option<&Answer> {
        if self.pending.is_none() && !self.fresh.contains(&question) {
            self.pending = Some(Pending { question: question.clone(), is_stale: false });
            self.asked_at = SystemTime::now();
            self.order(Order::Ask(question.clone()));
        }
        self.answers.get(&question)
    }

    /// What the compiler is busy with, if it is.
    pub fn work(&self) -> Option<&str> {
        self.pending.as_ref()?;
        if self.has_slow_macro {
            return Some("a macro is running: Esc stops it");
        }
        Some(self.progress.as_deref().unwrap_or("compiling"))
    }

    pub fn has_slow_macro(&self) -> bool {
        self.has_slow_macro
    }

    pub fn stop_slow_macros(&self) {
        self.stops_macros.store(true, Ordering::Relaxed);
    }

    /// Waits for news of the pending question, and says whether it has been answered.
    pub fn receive(&mut self, patience: Duration) -> bool {
        match self.reports.recv_timeout(patience) {
            Ok(Report::Answered(answer, inputs)) => {
                self.keep(answer);
                self.watch(inputs);
                return true;
            }
            Ok(Report::Progress(message)) => self.progress = Some(message),
            Ok(Report::SlowMacro(is_running)) => self.has_slow_macro = is_running,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                bug!("the compiler's thread has crashed: {}", self.last_words())
            }
        }
        false
    }

    fn keep(&mut self, answer: Answer) {
        self.progress = None;
        if let Some(Pending { question, is_stale: false }) = self.pending.take() {
            // A run has too many moments to keep all that the reader has seen.
            if let Question::Moment(_) = question {
                self.answers.retain(|earlier, _| !matches!(earlier, Question::Moment(_)));
                self.fresh.retain(|earlier| !matches!(earlier, Question::Moment(_)));
            }
            self.fresh.insert(question.clone());
            self.answers.insert(question, answer);
        }
    }

    /// Notes how each file that is new to us stands, so that a later save of it can be seen.
    fn watch(&mut self, inputs: Vec<PathBuf>) {
        // A file saved since the question was put may have been read before that.
        let is_older = |stamp: &Stamp| stamp.changed_at <= self.asked_at;
        for path in inputs {
            self.inputs.entry(path).or_insert_with_key(|path| stamp(path).filter(is_older));
        }
    }

    /// The message of the panic that ended the compiler's thread.
    fn last_words(&mut self) -> String {
        let panic = self.thread.take().and_then(|thread| thread.join().err());
        let message = panic.as_ref().and_then(|panic| {
            panic.downcast_ref().map(String::as_str).or(panic.downcast_ref().copied())
        });
        message.unwrap_or("no message").to_owned()
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.inputs.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn reload(&mut self) {
        let is_edited = self.has_changed_on_disk();
        for (path, known) in &mut self.inputs {
            *known = stamp(path);
        }
        self.start_over(Restart::Reload { is_edited });
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn configure(&mut self, change: impl Fn(&mut Config) + Send + 'static) {
        change(&mut self.config);
        self.start_over(Restart::Configure(Box::new(change)));
    }

    /// An answer is kept through one edit, but not through two.
    fn start_over(&mut self, restart: Restart) {
        if !self.fresh.is_empty() {
            self.answers.retain(|question, _| self.fresh.contains(question));
        }
        self.fresh.clear();
        if let Some(pending) = &mut self.pending {
            pending.is_stale = true;
            self.stop_slow_macros();
        }
        self.order(Order::StartOver(restart));
    }

    fn order(&self, order: Order) {
        // If the thread is gone, `receive` says so.
        let _ = self.orders.send(order);
    }
}

/// Tells one save of a file from the next.
#[derive(PartialEq)]
struct Stamp {
    /// `cp -p` and `rsync` set the time of modification as they please. No program can set this one.
    changed_at: SystemTime,
    /// Two saves may fall in one tick of the file system's clock.
    inode: u64,
    length: u64,
}

fn stamp(path: &Path) -> Option<Stamp> {
    // A pipe changes as it is read, and cannot be read again.
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    let since_epoch = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    let changed_at = SystemTime::UNIX_EPOCH + since_epoch;
    Some(Stamp { changed_at, inode: file.ino(), length: file.len() })
}

/// The compiler's thread. It ends when the viewer does.
fn serve(config: Config, orders: &Receiver<Order>, progress: &Progress) {
    let mut compiler = Compiler::with_callbacks(config, Box::new(progress.clone()));
    let mut last_save = None;
    while let Some(restart) = answer_all(&compiler, last_save.as_ref(), orders, &progress.reports) {
        progress.stops_macros.store(false, Ordering::Relaxed);
        match restart {
            Restart::Reload { is_edited: true } => {
                last_save = Some(answers::as_it_is(&compiler));
                compiler.reload();
            }
            // The reader may know of a change that no watched file shows.
            Restart::Reload { is_edited: false } => compiler.rebuild(),
            Restart::Configure(change) => {
                let mut config = compiler.config().clone();
                change(&mut config);
                compiler.start_afresh(config);
            }
        }
    }
}

/// Answers each question about the program as it is now, until that is to change.
fn answer_all(
    compiler: &Compiler,
    last_save: Option<&Against>,
    orders: &Receiver<Order>,
    reports: &Sender<Report>,
) -> Option<Restart> {
    let mut projector = Projector::new(compiler);
    loop {
        match orders.recv().ok()? {
            Order::StartOver(restart) => return Some(restart),
            Order::Ask(question) => {
                let answer = answers::answer(compiler, &mut projector, &question, last_save);
                let _ = reports.send(Report::Answered(answer, compiler.inputs()));
            }
        }
    }
}

#[derive(Clone)]
struct Progress {
    reports: Sender<Report>,
    stops_macros: Arc<AtomicBool>,
}

impl Callbacks for Progress {
    fn progress(&self, message: &str) {
        let _ = self.reports.send(Report::Progress(message.to_owned()));
    }

    fn should_stop_macro(&self) -> bool {
        let _ = self.reports.send(Report::SlowMacro(true));
        self.stops_macros.load(Ordering::Relaxed)
    }

    fn slow_macro_has_ended(&self) {
        let _ = self.reports.send(Report::SlowMacro(false));
    }
}
