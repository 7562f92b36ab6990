//! Draws small binary trees as text.

use crate::judge::TreeRole;
use crate::leetcode::Value;

const MAX_NODES: usize = 31;
const MAX_DEPTH: usize = 6;
const MAX_WIDTH: usize = 72;

struct Node {
    label: String,
    children: [Option<usize>; 2],
}

/// The trees side by side, each under its label. A tree that does not fit is left out.
pub fn side_by_side(trees: &[(TreeRole, Vec<Value>)]) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let mut used = 0;
    for block in
        trees.iter().filter_map(|(role, values)| Some([vec![label(role)], draw(values)?].concat()))
    {
        let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        if used + width <= MAX_WIDTH {
            lines.resize(lines.len().max(block.len()), String::new());
            lines
                .iter_mut()
                .zip(block)
                .for_each(|(line, part)| *line = format!("{line:used$}{part}"));
            used += width + 4;
        }
    }
    lines
}

fn label(role: &TreeRole) -> String {
    match role {
        TreeRole::Parameter(name) => name.clone(),
        TreeRole::Answer => "expected".to_string(),
        TreeRole::Output => "found".to_string(),
    }
}

/// The lines of one tree, or `None` if it is too large or too deep.
fn draw(level_order: &[Value]) -> Option<Vec<String>> {
    let mut nodes: Vec<Node> = Vec::new();
    for (index, value) in level_order.iter().enumerate().filter(|(_, value)| **value != Value::Null)
    {
        if let Some(slot) = index.checked_sub(1) {
            nodes.get_mut(slot / 2)?.children[slot % 2] = Some(nodes.len());
        }
        nodes.push(Node {
            label: crate::base::text::escape::brief(value.to_string(), 12),
            children: [None; 2],
        });
    }
    if nodes.is_empty() || nodes.len() > MAX_NODES {
        return nodes.is_empty().then(|| vec!["(empty)".to_string()]);
    }
    let mut rows = vec![vec![' '; MAX_NODES * 14]; 2 * MAX_DEPTH];
    draw_subtree(&nodes, 0, 0, &mut 0, &mut rows)?;
    Some(
        rows.iter()
            .map(|row| row.iter().collect::<String>().trim_end().to_string())
            .filter(|row| !row.is_empty())
            .collect(),
    )
}

/// Draws the subtree of `node` from `column` on, giving each node its own columns in order. Returns
/// the column of the middle of the node's label.
fn draw_subtree(
    nodes: &[Node],
    node: usize,
    depth: usize,
    column: &mut usize,
    rows: &mut [Vec<char>],
) -> Option<usize> {
    let Node { label, children } = &nodes[node];
    let child = |side: usize, column: &mut usize, rows: &mut [Vec<char>]| {
        children[side].map_or(Some(None), |child| {
            draw_subtree(nodes, child, depth + 1, column, rows).map(Some)
        })
    };
    let left = child(0, column, rows)?;
    let width = label.chars().count();
    let start = *column;
    rows.get_mut(2 * depth)?.splice(start..start + width, label.chars());
    *column += width + 1;
    let middle = start + (width - 1) / 2;
    let right = child(1, column, rows)?;
    if left.or(right).is_some() {
        let from = left.unwrap_or(middle);
        let to = right.unwrap_or(middle);
        let row = &mut rows[2 * depth + 1];
        row[from..to].fill('─');
        (row[from], row[to]) = ('┌', '┐');
        row[middle] = if left.is_none() {
            '└'
        } else if right.is_none() {
            '┘'
        } else {
            '┴'
        };
    }
    Some(middle)
}
