//! The teacher's commands: marking a class, proving a course sound, and starting an exercise.

mod grade;
mod reports;
mod scaffold;
mod verify;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;

use crate::course::Course;
use crate::{Sources, parallel};
pub use scaffold::scaffold;

pub struct Teacher {
    sources: Sources,
    course: Course,
    threads: usize,
}

impl Teacher {
    /// Without `course`, it is the one that comes with cutaway.
    pub fn new(
        sources: Sources,
        course: Option<&Path>,
        hidden_cases: Option<&Path>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Teacher> {
        let mut course = Course::load(course.unwrap_or(&sources.exercises()))?;
        hidden_cases.map(|directory| course.add_hidden_cases(directory)).transpose()?;
        Ok(Teacher {
            sources,
            course,
            threads: threads.map_or(parallel::processors(), usize::from),
        })
    }
}
