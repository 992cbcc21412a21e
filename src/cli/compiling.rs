//! cutaway with no subcommand, which is rustc's command line. This is the one that cargo uses.
//!
//! cargo first asks who the compiler is (`-vV`) and how it names things (`--print`). Then it runs
//! it once for each crate, and reads its diagnostics as JSON.

use std::path::PathBuf;

use clap::Args;
use native::{Compiler, Config, Emit};
use serde_json::json;
use session::Failure;
use show::Explanation;

use super::doctests::DocTests;
use super::flags::Flags;
use super::job::Job;
use super::package;
use super::terminal::{Terminal, to_stderr};
use super::version;
use crate::api::Tool;

const FACTS: [&str; 9] = [
    "sysroot",
    "target-libdir",
    "cfg",
    "crate-name",
    "file-names",
    "host-tuple",
    "split-debuginfo",
    "target-features",
    "target-list",
];

#[derive(Args)]
pub struct Compile {
    /// The program to compile, or `-` for standard input
    #[arg(required_unless_present_any = ["print", "explain", "version"])]
    file: Option<String>,
    /// Where to write the output, or `-` for standard output [default: the program's name, without `.rs`]
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The directory for outputs that `-o` does not name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// What to write: link, metadata, mir, llvm-ir, llvm-bc, asm, obj or dep-info
    #[arg(long, value_name = "KIND[=FILE]", value_delimiter = ',', default_value = "link")]
    #[arg(value_parser = kind_and_path)]
    emit: Vec<(Emit, Option<PathBuf>)>,
    /// Say what an error code means, with an example
    #[arg(long, value_name = "CODE", value_parser = explanation)]
    explain: Option<Explanation>,
    /// Print a fact, and compile nothing. `sysroot` builds the standard library if need be
    #[arg(long, value_name = "WHAT", value_parser = FACTS)]
    print: Vec<String>,
    /// Print the version
    #[arg(short = 'V', long)]
    version: bool,
    /// With `--version`: say more, as cargo asks
    #[arg(short, long)]
    verbose: bool,
    /// What a build tool wants in the JSON diagnostics
    #[arg(long, hide = true, value_delimiter = ',')]
    json: Vec<String>,
    /// Print how cutaway was started, for the cutaway that has started cargo
    #[arg(long, hide = true)]
    describe_crate: bool,
    #[command(flatten)]
    doc_tests: DocTests,
    #[command(flatten)]
    flags: Flags,
}

impl Compile {
    pub fn config(&self) -> Config {
        self.flags.config(self.file.as_deref().unwrap_or_default())
    }

    /// Gives the exit status.
    pub fn execute(&self, tool: Option<&Tool>) -> u8 {
        let terminal = Terminal::new(&self.flags);
        if self.describe_crate || self.file.as_deref().is_some_and(package::is_build_script_wanted)
        {
            let printed = terminal.print(&package::describe());
            printed.map_or_else(|failure| terminal.give_up(&failure), |()| 0)
        } else if self.doc_tests.are_wanted() {
            self.doc_tests.execute(self.config(), terminal)
        } else {
            self.compile(tool)
        }
    }

    fn compile(&self, tool: Option<&Tool>) -> u8 {
        let mut job = Job::new(&self.flags, self.config(), tool);
        // SAFETY: no file is open yet that could have a number which the build tool has named.
        job.config.jobserver = unsafe { jobserver::Client::from_env_ext(true) }.client.ok();
        job.config.out_dir = self.out_dir.clone().unwrap_or_default();
        let named = self.emit.iter().filter_map(|(kind, path)| Some((*kind, path.clone()?)));
        job.config.output_paths = named.collect();
        if self.kinds().iter().any(|kind| kind.needs_one_unit()) {
            job.config.codegen_units = Some(1);
        }
        if !self.json.is_empty() {
            job.terminal = job.terminal.for_build_tool(&self.json);
        }
        job.one_shot().run(|compiler, terminal| match self.explain {
            Some(explanation) => terminal.print(&explanation.to_string()),
            None if self.version => terminal.print(&version::text(self.verbose)?),
            None if self.print.is_empty() => self.build(compiler),
            None => self.print.iter().try_for_each(|name| print_fact(name, compiler, terminal)),
        })
    }

    /// The kinds of output, each of them once.
    fn kinds(&self) -> Vec<Emit> {
        let kinds: base::IndexSet<Emit> = self.emit.iter().map(|&(kind, _)| kind).collect();
        kinds.into_iter().collect()
    }

    fn build(&self, compiler: &Compiler) -> Result<(), Failure> {
        compiler.build(&self.kinds(), self.output.as_deref())?;
        if self.json.iter().any(|wish| wish == "artifacts") {
            for (kind, path) in compiler.outputs(&self.kinds(), self.output.as_deref()) {
                let path = path.to_string_lossy();
                let kind = kind.name();
                let notice = json!({ "$message_type": "artifact", "artifact": path, "emit": kind });
                to_stderr(&format!("{notice}\n"));
            }
        }
        Ok(())
    }
}

fn print_fact(name: &str, compiler: &Compiler, terminal: Terminal) -> Result<(), Failure> {
    let config = compiler.config();
    let lines = match name {
        "sysroot" | "target-libdir" => vec![compiler.sysroot()?.display().to_string()],
        "crate-name" => vec![config.crate_name()],
        "file-names" => config.file_names(),
        "host-tuple" => vec![native::HOST.triple.to_owned()],
        "target-list" => base::Target::ALL.map(|target| target.triple.to_owned()).into(),
        "split-debuginfo" => vec!["off".to_owned()],
        "target-features" => {
            let names = config.target.features.iter().map(|it| format!("    {}", it.name));
            ["Features that `target_feature` can enable:".to_owned()]
                .into_iter()
                .chain(names)
                .collect()
        }
        _ => {
            let spell = |(name, value): (base::Symbol, Option<base::Symbol>)| match value {
                Some(value) => format!("{name}=\"{value}\""),
                None => name.to_string(),
            };
            config.all_cfg().into_iter().map(spell).collect()
        }
    };
    terminal.print(&(lines.join("\n") + "\n"))
}

fn kind_and_path(text: &str) -> Result<(Emit, Option<PathBuf>), String> {
    let (name, path) = text.split_once('=').map_or((text, None), |(name, path)| (name, Some(path)));
    match Emit::ALL.into_iter().find(|kind| kind.name() == name) {
        Some(kind) => Ok((kind, path.map(PathBuf::from))),
        None => Err(format!("the kinds are {}", Emit::ALL.map(Emit::name).join(", "))),
    }
}

fn explanation(code: &str) -> Result<Explanation, &'static str> {
    let code = format!("E{:0>4}", code.trim_start_matches(['E', 'e']));
    Explanation::all().find(|it| it.code() == code).ok_or("cutaway gives no error with this code")
}
