//! Lists a chapter's exercises, from the `exercise.toml` of each.

use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::repository;

#[derive(Deserialize)]
struct Exercise {
    title: String,
    chapter: String,
    kind: String,
    summary: String,
}

/// A whole section, or nothing for a chapter that has no exercises.
pub fn list(chapter: &str) -> Result<String> {
    let root = glob::Pattern::escape(&repository().to_string_lossy());
    let mut items = String::new();
    for path in glob::glob(&format!("{root}/exercises/course/*/exercise.toml"))? {
        let path = path?;
        let exercise: Exercise = toml::from_str(&fs::read_to_string(&path)?)
            .with_context(|| path.display().to_string())?;
        let name = path.iter().nth_back(1).unwrap_or_default().display();
        if exercise.chapter == chapter {
            let Exercise { title, kind, summary, .. } = exercise;
            items += &format!("- **{title}** (`{name}`, {kind}). {}\n", summary.trim());
        }
    }
    if items.is_empty() {
        return Ok(items);
    }
    Ok(format!("## Exercises\n\n{items}\n[How to do an exercise](preface.md#the-exercises)\n"))
}
