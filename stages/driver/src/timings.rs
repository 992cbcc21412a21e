//! `--timings`: a table of the time by stage, and every query as a trace for Perfetto.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use query::Timing;
use serde_json::json;

use crate::Compiler;
use crate::failure::Fallible;

impl Compiler {
    /// Times all the work from now on.
    pub fn start_timing(&self) {
        self.session.cx.stopwatch().start();
    }

    /// Writes the trace of the work so far, and gives the table. Both are empty unless timing has
    /// been [started](Self::start_timing).
    pub fn finish_timing(&self, trace: &Path) -> Fallible<String> {
        let stopwatch = self.session.cx.stopwatch();
        let Some(started) = stopwatch.started() else { return Ok(String::new()) };
        let (total, timings) = (started.elapsed(), stopwatch.take());
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        // In the Trace Event Format, `X` is an event with a start and a duration.
        let event = |timing: &Timing| {
            json!({
                "name": timing.what, "cat": timing.stage, "ph": "X", "pid": 1, "tid": timing.thread,
                "ts": microseconds(timing.start - started), "dur": microseconds(timing.duration),
            })
        };
        let events: Vec<_> = timings.iter().map(event).collect();
        self.write(trace, json!({ "traceEvents": events }).to_string().as_bytes())?;
        Ok(table(&timings, total))
    }
}

/// Threads work side by side, so the rows may add up to more than the total.
fn table(timings: &[Timing], total: Duration) -> String {
    let mut by_stage: BTreeMap<&str, Duration> = BTreeMap::new();
    timings.iter().for_each(|timing| *by_stage.entry(timing.stage).or_default() += timing.own);
    let row = |(stage, time): (&str, Duration)| {
        let (milliseconds, share) =
            (1e3 * time.as_secs_f64(), 100.0 * time.div_duration_f64(total));
        format!("{stage:14} {milliseconds:9.1} ms {share:4.0}%\n")
    };
    by_stage.into_iter().chain([("total", total)]).map(row).collect()
}
