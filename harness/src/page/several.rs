//! Cuts a page of several problems, such as a contest's, into one piece for each.

use super::heading::{SectionKind, closes_fence, heading, is_fence, markdown_heading};
use super::title::{is_difficulty, is_limit, title_above};
use anyhow::{Result, ensure};

const MAX_PROBLEMS: usize = 100;

/// A line that shows how a page is built.
#[derive(Clone, Copy, PartialEq)]
enum Landmark {
    Limit,
    Difficulty,
    TopHeading,
    Input,
    Constraints,
    Sample,
}

/// The text of each problem. All open as the first one does: with a title and its limits, with a
/// title and its difficulty, or with a top heading.
pub fn pieces(text: &str) -> Result<Vec<&str>> {
    let lines: Vec<&str> = text.lines().collect();
    let landmarks = landmarks(&lines);
    let is_body = |landmark: &Landmark| {
        matches!(landmark, Landmark::Input | Landmark::Constraints | Landmark::Sample)
    };
    let header = || landmarks.iter().take_while(|(_, landmark)| !is_body(landmark));
    let opening = [Landmark::Limit, Landmark::Difficulty, Landmark::TopHeading]
        .iter()
        .find_map(|wanted| header().find(|(_, landmark)| landmark == wanted));
    let Some(&(first, opener)) = opening else {
        ensure!(
            !repeats_sections(&landmarks),
            "it seems to hold several problems, but nothing shows where each starts\n  \
             help: paste one problem's page"
        );
        return Ok(vec![text]);
    };
    let is_problem = |part: &&[(usize, Landmark)]| {
        let has = |wanted: Landmark| part.iter().any(|(_, landmark)| *landmark == wanted);
        // Below a sample's heading, "Input" heads a block.
        let mut prose = part.iter().take_while(|(_, landmark)| *landmark != Landmark::Sample);
        let has_format = prose.any(|(_, landmark)| *landmark == Landmark::Input);
        part[0].1 == opener
            && match opener {
                Landmark::Limit => has_format,
                _ => has(Landmark::Sample) && (has_format || has(Landmark::Constraints)),
            }
    };
    let parts = landmarks.chunk_by(|_, (_, next)| *next != opener).filter(is_problem);
    let openers: Vec<usize> = parts.map(|part| part[0].0).skip(1).collect();
    ensure!(openers.len() < MAX_PROBLEMS, "it has over {MAX_PROBLEMS} problems, the limit");
    // Without titles, the line above the limits is the end of an answer.
    let has_titles = opener != Landmark::TopHeading && title_above(&lines, first).is_some();
    let mut offsets = vec![0];
    for at in openers {
        let start = title_above(&lines, at).filter(|_| has_titles).unwrap_or(at);
        let offset = text.split_inclusive('\n').take(start).map(str::len).sum();
        offsets.extend(Some(offset).filter(|offset| offsets.last() < Some(offset)));
    }
    offsets.push(text.len());
    Ok(offsets.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect())
}

/// Whether constraints and then samples come twice.
fn repeats_sections(landmarks: &[(usize, Landmark)]) -> bool {
    let turns = [Landmark::Constraints, Landmark::Sample].repeat(2);
    let mut rest = landmarks.iter();
    turns.iter().all(|wanted| rest.any(|(_, landmark)| landmark == wanted))
}

/// Each landmark outside the code blocks, with the index of its line.
fn landmarks(lines: &[&str]) -> Vec<(usize, Landmark)> {
    let mut all = Vec::new();
    let mut fence = None;
    for (at, line) in lines.iter().copied().enumerate() {
        if let Some(opener) = fence {
            fence = fence.filter(|_| !closes_fence(opener, line));
            continue;
        }
        fence = is_fence(line).then_some(line);
        let landmark = match heading(line) {
            Some(found) if found.is_of_example == Some(true) || fence.is_some() => Landmark::Sample,
            Some(found) if matches!(found.kind, SectionKind::Input | SectionKind::Interaction) => {
                Landmark::Input
            }
            Some(found) if found.kind == SectionKind::Constraints => Landmark::Constraints,
            Some(_) => continue,
            None if is_limit(line) => Landmark::Limit,
            None if is_difficulty(line) => Landmark::Difficulty,
            None if markdown_heading(line).is_some_and(|(level, _)| level == 1) => {
                Landmark::TopHeading
            }
            None => continue,
        };
        all.push((at, landmark));
    }
    all
}
