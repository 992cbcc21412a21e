//! Turns codegen units into objects: from the cache of `-C incremental`, or else on threads.
//!
//! A unit holds everything that its object depends on. So its hash is the object's name in the
//! cache, and there is nothing to invalidate: after an edit, a changed unit simply finds no file.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use base::intern::write_with_table;
use base::{Diagnostic, Level};
use mir::unit::CodegenUnit;
use mir::{Artifact, BackendQueries};
use query::{Cx, Timing};

use crate::failure::{Fallible, error};
use crate::files::UNFINISHED_PREFIX;
use crate::library::compiler_build;
use crate::{Config, sealed};

/// LLVM recurses deeply on a long function.
const BACK_END_STACK: usize = 64 << 20;
const EXTENSION: &str = "unit";
/// A compiler that has not finished a file in this time has been killed.
const ABANDONED_AFTER: Duration = Duration::from_mins(15);

/// The object of each unit, in the same order.
pub(crate) fn of(cx: &Cx, config: &Config, units: &[Arc<CodegenUnit>]) -> Fallible<Vec<Vec<u8>>> {
    let units: Vec<&CodegenUnit> = units.iter().map(Arc::as_ref).collect();
    let Some(root) = &config.incremental else { return compile_all(cx, config, &units) };
    // One directory can serve several programs, and the debug and optimised builds of each.
    let name = format!("{}{}-O{}", cx.local_crate(), config.extra_filename, config.opt_level);
    let directory = root.join(name);
    let build = compiler_build()?;
    let (paths, mut objects): (Vec<PathBuf>, Vec<_>) = cx.stopwatch().time(
        || ("cache", "hashing units and reading objects".to_owned()),
        || {
            let paths = units.iter().map(|unit| directory.join(file_name(unit, build)));
            paths.map(|path| (path.clone(), sealed::read(&path).map(Vec::from))).unzip()
        },
    );
    let missing: Vec<usize> = (0..units.len()).filter(|&index| objects[index].is_none()).collect();
    let to_compile: Vec<_> = missing.iter().map(|&index| units[index]).collect();
    let mut saved = fs::create_dir_all(&directory)
        .map_err(|cause| error(format!("cannot write `{}`: {cause}", directory.display())).into());
    for (&index, object) in missing.iter().zip(compile_all(cx, config, &to_compile)?) {
        saved = saved.and_then(|()| sealed::write(&paths[index], &object));
        objects[index] = Some(object);
    }
    if let Err(failure) = saved {
        let warning = Diagnostic { level: Level::Warning, ..failure.diagnostic().clone() };
        cx.emit(warning.note("this build is right, but the next one cannot reuse it"));
    }
    remove_all_but(&directory, &paths);
    Ok(objects.into_iter().flatten().collect())
}

fn file_name(unit: &CodegenUnit, compiler_build: u64) -> String {
    let mut bytes = Vec::new();
    let handles = write_with_table(|| {
        bytes = postcard::to_stdvec(&(compiler_build, unit)).expect("a unit is plain data");
    });
    format!("{:032x}.{EXTENSION}", sealed::checksum(&[bytes, handles].concat()))
}

/// Another compiler may want one of these files. It has read it already, or will compile its own.
fn remove_all_but(directory: &Path, kept: &[PathBuf]) {
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let is_stale = path.extension().is_some_and(|it| it == EXTENSION) && !kept.contains(&path);
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(UNFINISHED_PREFIX)
            && age() > Some(ABANDONED_AFTER);
        if is_stale || is_abandoned {
            // A file that cannot be removed only takes room.
            let _ = fs::remove_file(path);
        }
    }
}

/// A back end asks no query, so each thread can take units from a queue until it is empty.
fn compile_all(cx: &Cx, config: &Config, units: &[&CodegenUnit]) -> Fallible<Vec<Vec<u8>>> {
    let compile = cx.backend().0;
    let mut queue: Vec<_> = units.iter().enumerate().collect();
    // The largest first, so that no thread starts a long job when the others are nearly done.
    queue.sort_by_key(|(_, unit)| Reverse(unit.functions.len()));
    let queue = Mutex::new(queue.into_iter());
    let work = |thread| {
        let jobs = std::iter::from_fn(|| queue.lock().expect("taking a job cannot panic").next());
        let done = jobs.map(|(index, unit)| {
            let (start, object) = (Instant::now(), compile(unit, Artifact::Object));
            let (duration, what) = (start.elapsed(), format!("unit {}", unit.name));
            (
                index,
                object,
                Timing { stage: "20-llvm", what, thread, start, duration, own: duration },
            )
        });
        done.collect::<Vec<_>>()
    };
    let most = config.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let mut done = thread::scope(|scope| -> Fallible<Vec<_>> {
        let mut threads = Vec::new();
        for number in 1..=most.min(units.len()) {
            let thread = thread::Builder::new().stack_size(BACK_END_STACK);
            let thread = thread.spawn_scoped(scope, move || work(number));
            threads.push(thread.map_err(|cause| error(format!("cannot start a thread: {cause}")))?);
        }
        let finished = threads.into_iter().map(|thread| thread.join());
        Ok(finished
            .flat_map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect())
    })?;
    done.sort_by_key(|&(index, ..)| index);
    let mut objects = Vec::new();
    for (_, object, timing) in done {
        cx.stopwatch().record(timing);
        objects.push(object?);
    }
    Ok(objects)
}
