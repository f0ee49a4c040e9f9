//! The `rachis` command.

mod bounds;
mod check;
mod input;
mod inspect;
mod output;
mod render;
mod straighten;
mod trace;
mod values;
#[cfg(feature = "view")]
mod view;

use clap::Parser;
use std::process::ExitCode;

/// Renders, inspects, measures and checks Spine 3.8 to 4.3 exports.
#[derive(Parser)]
#[command(name = "rachis", version)]
enum Command {
    Render(render::Render),
    #[cfg(feature = "view")]
    View(view::View),
    Inspect(inspect::Inspect),
    Bounds(bounds::Bounds),
    Check(check::Check),
    Straighten(straighten::Straighten),
    Trace(trace::Trace),
}

fn main() -> ExitCode {
    let result = match Command::try_parse() {
        Ok(Command::Render(command)) => command.run(),
        #[cfg(feature = "view")]
        Ok(Command::View(command)) => command.run(),
        Ok(Command::Inspect(command)) => command.run(),
        Ok(Command::Bounds(command)) => command.run(),
        Ok(Command::Check(command)) => command.run(),
        Ok(Command::Straighten(command)) => command.run(),
        Ok(Command::Trace(command)) => command.run(),
        // Wrong arguments exit with 1 like every other failure, where clap alone would give 2.
        Err(usage) => return ExitCode::from(u8::from(usage.print().is_err() || usage.use_stderr())),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {}", output::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
