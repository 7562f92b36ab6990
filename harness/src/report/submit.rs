//! `bundle` and `submit` for a person.

use super::{Console, Report};
use crate::paths::shown;
use crate::process::desktop::Copied;
use crate::submit::{SOURCE_LIMIT, Sent, Submission, SubmitResult};
use crate::verdict::Verdict;

impl Report for Submission {
    fn show(&self, console: &Console) {
        match self.copied {
            Some(copied) => {
                console.say(copying(copied, &format!("{} ({} bytes)", self.problem, self.bytes)))
            }
            None => console.write(self.source.as_bytes()),
        }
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

fn copying(copied: Copied, what: &str) -> String {
    match copied {
        Copied::Clipboard => format!("Copied {what}."),
        Copied::Terminal => {
            format!("Asked the terminal to copy {what}; some ignore that (OSC 52).")
        }
    }
}

/// `cure` is how to force it.
pub fn show_refusal(console: &Console, result: &SubmitResult, cure: &str) {
    let reason = match result.verdict {
        Verdict::JudgeError => "it could not be judged".to_string(),
        verdict => format!("it gets {verdict}"),
    };
    if result.sent.is_none() {
        console.aside(format!("Not submitted: {reason}. {cure} submits it anyway."));
    }
}

impl Report for SubmitResult {
    fn show(&self, console: &Console) {
        let Some(Sent { file, copied, link, opened }) = &self.sent else { return };
        let Some(copied) = copied else {
            return console.say(format!("Gave {} to the `submit` command.", shown(file)));
        };
        console.say(copying(*copied, &self.problem));
        console.say(match link {
            Some(link) if *opened => format!("Opened {link}"),
            Some(link) => format!("Paste it at {link}"),
            None => "It has no link to open: that is `source` in its problem.toml.".to_string(),
        });
    }
}
