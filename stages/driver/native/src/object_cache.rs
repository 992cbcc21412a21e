//! `-C incremental`: keeps the object of each codegen unit for the next build.
//!
//! An object depends on nothing but the back end, the processor and its unit, which names the
//! target. So their hash is its name in the cache, and there is nothing to invalidate: after an edit,
//! a changed unit simply finds no file.

use std::fs::{self, DirEntry};
use std::path::PathBuf;
use std::time::Duration;

use base::intern::write_with_table;
use mir::unit::CodegenUnit;
use query::{Cx, Task};
use session::Fallible;

use crate::files::UNFINISHED_PREFIX;
use crate::library::compiler_build;
use crate::{BackEnd, Config, errors, sealed};

const EXTENSION: &str = "unit";
/// A compiler that has not finished a file in this time has been killed.
const ABANDONED_AFTER: Duration = Duration::from_mins(15);

pub(crate) struct ObjectCache {
    directory: PathBuf,
    compiler_build: u64,
    back_end: BackEnd,
}

impl ObjectCache {
    /// `None` unless the build is incremental.
    pub(crate) fn of(cx: &Cx, config: &Config) -> Fallible<Option<ObjectCache>> {
        let Some(root) = &config.incremental else { return Ok(None) };
        // One directory can serve several programs, and each way of building them.
        let Config { extra_filename, opt_level, back_end, target, .. } = config;
        let name = format!(
            "{}{extra_filename}-O{opt_level}-{}-{}",
            cx.local_crate(),
            back_end.name(),
            target.triple
        );
        let directory = root.join(name);
        Ok(Some(ObjectCache { directory, compiler_build: compiler_build()?, back_end: *back_end }))
    }

    /// The object of each unit, in the same order. Those that are not here are left to `compile`.
    pub(crate) fn objects(
        &self,
        cx: &Cx,
        units: &[&CodegenUnit],
        compile: impl FnOnce(&[&CodegenUnit]) -> Fallible<Vec<Vec<u8>>>,
    ) -> Fallible<Vec<Vec<u8>>> {
        // To LLVM, `-C target-cpu=native` is another processor on each machine that shares the cache.
        let for_llvm = units.first().filter(|_| self.back_end == BackEnd::Llvm);
        let processor = for_llvm.map(|unit| llvm::processor_of(unit)).transpose()?;
        let find = |unit: &&CodegenUnit| self.find(unit, processor.as_ref());
        let describe = || (Task::Cache, "hashing units and reading objects".to_owned());
        let (paths, mut objects): (Vec<PathBuf>, Vec<Option<Vec<u8>>>) =
            cx.stopwatch().time(describe, || units.iter().map(find).unzip());

        let missing: Vec<usize> = (0..units.len()).filter(|&at| objects[at].is_none()).collect();
        let compiled = compile(&missing.iter().map(|&at| units[at]).collect::<Vec<_>>())?;
        if let Err(failure) = self.keep(missing.iter().map(|&at| &paths[at]).zip(&compiled)) {
            cx.emit(errors::objects_not_kept(failure.diagnostic()));
        }
        self.remove_all_but(&paths);

        for (at, object) in missing.into_iter().zip(compiled) {
            objects[at] = Some(object);
        }
        Ok(objects.into_iter().flatten().collect())
    }

    /// Where a unit's object belongs, and the object if it is there.
    fn find(
        &self,
        unit: &CodegenUnit,
        processor: Option<&(String, String)>,
    ) -> (PathBuf, Option<Vec<u8>>) {
        let mut bytes = Vec::new();
        let handles = write_with_table(|| {
            bytes =
                postcard::to_stdvec(&(self.compiler_build, self.back_end.name(), processor, unit))
                    .expect("a unit is plain data");
        });
        let hash = sealed::checksum(&[bytes, handles].concat());
        let path = self.directory.join(format!("{hash:032x}.{EXTENSION}"));
        let object = sealed::read(&path).map(Vec::from);
        (path, object)
    }

    fn keep<'a>(&self, objects: impl Iterator<Item = (&'a PathBuf, &'a Vec<u8>)>) -> Fallible<()> {
        let directory = &self.directory;
        fs::create_dir_all(directory).map_err(|cause| errors::unwritable(directory, cause))?;
        for (path, object) in objects {
            sealed::write(path, object)?;
        }
        Ok(())
    }

    /// Another compiler may want one of these files. It has read it already, or will compile its own.
    fn remove_all_but(&self, kept: &[PathBuf]) {
        let Ok(entries) = self.directory.read_dir() else { return };
        for entry in entries.flatten() {
            let path = entry.path();
            let is_object = path.extension().is_some_and(|extension| extension == EXTENSION);
            if (is_object && !kept.contains(&path)) || is_abandoned(&entry) {
                // A file that cannot be removed only takes room.
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn is_abandoned(entry: &DirEntry) -> bool {
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX)
        && age() > Some(ABANDONED_AFTER)
}
