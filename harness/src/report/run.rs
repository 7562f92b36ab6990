//! `run` and `bundle` for a person, and a solution that does not compile.

use super::{Console, Report};
use crate::paths::shown;
use crate::run::RunResult;
use crate::session::Rejection;
use crate::submit::{SOURCE_LIMIT, Submission};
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

impl Report for Submission {
    fn show(&self, console: &Console) {
        console.write(self.source.as_bytes());
    }

    fn warn(&self, console: &Console) {
        if self.bytes > SOURCE_LIMIT {
            console.warn(format!(
                "the bundle has {} bytes, over CodeChef's limit of 50,000",
                self.bytes
            ));
        }
        for name in &self.left_out {
            console.warn(format!("the solution also needs {name}, which cannot be bundled"));
        }
        if !self.crates.is_empty() {
            console.aside(format!("The judge must have these crates: {}", self.crates.join(", ")));
        }
    }
}
