//! The `gridcheck` command. This crate offers no API; the library is the `gridcheck` crate.

#![doc(hidden)]

mod args;
mod feed;
#[cfg(all(unix, any(test, fuzzing)))]
pub mod harness;
mod ordered;
mod origin;
mod pipeline;
mod progress;
mod report;
mod search;
mod settings;
mod sources;
#[cfg(all(unix, test))]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::args::Args;
use crate::origin::Origin;
use crate::report::Console;

pub fn main() -> ExitCode {
    // A thread that panicked would leave the others waiting for its turn.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        if !gridcheck_read::is_panic_expected() {
            report_panic(info);
            std::process::exit(2);
        }
    }));

    let args = Args::parse();
    if args.completions.is_some() || args.man {
        return match describe(&args) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => report::write_failure(&error, &mut io::stderr()).into(),
        };
    }
    if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        _ = write!(anstream::stderr(), "{}", Args::command().render_help().ansi());
        return ExitCode::from(2);
    }
    if io::stdin().is_terminal()
        && !args.quiet
        && args.origins().iter().any(|origin| matches!(origin, Origin::Stdin))
    {
        _ = writeln!(io::stderr(), "gridcheck: paste a grid, then press Enter and Ctrl-D");
    }
    let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let mut out: Box<dyn Write + Send> = if colour {
        Box::new(anstream::AutoStream::always(io::stdout()))
    } else {
        Box::new(io::stdout())
    };
    let console = Console {
        out: &mut out,
        err: &mut io::stderr(),
        colour,
        is_watched: io::stderr().is_terminal(),
    };
    pipeline::run(&args, pipeline::Tuning::default(), console).into()
}

/// Prints the completions or the man page.
fn describe(args: &Args) -> io::Result<()> {
    let mut text = Vec::new();
    match args.completions {
        Some(shell) => clap_complete::generate(shell, &mut Args::command(), "gridcheck", &mut text),
        None => {
            // The man page has no place for what leads `--help`, so the examples follow the options.
            let command = Args::command().after_long_help(format!(
                "{}\n\n{}",
                args::EXAMPLES,
                args::EXIT_STATUS
            ));
            clap_mangen::Man::new(command).render(&mut text)?;
        }
    }
    io::stdout().write_all(&text)
}
