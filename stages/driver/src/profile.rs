//! Reads the directory that `-C profile-use` names, and adds up the runs in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use base::{Diagnostic, Level};
use mir::profile::{Profile, profile};
use query::{Cx, Providers};

use crate::failure::error;

pub(crate) fn provide(providers: &mut Providers, directory: PathBuf) {
    providers.set::<profile>(move |cx, ()| {
        Arc::new(read(cx, &directory).unwrap_or_else(|cause| {
            let error =
                error(format!("cannot read a profile in `{}`: {cause}", directory.display()));
            cx.emit(error.help("build with `-C profile-generate=DIR`, and run the program"));
            Profile::default()
        }))
    });
}

fn read(cx: &Cx, directory: &Path) -> io::Result<Profile> {
    let paths = directory.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "profile"));
    if paths.is_empty() {
        return Err(io::Error::other("no run has left a file there"));
    }
    paths.sort();
    let mut sum = Profile::default();
    for path in paths {
        if sum.add_run(&fs::read(&path)?).is_none() {
            let message = format!("the profile `{}` is damaged, and is ignored", path.display());
            cx.emit(Diagnostic::new(Level::Warning, message));
        }
    }
    Ok(sum)
}
