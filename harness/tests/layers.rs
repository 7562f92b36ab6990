//! The floors of docs/architecture.md are those of the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each room's floor, counted from the top.
fn floors(root: &Path) -> BTreeMap<String, usize> {
    let page = fs::read_to_string(root.join("../docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|row| {
        let mut cells = row.split('|').skip(1);
        Some((cells.next()?.trim().parse::<usize>().ok()?, cells.next()?))
    });
    rows.flat_map(|(floor, rooms)| {
        rooms
            .split('`')
            .skip(1)
            .step_by(2)
            .map(move |room| (room.trim_end_matches('/').to_string(), floor))
    })
    .collect()
}

/// The other rooms that each room names.
fn uses(root: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let word = |text: &str| {
        text.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect::<String>()
    };
    let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
    for file in walkdir::WalkDir::new(root.join("src")).into_iter().flatten() {
        let room = word(&file.path().strip_prefix(root.join("src")).unwrap().to_string_lossy());
        if file.file_type().is_file() && room != "lib" && room != "main" {
            let text = fs::read_to_string(file.path()).unwrap();
            let lines = text
                .lines()
                .filter_map(|line| line.split_once("use crate::").or(line.split_once(" crate::")));
            let lists =
                text.split("\nuse crate::{").skip(1).flat_map(|rest| rest.split(';').next());
            let paths = lines.map(|(_, path)| path).chain(lists.flat_map(|list| list.split(',')));
            let named: Vec<String> =
                paths.map(|path| word(path.trim())).filter(|other| *other != room).collect();
            uses.entry(room).or_default().extend(named);
        }
    }
    uses
}

#[test]
fn no_room_uses_one_above_it_and_there_is_no_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let floors = floors(root);
    let mut uses = uses(root);
    assert!(floors.keys().eq(uses.keys()), "{floors:?} {uses:?}");
    for (room, others) in &uses {
        for other in others.iter().filter(|other| !other.is_empty()) {
            assert!(floors[room] <= floors[other], "{room} uses {other}");
        }
    }
    while !uses.is_empty() {
        let is_leaf = |room: &&String| uses[*room].iter().all(|other| !uses.contains_key(other));
        let leaf =
            uses.keys().find(is_leaf).unwrap_or_else(|| panic!("a circle in {uses:?}")).clone();
        uses.remove(&leaf);
    }
}
