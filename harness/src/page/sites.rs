//! Recognises the menus, notices and footers that sites put around a statement.
//!
//! The entries of each table are in lower case, and are separated by `|`.

/// Whole lines of menus and buttons.
const MENUS: &str = "home|top|catalog|contests|gym|problemset|groups|rating|edu|api|calendar|help|\
    problems|problem|submit|submit code|my submissions|status|standings|hacks|room|\
    custom invocation|enter|register|login|log in|logout|sign in|sign up|editorial|tasks|task|\
    results|statistics|analysis|tests|queue|hacking|cses|cses problem set|dark mode|statement|\
    problem statement|hints|hint|submissions|solution|solutions|ai help|description|discuss|\
    discussion|easy|medium|hard|solved|attempted|topics|companies|premium|premium lock icon|\
    problem list|run|code|testcase|test result|prev|next|prev problem|next problem|practice|\
    courses|compete|learn|expand|bookmark|kattis|challenge|ranklists|jobs|languages|info|hide|\
    metadata|english|japanese|日本語|clarifications|virtual standings|custom test|contest|\
    back to home|search kattis|compiler|upgrade to pro|tweet|---|/";
/// The starts of lines that belong to the site, wherever they stand.
const NOTICES: &str = "score :|score:|difficulty:|difficulty rating|![difficulty|\
    switch to ai tutor|read problem statements in|read problems statements in|[中文文档]|\
    contest duration|all submissions for this problem|learn the building blocks|take our|\
    start learning|time limit|memory limit|source: <http|配点|photo by|image by|picture by|\
    illustration by|/problems/|problem code:|the problem statement has recently";
/// The starts of lines that begin a site's footer.
const FOOTERS: &str = "did you like the problem|more info|codeforces (c)|codeforces (©)|\
    the only programming contests|→ attention|→ virtual|→ practice|→ clone|→ submit|→ last sub|\
    → problem tags|→ contest materials|seen this question in a real|acceptance rate|\
    similar questions|copyright ©|copyright since|problem credits|please log in to submit|\
    please sign in first|cpu time limit|edit & submit|your submissions|author:|date added:|\
    rule glossary|facebooktwitter";
/// Whole lines that begin a footer: AtCoder's form, and the parts of CSES's list of problems.
const FOOTER_LINES: &str = "language|source code|editorial|introductory problems|\
    sorting and searching|dynamic programming|graph algorithms|range queries|tree algorithms|\
    mathematics|string algorithms|geometry|advanced techniques|sliding window problems|\
    interactive problems|bitwise operations|construction problems|advanced graph problems|\
    counting problems|additional problems|additional problems i|additional problems ii";
/// Whole lines that begin a footer, but only where they cannot be part of an answer.
const LATE_FOOTER_LINES: &str = "accepted|submissions|topics|companies|discussion";

fn normalised(line: &str) -> String {
    let line = line.trim_start_matches([' ', '\t', '#', '*', '-']).trim_end();
    line[..line.floor_char_boundary(60)].replace('*', "").to_lowercase()
}

fn is_among(table: &str, line: &str) -> bool {
    table.split('|').any(|entry| entry == line)
}

fn opens_with(table: &str, line: &str) -> bool {
    table.split('|').any(|entry| line.starts_with(entry))
}

pub fn is_menu(line: &str) -> bool {
    let line = normalised(line);
    line.is_empty() || is_among(MENUS, &line) || line.len() > 20 && is_tabs(&line)
}

/// Whether the line is a row of tabs, whose labels are copied with nothing between them.
fn is_tabs(line: &str) -> bool {
    line.is_empty() || MENUS.split('|').filter_map(|entry| line.strip_prefix(entry)).any(is_tabs)
}

pub fn is_notice(line: &str) -> bool {
    opens_with(NOTICES, &normalised(line))
}

/// `may_be_data` says that the line stands where it could be part of an answer.
pub fn is_footer(line: &str, may_be_data: bool) -> bool {
    if !line.starts_with(|c: char| c.is_uppercase() || "#*→".contains(c)) {
        return false;
    }
    let is_heading = line.starts_with("##");
    let line = normalised(line);
    opens_with(FOOTERS, &line)
        || is_among(FOOTER_LINES, &line)
        || !may_be_data && is_among(LATE_FOOTER_LINES, &line)
        || is_heading && is_among("solution|solutions", &line)
}
