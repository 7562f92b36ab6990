//! A pasted page gives the whole problem, and says what it could not read.

use crate::support::{Place, Ran, binary, fixture, has, repository};
use serde_json::json;
use std::process::{Command, Stdio};

const TWO_HEAVIEST: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let n = numbers.next().unwrap() as usize;
        let mut a: Vec<u64> = numbers.by_ref().take(n).collect();
        a.sort();
        // SLIP
        println!("{}", a.iter().rev().take(2).sum::<u64>());
    }
}"#;
const BOTH_BLOCKS: &str =
    "Sample 1:\nInput\nOutput\n1\n3 2\n5 6 7\n1 2\n2 3\n11\n13\nExplanation:\n";

fn pasted(page: &str) -> (Place, Ran) {
    let place = Place::new();
    let ran = place.feed("new p --page -", &fixture(&format!("statements/{page}"))).exits(0);
    (place, ran)
}

/// Like `pasted`, with LeetCode's starting code if that lies beside the page.
fn pasted_with_editor(page: &str) -> (Place, Ran) {
    let editor = format!("statements/{}", page.replace(".txt", ".rs"));
    if !editor.ends_with(".rs") || !repository("testdata").join(&editor).exists() {
        return pasted(page);
    }
    let place = Place::new();
    place.write("editor.rs", fixture(&editor));
    let ran = place.feed("new p --page - --leetcode editor.rs", &statement(page)).exits(0);
    (place, ran)
}

fn example(place: &Place) -> [String; 2] {
    ["in", "out"].map(|end| place.read(&format!("problems/p/tests/example-1.{end}")))
}

#[test]
fn each_sites_page_gives_its_statement_sample_settings_and_description() {
    for (page, sample, settings, input) in [
        (
            "codechef.txt",
            ["2\n3\n5 6 7\n2\n1 2\n", "13\n3\n"],
            &["title = \"Heaviest Crates\"", "time_limit = \"1s\"", "1536MiB"][..],
            "T: 1..=1000\nrepeat T {\n    N: 2..=2e5\n    A: [1..=1e9; N]\n}\nsum(N) <= 2e5\n",
        ),
        (
            "codeforces.txt",
            ["2\n3\n101\n1\n1\n", "YES\nNO\n"],
            &["B. Even Lanterns", "\"3s\"", "512MiB", "ignore_case = true"],
            "t: 1..=1e4\nrepeat t {\n    n: 1..=1e5\n    s: string(\"01\", n)\n}\nsum(n) <= 1e5\n",
        ),
        (
            "atcoder.html",
            ["3\n1 2 4\n2 3 5\n", "4.5\n"],
            &["C - Mean Road", "\"4s\"", "1024MiB", "\ntolerance = 0.000001"],
            "N: 2..=2e5\ntree(N) {\n    W: 1..=1e9\n    require u < v\n}\n",
        ),
        (
            "cses.md",
            ["3 5\n2 3 2\n", "1 2\n"],
            &["Two Parcels", "\"1s\"", "several_answers = true", "# unread: It is guaranteed"],
            "n: 2..=1000, x: 1..=1e9\nw: [1..=1e9; n]\n",
        ),
        (
            "kattis.txt",
            ["2\nann\nrobert\n", "6\n"],
            &["Longest Name", "\"3s\"", "1024MiB"],
            "n: 1..=100\nrepeat n { s: string(\"a-z\", 1..=20) }\n",
        ),
    ] {
        let (place, _) = pasted(page);
        assert_eq!(example(&place), sample, "{page}");
        assert_eq!(place.list("problems/p/tests").len(), 2, "{page}");
        let toml = place.read("problems/p/problem.toml");
        assert!(settings.iter().all(|line| toml.contains(line)) && toml.contains(input), "{toml}");
        let statement = place.read("problems/p/statement.md");
        for menu in ["Compete", "Catalog", "Tasks", "Kattis", "Did you like", "Copy", "入力"] {
            assert!(!statement.contains(menu), "{statement}");
        }
        // What was saved reads as what was pasted.
        assert_eq!(place.run("describe p --format json").exits(0).json()["input"], input, "{page}");
        place.run("show p").exits(0).says("Sample Input 1").never_says("example-1");
    }
}

