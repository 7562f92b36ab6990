//! `completions`: prints a completion script for a shell.
//!
//! clap writes the script for commands and flags. The pieces here add the names of problems, which
//! they get from `harness list --names`. In them, `@COMMANDS@` stands for the commands that take a
//! problem, and `@VALUED@` for the options that take a value.

use super::arguments::Cli;
use super::{Context, Status};
use anyhow::Result;
use clap::{Args, CommandFactory, ValueEnum};
use std::collections::BTreeSet;

#[derive(Clone, Copy, ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
    Powershell,
}

#[derive(Args)]
pub struct Arguments {
    #[arg(value_enum)]
    shell: Shell,
}

const BASH: &str = r#"
_harness_with_problems() {
    local word=${COMP_WORDS[COMP_CWORD]} name
    if [[ $COMP_CWORD -ge 2 && $word != -* && " @COMMANDS@ " == *" ${COMP_WORDS[1]} "* && " @VALUED@ " != *" ${COMP_WORDS[COMP_CWORD-1]} "* ]]; then
        COMPREPLY=()
        while IFS= read -r name; do
            printf -v name %q "$name"
            [[ $name == "$word"* ]] && COMPREPLY+=("$name")
        done < <(harness list --names 2>/dev/null)
        return 0
    fi
    _harness "$1" "$2" "$3"
}
complete -F _harness_with_problems -o bashdefault -o default harness
"#;

const ZSH: &str = r#"#compdef harness

_harness_problems() {
    local -a names
    names=(${(f)"$(harness list --names 2>/dev/null)"})
    compadd -a names
}
"#;

const FISH: &str = r#"complete -c harness -n "__fish_seen_subcommand_from @COMMANDS@" -f -a "(harness list --names 2>/dev/null)"
"#;

/// Replaces the line at which clap's script joins the words typed so far. It keeps only the first
/// two, so that flags are still completed after a problem's name.
const POWERSHELL: &str = r#"    })[0..1] -join ';'

    $before = @($commandElements | Where-Object { $_.Extent.EndOffset -lt $cursorPosition })
    if ($before.Count -ge 2 -and $wordToComplete -notlike '-*' -and
        "$($before[1])" -cin -split '@COMMANDS@' -and "$($before[-1])" -cnotin -split '@VALUED@') {
        $start = $wordToComplete.Trim("'")
        return harness list --names 2>$null | Where-Object { $_.StartsWith($start) } | ForEach-Object {
            if ($_ -match '^[\w./+-]+$') { $_ }
            else { "'" + [CodeGeneration]::EscapeSingleQuotedStringContent($_) + "'" }
        }
    }"#;

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let mut cli = Cli::command();
        let mut script = Vec::new();
        let shell = match self.shell {
            Shell::Bash => clap_complete::Shell::Bash,
            Shell::Zsh => clap_complete::Shell::Zsh,
            Shell::Fish => clap_complete::Shell::Fish,
            Shell::Powershell => clap_complete::Shell::PowerShell,
        };
        clap_complete::generate(shell, &mut cli, "harness", &mut script);
        let script = String::from_utf8_lossy(&script);
        let fill = |piece: &str| fill_placeholders(piece, &cli);
        let script = match self.shell {
            Shell::Bash => format!("{script}{}", fill(BASH)),
            Shell::Zsh => {
                // The first line is `#compdef`, with which `ZSH` opens too.
                let lines = script.split_inclusive('\n').skip(1);
                ZSH.to_string() + &lines.map(complete_problems_in_zsh).collect::<String>()
            }
            Shell::Fish => format!("{script}{}", fill(FISH)),
            Shell::Powershell => script.replace("    }) -join ';'", &fill(POWERSHELL)),
        };
        context.console.write(script.as_bytes());
        Ok(Status::Passed)
    }
}

fn fill_placeholders(piece: &str, cli: &clap::Command) -> String {
    let takes_problems = |command: &&clap::Command| {
        command.get_positionals().any(|argument| argument.get_id().as_str().starts_with("problem"))
    };
    let commands: Vec<&clap::Command> = cli.get_subcommands().filter(takes_problems).collect();
    let names: Vec<&str> = commands.iter().map(|command| command.get_name()).collect();
    let mut valued_options = BTreeSet::new();
    for option in commands.iter().flat_map(|command| command.get_opts()) {
        valued_options.extend(option.get_long().map(|long| format!("--{long}")));
        valued_options.extend(option.get_short().map(|short| format!("-{short}")));
    }
    piece
        .replace("@COMMANDS@", &names.join(" "))
        .replace("@VALUED@", &Vec::from_iter(valued_options).join(" "))
}

/// Makes a line of clap's zsh script complete problems, if it is about a problem argument.
fn complete_problems_in_zsh(line: &str) -> String {
    if line.trim_start_matches(['\'', '*', ':']).starts_with("problem") {
        line.replace(":_default", ":_harness_problems")
    } else {
        line.to_string()
    }
}
