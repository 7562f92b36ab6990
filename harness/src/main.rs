use clap::Parser;
use harness::commands::cli::Cli;
use harness::process::{SUPERVISOR_FLAG, supervise};
use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    match &arguments[..] {
        [_, flag, rest @ ..] if flag == SUPERVISOR_FLAG => {
            supervise(rest).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
        }
        _ => ExitCode::from(harness::commands::dispatch(Cli::parse_from(arguments)) as u8),
    }
}