#[test]
fn a_leetcode_page_goes_with_its_editor_and_gets_its_powers_back() {
    let place = Place::new();
    place.write(
        "editor.rs",
        "impl Solution {\n    pub fn within(nums: Vec<i32>, k: i32) -> Vec<i32> {\n        \
         nums.into_iter().rev().filter(|&x| x <= k).collect()\n    }\n}\n",
    );
    place
        .feed("new p --leetcode editor.rs --page -", &fixture("statements/leetcode.txt"))
        .exits(0)
        .says("105 as 10^5")
        .says("`any_order = true`");
    let described = place.run("describe p --format json").exits(0).json();
    assert_eq!(
        described["input"],
        "nums: distinct [-2147483648..=2147483647; 1..=1e5]\nk: 0..=1e9\n"
    );
    assert_eq!(described["complete"], true);
    place.check().exits(0);
    place.run("new q --leetcode - --page -").exits(2).says("only one of");
}

#[test]
fn samples_are_taken_exactly() {
    let format = "Input Format\nThe first line contains T, the number of test cases.\n\
         The first line of each test case contains two integers N and Q.\n\
         The second line contains N integers A1,A2,…,AN.\n\
         Each of the next Q lines contains two integers L and R.\nOutput Format\n\
         Print each sum.\n";
    let both = ["1\n3 2\n5 6 7\n1 2\n2 3\n", "11\n13\n"];
    let pair = ["20 22\n", "42\n"];
    for (page, sample) in [
        (&*format!("{format}{BOTH_BLOCKS}"), both),
        ("Sample 1:\nInput\nOutput\n20 22\n42", pair),
        ("### Sample 1:\nInput\nOutput\n\n```\n20 22\n```\n\n```\n42\n```\n", pair),
        ("<h3>Sample 1:</h3><div>Input</div><div>Output</div><pre>20 22</pre><pre>42</pre>", pair),
        (
            "Sample 1:\nInput\nOutput\n20 22\n42\nDid you like the problem statement?\n\
             More Info\nTime limit1 secs",
            pair,
        ),
        (
            "time limit per test\n1 second\nmemory limit per test\n256 megabytes\ninput\n\
             standard input\noutput\nstandard output\nAdd them.\nExample\nInput\n20 22\nOutput\n\
             42\n",
            pair,
        ),
        (
            "Sample Input 1\nCopy\n3 4\nSample Output 1\nCopy\n7\nIf we add the numbers \n\
             3 and \n4, we get \n7.",
            ["3 4\n", "7\n"],
        ),
        (
            "Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\n\
             We have 1+2=3, so the answer is 3.",
            ["1 2\n", "3\n"],
        ),
        ("Sample Input 1\tSample Output 1\n20 22\n42", pair),
        (
            "Sample Input\n2\nSample Output\nCase 1:\nThe answer is 5.\nCase 2:\nThe answer is 7.",
            ["2\n", "Case 1:\nThe answer is 5.\nCase 2:\nThe answer is 7.\n"],
        ),
        (
            "Example\nInputCopy\n2\nInput\nOutput\nOutputCopy\n<b>a</b>\nNote\n\nNo more.",
            ["2\nInput\nOutput\n", "<b>a</b>\n"],
        ),
        ("Example\nInputCopy\n2\nOutputCopy\nDo\nNote\nRe", ["2\n", "Do\nNote\nRe\n"]),
        ("Sample Input 1\tSample Output 1\n20 22\n42\nEdit & Submit\nSample data files", pair),
        ("Sample Input 1\nCopy\n20 22\nSample Output 1\nCopy\n42\nRule\nGlossary\nFAQ", pair),
        (
            "Sample Input 1\nCopy\n20 22\nSample Output 1\nCopy\n42\n20\n20 and \n𝑁\nN make it.",
            pair,
        ),
        ("### Sample Input\n\n    20 22\n\n### Sample Output\n\n    42\n\nThere", pair),
        ("Sample Input\n    *\nSample Output\n1", ["    *\n", "1\n"]),
        (
            "SAMPLE INPUT:\n~~~\nsource\nSAMPLE OUTPUT:\n6\n\nProblem credits: nobody",
            ["~~~\nsource\n", "6\n"],
        ),
        (
            "Input: code = \"<A>y</A>\"\nOutput: true\nExplanation: It has no <DIV> in it.",
            ["code = \"<A>y</A>\"\n", "true\n"],
        ),
        (&format!("{}Sample Input\n20 22\nSample Output\n42", "\n".repeat(100_000)), pair),
    ] {
        for flag in ["--page", "--examples"] {
            let place = Place::with("solutions/sum.rs");
            place.feed(&format!("add p {flag} -"), page).exits(0);
            assert_eq!(example(&place), sample, "{}", page.trim());
            assert_eq!(place.list("problems/p/tests").len(), 2, "{}", page.trim());
        }
    }
}

