//! The top line of `watch`: the problems of one contest, with their last verdicts.

use super::{Findings, Mark};
use crate::base::text::natural_order;
use crate::page::is_same_title;
use crate::workspace::{LastCheck, Workspace};
use anyhow::Result;

/// The most problems to list on each side of the current one. No terminal has room for more.
const NEIGHBOURS: usize = 40;

#[derive(Default)]
pub struct Board {
    /// The contest's folder. It is empty for problems that are in no group.
    pub group: String,
    /// Each problem's name inside the group, its last check, and what the search found in it.
    pub problems: Vec<(String, Option<LastCheck>, Option<Mark>)>,
    /// The index of the current problem, or `None` if its folder is gone.
    pub current: Option<usize>,
}

fn group_and_name(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

impl Board {
    pub fn around(workspace: &Workspace, findings: &Findings, current: &str) -> Result<Board> {
        let group = group_and_name(current).0;
        let mut names = workspace.problem_names()?;
        names.retain(|name| group_and_name(name).0 == group);
        let position = names.iter().position(|name| name == current);
        let first = position.unwrap_or(0).saturating_sub(NEIGHBOURS);
        let nearby = names.iter().skip(first).take(2 * NEIGHBOURS + 1);
        Ok(Board {
            group: group.to_string(),
            problems: nearby
                .map(|name| {
                    (
                        group_and_name(name).1.to_string(),
                        workspace.last_check(name),
                        findings.mark(workspace, name),
                    )
                })
                .collect(),
            current: position.map(|position| position - first),
        })
    }
}

/// The problem `step` places after `current`. After a contest's last problem comes the next
/// contest's first, and after the very last comes the very first.
pub fn neighbour(
    workspace: &Workspace,
    current: Option<&str>,
    step: isize,
) -> Result<Option<String>> {
    let mut names = workspace.problem_names()?;
    names.sort_by(|a, b| natural_order(group_and_name(a).0, group_and_name(b).0));
    let position = names.iter().position(|name| Some(name.as_str()) == current);
    let next = position
        .map_or(0, |position| (position as isize + step).rem_euclid(names.len() as isize) as usize);
    Ok(names.into_iter().nth(next))
}

/// The problem of the current contest that has a pasted page's `title`. `current` is tried first.
pub fn owner_of_page(workspace: &Workspace, current: &str, title: &str) -> Result<Option<String>> {
    let has_title = |name: &String| {
        let stated = workspace.problem(name).ok().and_then(|problem| problem.settings.title);
        stated.is_some_and(|stated| is_same_title(&stated, title))
    };
    let group = group_and_name(current).0;
    let contest =
        workspace.problem_names()?.into_iter().filter(|name| group_and_name(name).0 == group);
    Ok([current.to_string()].into_iter().chain(contest).find(has_title))
}
