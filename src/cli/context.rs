//! What every command shares: the user's folder, output, warnings and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::CommandFactory;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::files::{Home, Notice, printable};

pub type Outcome = Result<(), Failure>;

/// Why a command stopped. Any error converts to it with `?`.
#[derive(Debug)]
pub enum Failure {
    Message(String),
    /// The command has already said what is wrong.
    Reported,
    /// Whoever was reading the output has gone, which is no fault.
    PipeClosed,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

pub struct Context {
    pub home: Home,
    /// Printed as warnings before the next output.
    pub notices: Vec<Notice>,
}

impl Context {
    pub fn new(home: Home) -> Self {
        Self {
            home,
            notices: Vec::new(),
        }
    }

    /// Prints a result, and a line break, on standard output.
    ///
    /// All that a command prints passes through here or [`tell`](Self::tell), which spell out any
    /// control character, since it may have come from a file.
    pub fn say(&mut self, text: impl Display) -> Outcome {
        self.flush_notices();
        let text = text.to_string();
        writeln!(io::stdout().lock(), "{}", printable(&text)).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::new(format!("cannot write the output: {error}")),
        })
    }

    pub fn say_json(&mut self, value: &impl Serialize) -> Outcome {
        self.say(serde_json::to_string(value)?)
    }

    /// Prints a message on standard error, where it does not disturb a script.
    pub fn tell(&mut self, text: impl Display) {
        self.flush_notices();
        // With standard error gone there is nobody left to tell.
        _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
    }

    /// A bar for long work. It shows only on a terminal, and clears itself when dropped.
    pub fn progress(&self, steps: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{bar:32} {pos}/{len}, {eta} left");
        ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    }

    /// Shows a spinner and the time on a terminal, during work whose length is not known.
    pub fn busy<T>(&self, doing: &'static str, work: impl FnOnce() -> T) -> T {
        let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_message(doing);
        if !spinner.is_hidden() {
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        let result = work();
        spinner.finish_and_clear();
        result
    }

    pub fn finish(mut self, outcome: Outcome) -> ExitCode {
        self.flush_notices();
        match outcome {
            Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
            Err(Failure::Reported) => ExitCode::FAILURE,
            Err(Failure::Message(message)) => {
                self.tell(format!("error: {message}"));
                ExitCode::FAILURE
            }
        }
    }

    fn flush_notices(&mut self) {
        for notice in std::mem::take(&mut self.notices) {
            self.tell(format!("warning: {notice}"));
        }
    }
}

/// Exits with status 2, as for any other mistake in the arguments.
pub fn bad_usage(message: impl Display) -> ! {
    super::Arguments::command()
        .error(clap::error::ErrorKind::ArgumentConflict, message)
        .exit()
}