#[test]
fn only_wording_that_allows_something_sets_a_rule() {
    for (output, answer, rules) in [
        ("Print them in any order.", "1 2", "any_order = true\nany_inner_order = true"),
        ("Print k, and then the k indices in any order.", "2\n1 3", "any_inner_order = true"),
        ("The absolute error must not exceed 5⋅10−4.", "0.5", "absolute_tolerance = 0.0005"),
        ("Upper and lower case are both fine.", "YES", "ignore_case = true"),
        ("You may not print them in any order.", "1 2", ""),
        ("Print each cost, if the jobs may be done in any order.", "1 2", ""),
        ("If in any case there is no name, print NONE.", "NONE", ""),
        ("Print the number of readings whose relative error is at most 10−1.", "3", ""),
    ] {
        let place = Place::new();
        let page = format!(
            "Solve this one for me.\nInput\nThe only line has a number.\nOutput\n{output}\n\
             Sample Input\n1\nSample Output\n{answer}\n"
        );
        place.feed("new p --page -", &page).exits(0);
        let toml = place.read("problems/p/problem.toml");
        assert_eq!(toml.split("[compare]").nth(1).unwrap_or("").trim(), rules, "{output}");
    }
}

#[test]
fn a_rule_is_set_only_if_it_is_said_of_the_output_and_its_sentence_is_shown() {
    for (page, key, sentence) in [
        ("played-in-any-order.txt", "", ""),
        ("error-in-story.txt", "", ""),
        ("inner-order.txt", "any_inner_order", "the integers in the lists may be returned"),
        ("find-any-one.md", "several_answers", "you may find any one"),
        ("any-such.md", "several_answers", "find any such split"),
        ("construct.md", "several_answers", "Construct a list"),
        ("find-two.txt", "several_answers", "Find two positive integers"),
        ("any-replacement.txt", "several_answers any_order", "will be considered correct"),
        ("any-of-yes.md", "ignore_case", "The judge is case-insensitive"),
        ("in-any-case.md", "ignore_case", "You may output the answers in any case"),
    ] {
        let (place, ran) = pasted_with_editor(page);
        let toml = place.read("problems/p/problem.toml");
        let rules =
            toml.lines().filter(|line| line.ends_with("= true") || line.contains("tolerance"));
        let keys: Vec<&str> = rules.filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(keys.join(" "), key, "{page}");
        let shown: Vec<&str> =
            ran.stdout.lines().filter(|line| line.contains("comes from")).collect();
        assert_eq!(shown.len(), keys.len(), "{page}");
        assert!(shown.concat().contains(sentence), "{page}: {shown:?}");
    }
}

/// The description that a page gives, on one line.
fn description_from(page: &str) -> String {
    let described = pasted_with_editor(page).0.run("describe p").exits(0).stdout;
    let lines: Vec<&str> = described.lines().map(str::trim).collect();
    lines.join("; ").replace("{;", "{").replace("; }", " }")
}

#[test]
fn a_restriction_is_described_or_unread_and_none_is_invented() {
    for (page, wanted) in [
        ("edge-and-reverse.md", "N: 2..=9, M: 0..=3; graph(N, M)"),
        ("forest.md", "n: 1..=100, m: 0..n; forest(n, m)"),
        (
            "exactly-one.md",
            "t: 1..=50; repeat t { a: grid(\"?ABC\", 3, 3) }; # unread: Each test case is a \
             magic board with exactly one of the letters replaced with a question mark `?`.",
        ),
        (
            "valid-expression.md",
            "T: 1..=10; repeat T { L: string(\"#&()\", 1..=100) }; # unread: The pupils are \
             given a string $L$ describing a valid expression, where each operand is `#`.",
        ),
        (
            "unique-answer.txt",
            "points: repeat 1..=100 { x: -100..=100, y: -100..=100 }; k: 1..=len(points); # \
             unread: The answer is guaranteed to be unique.",
        ),
        ("different-sweets.txt", "nums: [1..=100; 1..=100]"),
        ("conditional-bound.txt", "n: 1..=1000, k: 1..=2; require k != 2 || n <= 5"),
        (
            "until-the-end.txt",
            "repeat 1..=10 { a: 1..=100, b: 1..=100 }; # guessed: a bound on the number of \
             rows was not found",
        ),
        (
            "version-strings.txt",
            "a: string(\".0-9\", 1..=50); b: string(\".0-9\", 1..=50); # unread: a and b \
             are valid version numbers.",
        ),
        (
            "answer-exists.md",
            "n: 1..=100; a: [1..=100; n]; # unread: It is guaranteed that an answer exists.",
        ),
    ] {
        assert_eq!(description_from(page), wanted, "{page}");
    }
}

