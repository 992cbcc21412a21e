use clap::{ArgAction, Parser, Subcommand, ValueEnum};

/// Keeps a count
#[derive(Debug, Parser)]
#[command(name = "tally", version)]
struct Arguments {
    /// Whose count
    #[arg(short, long, default_value = "mine")]
    name: String,
    #[arg(short, action = ArgAction::Count)]
    verbose: u8,
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Count on
    Add { amounts: Vec<u8> },
    Show { style: Option<Style> },
}

#[derive(Clone, Debug, ValueEnum)]
enum Style {
    Digits,
    TallyMarks,
}

fn main() {
    for line in ["-vv --name ann add 1 2", "show tally-marks", "add 300", "shw", "--help", "-V"] {
        match Arguments::try_parse_from(["tally"].into_iter().chain(line.split(' '))) {
            Ok(arguments) => println!("{arguments:?}"),
            Err(complaint) => println!("{complaint}"),
        }
    }
}
