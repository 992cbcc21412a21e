//! The `cutaway` command. All of it is in the library, so that a tool can be the same command.

fn main() -> std::process::ExitCode {
    cutaway::main()
}