#[test]
fn common_phrasings_are_read() {
    for (page, wanted) in [
        ("at-least-one.md", "n: 1..=100; a: [0..=1; n]; require 1 <= count(a, 1)"),
        ("harmless-sentence.md", "n: 1..=100; a: [1..=100; n]"),
        ("bound-notations.md", "N: 1..=1e9, X: -1000..=1000"),
        ("names-twice.txt", "A: 1..=9, B: 1..=9"),
        ("alphabet-wording.md", "N: 1..=9; S: string(\"01\", N)"),
        ("glued-characters.md", "C: string(\"A-Z\", 3)"),
        ("parent-array.txt", "let n: 2..=100; parent: rooted parents(0..n, -1)"),
        ("queries-in-prose.md", "q: 1..=100; repeat q { s: char(\"+-\"), x: 1..=100 }"),
        ("prime.md", "P: prime(2..=100)"),
    ] {
        assert_eq!(description_from(page), wanted, "{page}");
    }
}

#[test]
fn a_sample_in_doubt_is_settled_by_the_description_or_refused() {
    let place = Place::with("solutions/sum.rs");
    place.feed("add p --examples -", BOTH_BLOCKS).exits(2).says("put a line `Output` after it");
    place
        .feed(
            "add p --examples -",
            "Sample Input 1\nCopy\nab\nSample Output 1\nCopy\n\nThe answer may be an empty line.",
        )
        .exits(2);
    assert_eq!(place.list("problems/p"), ["main.rs"]);
    let cured = BOTH_BLOCKS.replace("11\n", "Output\n11\n");
    place.feed("new cured --page -", &cured).exits(0);
    assert_eq!(place.read("problems/cured/tests/example-1.out"), "11\n13\n");

    place.settings("input = 't: 1..=9; repeat t { n: 1..=9, q: 1..=9; [1..=9; n]; repeat q { 1..=n, 1..=n } }'");
    place.feed("add p --examples -", BOTH_BLOCKS).exits(0);
    assert_eq!(example(&place)[1], "11\n13\n");
}

#[test]
fn at_a_terminal_a_sample_in_doubt_is_asked_about() {
    if !cfg!(target_os = "linux") {
        return crate::support::skip("only Linux's `script` takes a command with `-c`");
    } else if !has("script") {
        return;
    }
    let place = Place::with("solutions/sum.rs");
    place.write("page.txt", BOTH_BLOCKS).write("replies", "99\n5\n");
    let command = format!("'{}' add p --page - < page.txt", binary().display());
    let replies = Stdio::from(std::fs::File::open(place.root.join("replies")).unwrap());
    let mut script = Command::new("script");
    script.args(["-qec", &command, "/dev/null"]).stdin(replies).current_dir(&place.root);
    Ran::of(&mut script).exits(0).says("   5  2 3");
    assert_eq!(example(&place)[1], "11\n13\n");
}

#[test]
fn nothing_that_the_user_wrote_is_overwritten() {
    let place = Place::with("solutions/sum.rs");
    let users_settings =
        "# mine\ntime_limit = \"2s\"\ninput = \"n: 1..=5\"\n\n[compare]\nignore_case = false\n";
    place.settings(users_settings).write("problems/p/statement.md", "My notes.\n").case(
        "example-1",
        "1\n",
        "2\n",
    );
    place
        .feed("add p --page -", &fixture("statements/codeforces.txt"))
        .exits(0)
        .says("statement.md, which is left as it is")
        .says("`time_limit = \"3s\"`, `ignore_case = true`; problem.toml keeps its own");
    let toml = place.read("problems/p/problem.toml");
    assert!(
        users_settings.lines().all(|line| toml.contains(line)) && toml.contains("512MiB"),
        "{toml}"
    );
    assert_eq!(place.read("problems/p/statement.md"), "My notes.\n");
    assert_eq!(example(&place), ["1\n", "2\n"]);
    place.write("problems/p/statement.md", fixture("statements/cses.md"));
    std::fs::remove_dir_all(place.root.join("problems/p/tests")).unwrap();
    place.run("describe p --save").exits(2).says("already has a description");
    assert_eq!(place.read("problems/p/problem.toml"), toml);
}

#[test]
fn a_blank_problem_takes_the_page_and_takes_it_once() {
    let place = Place::new();
    place.run("new p --url https://example.org/p").exits(0).says("add p --page -");
    place.run("gen p").exits(2).says("there is no statement").says("add p --page -");
    let none = place.run("describe p --format json").exits(2).json();
    assert_eq!([&none["input"], &none["complete"]], [&json!(null), &json!(false)]);
    for already_there in [0, 1] {
        let added = place
            .feed("add p --page - --format json", &fixture("statements/codeforces.txt"))
            .exits(0)
            .json();
        assert_eq!(added["already_there"], already_there);
    }
    assert!(place.read("problems/p/problem.toml").contains("time_limit = \"3s\""));
    let statement = place.read("problems/p/statement.md");
    assert!(statement.contains("https://example.org/p") && statement.contains("lanterns"));
}

