//! The `omenfall` command.

fn main() -> std::process::ExitCode {
    omenfall::run()
}
