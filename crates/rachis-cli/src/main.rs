//! The `rachis` command.

mod trace;

use clap::Parser;
use std::process::ExitCode;

/// Renders, inspects, measures and checks Spine 3.8 to 4.3 exports.
#[derive(Parser)]
#[command(name = "rachis", version)]
enum Command {
    Trace(trace::Trace),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Trace(command) => command.run(),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