#[test]
fn from_a_paste_to_a_shrunk_failing_input() {
    let (place, _) = pasted("codechef.txt");
    place
        .write("problems/p/brute.rs", TWO_HEAVIEST)
        .write("problems/p/main.rs", TWO_HEAVIEST.replace("// SLIP", "a.dedup();"));
    // With no description of its own, it reads the statement and shows that.
    place.settings("").check().exits(0);
    let found =
        place.run("stress p --seed 1 --format json").exits(1).says("A: [1..=1e9; N]").json();
    assert_eq!(found["failure"]["input"], "1\n2\n1 1\n");
    assert_eq!(found["failure"]["saved_as"], "stress-1");
    assert!(place.run("gen p --seed 1").exits(0).stdout.starts_with(char::is_numeric));
    assert_eq!(place.read("problems/p/problem.toml"), "");
    place.run("describe p --save").exits(0);
    place.run("gen p").exits(0).never_says("statement.md");
}

#[test]
fn what_was_not_read_stands_beside_a_failure_which_is_not_saved() {
    let (place, ran) = pasted("cses.md");
    let unread = "It is guaranteed that two such parcels exist.";
    ran.says(unread).says("needs a checker");
    let described = place.run("describe p --format json").exits(0).json();
    assert_eq!([&described["unread"], &described["complete"]], [&json!([unread]), &json!(false)]);

    place.write("problems/p/main.rs", "fn main() { println!(\"2 1\") }");
    place
        .check()
        .exits(2)
        .gives("example-1", "UNCHECKED", "write a checker")
        .never_says("any_order");

    place.write("problems/p/main.rs", "fn main() { panic!() }");
    place.run("stress p --seed 1").exits(1).says(unread).says("--seed 1 --save");
    place.run("scale p").exits(1).says(unread);
    assert_eq!(place.list("problems/p/tests").len(), 2);
    let saved = place.run("stress p --seed 1 --save --format json").exits(1).json();
    assert_eq!(saved["failure"]["unread"], json!([unread]));
    assert_eq!(saved["failure"]["saved_as"], "stress-1");

    // Deleting the comment says that it has been dealt with.
    place.settings(&place.read("problems/p/problem.toml").replace("# unread:", "#"));
    place.run("stress p --seed 1").exits(1).never_says(unread).says("Saved as");
}

#[test]
fn a_guessed_bound_is_shown_and_blames_no_case() {
    let place = Place::with("solutions/sum.rs");
    place
        .feed(
            "add p --page -",
            "Add them all up, please.\nInput\n\
         The only line contains two integers a and b (1 ≤ a ≤ 9).\nOutput\nPrint the sum.\n\
         Sample Input\n1 2\nSample Output\n3\n",
        )
        .exits(0)
        .says("# guessed: a bound on `b` was not found");
    place.case("large", "1 100\n", "0\n").check().exits(1).never_says("invalid");
}

#[test]
fn an_imported_package_is_described_by_its_statement() {
    let place = Place::new();
    place
        .write("pack/problem.yaml", "name: Sum\n")
        .write(
            "pack/problem_statement/problem.en.tex",
            "\\problemname{Sum}\nAdd some numbers.\n\\section*{Input}\nThe input consists of:\n\
             \\begin{itemize}\n  \\item One line with an integer $n$ ($1 \\leq n \\leq \
             50\\,000$), how many <<numbers>> there are.\n  \\item $n$ lines, each with an \
             integer $x$ ($0 \\leq x < 10^6$).\n\\end{itemize}\n\\section*{Output}\n\
             Output their sum.\n",
        )
        .write("pack/data/sample/1.in", "2\n3\n4\n")
        .write("pack/data/sample/1.ans", "7\n");
    place.run("import pack --name p").exits(0);
    place
        .run("gen p")
        .exits(0)
        .says("n: 1..=5e4")
        .says("repeat n { x: 0..=999999 }")
        .never_says("# ");
}

#[test]
fn what_is_no_page_is_refused_and_leaves_nothing() {
    let place = Place::new();
    for (page, cause) in [
        ("Just a note to self, about nothing.".to_string(), "found no example"),
        ("a\0b".to_string(), "not text"),
        ("word ".repeat(1 << 20), "the limit"),
        ("word ".repeat(1 << 16), "the limit"),
        ("\n".repeat(300_000), "200000 lines"),
        ("Sample Input\n1\nSample Output\n1\n".repeat(300), "over 200 examples"),
    ] {
        place.feed("new p --page -", &page).exits(2).says(cause);
    }
    assert!(place.list("problems").is_empty());
}

