//! The `waybreaker` command.

fn main() -> std::process::ExitCode {
    waybreaker_cli::run(std::env::args_os()).into()
}
