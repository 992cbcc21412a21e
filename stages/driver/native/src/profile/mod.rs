//! Reads the directory that `-C profile-use` names, and adds up the runs in it.

mod version_1;

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use mir::profile::{Profile, profile};
use query::{Cx, Providers};

use crate::{Config, errors};

pub(crate) fn provide(providers: &mut Providers, config: &Config) {
    let Some(directory) = config.profile_use.clone() else { return };
    let crate_number = version_1::crate_number(config);
    providers.set::<profile>(move |cx, ()| {
        let mut sum = read(cx, &directory).unwrap_or_else(|cause| {
            cx.emit(errors::unreadable_profile(&directory, cause));
            Profile::default()
        });
        version_1::migrate(cx, &mut sum, crate_number);
        Arc::new(sum)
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
            cx.emit(errors::damaged_profile(&path));
        }
    }
    Ok(sum)
}