#[test]
fn a_pages_text_stays_text() {
    let place = Place::new();
    let page = fixture("statements/cses.md")
        .replace("such parcels", "\u{1b}[2J \"\"\" ''' \\ such\u{2028}parcels")
        .replace("Two Parcels", "\u{1b}]0;x\u{7} \" */");
    place.feed("new p --page -", &page).exits(0).never_says("\u{1b}");
    for command in ["describe p", "show p", "gen p"] {
        place.run(command).exits(0).never_says("\u{1b}");
    }
}

#[test]
fn a_new_problem_from_a_page_with_no_example_says_so() {
    let page = "Twice\n\nPrint twice the number.\n\nInput\n\nOne integer n (1 ≤ n ≤ 9).\n\nOutput\n\n\
         Print 2n.\n";
    Place::new().feed("new twice --page -", page).exits(0).says("found no example on that page");
}

fn statement(name: &str) -> String {
    fixture(&format!("statements/{name}"))
}

/// A new problem from this text, and its `problem.toml`.
fn settings_from(page: &str) -> String {
    let place = Place::new();
    place.feed("new p --page -", page).exits(0);
    place.read("problems/p/problem.toml")
}

#[test]
fn a_sentence_is_no_title_and_a_long_title_is_no_sentence() {
    let toml = settings_from(&statement("bold-interactive.md"));
    assert!(!toml.contains("title") && toml.contains("interactive = true"), "{toml}");
    let page = statement("codechef.txt");
    for (header, title) in [
        ("Heaviest Crates\nHeavy, aren't they?", "Heaviest Crates"),
        ("The Two Heaviest Crates in the Shed", "The Two Heaviest Crates in the Shed"),
        ("# Heaviest Crates ", "Heaviest Crates"),
        ("Name: * \nLog in to see all of it.\nHeaviest Crates Problem Code: HC", "Heaviest Crates"),
    ] {
        let toml = settings_from(&page.replace("Heaviest Crates", header));
        assert!(toml.contains(&format!("title = \"{title}\"")), "{toml}");
    }
}

#[test]
fn spaces_at_the_end_of_every_line_change_nothing() {
    let page = statement("codechef.txt");
    let to_width: String = page.lines().map(|line| format!("{line:120}\n")).collect();
    for padded in [page.replace('\n', " \n"), page.replace('\n', "  \r\n"), to_width] {
        assert_eq!(settings_from(&padded), settings_from(&page));
    }
}

#[test]
fn the_files_that_a_header_names_are_kept() {
    let page = statement("file-names.txt");
    for gap in ["", "\n", ": "] {
        let page = page
            .replace("inputinput", &format!("input{gap}input"))
            .replace("outputoutput", &format!("output{gap}output"));
        let toml = settings_from(&page);
        assert!(
            toml.contains("input_file = \"input.txt\"\noutput_file = \"output.txt\""),
            "{toml}"
        );
    }
    let toml = settings_from(&page.replace("outputoutput.txt", "outputstandard output"));
    assert!(toml.contains("input_file") && !toml.contains("output_file"), "{toml}");
}

#[test]
fn markup_remarks_and_footers_stay_out_of_a_sample() {
    let packed = "<h3>Example</h3><pre><b>Input:</b>\n1 2\n\n<b>Output:</b>\n3\n\n\
                  <b>Explanation:</b> Add them.</pre>";
    let bare =
        |remark: &str| statement("formulas-twice.txt").replace("6\n6 plus \n4\n4 is ten.", remark);
    for (page, sample) in [
        (statement("indented-sample.md"), ["abc\n", "3\n"]),
        (statement("indented-sample.md").replace("    ", "\t"), ["abc\n", "3\n"]),
        (statement("list-in-pre.html"), ["3\n1 2\n", "7\n"]),
        (statement("formulas-twice.txt"), ["6 4\n", "10\n"]),
        (bare("6>4."), ["6 4\n", "10\n"]),
        (bare("Figure\n\nBars.").replace("the answer.", "one integer."), ["6 4\n", "10\n"]),
        (statement("unknown-footer.txt"), ["1 2\n", "3\n"]),
        (
            statement("unknown-footer.txt").replace("the sum in one line", "one integer"),
            ["1 2\n", "3\n"],
        ),
        (statement("file-names.txt") + "Note\n", ["2\n", "3\n"]),
        (packed.to_string(), ["1 2\n", "3\n"]),
        (packed.replace("Explanation:</b>", "Score:</b>\n"), ["1 2\n", "3\n"]),
        (
            statement("file-names.txt") + "Time limit exceeded\nInputCopy\n1\nOutputCopy\n2",
            ["2\n", "3\nTime limit exceeded\n"],
        ),
        (packed.replace("<b>Output", "</pre><pre><b>Output"), ["1 2\n", "3\n"]),
        (packed.replace("\n3\n", "\n3\nANSWER\n4\n"), ["1 2\n", "3\nANSWER\n4\n"]),
    ] {
        let place = Place::new();
        place.feed("new p --page -", &page).exits(0);
        assert_eq!(example(&place), sample, "{page}");
    }
}

