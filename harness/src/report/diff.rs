//! Lines up the windows of an answer and an output.

use crate::compare::Excerpt;
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// A line's number and its text.
pub type Line<'a> = (u64, &'a str);

/// A line of each side, or of only one.
pub struct Row<'a> {
    pub expected: Option<Line<'a>>,
    pub found: Option<Line<'a>>,
    pub is_same: bool,
}

pub fn rows<'a>(expected: &'a Excerpt, found: &'a Excerpt) -> Vec<Row<'a>> {
    let line = |side: &'a Excerpt, index: usize| {
        side.lines.get(index).map(|text| (side.first_line + index as u64, text.as_str()))
    };
    // What comes before the difference was accepted, however it is spelled; the line of the
    // difference was not, however alike the two look.
    let mut rows: Vec<Row> = (0..found.before)
        .map(|index| Row {
            expected: (expected.before + index)
                .checked_sub(found.before)
                .and_then(|index| line(expected, index)),
            found: line(found, index),
            is_same: true,
        })
        .collect();
    let keys = |side: &Excerpt, mark: &str| -> Vec<String> {
        let mut keys: Vec<String> = side.lines[side.before..]
            .iter()
            .map(|text| text.trim_end_matches("\\r").trim().to_string())
            .collect();
        if expected.lines.get(expected.before).map(|text| text.trim())
            == found.lines.get(found.before).map(|text| text.trim())
        {
            keys.first_mut().into_iter().for_each(|first| first.push_str(mark));
        }
        keys
    };
    for change in alignment(&keys(expected, "\n-"), &keys(found, "\n+")) {
        let mut old = change.old_range();
        let mut new = change.new_range();
        for _ in 0..old.len().max(new.len()) {
            rows.push(Row {
                expected: old.next().and_then(|index| line(expected, expected.before + index)),
                found: new.next().and_then(|index| line(found, found.before + index)),
                is_same: matches!(change, DiffOp::Equal { .. }),
            });
        }
    }
    // A line whose partner lies just outside the other window is no difference.
    let is_matched_later = |row: &mut Row| {
        (row.expected.is_none() && expected.is_cut) || (row.found.is_none() && found.is_cut)
    };
    while rows.len() > found.before + 1 && rows.pop_if(is_matched_later).is_some() {}
    rows
}

/// Line against line, as a judge compares, unless a missing or extra line explains more.
fn alignment(expected: &[String], found: &[String]) -> Vec<DiffOp> {
    let by_place = (0..expected.len().max(found.len())).map(|index| {
        match expected.get(index) == found.get(index) {
            true => DiffOp::Equal { old_index: index, new_index: index, len: 1 },
            false => DiffOp::Replace { old_index: index, old_len: 1, new_index: index, new_len: 1 },
        }
    });
    let same = |changes: &Vec<DiffOp>| {
        changes
            .iter()
            .map(|change| if let DiffOp::Equal { len, .. } = change { *len } else { 0 })
            .sum::<usize>()
    };
    let by_place = by_place.collect();
    let shifted = capture_diff_slices(Algorithm::Myers, expected, found);
    let is_shifted =
        same(&shifted) > same(&by_place) && same(&shifted) + 1 >= expected.len().max(found.len());
    if is_shifted { shifted } else { by_place }
}
