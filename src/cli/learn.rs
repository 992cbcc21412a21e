//! `cutaway learn`: the exercises. The work is done in `exercises/grader`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Subcommand};
use grader::confinement::{self, Confinement};
use grader::student::{self, Student};
use grader::teacher::{self, Teacher};
use grader::{Kind, Result, Sources};

use super::arguments::one_of;
use super::terminal::to_stderr;

pub const EXAMPLES: &str = "\
Examples:
  cutaway learn init course && cd course      make a folder to work in
  cutaway learn                               check an exercise whenever it is saved
  cutaway learn grade class --cases hidden    mark every folder in `class`";

#[derive(Args)]
pub struct Learn {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Make a folder of exercises to work in
    Init {
        /// A folder that is new or empty
        directory: PathBuf,
        /// A teacher's own exercises, in place of cutaway's
        #[arg(long, value_name = "DIR")]
        course: Option<PathBuf>,
    },
    /// List the exercises, with your scores
    List {
        /// Print them for another program
        #[arg(long)]
        json: bool,
    },
    /// Mark your answer. The status is 0 only for full marks
    Check(Which),
    /// Show the next of an exercise's three hints
    Hint(Which),
    /// Start an exercise again, or take its new starter, keeping a copy of your work
    Reset {
        /// The exercise
        name: String,
    },
    /// Open the viewer on a case, with your code in the compiler
    View {
        #[command(flatten)]
        which: Which,
        /// The case [default: the first]
        case: Option<String>,
    },
    /// Run any cutaway command, with your code in the compiler
    Run {
        /// The exercise
        name: String,
        /// What would follow `cutaway`, such as `show mir FILE.rs`
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Mark a class, and write CSV, JSON and Gradescope's results.json
    Grade {
        /// A folder that holds each student's folder
        submissions: PathBuf,
        /// The exercises to mark [default: all]
        names: Vec<String>,
        /// Where the reports go. A run goes on from the marks that it finds there
        #[arg(short, long, value_name = "DIR", default_value = "grades")]
        out: PathBuf,
        #[command(flatten)]
        marking: Marking,
    },
    /// Prove that each starter scores 0, each right answer 100, and each wrong one less
    Verify {
        /// The exercises to verify [default: all]
        names: Vec<String>,
        /// Only one exercise of each chapter
        #[arg(long)]
        one_per_stage: bool,
        #[command(flatten)]
        marking: Marking,
    },
    /// Start an exercise of your own, from a working example
    New {
        /// Small letters, digits and `-`
        name: String,
        /// What the student is to do
        #[arg(long, default_value = "extend")]
        #[arg(value_parser = one_of(&Kind::ALL, |kind| PossibleValue::new(kind.name())))]
        kind: Kind,
        /// The course to add it to, which may be new
        #[arg(long, value_name = "DIR")]
        course: PathBuf,
    },
    /// Run a program that can reach only these paths. The grader starts a student's code so
    #[command(hide = true)]
    Confined {
        #[arg(long)]
        read: Vec<PathBuf>,
        #[arg(long)]
        scratch: PathBuf,
        program: PathBuf,
        arguments: Vec<OsString>,
    },
}

#[derive(Args)]
struct Which {
    /// The exercise [default: the one that you are working on]
    name: Option<String>,
}

#[derive(Args)]
struct Marking {
    /// A folder with `course/` and `answers/`, in place of cutaway's own
    #[arg(long, value_name = "DIR")]
    course: Option<PathBuf>,
    /// A folder of hidden cases, with a NAME.toml for each exercise that has some
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// How many answers to mark at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Let answers use your files, network and environment, where the system cannot confine them
    #[arg(long)]
    unconfined: bool,
}

impl Marking {
    fn teacher(&self) -> Result<Teacher> {
        let confinement =
            if self.unconfined { Confinement::Unconfined } else { Confinement::Confined };
        let course = self.course.as_deref();
        Teacher::new(sources()?, course, self.cases.as_deref(), self.jobs, confinement)
    }
}

impl Learn {
    /// Gives the exit status.
    pub fn execute(&self) -> u8 {
        match self.attempt() {
            Ok(has_passed) => u8::from(!has_passed),
            Err(error) => {
                let is_obeyed = |c: char| c.is_control() && c != '\n';
                to_stderr(&format!("error: {error:#}\n").replace(is_obeyed, " "));
                1
            }
        }
    }

    /// Says whether all is well. Only `check` and `verify` can find that it is not, with no error.
    fn attempt(&self) -> Result<bool> {
        let Some(action) = &self.action else {
            student()?.watch()?;
            return Ok(true);
        };

        match action {
            Action::Check(which) => return student()?.check(which.name.as_deref()),
            Action::Verify { names, one_per_stage, marking } => {
                return marking.teacher()?.verify(names, *one_per_stage);
            }
            Action::Init { directory, course } => {
                student::init(sources()?, directory, course.as_deref())?;
            }
            Action::List { json } => student()?.list(*json)?,
            Action::Hint(which) => student()?.hint(which.name.as_deref())?,
            Action::Reset { name } => student()?.reset(name)?,
            Action::View { which, case } => {
                student()?.view(which.name.as_deref(), case.as_deref())?;
            }
            Action::Run { name, arguments } => student()?.run(name, arguments)?,
            Action::Grade { submissions, names, out, marking } => {
                marking.teacher()?.grade(submissions, names, out)?;
            }
            Action::New { name, kind, course } => {
                teacher::scaffold(&sources()?, course, name, *kind)?;
            }
            Action::Confined { read, scratch, program, arguments } => {
                match confinement::enter(read, scratch, program, arguments)? {}
            }
        }
        Ok(true)
    }
}

fn sources() -> Result<Sources> {
    Sources::find(bundle::FILES)
}

/// The one whose folder the command is run in.
fn student() -> Result<Student> {
    Student::open(sources()?)
}