#[test]
fn a_sample_with_remarks_in_it_is_skipped_aloud() {
    let page = |input: &str, answer: &str| {
        format!(
            "Add up the numbers, please.\nInput\nThe first line contains an integer n. The second \
             line contains n integers.\nOutput\nPrint the sum.\nSample Input\n{input}\n\
             Sample Output\n{answer}\n"
        )
    };
    for (input, answer) in [
        ("2\tthe count\n1 2\tthe numbers", "3"),
        ("```\n2      n = 2\n1 2    a = [1, 2]\n```", "```\n3\n```"),
        ("2\n1 2", "3\tone plus two"),
        ("Comment\n2\n1 2", "3"),
    ] {
        let place = Place::new();
        place.feed("new p --page -", &page(input, answer)).exits(2).says("looks like a remark");
        assert!(place.list("problems/p/tests").is_empty());
    }
    Place::new()
        .feed("new p --page -", &page("2\n1 2", "3\nAdded by: someone"))
        .exits(2)
        .says("skipped");
    // Here it is the statement that is wrong, or the reading of it.
    let place = Place::new();
    place.feed("new p --page -", &page("```\n2\n1 2\n7\n```", "```\n3\n```")).exits(0);
    assert_eq!(example(&place), ["2\n1 2\n7\n", "3\n"]);
}

#[test]
fn an_answer_that_is_told_in_words_judges_the_list_too() {
    let page = statement("answer-in-prose.txt");
    let explained = page.replace("Return 2, and the", "2\nExplanation: The");
    let place = Place::new();
    place.write("editor.rs", statement("answer-in-prose.rs"));
    for (name, page) in [("p", &page), ("q", &explained)] {
        place.feed(&format!("new {name} --leetcode editor.rs --page -"), page).exits(0);
        let answer = place.read(&format!("problems/{name}/tests/example-1.out"));
        assert_eq!(answer, "2, chars = [\"a\",\"b\"]\n");
    }
    let bare = page.replace("Return 2, and the first", "2\nIt keeps");
    place.feed("new r --leetcode editor.rs --page -", &bare).exits(0).says("list is not judged");
    let vague = page.replace("Return 2, and the first", "Just");
    place.feed("new s --leetcode editor.rs --page -", &vague).exits(2).says("cannot be read");
}

#[test]
fn a_raised_digit_elsewhere_does_not_hide_flattened_powers() {
    let page = statement("square-metres.txt");
    for page in [page.replace("m²", "units of 10^3"), page] {
        let toml = settings_from(&page);
        assert!(toml.contains("n: 1..=2e5\na: [1..=1e5; n]") && !toml.contains('#'), "{toml}");
    }
}

