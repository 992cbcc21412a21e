//! Saves the counters of a program that was built with `-C profile-generate`.
//!
//! The linker has gathered them into one section. Each run writes those bytes to a file of its
//! own, so runs need no lock, and the compiler adds the files up.

use crate::path::Path;
use crate::time::{SystemTime, UNIX_EPOCH};
use crate::{fs, io, process, slice};

unsafe extern "C" {
    fn atexit(function: extern "C" fn()) -> i32;
}

static mut DIRECTORY: &str = "";
static mut COUNTERS: (*const u8, usize) = (crate::ptr::null(), 0);

#[lang = "write_profile_at_exit"]
fn write_profile_at_exit(directory: &'static str, start: *const u8, end: *const u8) {
    unsafe {
        DIRECTORY = directory;
        COUNTERS = (start, end as usize - start as usize);
        atexit(at_exit);
    }
}

extern "C" fn at_exit() {
    let (directory, (start, size)) = unsafe { (DIRECTORY, COUNTERS) };
    if let Err(cause) = write(Path::new(directory), unsafe { slice::from_raw_parts(start, size) }) {
        crate::io::report(format_args!(
            "warning: cannot write a profile in `{}`: {}",
            directory, cause
        ));
    }
}

fn write(directory: &Path, counters: &[u8]) -> io::Result<()> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos());
    let name = format!("{}-{}", now, process::id());
    let unfinished = directory.join(format!("{}.unfinished", name));
    fs::create_dir_all(directory)?;
    fs::write(&unfinished, counters)?;
    fs::rename(&unfinished, directory.join(format!("{}.profile", name)))
}
