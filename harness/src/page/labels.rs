//! Finds what LeetCode says of a problem around its statement: its difficulty, topics and link.

use super::sites::is_menu;
use super::title::{is_difficulty, split_label};
use crate::base::text::slug;

/// The difficulty stands within this many lines of the top.
const LONGEST_HEADER: usize = 80;
const LONGEST_TOPIC: usize = 32;
const TOPIC_LABELS: [&str; 4] = ["topics", "related topics", "tags", "topic tags"];
/// The starts of the lines that may follow the list of topics.
const TOPIC_ENDS: [&str; 6] = ["Similar", "Hint", "Discussion", "Copyright", "Example", "Accept"];

/// The difficulty, and then the topics.
pub fn tags(page: &str) -> Vec<String> {
    let lines: Vec<String> =
        page.lines().map(plain).filter(|line| !line.is_empty() && line != "---").collect();
    let difficulty = lines.iter().take(LONGEST_HEADER).find_map(|line| {
        let stated = line.strip_prefix("Difficulty:").or(line.strip_prefix("difficulty:"));
        Some(stated.unwrap_or(line).trim()).filter(|word| is_difficulty(word))
    });
    // The label is also a button below the title, so the last list counts.
    let topics = (0..lines.len()).rev().find_map(|at| topics_at(&lines[at..]));
    difficulty.into_iter().chain(topics.unwrap_or_default()).map(str::to_string).collect()
}

fn plain(line: &str) -> String {
    line.replace(['*', '`'], "").trim_start_matches([' ', '\t', '#', '-']).trim_end().to_string()
}

/// The topics that `lines` start with, after their label.
fn topics_at(lines: &[String]) -> Option<Vec<&str>> {
    let (label, rest) = lines[0].split_once(':').unwrap_or((&lines[0], ""));
    TOPIC_LABELS.contains(&label.to_lowercase().as_str()).then_some(())?;
    let is_topic = |text: &&str| {
        text.len() <= LONGEST_TOPIC
            && text.starts_with(char::is_uppercase)
            && text.chars().all(|c| c.is_alphabetic() || " -()".contains(c))
            && !is_menu(text)
            && !TOPIC_ENDS.iter().any(|end| text.starts_with(end))
    };
    let topics: Vec<&str> = if rest.is_empty() {
        lines[1..].iter().map(String::as_str).take_while(is_topic).collect()
    } else {
        rest.split(',').map(|text| text.trim_matches([' ', '[', ']'])).filter(is_topic).collect()
    };
    (!topics.is_empty()).then_some(topics)
}

/// The address of the problem that has this title. A statement may link to other problems too.
pub fn link(pasted: &str, title: &str) -> Option<String> {
    let wanted = slug(split_label(title).1).replace('-', "");
    ["https://leetcode.com/problems/", "https://leetcode.cn/problems/"].iter().find_map(|site| {
        let names = pasted.split(site).skip(1);
        let name = names
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '-').next())
            .find(|name| slug(name).replace('-', "") == wanted)?;
        Some(format!("{site}{name}/"))
    })
}
