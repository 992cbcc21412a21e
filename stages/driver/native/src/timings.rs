//! `--timings`: a table of the time by stage, and every query as a trace for Perfetto.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use query::Timing;
use serde_json::{Value, json};
use session::Fallible;

use crate::Compiler;

/// The time since this was first called.
pub(crate) fn now() -> Duration {
    static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST.elapsed()
}

impl Compiler {
    /// Times all the work from now on. Gives what [`finish_timing`](Self::finish_timing) takes.
    pub fn start_timing(&self) -> Duration {
        self.session.cx().stopwatch().start(now);
        now()
    }

    /// Writes the trace of the work since `started`, and gives the table.
    pub fn finish_timing(&self, started: Duration, trace: &Path) -> Fallible<String> {
        let total = now() - started;
        let timings = self.session.cx().stopwatch().take();
        let events: Vec<Value> = timings.iter().map(|timing| event(timing, started)).collect();
        self.write(trace, json!({ "traceEvents": events }).to_string().as_bytes())?;
        Ok(table(&timings, total))
    }
}

/// In the Trace Event Format, `X` is an event with a start and a duration.
fn event(timing: &Timing, started: Duration) -> Value {
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
    json!({
        "name": timing.what, "cat": timing.task.label(), "ph": "X", "pid": 1, "tid": timing.thread,
        "ts": microseconds(timing.start - started), "dur": microseconds(timing.duration),
    })
}

/// Threads work side by side, so the rows may add up to more than the total.
fn table(timings: &[Timing], total: Duration) -> String {
    let mut by_task: BTreeMap<&str, Duration> = BTreeMap::new();
    for timing in timings {
        *by_task.entry(timing.task.label()).or_default() += timing.own;
    }

    let mut table = String::new();
    for (label, time) in by_task.into_iter().chain([("total", total)]) {
        let milliseconds = 1e3 * time.as_secs_f64();
        let share = 100.0 * time.div_duration_f64(total);
        table += &format!("{label:14} {milliseconds:9.1} ms {share:4.0}%\n");
    }
    table
}
