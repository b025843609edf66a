//! The `gridcheck` command. This crate offers no API; the library is the `gridcheck` crate.

#![doc(hidden)]

mod args;
mod command;
#[cfg(all(unix, any(test, fuzzing)))]
pub mod harness;
mod origin;
mod progress;
mod report;
mod run;
mod settings;
#[cfg(all(unix, test))]
mod tests;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gridcheck_run::Tuning;

use crate::command::Command;
use crate::origin::Place;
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

    let Command { completions, man, args } = Command::parse();
    if completions.is_some() || man {
        return match describe(completions) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => report::write_failure(&error, &mut io::stderr()).into(),
        };
    }
    if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        _ = write!(anstream::stderr(), "{}", Command::command().render_help().ansi());
        return ExitCode::from(2);
    }
    if io::stdin().is_terminal()
        && !args.quiet
        && settings::places(&args).iter().any(Place::is_stdin)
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
    run::run(&args, Tuning::default(), console).into()
}

/// Prints the completions or the man page.
fn describe(completions: Option<clap_complete::Shell>) -> io::Result<()> {
    let mut text = Vec::new();
    match completions {
        Some(shell) => {
            clap_complete::generate(shell, &mut Command::command(), "gridcheck", &mut text)
        }
        None => {
            // The man page has no place for what leads `--help`, so the examples follow the options.
            let command = Command::command().after_long_help(format!(
                "{}\n\n{}",
                command::EXAMPLES,
                command::EXIT_STATUS
            ));
            clap_mangen::Man::new(command).render(&mut text)?;
        }
    }
    io::stdout().write_all(&text)
}
