//! Tells how much of an input or an answer a judge's report shows.
//!
//! A judge cuts a long text, even inside a token, and adds three dots. But the row of a grid can
//! end in three dots too.

use super::blocks::text_of;
use std::ops::RangeInclusive;

/// The sizes in bytes, with the dots, of a text that Codeforces has cut, now and in the past.
const CUT_SIZES: [RangeInclusive<usize>; 2] = [505..=520, 255..=262];
/// CSES shows this many characters of a line.
const CSES_LINE: usize = 30;
/// A site shows one of these lines below a text that it has cut.
const CUT_LABELS: [&str; 3] = ["Truncated", "View all", "View more"];

/// What a report shows of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    /// The lines before the first one that was cut.
    pub whole_lines: Vec<String>,
    pub is_cut: bool,
    /// All that is shown, if it is unclear whether its dots are data.
    pub perhaps_whole: Option<String>,
}

impl Excerpt {
    /// `cuts_lines` says that the site cuts each long line, as CSES does.
    pub(super) fn new(lines: &[&str], cuts_lines: bool) -> Excerpt {
        let label = lines.iter().position(|line| CUT_LABELS.contains(line));
        let lines = &lines[..label.unwrap_or(lines.len())];
        let last = lines.len().saturating_sub(1);
        let is_sure_cut = |at: usize| {
            let is_long = lines[at].chars().count() >= CSES_LINE + 3;
            let ends_text = at == last && (label.is_some() || has_size_of_cut(lines));
            has_dots(lines[at]) && (ends_text || cuts_lines && is_long)
        };
        let sure_cut = (0..lines.len()).find(|&at| is_sure_cut(at)).or(label.map(|_| last));
        let likely_cut = (0..lines.len()).find(|&at| has_dots(lines[at]) && !is_in_grid(lines, at));
        let cut = sure_cut.into_iter().chain(likely_cut).min();
        let whole_lines = &lines[..cut.unwrap_or(lines.len())];
        Excerpt {
            whole_lines: whole_lines.iter().map(|line| line.to_string()).collect(),
            is_cut: cut.is_some(),
            perhaps_whole: (sure_cut.is_none() && cut.is_some()).then(|| text_of(lines)),
        }
    }

    /// The text, if none of it was cut.
    pub fn whole(&self) -> Option<String> {
        (!self.is_cut).then(|| text_of(&self.whole_lines))
    }
}

fn has_dots(line: &str) -> bool {
    line.ends_with("...") || line.ends_with('…')
}

/// The judge may have counted one byte for a line break, or two.
fn has_size_of_cut(lines: &[&str]) -> bool {
    let characters: usize = lines.iter().map(|line| line.len()).sum();
    let sizes = [1, 2].map(|line_break| characters + line_break * (lines.len() - 1));
    CUT_SIZES.iter().any(|range| sizes.iter().any(|size| range.contains(size)))
}

/// Whether the line `at` is a row of a grid, and that grid has all its rows.
fn is_in_grid(lines: &[&str], at: usize) -> bool {
    let width = lines[at].len();
    let is_row = |line: &&&str| {
        line.len() == width
            && !line.contains([' ', '…'])
            && !line.chars().all(|c| c.is_alphanumeric() || c == '-')
    };
    let is_last = at + 1 == lines.len();
    // Inside a text, one more row is proof enough.
    let most = if is_last { lines.len() } else { 2 };
    let start = at + 1 - lines[..=at].iter().rev().take(most).take_while(is_row).count();
    let height = lines[start..].iter().take(most).take_while(is_row).count();
    let above = lines[..start].last().copied().unwrap_or_default();
    let sizes: Vec<usize> = above.split(' ').filter_map(|word| word.parse().ok()).collect();
    match height {
        _ if start > at => false,
        // Three dots alone are more often a cut, even below a line that has a 3.
        1 => sizes.contains(&width) && (width > 3 || lines.len() == 2),
        _ if !is_last => true,
        _ => match sizes[..] {
            [] => true,
            [side] => side == height,
            _ => sizes.windows(2).any(|pair| pair == [height, width] || pair == [width, height]),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::Excerpt;

    #[test]
    fn dots_are_a_cut_unless_they_complete_a_grid() {
        let wide = format!("2/{}.../1 2", "#.".repeat(15));
        let long = format!("102 3/{}...", ".#./".repeat(101));
        for (text, whole_lines) in [
            ("3 3/.../.#./...", None),
            ("2/1 4/#.../2 3/#../...", None),
            ("YES/#.../....", None),
            ("1 3/...", None),
            ("6 3/.#./.#./...", Some(3)),
            ("4 4/2 3/...", Some(2)),
            ("100/200/...", Some(2)),
            ("YES/YES/...", Some(2)),
            ("9/1 2 3.../4", Some(1)),
            ("2/1 2/3/Truncated", Some(2)),
            (&wide, Some(1)),
            (&long, Some(102)),
        ] {
            let excerpt = Excerpt::new(&text.split('/').collect::<Vec<_>>(), true);
            assert_eq!(excerpt.is_cut.then_some(excerpt.whole_lines.len()), whole_lines, "{text}");
        }
    }
}
