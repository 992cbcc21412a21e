//! What one key costs in the viewer, on a small program and on a large one.

use std::path::PathBuf;
use std::time::Instant;

use native::Config;
use show::View;
use tui::{Event, Start, Viewer, key_named};

use crate::median;

/// The cursor goes down the source, and the stage pane follows it.
pub fn key_presses(programs: [PathBuf; 2]) {
    for stage in [View::Tokens, View::Hir, View::Types, View::Mir, View::Llvm] {
        let [small, large] = programs.each_ref().map(|program| {
            let start = Start { stage: Some(stage), ..Start::default() };
            let mut viewer = Viewer::open(Config::new(program.to_string_lossy()), start).unwrap();
            let press = |_| {
                let start = Instant::now();
                viewer.perform(Event::Key(key_named("j").unwrap()));
                start.elapsed().as_secs_f64() * 1e3
            };
            median((0..80).map(press).collect())
        });
        let name = format!("key press, {}", stage.name());
        println!(
            "{name:20} {large:.2} ms on 10,000 lines, {small:.2} ms on 100: {:.2}",
            large / small
        );
    }
}
