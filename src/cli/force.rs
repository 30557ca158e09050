//! `--force`, and the guard that keeps an output from destroying another kind of file without it.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use super::{Failure, Outcome};
use crate::files::{Document, Source, is_occupied, reason_to_keep};

/// Every command that writes a file asks this first, before any long work.
#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Replace the output file, whatever it holds
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Refuses to write `what`, such as "a log", over a file whose start is not one's.
    pub fn guard(
        self,
        path: &Path,
        what: &str,
        holds_the_same: impl FnOnce(&Source) -> bool,
    ) -> Outcome {
        match reason_to_keep(path, what, holds_the_same) {
            Some(_) if self.force => lift_protection(path),
            Some(reason) => Err(refusal(path, reason)),
            None => Ok(()),
        }
    }

    pub fn guard_document<T: Document>(self, path: &Path, what: &str) -> Outcome {
        self.guard(path, what, Source::holds::<T>)
    }

    /// Refuses to write over anything at all, for this `reason`.
    pub fn refuse(self, path: &Path, reason: impl Display) -> Outcome {
        if is_occupied(path) && !self.force {
            return Err(refusal(path, reason));
        }
        Ok(())
    }
}

fn refusal(path: &Path, reason: impl Display) -> Failure {
    Failure::new(format!(
        "{}: {reason}, so it was left alone; choose another name, or give --force to replace it",
        path.display()
    ))
}

/// Windows alone will not rename a file over a write-protected one.
#[expect(clippy::permissions_set_readonly_false, reason = "not run on Unix")]
fn lift_protection(path: &Path) -> Outcome {
    if cfg!(windows) {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(false);
        fs::set_permissions(path, permissions)?;
    }
    Ok(())
}