#[test]
fn a_failure_that_needs_105_to_be_a_power_says_so() {
    let (place, _) = pasted("true-105.txt");
    let doubt = "105 was read as 10^5";
    assert!(place.read("problems/p/problem.toml").contains("a: [1..=1e5; n]\n# power: 105 was"));
    // The saved statement keeps the doubt too.
    place.run("describe p").exits(0).says(doubt);
    let crashing_above = |largest: u32| {
        format!(
            "fn main() {{ let text = std::io::read_to_string(std::io::stdin()).unwrap();
             for word in text.split_whitespace() {{
                 assert!(word.parse::<u32>().unwrap() <= {largest})
             }}
             println!(\"2\") }}"
        )
    };
    place.write("problems/p/main.rs", crashing_above(105));
    place.run("stress p --seed 1").exits(1).says(doubt).says("--seed 1 --save");
    place.run("scale p").exits(1).says(doubt);
    assert_eq!(place.list("problems/p/tests").len(), 2);
    place.write("problems/p/main.rs", crashing_above(104));
    place.run("stress p --seed 1").exits(1).never_says(doubt).says("Saved as");

    let shown_by_sample = statement("true-105.txt").replace("1 2 2", "1 200 200");
    assert!(!settings_from(&shown_by_sample).contains(doubt));
}

#[test]
fn a_page_of_several_problems_becomes_a_group() {
    let (place, ran) = pasted("two-problems.txt");
    ran.says("harness check p");
    for (name, title, answer) in [("a", "A. First", "9\n"), ("b", "B. Seconds", "2\n")] {
        assert!(place.read(&format!("problems/p/{name}/problem.toml")).contains(title));
        assert_eq!(place.list(&format!("problems/p/{name}/tests")).len(), 2);
        assert_eq!(place.read(&format!("problems/p/{name}/tests/example-1.out")), answer);
    }
    let page = statement("two-problems.txt");
    place.run("new q --title Seconds").exits(0);
    place.feed("add q --page -", &page).exits(0);
    assert_eq!(place.read("problems/q/tests/example-1.in"), "1\n");
    place.run("new r").exits(0);
    place.feed("add r --page -", &page).exits(2).says("has 2 problems (A. First, B. Seconds)");

    // If one name is taken, no problem is made.
    place.run("new s/b").exits(0);
    place.feed("new s --page -", &page).exits(2).says("already exists");
    assert_eq!(place.list("problems/s"), ["b"]);

    for (name, first) in [("cses.md", "two-parcels"), ("codechef.txt", "heaviest-crates")] {
        let page = statement(name);
        let both = format!("{page}\n{}", page.replace("Two P", "Big P").replace("Heaviest", "Big"));
        let made = place.feed(&format!("new {first} --page - --format json"), &both);
        if name == "codechef.txt" {
            made.exits(2).says("paste one problem");
        } else {
            assert_eq!(made.exits(0).json()["problems"][0]["name"], format!("{first}/{first}"));
        }
    }
}

#[test]
fn a_problem_with_an_interaction_and_no_input_section_is_one_of_a_group() {
    let guess = "C. Guess\ntime limit per test3 seconds\nmemory limit per test256 megabytes\n\
                 This is an interactive problem. Guess x.\n\nInteraction\n\
                 Print \"? y\" and read 1 or 0. Then print \"! x\".\n\n\
                 Example\nInputCopy\n1\nOutputCopy\n? 5\n! 5\n";
    let place = Place::new();
    place.feed("new p --page -", &format!("{}\n{guess}", statement("two-problems.txt"))).exits(0);
    assert!(place.read("problems/p/c/problem.toml").contains("C. Guess"));
    assert_eq!(place.list("problems/p/b/tests").len(), 2);
}

#[test]
fn another_problems_page_is_added_only_by_force() {
    let place = Place::new();
    place.run("new p --title Even␣Lanterns").exits(0);
    let before = place.read("problems/p/problem.toml");
    for flag in ["--page", "--examples"] {
        place.feed(&format!("add p {flag} -"), &statement("codechef.txt")).exits(2).says("--force");
    }
    assert_eq!(place.read("problems/p/problem.toml"), before);
    assert!(place.list("problems/p/tests").is_empty());
    place.feed("add p --page -", &statement("codeforces.txt")).exits(0);
    place.feed("add p --examples - --force", &statement("codechef.txt")).exits(0);
    assert_eq!(place.list("problems/p/tests").len(), 4);
}

#[test]
fn leetcodes_difficulty_topics_and_link_are_kept() {
    let link = "https://leetcode.com/problems/numbers-within-reach/";
    let page = format!(
        "{link}description/\n{}Yes\nNo\nTopics\nArray\nHeap (Priority Queue)\nCompanies\n\
         Similar Questions\nhttps://leetcode.com/problems/other/\n",
        statement("leetcode.txt")
    );
    let settings_from = |page: &str| {
        let place = Place::new();
        let editor = "impl Solution { pub fn count(nums: Vec<i32>, k: i32) -> i32 {} }";
        place.write("editor.rs", editor).feed("new p --leetcode editor.rs --page -", page).exits(0);
        place.read("problems/p/problem.toml")
    };
    let toml = settings_from(&page);
    assert!(toml.contains(r#"tags = ["Medium", "Array", "Heap (Priority Queue)"]"#), "{toml}");
    assert!(toml.contains(&format!("source = \"{link}\"")), "{toml}");
    assert!(settings_from(&statement("leetcode.txt")).contains("tags = [\"Medium\"]"));
}

#[test]
fn each_row_of_a_table_is_a_sample_or_is_skipped_aloud() {
    let table = "<h2>Examples</h2><table><tr><th>Input</th><th>Output</th></tr>\
                 <tr><td>1 2</td><td>3</td></tr><tr><td>4 5</td><td>9</td></tr></table>";
    let place = Place::with("solutions/sum.rs");
    place.feed("add p --examples -", table).exits(2).says("runs into its output");
    let marked = table.replace("<td>", "<td><pre>").replace("</td>", "</pre></td>");
    place.feed("add p --examples -", &marked).exits(0);
    assert_eq!(place.read("problems/p/tests/example-2.out"), "9\n");
}
