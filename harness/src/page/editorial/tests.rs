use super::{Editorial, Identity, Relation, without_solution};

const CPP: &str = "#include <cstdio>\nconst char* OPEN = \"{\";\ntemplate <class T>\nT twice(T n)\n{\n    return n + n; // as in the text above\n}\nint main() {\n    int t = 1;\n    while (t--) printf(\"%d\", twice(t - 1));\n}\n";
const PYTHON: &str = "import sys\ndef twice(n):\n    \"\"\"Adds a number to itself.\n\n    It does nothing else.\"\"\"\n    return (n +\n        n)\n\nfor _ in range(3):\n    if True:\n        print(twice(int(input())), 'a b')\n";
const PROSE: &str = "So we add the number to itself, and are done.\n";

fn read(text: &str, title: &str) -> Editorial {
    Editorial::read(text, &Identity { title: Some(title), link: None }).unwrap()
}

fn programs(text: &str) -> Vec<(String, String)> {
    let candidates = read(text, "B. Twice").candidates.into_iter();
    candidates.map(|found| (found.extension, found.text)).collect()
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty()).collect()
}

fn numbered(code: &str, form: fn(usize, &str) -> String) -> String {
    (1..).zip(code.lines()).map(|(number, line)| form(number, line) + "\n").collect()
}

#[test]
fn a_program_comes_out_whole_however_it_was_copied() {
    for (extension, code) in [("cpp", CPP), ("py", PYTHON)] {
        let numbers = numbered(code, |number, _| number.to_string());
        let escaped = code.replace('<', "&lt;").replace('>', "&gt;");
        let forms = [
            code.to_string(),
            format!("```java\n{code}```\n"),
            format!("Copy\nCopy\n{code}{numbers}"),
            format!("```\n{numbers}{code}```\n"),
            format!("<p>Code</p><pre><code>{escaped}</code></pre>"),
            code.replace("--", "–")
                .replace(" - ", " – ")
                .replace("'a b'", "‘a b’")
                .replace("    ", "\u{a0} \u{a0} "),
            numbered(code, |_, line| format!("    {line}")),
            numbered(code, |number, line| format!("{number}{line}")),
            numbered(code, |number, line| format!("{number:>3}  {line}")),
            numbered(code, |number, line| format!("{number:<4}{line}")),
            numbered(code, |number, line| format!("{number}. {line}")),
            numbered(code, |number, line| format!("{number}\t{line}")),
            numbered(code, |number, line| format!("{number}\n{line}")),
        ];
        for form in forms {
            for text in [
                form.clone(),
                format!("{PROSE}\nSolution (tourist)\n{form}\nComplexity: O(1)\n{PROSE}"),
            ] {
                let found = programs(&text);
                let first =
                    found.first().map(|(extension, text)| (&**extension, filled_lines(text)));
                assert_eq!(first, Some((extension, filled_lines(code))), "{text}");
            }
        }
    }
}

#[test]
fn programs_that_follow_each_other_are_told_apart() {
    let classes = [
        ("py", "class Solution:\n    def twice(self, n: int) -> int:\n        return 2 * n\n"),
        (
            "java",
            "class Solution {\n    public int twice(int n) {\n        return 2 * n;\n    }\n}\n",
        ),
        (
            "cpp",
            "class Solution {\npublic:\n    int twice(int n) {\n        return 2 * n;\n    }\n};\n",
        ),
        ("rs", "impl Solution {\n    pub fn twice(n: i32) -> i32 {\n        2 * n\n    }\n}\n"),
        ("cpp", CPP),
        ("py", PYTHON),
        (
            "java",
            "import java.util.*;\npublic class Main {\n    public static void main(String[] all) {\n        int n = 1;\n    }\n}\n",
        ),
    ];
    for (first, second) in
        classes.iter().flat_map(|first| classes.iter().map(move |second| (first, second)))
    {
        let text = format!("{PROSE}{}Another way\n{}{PROSE}", first.1, second.1);
        let found = programs(&text);
        for (extension, code) in [first, second] {
            assert!(
                found.contains(&(extension.to_string(), code.to_string())),
                "{text}\n{found:?}"
            );
        }
    }
}

#[test]
fn fragments_and_the_editors_blank_are_no_programs() {
    for text in [
        "```\nfor (int i = 0; i < n; i++) { sum += a[i]; }\n```",
        "dp[i] = dp[i - 1] + 1\n",
        "class Solution:\n    def twice(self, n: int) -> int:\n",
        PROSE,
    ] {
        assert!(programs(text).is_empty(), "{text}");
    }
}

#[test]
fn a_program_that_is_labelled_as_slow_comes_last_and_a_compiled_one_first() {
    let text = format!(
        "Brute force\n{CPP}{}Python\n{PYTHON}C++\n{}",
        PROSE.repeat(4),
        CPP.replace("twice", "fast")
    );
    let found = programs(&text);
    assert!(found[0].1.contains("fast") && found[1].0 == "py" && found[2].1 == CPP);
}

