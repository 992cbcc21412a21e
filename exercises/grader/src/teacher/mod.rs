//! The teacher's commands: marking a class, proving a course sound, and starting an exercise.

mod grade;
mod handed_in;
mod reports;
mod scaffold;
mod verify;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Sources;
use crate::confinement::Confinement;
use crate::course::Course;
use crate::kit::Kit;
pub use scaffold::scaffold;

const CANNOT_CONFINE: &str = "cannot run a student's code confined (`--unconfined` runs it with \
    all your rights, so use that only in a machine that you will throw away)";

pub struct Teacher {
    sources: Sources,
    course: Course,
    /// Each of its threads marks one answer at a time.
    pool: ThreadPool,
    confinement: Confinement,
}

impl Teacher {
    /// Without `course`, it is the one that comes with cutaway.
    pub fn new(
        sources: Sources,
        course: Option<&Path>,
        hidden_cases: Option<&Path>,
        threads: Option<NonZeroUsize>,
        confinement: Confinement,
    ) -> Result<Teacher> {
        let mut course = Course::load(course.unwrap_or(&sources.exercises()), &sources)?;
        if let Some(directory) = hidden_cases {
            course.add_hidden_cases(directory)?;
        }
        // For 0, rayon starts a thread for each processor.
        let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        Ok(Teacher { sources, course, pool, confinement })
    }

    /// A machine on which nothing can run must not give every student 0.
    fn kit(&self) -> Result<Kit> {
        let kit = Kit::prepare(&self.sources, self.confinement)?;
        kit.try_a_program().context(match self.confinement {
            Confinement::Confined => CANNOT_CONFINE,
            Confinement::Unconfined => "cannot run a student's code",
        })?;
        Ok(kit)
    }
}
