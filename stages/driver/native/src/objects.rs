//! Turns codegen units into objects, on as many threads as there are processors.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use base::Diagnostic;
use mir::unit::CodegenUnit;
use mir::{Artifact, Backend, BackendQueries};
use query::{Cx, InputQueries, Task, Timing};
use rayon::iter::{ParallelBridge, ParallelIterator};
use session::{Fallible, Session};

use crate::object_cache::ObjectCache;
use crate::processors::Turns;
use crate::timings::now;
use crate::{BackEnd, Config, errors};

/// LLVM recurses deeply on a long function.
const BACK_END_STACK: usize = 64 << 20;

/// The object of each unit, in the same order.
pub(crate) fn of(cx: &Cx, config: &Config, units: &[Arc<CodegenUnit>]) -> Fallible<Vec<Vec<u8>>> {
    let units: Vec<&CodegenUnit> = units.iter().map(Arc::as_ref).collect();
    let compile = |units: &[&CodegenUnit]| compile_all(cx, config, units);
    match ObjectCache::of(cx, config)? {
        Some(cache) => cache.objects(cx, &units, compile),
        None => compile(&units),
    }
}

/// All the code of a crate that is compiled as one unit.
pub(crate) fn whole_crate(
    session: &Session,
    back_end: BackEnd,
    artifact: Artifact,
) -> Fallible<Vec<u8>> {
    let units = session.units(session.cx().options().debug_info)?;
    let unit = match &units[..] {
        [] => &CodegenUnit { target: session.cx().options().target, ..CodegenUnit::default() },
        [only] => &**only,
        _ => return Err(errors::several_units().into()),
    };
    session.guarded(|cx| {
        let describe = || (Task::Stage(back_end.stage()), format!("unit {}", unit.name));
        Ok(cx.stopwatch().time(describe, || cx.backend().0(unit, artifact))?)
    })
}

/// A back end asks no query, so the units can be compiled side by side.
fn compile_all(cx: &Cx, config: &Config, units: &[&CodegenUnit]) -> Fallible<Vec<Vec<u8>>> {
    // The largest first, so that no thread starts a long job when the others are nearly done.
    let mut jobs: Vec<(usize, &CodegenUnit)> = units.iter().copied().enumerate().collect();
    jobs.sort_by_key(|(_, unit)| Reverse(unit.functions.len()));

    let backend = cx.backend();
    let task = Task::Stage(config.back_end.stage());
    let jobserver = config.jobserver.clone().filter(|_| units.len() > 1);
    let turns = jobserver.map(Turns::new).transpose().map_err(errors::no_thread)?;
    let compile = |unit| match &turns {
        Some(turns) => turns.take(|| compile_timed(backend, task, unit)),
        None => compile_timed(backend, task, unit),
    };
    let mut done: Vec<_> = threads(config, units.len())?.install(|| {
        let in_order = jobs.into_iter().par_bridge();
        in_order.map(|(position, unit)| (position, compile(unit))).collect()
    });

    done.sort_by_key(|&(position, _)| position);
    let mut objects = Vec::new();
    for (_, (object, timing)) in done {
        cx.stopwatch().record(timing);
        objects.push(object?);
    }
    Ok(objects)
}

fn threads(config: &Config, jobs: usize) -> Fallible<rayon::ThreadPool> {
    let most = config.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.clamp(1, most));
    Ok(pool.stack_size(BACK_END_STACK).build().map_err(errors::no_thread)?)
}

fn compile_timed(
    backend: Backend,
    task: Task,
    unit: &CodegenUnit,
) -> (Result<Vec<u8>, Box<Diagnostic>>, Timing) {
    let start = now();
    let object = backend.0(unit, Artifact::Object);
    let duration = now() - start;

    let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
    let what = format!("unit {}", unit.name);
    (object, Timing { task, what, thread, start, duration, own: duration })
}
