//! The problems of one contest, with their last verdicts.

use crate::base::text::{natural_order, slug};
use crate::workspace::{LastCheck, Workspace};
use anyhow::Result;

/// No line has room for more on either side of the current one.
const NEIGHBOURS: usize = 40;

#[derive(Default)]
pub struct Board {
    /// Empty for problems that are in no group.
    pub group: String,
    /// Each with its name inside the group.
    pub problems: Vec<(String, Option<LastCheck>)>,
    /// `None` if its folder is gone.
    pub current: Option<usize>,
    /// The current one fails on an input that need not be among its cases.
    pub has_failing_input: bool,
}

fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

impl Board {
    pub fn around(workspace: &Workspace, current: &str) -> Result<Board> {
        let group = split(current).0;
        let mut names = workspace.problem_names()?;
        names.retain(|name| split(name).0 == group);
        let place = names.iter().position(|name| name == current);
        let first = place.unwrap_or(0).saturating_sub(NEIGHBOURS);
        let near = names.iter().skip(first).take(2 * NEIGHBOURS + 1);
        Ok(Board {
            group: group.to_string(),
            problems: near
                .map(|name| (split(name).1.to_string(), workspace.last_check(name)))
                .collect(),
            current: place.map(|place| place - first),
            has_failing_input: false,
        })
    }
}

/// The problem so many places after `current`, going round. Contests follow each other.
pub fn neighbour(
    workspace: &Workspace,
    current: Option<&str>,
    step: isize,
) -> Result<Option<String>> {
    let mut names = workspace.problem_names()?;
    names.sort_by(|a, b| natural_order(split(a).0, split(b).0));
    let place = names.iter().position(|name| Some(name.as_str()) == current);
    let next =
        place.map_or(0, |place| (place as isize + step).rem_euclid(names.len() as isize) as usize);
    Ok(names.into_iter().nth(next))
}

/// The other problem of the contest that a page is for, if its title is that one's and not `current`'s.
pub fn owner_of_page(workspace: &Workspace, current: &str, title: &str) -> Result<Option<String>> {
    // The page or the problem may lack the letter, as in "C. Pairs".
    let without_letter = |title: &str| {
        slug(
            title
                .split_once(['.', '-'])
                .filter(|(letter, _)| letter.len() <= 3)
                .map_or(title, |(_, rest)| rest),
        )
    };
    let has_title = |name: &str| {
        let own = workspace.problem(name).ok().and_then(|problem| problem.settings.title);
        own.is_some_and(|own| {
            !slug(title).is_empty() && without_letter(&own) == without_letter(title)
        })
    };
    let mut contest =
        workspace.problem_names()?.into_iter().filter(|name| split(name).0 == split(current).0);
    Ok(if has_title(current) { None } else { contest.find(|name| has_title(name)) })
}
