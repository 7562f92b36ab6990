//! `listen`: problems from the browser.

use super::{Context, Status};
use crate::import::{companion, place};
use crate::text::escape::visible_lines;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
pub struct Arguments {
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (workspace, console) = (Workspace::find()?, &context.console);
        let server = crate::import::listen::serve(self.port, context.interrupt.clone())?;
        context.interrupt.defer();
        console.line(format!(
            "Listening on localhost:{}. Click Competitive Companion on a problem or a contest; \
             Ctrl-C stops.",
            server.port
        ));
        // Problems that were answered with "OK" are still saved after Ctrl-C.
        for delivery in server.deliveries() {
            match delivery.map(|problems| place(companion::translate(&workspace, &problems)?, None))
            {
                Ok(Ok(placed)) => placed.iter().for_each(|placed| {
                    console.line(visible_lines(&super::import::describe(&workspace, placed)))
                }),
                Ok(Err(error)) => console.error(format!("{error:#}")),
                Err(reason) => console.warn(format!("refused a request: {reason}")),
            }
        }
        Ok(Status::Interrupted)
    }
}
