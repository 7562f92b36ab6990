//! `listen`: problems from the browser.

use super::{Context, Lang, Status};
use crate::jobs::import::companion;
use crate::jobs::import::listen;
use crate::jobs::import::place;
use crate::report::Report;
use crate::report::import::show_listening;
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Args;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    pub(super) port: Option<u16>,
    #[command(flatten)]
    pub(super) lang: Lang,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let console = &context.console;
        let workspace = self.lang.apply_to(Workspace::find()?)?;
        let server = listen::serve(self.port, context.interrupt.clone())?;
        context.interrupt.defer();
        show_listening(console, server.port);
        // After Ctrl-C, this loop still saves the problems whose arrival the browser was told of.
        for delivery in server.deliveries() {
            let imported = delivery.map(|problems| {
                place(&workspace, companion::translate(&workspace, &problems)?, None)
            });
            match imported {
                Ok(Ok(result)) => result.show(console),
                Ok(Err(error)) => console.error(format!("{error:#}")),
                Err(reason) => console.warn(format!("refused a request: {reason}")),
            }
        }
        Ok(Status::Interrupted)
    }
}
