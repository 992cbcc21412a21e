//! A program that changes, or is broken, while it is being viewed.

use std::fs::{self, File};

use crate::{Reader, SIGN};

impl Reader {
    /// Saves the file as an editor would, and lets the viewer notice.
    pub fn save(&mut self, source: &str) -> &mut Self {
        let unsaved = self.file.with_extension("new");
        fs::write(&unsaved, source).unwrap();
        fs::rename(unsaved, &self.file).unwrap();
        assert!(self.viewer.poll());
        self.resize(self.size.0, self.size.1)
    }
}

#[test]
fn saving_reloads_keeps_the_place_and_says_what_ran_again() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("s m").save(&format!("// One.\n// Two.\n{}", SIGN.replace("40", "39")));
    reader.sees(&["▸12     let sum = 39", "Reloaded", "source_file"]);
    assert!(reader.marks("AddWithOverflow(39_i32"));
}

#[test]
fn a_save_that_keeps_the_files_time_and_length_is_seen() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("s m");
    let before = reader.file.metadata().unwrap().modified().unwrap();
    fs::write(&reader.file, SIGN.replace("40", "39")).unwrap();
    File::open(&reader.file).unwrap().set_modified(before).unwrap();
    assert!(reader.viewer.poll());
    assert!(reader.resize(100, 30).marks("AddWithOverflow(39_i32"));
}

#[test]
fn a_module_file_is_followed_into_and_watched_too() {
    let mut reader = Reader::of("mod sums;\nfn main() {\n    sums::answer();\n}\n", 3);
    reader.sees(&["1!mod"]).file.set_file_name("sums.rs");
    fs::write(&reader.file, "pub fn answer() -> u8 {\n    41\n}\n").unwrap();
    reader.save("pub fn answer() -> u8 {\n    42\n}\n").press("s m Enter").misses("error");
    reader.sees(&[" sums.rs ", "42_u8"]).save("pub fn answer() -> u8 {\n    43\n}\n");
    assert!(reader.press("j").marks("43_u8"));
}

#[test]
fn a_broken_program_shows_its_errors_and_the_stages_that_it_reached() {
    let mut reader = Reader::of(&SIGN.replace("40 + 2", "true"), 10);
    reader.press("s y").sees(&["let sum: bool", "! 1 error", "11!"]);
    reader.press("!").sees(&["error[E0308]"]);
    reader.press("s l").sees(&["not reached", "error[E0308]"]);
    reader.press("s p").sees(&["not reached", "error[E0308]"]);
    reader.save(SIGN).press("s m").sees(&["AddWithOverflow"]).misses("error");
    reader.press("!").sees(&["no errors"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_function_can_be_removed_or_the_whole_file_emptied_or_deleted() {
    let mut reader = Reader::of(SIGN, 2);
    reader.press("s p").save("fn main() {}\n").press("s s").misses("error").misses("is_answer");
    reader.save("").sees(&["The file is empty", "E0601"]);
    fs::remove_file(&reader.file).unwrap();
    reader.press("r").sees(&["cannot read"]);
    fs::write(&reader.file, SIGN).unwrap();
    reader.press("r").sees(&["42 => true", "addl"]).misses("error");
}
