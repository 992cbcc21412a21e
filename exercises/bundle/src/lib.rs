//! cutaway's own source. An installed binary unpacks it, to build a student's code against.
//!
//! This crate changes with every edit, so it holds nothing else and only the command line uses it.
//!
//! **Invariant:** nothing from `exercises/answers` is here.

/// Each file's path in the repository, and its contents.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

#[cfg(test)]
mod tests {
    use super::FILES;

    #[test]
    fn the_course_is_carried_and_its_answers_are_not() {
        assert!(FILES.iter().any(|(path, _)| path.starts_with("exercises/course/")));
        let answers = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../answers");
        for answer in answers.read_dir().into_iter().flatten().flatten() {
            let text = std::fs::read(answer.path()).expect("an answer can be read");
            assert!(FILES.iter().all(|(_, carried)| *carried != text), "{answer:?} is carried");
        }
    }
}
