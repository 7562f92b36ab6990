//! What `run` prints, and what any command but `check` says of a solution that does not compile.

use super::{Console, Report};
use crate::base::paths::shown;
use crate::jobs::run::RunResult;
use crate::session::Rejection;
use std::io;

impl Report for RunResult {
    fn show(&self, console: &Console) {
        _ = self.printed.write_to(&mut io::stderr());
        _ = self.stderr.write_to(&mut io::stderr());
        console.write_blob(&self.output);
    }

    fn warn(&self, console: &Console) {
        if let Some(cause) = &self.failure {
            console.aside(format!("{}: {cause}", self.verdict));
        }
    }
}

impl Report for Rejection {
    fn show(&self, console: &Console) {
        console.aside(format!(
            "{} {} does not compile\n{}",
            self.verdict,
            shown(&self.path),
            self.message
        ));
    }
}