#[test]
fn only_the_problems_own_section_is_read() {
    let headings: [fn(&str, &str) -> String; 6] = [
        |letter, title| format!("900{letter} - {title}"),
        |letter, title| format!("### [900{letter} — {title}](../{letter}.md \"Round 5\")"),
        |letter, title| format!(" **{title}**[900{letter} - {title}](x)"),
        |letter, title| format!("{letter} - {title} Editorial by someone"),
        |letter, title| format!("## Problem {letter}: {title}"),
        |letter, title| format!("{letter}. {title}"),
    ];
    for heading in headings {
        let section = |letter: &str, title: &str| {
            format!(
                "{}\nAs in [900A - Once](x), we add.\n{PROSE}{}",
                heading(letter, title),
                CPP.replace("twice", title)
            )
        };
        let text = section("A", "Once") + &section("B", "Twice") + &section("C", "Thrice");
        let editorial = read(&text, "B. Twice");
        assert!(
            editorial.relation == Relation::Named && !editorial.prose.contains("Thrice"),
            "{text}"
        );
        assert!(
            matches!(&editorial.candidates[..], [only] if only.text.contains("Twice")),
            "{text}"
        );
    }
}

#[test]
fn a_link_finds_a_section_whose_title_is_translated() {
    let text = format!("900A - Один\n{PYTHON}900B - Два\n{CPP}");
    let identity =
        Identity { title: None, link: Some("https://codeforces.com/contest/900/problem/B") };
    let editorial = Editorial::read(&text, &identity).unwrap();
    assert!(editorial.relation == Relation::Named && editorial.candidates[0].text == CPP);
}

#[test]
fn versions_share_a_section_only_if_nothing_stands_between_their_headings() {
    let page =
        |between: &str| format!("900C1 - Sums (easy)\n{between}900C2 - Sums (hard)\n{PROSE}{CPP}");
    assert_eq!(read(&page(""), "C1. Sums (easy)").candidates.len(), 1);
    assert_eq!(read(&page(PROSE), "C1. Sums (easy)").candidates.len(), 0);
}

#[test]
fn the_code_in_comments_is_not_read() {
    assert!(programs(&format!("900B - Twice\n{PROSE}Comments (12)\n{CPP}")).is_empty());
}

#[test]
fn a_page_loses_the_solution_after_its_examples_and_no_other_program() {
    let statement = "Twice\n\nExample 1:\nInput: n = 2\nOutput: 4\n\nConstraints\n1 <= n <= 9\n\n";
    let guide = format!("{statement}Simulation\n\nIntuition\n{PROSE}{PYTHON}{PROSE}");
    assert_eq!(without_solution(&guide).as_deref(), Some(statement));
    assert_eq!(
        without_solution(&format!("{statement}{CPP}")).map(|text| text.trim().to_string()),
        Some(statement.trim().to_string())
    );
    let in_story = format!("Break this program.\n{CPP}{statement}");
    assert_eq!(without_solution(&in_story), Some(in_story));
    assert_eq!(without_solution(&format!("Example\nInput\n```\n{CPP}```\nOutput\n1\n")), None);
}

#[test]
fn no_mix_of_lines_makes_it_panic() {
    let text = format!(
        "{CPP}{PYTHON}{PROSE}```\n1\n2\n1 é\n2 ’\n900B - Twice\nB. Twice\n**[\nExample\nSolution\n\n/*\nclass Solution {{\n'"
    );
    let lines: Vec<&str> = text.lines().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut with_programs = 0;
    for _ in 0..2000 {
        let mix: Vec<&str> =
            (0..rng.usize(..30)).map(|_| lines[rng.usize(..lines.len())]).collect();
        with_programs += programs(&mix.join("\n")).len().min(1);
        without_solution(&mix.join("\n"));
    }
    assert!(with_programs > 20, "{with_programs}");
}

#[test]
fn an_approachs_heading_labels_its_program_across_prose() {
    let fast = CPP.replace("twice", "fast");
    for heading in ["Approach 1: Brute Force", "### Approach #1 (Loops) [Time Limit Exceeded]"] {
        let text = format!(
            "{heading}\n{}{CPP}Approach 2: One Pass\nThis improves on the brute force by a long way.\n{fast}",
            PROSE.repeat(5)
        );
        assert_eq!(programs(&text)[0].1, fast);
    }
}

#[test]
fn a_program_that_is_called_wrong_or_stands_in_a_reply_is_left_out() {
    for text in [
        format!("Can someone tell me why my code gives WA?\n{CPP}"),
        format!("First try\n{CPP}This code is wrong, as the list is not sorted.\n"),
        format!("{PROSE}3 Likes\nsomeone\n{CPP}"),
    ] {
        assert!(programs(&text).is_empty(), "{text}");
    }
    assert_eq!(programs(&format!("Use 64 bits here, or else you will get WA.\n{CPP}")).len(), 1);
}

#[test]
fn code_is_found_in_a_quote_a_chat_and_a_table() {
    let rows = numbered(CPP, |number, line| format!("{number}\t{line}\t\n"));
    let quoted = numbered(&format!("```\n{CPP}```"), |_, line| format!("> {line}"));
    for text in [quoted, format!("try this ```cpp\n{}``` it works", CPP.trim_end()), rows] {
        assert_eq!(filled_lines(&programs(&text)[0].1), filled_lines(CPP), "{text}");
    }
}

#[test]
fn a_bare_title_opens_a_section() {
    assert_eq!(
        programs(&format!("Twice\n{PYTHON}900C - Next\n{CPP}")),
        [("py".into(), PYTHON.into())]
    );
}

#[test]
fn a_notes_code_stays_in_the_statement() {
    assert_eq!(
        without_solution(&format!("Example\n1\nNote\nThis code reads the input quickly:\n{CPP}")),
        None
    );
}
