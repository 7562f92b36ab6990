//! Phrasings of `derive/english`, each with the description that it gives.

use harness::derive::Gap;
use harness::leetcode::Editor;
use harness::page::Page;

/// The description on one line, and then a `?` for each sentence that is unread and a `!` for each
/// guess.
fn described(page: &str, parameters: Option<&str>) -> String {
    let editor = parameters.map(|list| {
        Editor::parse(&format!("impl Solution {{ pub fn f({list}) -> i32 {{}} }}")).unwrap()
    });
    let signature = editor.as_ref().map(|editor| &editor.signature);
    match Page::read(page, editor.is_some()).unwrap().describe(signature, &[]) {
        Ok(derived) => {
            let lines: Vec<&str> = derived.input.lines().map(str::trim).collect();
            let marks = derived
                .gaps
                .iter()
                .map(|gap| if matches!(gap, Gap::Unread(_)) { " ?" } else { " !" });
            lines.join("; ").replace("{;", "{").replace("; }", " }") + &marks.collect::<String>()
        }
        Err(obstacle) => format!("{obstacle:?}"),
    }
}

/// `¦` parts the constraints, and `/` the lines of the sample.
fn contest(story: &str, input: &str, constraints: &str, sample: &str) -> String {
    let constraints: String = constraints.split(" ¦ ").map(|line| format!("- {line}\n")).collect();
    let sample = sample.replace(" / ", "\n");
    described(
        &format!(
            "# A\n\n{story}\n\n## Constraints\n\n{constraints}\n## Input\n\n{input}\n\n\
             ## Output\n\nPrint it.\n\n```input1\n{sample}\n```\n\n```output1\n1\n```\n"
        ),
        None,
    )
}

fn check(rows: impl IntoIterator<Item = (&'static str, String, String)>) {
    let wrong = rows.into_iter().filter(|(_, found, wanted)| found != wanted);
    let wrong: Vec<String> = wrong
        .map(|(words, found, wanted)| format!("{words}\n   gives {found}\n     not {wanted}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn lines() {
    check([
        (r"The only line contains two integers $n$ and $k$ ($1 \le k \le n \le 10^5$).", "3 2", "n: 1..=1e5, k: 1..=n"),
        (r"The only line contains $k$ and $n$ ($1 \le k < n \le 200\,000$).", "2 3", "k: 1..=199999, n: k + 1..=2e5"),
        (r"The first line contains $t$ ($1 \le t \le 9$), the number of test cases. The description of $t$ test cases follows. The only line of each test case contains an integer $x$ ($|x| \le 5$).", "2 / 1 / -1", "t: 1..=9; repeat t { x: -5..=5 }"),
        (r"The first line has an integer $n$ ($1 \le n \le 9$). Then there are $n$ lines. Each line has two integers $l_i$ and $r_i$ ($0 \le l_i \le r_i \le 50$).", "1 / 2 3", "n: 1..=9; repeat n { l: 0..=50, r: l..=50 }"),
        (r"The first line contains two integers $n$ and $m$ ($1 \le n, m \le 9$). $n$ lines follow, each containing $m$ integers $a_{i,j}$ ($0 \le a_{i,j} \le 7$).", "2 2 / 1 2 / 3 4", "n: 1..=9, m: 1..=9; a: [[0..=7; m]; n]"),
        (r"The first line contains two integers $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $n$ lines contains $m$ characters `.` or `#`.", "2 3 / .#. / ...", "n: 1..=9, m: 1..=9; a: grid(\"#.\", n, m)"),
        (r"The first line contains an integer $n$ ($2 \le n \le 9$). Each of the next $n-1$ lines denotes an edge. Edge $i$ is denoted by two integers $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$).", "3 / 1 2 / 3 1", "n: 2..=9; tree(n)"),
        (r"The first line contains an integer $n$ ($2 \le n \le 9$). The second line contains $n-1$ integers $p_2, p_3, \ldots, p_n$ ($1 \le p_i < i$).", "3 / 1 2", "n: 2..=9; p: [1..=index; n - 1]"),
        (r"The first line contains an integer $n$ ($1 \le n \le 9$). The second line contains $n$ distinct integers $c_1, c_2, \ldots, c_n$ ($1 \le c_i \le 50$).", "2 / 7 3", "n: 1..=9; c: distinct [1..=50; n]"),
        (r"The first line contains an integer $n$ ($1 \le n \le 9$), the length of the word. The second line contains a string $s$ of lowercase letters.", "3 / abc", "n: 1..=9; s: string(\"a-z\", n)"),
        ("The first line contains an integer $q$ ($1 ≤ q ≤ 9$). Each of the next $q$ lines is \
             one of these:\n\n- `1 x` ($1 ≤ x ≤ 5$)\n- `2 l r` ($1 ≤ l ≤ r ≤ 7$)", "2 / 1 4 / 2 1 3", "q: 1..=9; repeat q { choice { \"1\", x: 1..=5; \"2\", l: 1..=7, r: l..=7 } }"),
        ("The first line contains $n$ ($1 ≤ n ≤ 9$). Each of the next $n$ lines contains $n$ \
             characters: `.` is free, and `S` is the start.", "2 / .S / ..", "n: 1..=9; a: grid(\".S\", n, n) ?"),
        ("The first line contains $n$ ($2 ≤ n ≤ 9$). The second line contains $n-1$ numbers. \
             Each number is distinct and between $1$ and $n$.", "3 / 3 1", "n: 2..=9; a: distinct [1..=n; n - 1]"),
        ("The first line contains $n$ ($1 ≤ n ≤ 9$). Then follow $n$ lines, each with a name \
             of between $1$ and $5$ lowercase letters.", "1 / ann", "n: 1..=9; repeat n { s: string(\"a-z\", 1..=5) }"),
        (r"The only line contains a real number $x$ ($0 < x \le 1$) with exactly 3 digits after the decimal point.", "0.250", "x: float(0.001..=1, 3)"),
        (r"The only line contains an integer $n$ ($1 \le n < 10^{100}$).", "5", "n: 1..1e100"),
        (r"The only line contains two integers $a$ and $b$ ($1 \le a, b \le 9$).", "1 2 3", "Misfit"),
        (r"The only line contains an integer $n$ ($2 \le n \le 9$, $n$ is prime).", "5", "n: prime(2..=9)"),
        (r"The only line contains an integer $n$ ($2 \le n \le 9$).", "1", "n: 1 ? !"),
    ].map(|(input, sample, wanted)| (input, contest("Solve it.", input, "All values are integers.", sample), wanted.to_string())));
}

#[test]
fn pictures() {
    let bounds = "1 ≤ N ≤ 9 ¦ 0 ≤ A_i ≤ 7";
    check(
        [
            ("> $N$\n>\n> $A_1$ $A_2$ $\\dots$ $A_N$", "2 / 1 2", "N: 1..=9; A: [0..=7; N]"),
            (
                "> $N$\n>\n> $A_1$\n>\n> $\\vdots$\n>\n> $A_N$",
                "2 / 1 / 2",
                "N: 1..=9; repeat N { A: 0..=7 }",
            ),
            ("It has this format:\nN\nA0 A1 … AN-1", "2 / 1 2", "N: 1..=9; A: [0..=7; N]"),
            (
                "It has this format:\nN\nA1,1 … A1,N\n⋮\nAN,1 … AN,N",
                "2 / 1 2 / 3 4",
                "N: 1..=9; A: [[0..=7; N]; N]",
            ),
            (
                "> $T$\n>\n> $\\mathrm{case}_1$\n>\n> $\\vdots$\n>\n> $\\mathrm{case}_T$\n\n\
             Each test case ($T ≤ 5$) is in this format:\n\n> $N$\n>\n> $A_1$ $\\dots$ $A_N$",
                "1 / 2 / 1 2",
                "T: 1..=5; repeat T { N: 1..=9; A: [0..=7; N] }",
            ),
        ]
        .map(|(input, sample, wanted)| {
            (input, contest("Solve it.", input, bounds, sample), wanted.to_string())
        }),
    );
}

#[test]
fn formulas_as_a_browser_copies_them() {
    // Each comes piece by piece, and then as it is drawn, with its indices on lines of their own.
    let indexed = |name: &str, index: &str| format!("{name} \n{index}\n\u{200b}\n ");
    let [first, last] = [("1", "1"), ("𝑁", "N")]
        .map(|(piece, index)| format!("𝐴\n{piece}\n{}", indexed("A", index)));
    let page = format!(
        "Solve this one for me.\nConstraints\n1\n≤\n𝑁\n≤\n10\n5\n1≤N≤10 \n5\n \n0\n≤\n𝐴\n𝑖\n≤\n\
         7\n0≤{}≤7\nInput\nThe input is given in the following format:\n\n𝑁\nN\n{first} \n…\n… \n\
         {last}\nOutput\nPrint the answer here.\nSample Input 1\n2\n1 2\nSample Output 1\n3",
        indexed("A", "i")
    );
    assert_eq!(described(&page, None), "N: 1..=1e5; A: [0..=7; N]");
}

#[test]
fn lists_and_numbers() {
    let input = "> $N$ $K$\n>\n> $A_1$ $\\dots$ $A_N$";
    check(
        [
            (r"$A_i$ are pairwise distinct.", "A: distinct [1..=50; N]"),
            (r"$A_i \neq A_j$ if $i \neq j$.", "A: distinct [1..=50; N]"),
            (r"$i \neq j \Rightarrow A_i \neq A_j$", "A: distinct [1..=50; N]"),
            (r"$A_1 < A_2 < \dots < A_N$", "A: distinct sorted [1..=50; N]"),
            (r"$A_i \le A_{i+1}$ for each valid $i$", "A: sorted [1..=50; N]"),
            (r"$A$ is sorted in non-decreasing order.", "A: sorted [1..=50; N]"),
            (
                r"$(A_1, A_2, \ldots, A_N)$ is a permutation of $(1, 2, \ldots, N)$.",
                "A: permutation(N)",
            ),
            (r"$A_i$ is $1$, $2$ or $3$.", "A: [1..=3; N]"),
            (r"$A_i \in \{1, 2, 3, 7\}$", "A: [one_of(1..=3, 7..=7); N]"),
            (r"$\sum_{i=1}^N A_i \le 70$", "A: [1..=50; N]; require sum(A) <= 70"),
            (r"$A_1 + A_2 + \dots + A_N \le 70$", "A: [1..=50; N]; require sum(A) <= 70"),
            (r"$A_1 = 1$", "A: [1..=50; N]; require A[1] == 1"),
            (r"None of $N$ and $K$ is $7$.", "require N != 7; require K != 7; A: [1..=50; N]"),
            (r"$N$ and $K$ are not $7$.", "require N != 7; require K != 7; A: [1..=50; N]"),
            (r"$N$ and $K$ are not both $7$.", "require N != 7 || K != 7; A: [1..=50; N]"),
            (r"$K$ is even.", "require K % 2 == 0; A: [1..=50; N]"),
            (r"$N$ is odd.", "require N % 2 == 1; A: [1..=50; N]"),
            (r"$K$ is a multiple of $2$.", "require K % 2 == 0; A: [1..=50; N]"),
            (r"$K$ divides $2N$.", "require 2 * N % K == 0; A: [1..=50; N]"),
            (r"$N \times K \le 20$", "require N * K <= 20; A: [1..=50; N]"),
            (r"$N = 1$ or $K > 1$", "require N == 1 || 1 < K; A: [1..=50; N]"),
            (r"The $A_i$ are not necessarily distinct.", "A: [1..=50; N]"),
            (r"The constraints guarantee that an answer exists.", "A: [1..=50; N]"),
            (r"It is guaranteed that an answer exists.", "A: [1..=50; N] ?"),
            (r"It is guaranteed that $A$ is not sorted.", "A: [1..=50; N] ?"),
            (r"It is guaranteed that $K$ can be written as a sum of elements.", "A: [1..=50; N] ?"),
            (r"If $K = 2$, then $A_i \le 5$.", "A: [1..=50; N]; require K != 2 || A[i] <= 5"),
            (r"$A$ is sorted in non-increasing order.", "A: [1..=50; N] ?"),
            (r"$K$ is a power of two.", "A: [1..=50; N] ?"),
            (r"$1 \le M \le 5$", "A: [1..=50; N] ?"),
        ]
        .map(|(rule, wanted)| {
            let constraints = format!(
                "$N$ and $K$ are integers between $1$ and $9$, inclusive. ¦ $1 ≤ A_i ≤ 50$ ¦ {rule}"
            );
            (
                rule,
                contest("Solve it.", input, &constraints, "3 2 / 1 2 3"),
                format!("N: 1..=9, K: 1..=9; {wanted}"),
            )
        }),
    );
}

#[test]
fn a_restriction_that_is_not_understood_is_unread_wherever_it_stands() {
    let lines =
        "The first line contains $n$ and $k$. The second line contains $n$ integers $a_1, …, a_n$.";
    let bounds = "$1 ≤ n, k ≤ 9$ ¦ $1 ≤ a_i ≤ 50$";
    for rule in [
        "The array is a mountain.",
        "The last element is the largest.",
        "The maximum occurs only once.",
        "$k$ is a square number.",
        "The answer is unique.",
        "There is always a solution.",
        "We promise that all values are optimal.",
        "It is guaranteed that some element may be removed.",
        "It is guaranteed that the answer fits in a 64-bit integer type.",
    ] {
        let in_input = contest("Solve it.", &format!("{lines} {rule}"), bounds, "3 1 / 1 2 3");
        let in_constraints =
            contest("Solve it.", lines, &format!("{bounds} ¦ {rule}"), "3 1 / 1 2 3");
        assert_eq!(
            [in_input, in_constraints],
            ["n: 1..=9, k: 1..=9; a: [1..=50; n] ?"; 2],
            "{rule}"
        );
    }
}

#[test]
fn rows_and_graphs() {
    let input = "> $N$ $M$\n>\n> $U_1$ $V_1$\n>\n> $\\vdots$\n>\n> $U_M$ $V_M$";
    check(
        [
            (
                "Solve it.",
                "The pairs $(U_i, V_i)$ are distinct.",
                "repeat M { U: 1..=N, V: 1..=N; require distinct(U, V) }",
            ),
            (
                "Solve it.",
                "$U_i ≠ U_j$ or $V_i ≠ V_j$, if $i ≠ j$.",
                "repeat M { U: 1..=N, V: 1..=N; require distinct(U, V) }",
            ),
            (
                "Solve it.",
                "No two points coincide.",
                "repeat M { U: 1..=N, V: 1..=N; require distinct(U, V) }",
            ),
            ("Solve it.", "$U_i ≠ V_i$", "repeat M { U: 1..=N, V: 1..=N; require U != V }"),
            ("Solve it.", "The given graph is simple and connected.", "connected graph(N, M)"),
            (
                "Solve it.",
                "The graph has no self-loops or multiple edges. ¦ $U_i < V_i$",
                "graph(N, M) { require u < v }",
            ),
            (
                "Solve it.",
                "Every road connects two different towns.",
                "multigraph(N, M) { require u != v }",
            ),
            (
                "Solve it.",
                "There is at most one road between any two towns.",
                "distinct multigraph(N, M)",
            ),
            (
                "You are given a simple directed acyclic graph.",
                "All values are integers.",
                "acyclic graph(N, M)",
            ),
            (
                "It is possible to travel between any two towns.",
                "All values are integers.",
                "connected multigraph(N, M)",
            ),
            (
                "You are given a directed graph.",
                "The graph is strongly connected.",
                "repeat M { U: 1..=N, V: 1..=N } ?",
            ),
            (
                "You are given a convex polygon.",
                "All values are integers.",
                "repeat M { U: 1..=N, V: 1..=N } ?",
            ),
        ]
        .map(|(story, rule, wanted)| {
            let constraints = format!("$2 ≤ N, M ≤ 9$ ¦ $1 ≤ U_i, V_i ≤ N$ ¦ {rule}");
            (
                rule,
                contest(story, input, &constraints, "3 2 / 1 2 / 2 3"),
                format!("N: 2..=9, M: 2..=9; {wanted}"),
            )
        }),
    );
}

#[test]
fn strings() {
    check([
        ("$S$ is a string of length between $1$ and $9$ consisting of lowercase English letters.", "ab", "S: string(\"a-z\", 1..=9)"),
        ("$1 ≤ |S| ≤ 9$ ¦ $S$ can contain only uppercase letters and digits.", "A1", "S: string(\"0-9A-Z\", 1..=9)"),
        ("The length of $S$ is $4$. ¦ Each character of $S$ is `o`, `x` or `?`.", "ox?o", "S: string(\"?ox\", 4)"),
        ("$S$ is a binary string of length at most $9$.", "01", "S: string(\"01\", 1..=9)"),
        ("S is a string of length 2 consisting of . and #.", ".#", "S: string(\"#.\", 2)"),
        ("$S$ is `sweet` or `sour`.", "sour", "S: one_of(\"sweet\", \"sour\")"),
        ("$S$ is a lowercase English letter.", "q", "S: char(\"a-z\")"),
        ("$|S| ≤ 9$ ¦ $S$ consists of distinct lowercase letters.", "ab", "S: distinct string(\"a-z\", 1..=9)"),
        ("$|S| ≤ 9$ ¦ $S$ consists of `a` and `b`. ¦ `a` occurs exactly once.", "ab", "S: string(\"ab\", 1..=9); require count(S, \"a\") == 1"),
        ("$2 ≤ |S| ≤ 8$ ¦ $S$ is a regular bracket sequence.", "()", "S: brackets(\"()\", 2..=8)"),
        ("$|S| ≤ 9$ ¦ $S$ consists of lowercase letters. ¦ $S$ is a palindrome.", "aa", "S: string(\"a-z\", 1..=9); require S[i] == S[len(S) + 1 - i]"),
        ("$|S| ≤ 9$", "ab", "S: string(\"ab\", 1..=9) !"),
    ].map(|(rules, sample, wanted)| (rules, contest("Solve it.", "> $S$", rules, sample), wanted.to_string())));
}

#[test]
fn leetcode() {
    check([
        ("a: Vec<i32>, b: Vec<i32>", "", "`1 <= n == a.length == b.length <= 9` ¦ `0 <= a[i], b[i] < 7`", "a = [1], b = [2]", "a: [0..=6; 1..=9]; b: [0..=6; len(a)]"),
        ("a: Vec<i32>", "", "`a.length == 2 * n` ¦ `1 <= n <= 4` ¦ `a[i]` is either `0` or `1`.", "a = [1,0]", "a: [0..=1; 2..=8]; require len(a) == 2 * (len(a) / 2); require 1 <= len(a) / 2; \
             require len(a) / 2 <= 4"),
        ("a: Vec<i32>, x: i32", "", "`1 <= a.length <= 9` ¦ `0 <= a[i] <= 7` ¦ `x` exists in `a`.", "a = [1], x = 1", "a: [0..=7; 1..=9]; x: 0..=7; require 0 < count(a, x)"),
        ("grid: Vec<Vec<char>>", "You are given an `m x n` matrix `grid`.", "`1 <= m, n <= 9` ¦ `grid[i][j]` is `'.'` or `'*'`.", "grid = [[\".\"]]", "let n: 1..=9; grid: grid(\"*.\", 1..=9, n)"),
        ("edges: Vec<Vec<i32>>, n: i32", "There, `edges[i] = [a_i, b_i]`.", "`2 <= n <= 9` ¦ `edges.length == n - 1` ¦ `0 <= a_i, b_i < n` ¦ `edges` represents \
             a valid tree.", "edges = [[0,1]], n = 2", "n: 2..=9; edges: tree(0..n)"),
        ("spans: Vec<Vec<i32>>", "There, spans[i] = [starti, endi].", "1 <= spans.length <= 104 ¦ 0 <= starti < endi <= 109", "spans = [[0,1]]", "spans: repeat 1..=1e4 { start: 0..=999999999, end: start + 1..=1e9 }"),
        ("root: Option<Rc<RefCell<TreeNode>>>", "", "The number of nodes in the tree is in the range `[0, 9]`. ¦ `-5 <= Node.val <= 5` ¦ \
             `root` is a binary search tree.", "root = [2,1]", "root: search_tree(-5..=5, 0..=9)"),
        ("words: Vec<String>", "", "`1 <= words.length, words[i].length <= 9` ¦ `sum(words[i].length) <= 20` ¦ \
             `words[i]` consists of lowercase letters.", "words = [\"a\"]", "words: repeat 1..=9 { s: string(\"a-z\", 1..=9) }; sum(len(s)) <= 20"),
        ("s: String", "", "`1 <= s.length <= 9` ¦ `s` consists of digits. ¦ `s` does not contain any leading zeros.", "s = \"10\"", "s: pattern(\"[1-9][0-9]*\", 1..=9)"),
        ("s: String", "", "`1 <= s.length <= 9` ¦ `s` consists of lowercase letters and spaces. ¦ The words in \
             `s` are separated by a single space.", "s = \"a b\"", "s: pattern(\"[a-z]+( [a-z]+)*\", 1..=9)"),
        ("start_node: i32", "", "`0 <= start < 5`", "start = 1", "start_node: 0..=4"),
        ("n: i32", "The test cases are generated so that the answer fits in a 32-bit integer.", "`1 <= n <= 2^31 - 1`", "n = 1", "n: 1..=2147483647 ?"),
    ].map(|(parameters, story, rules, sample, wanted)| {
        let page = format!("Solve it for me. {story}\n\nExample 1:\n\nInput: {sample}\nOutput: 1\n\n\
             Constraints:\n\n{}\n", rules.replace(" ¦ ", "\n"));
        (rules, described(&page, Some(parameters)), wanted.to_string())
    }));
}

/// In each row, the words are the Input section, and the sample has `/` between its lines.
fn check_formats(rows: &[(&'static str, &str, &str)]) {
    check(rows.iter().map(|&(input, sample, wanted)| {
        (input, contest("Solve it.", input, "All values are integers.", sample), wanted.to_string())
    }));
}

#[test]
fn queries_in_prose_and_conditional_bounds() {
    check_formats(&[
        (
            "The first line contains $q$ ($1 ≤ q ≤ 9$). Each of the next $q$ lines starts with an \
             integer $t$ ($1 ≤ t ≤ 2$). If $t = 1$, then two integers $l$ and $r$ follow \
             ($1 ≤ l ≤ r ≤ 7$). If $t = 2$, then one integer $x$ follows ($0 ≤ x ≤ 5$).",
            "2 / 1 2 3 / 2 0",
            r#"q: 1..=9; repeat q { choice { "1", l: 1..=7, r: l..=7; "2", x: 0..=5 } }"#,
        ),
        (
            "The first line contains $q$ ($1 ≤ q ≤ 9$). Each of the next $q$ lines contains $t$ \
             and $x$ ($1 ≤ t ≤ 2$, $1 ≤ x ≤ 50$). It is guaranteed that $x ≤ 5$ if $t = 2$.",
            "2 / 1 20 / 2 3",
            "q: 1..=9; repeat q { t: 1..=2, x: 1..=50; require t != 2 || x <= 5 }",
        ),
    ]);
}

#[test]
fn a_format_that_fits_in_two_ways_or_leaves_words_over_is_a_doubt() {
    let rival = "The first line contains $n$ and $m$ ($1 ≤ n, m ≤ 9$). The second line contains an \
                 array $a$ ($1 ≤ a_i ≤ 5$).";
    let [same, different] = ["2 2 / 1 2", "3 2 / 1 2"]
        .map(|sample| contest("Solve it.", rival, "All values are integers.", sample));
    assert!(same.ends_with(" !"), "{same}");
    assert_eq!(different, "n: 1..=9, m: 1..=9; a: [1..=5; m]");
    check_formats(&[(
        "The only line contains two integers $a$ and $b$ ($1 ≤ a, b ≤ 9$), followed by an integer \
         $c$ ($1 ≤ c ≤ 9$).",
        "1 2",
        "a: 1..=9, b: 1..=9 ?",
    )]);
}

#[test]
fn special_objects() {
    let n = "The first line contains an integer $n$ ($2 ≤ n ≤ 9$).";
    check(
        [
            (
                "The second line contains $n$ integers $p_1, …, p_n$, where $p_i$ is the parent of \
                 vertex $i$, or $0$ for the root. It is guaranteed that the graph is a tree.",
                "3 / 2 0 2",
                "p: parents(n, 0)",
            ),
            (
                "The second line contains $n$ integers $a_1, …, a_n$ ($1 ≤ a_i ≤ 5$). The third \
                 line contains $n$ integers $b_1, …, b_n$. It is guaranteed that $b$ is a \
                 permutation of $a$.",
                "2 / 1 4 / 4 1",
                "a: [1..=5; n]; b: shuffled(a)",
            ),
            (
                "Each of the next $n$ lines contains $a_i$ and $b_i$ ($1 ≤ a_i, b_i ≤ 2n$). It is \
                 guaranteed that $a_1, …, a_n, b_1, …, b_n$ are distinct.",
                "2 / 1 4 / 3 2",
                "repeat n { a: distinct 1..=2 * n, b: distinct 1..=2 * n }; require disjoint(a, b)",
            ),
            (
                "The second line contains $n$ integers $a_1, …, a_n$ ($1 ≤ a_i ≤ 2n$). The third \
                 line contains $n$ integers $b_1, …, b_n$ ($1 ≤ b_i ≤ 2n$). It is guaranteed that \
                 every number from $1$ to $2n$ appears exactly once in $a$ or $b$.",
                "2 / 1 4 / 3 2",
                "a: distinct [1..=2 * n; n]; b: distinct [1..=2 * n; n]; require disjoint(a, b)",
            ),
            (
                "The second line contains a string $s$ of $n$ lowercase letters, and no two \
                 adjacent letters of $s$ are equal.",
                "3 / aba",
                "s: string(\"a-z\", n); require s[i] != s[i + 1]",
            ),
            (
                "The second line contains an integer $x$ ($1 ≤ x ≤ 10^9$). It is guaranteed that \
                 $x$ does not contain the digit $0$.",
                "3 / 12",
                "x: string(\"1-9\", 1..=9)",
            ),
        ]
        .map(|(rest, sample, wanted)| {
            let found =
                contest("Solve it.", &format!("{n} {rest}"), "All values are integers.", sample);
            (rest, found, format!("n: 2..=9; {wanted}"))
        }),
    );
}

/// The sample fits the wrong reading of each, so only the grammar can tell.
#[test]
fn words_are_not_matched_without_their_subject() {
    let rows = "The first line contains $n$ ($1 ≤ n ≤ 9$). Each of the next $n$ lines contains";
    check(
        [
            (
                "$u$ and $v$ ($1 ≤ u, v ≤ 9$), denoting an edge from $u$ to $v$.",
                "1 / 1 2",
                "u: 1..=9, v: 1..=9 }",
            ),
            (
                "a string $s$ of $2$ lowercase letters, and an integer $x$ ($1 ≤ x ≤ 5$). It is \
                 guaranteed that the strings $s$ are distinct.",
                "2 / ab 1 / cd 1",
                "s: string(\"a-z\", 2), x: 1..=5 } ?",
            ),
            (
                "$x$ and $y$ ($1 ≤ x, y ≤ 9$). It is guaranteed that if there is a solution, it is \
                 unique.",
                "2 / 1 2 / 3 4",
                "x: 1..=9, y: 1..=9 } ?",
            ),
            ("$x$ ($1 ≤ x ≤ 9$, $x$ is a Fibonacci number).", "1 / 2", "x: 1..=9 } ?"),
            (
                "$x$ ($1 ≤ x ≤ 5$) and a string $s$ of length $2$, which consists of the first $n$ \
                 lowercase letters.",
                "2 / 1 ab / 1 ba",
                "x: 1..=5, s: string(\"a-z\", 2) } ?",
            ),
        ]
        .map(|(rest, sample, wanted)| {
            let found =
                contest("Solve it.", &format!("{rows} {rest}"), "All values are integers.", sample);
            (rest, found, format!("n: 1..=9; repeat n {{ {wanted}"))
        }),
    );
}

#[test]
fn leetcodes_special_objects() {
    const TREE: &str = "root: Option<Rc<RefCell<TreeNode>>>, start: i32";
    for (parameters, rules, sample, wanted) in [
        (
            "a: Vec<i32>",
            "`1 <= a.length <= 9` ¦ `0 <= a[i] <= 50` ¦ `a` is sorted and rotated between `1` and `n` times.",
            "a = [3,1,2]",
            "a: rotated sorted [0..=50; 1..=9]",
        ),
        (
            TREE,
            "The number of nodes in the tree is in the range `[1, 9]`. ¦ `1 <= Node.val <= 50` ¦ \
             `start` is the value of a node in the tree.",
            "root = [2,1], start = 1",
            "root: binary_tree(1..=50, 1..=9); start: element_of(root)",
        ),
        (
            "root: Option<Rc<RefCell<TreeNode>>>, p: Option<Rc<RefCell<TreeNode>>>",
            "The number of nodes in the tree is in the range `[1, 9]`. ¦ `1 <= Node.val <= 50` ¦ \
             `p` will exist in the tree.",
            "root = [2,1], p = 1",
            "root: binary_tree(1..=50, 1..=9); p: element_of(root)",
        ),
        (
            "a: Vec<i32>, b: Vec<i32>",
            "`a.length == b.length == 2` ¦ `0 <= a[i], b[i] <= 5` ¦ `a != b`",
            "a = [1,2], b = [3,4]",
            "a: [0..=5; 2]; b: [0..=5; len(a)]; require a != b",
        ),
    ] {
        let constraints = rules.replace(" ¦ ", "\n");
        let page = format!(
            "Solve it for me.\n\nExample 1:\n\nInput: {sample}\nOutput: 1\n\nConstraints:\n\n{constraints}\n"
        );
        assert_eq!(described(&page, Some(parameters)), wanted);
    }
}

#[test]
fn an_operation_that_needs_an_item() {
    let editor = "struct Pile {}\nimpl Pile {\nfn new() -> Self {}\nfn push(&self, x: i32) {}\n\
                  fn pop(&self) -> i32 {}\nfn top(&self) -> i32 {}\n}";
    let page = "Design a pile of numbers.\n\nExample 1:\n\nInput\n[\"Pile\",\"push\",\"top\",\"pop\"]\n\
                [[],[1],[],[]]\nOutput\n[null,null,1,1]\n\nConstraints:\n\n`1 <= x <= 9`\n\
                At most `100` calls will be made to `push`, `pop` and `top`.\n\
                `pop` and `top` will always be called on non-empty piles.\n";
    let signature = Editor::parse(editor).unwrap().signature;
    let derived = Page::read(page, true).unwrap().describe(Some(&signature), &[]).unwrap();
    let lines: Vec<&str> = derived.input.lines().map(str::trim).collect();
    assert_eq!(lines[2..5], ["adds \"push\", x: 1..=9", "removes \"pop\"", "needs \"top\""]);
    assert_eq!(derived.gaps, []);
}

#[test]
fn pythons_strings_are_letters_unless_the_statement_gives_their_length() {
    let editor = "class Solution:\n def count(self, a: List[str]) -> int:\n  pass\n";
    let signature = Editor::parse(editor).unwrap().signature;
    for (constraint, wanted) in [
        ("", "a: string(\"a-z\", 1..=9)"),
        ("`1 <= a[i].length <= 5`", "a: [string(\"a-z\", 1..=5); 1..=9]"),
    ] {
        let page = format!(
            "Count them.\n\nExample 1:\n\nInput: a = {:?}\nOutput: 6\n\nConstraints:\n\n\
             `1 <= a.length <= 9`\n`a[i]` consists of lowercase English letters.\n{constraint}",
            ["a"; 6]
        );
        let derived = Page::read(&page, true).unwrap().describe(Some(&signature), &[]).unwrap();
        assert_eq!(derived.input.trim(), wanted);
    }
}

#[test]
fn a_helper_of_a_design_is_never_called() {
    let editor = "class Pile:\n    def add(self, x: int) -> None:\n        self.tidy()\n\
                  \x20   def findTop(self) -> int:\n        pass\n\
                  \x20   def size(self) -> int:\n        pass\n\
                  \x20   def tidy(self):\n        pass\n";
    let page = "Design a tidy pile. `int size()` counts its numbers.\n\nExample 1:\n\n\
                Input\n[\"Pile\",\"add\",\"findTop\"]\n[[],[1],[]]\nOutput\n[null,null,1]\n\n\
                Constraints:\n\n`1 <= x <= 9`\nAt most `100` calls will be made in total.\n\
                There will be at least one element in the data structure before calling `findTop`.";
    let signature = Editor::parse(editor).unwrap().signature;
    let derived = Page::read(page, true).unwrap().describe(Some(&signature), &[]).unwrap();
    let lines: Vec<&str> = derived.input.lines().map(str::trim).collect();
    assert_eq!(lines[2..6], ["adds \"add\", x: 1..=9", "needs \"findTop\"", "\"size\"", "}"]);
    assert_eq!(derived.gaps, []);
}

#[test]
fn a_query_that_needs_an_item() {
    let input = "The first line contains $q$ ($1 ≤ q ≤ 9$). Each of the next $q$ lines is one of \
                 these:\n\n- `1 x` ($1 ≤ x ≤ 5$): push $x$ onto the stack;\n\
                 - `2`: pop the top element;\n- `3`: ";
    let needing = r#"adds "1", x: 1..=5; removes "2"; needs "3" } }"#;
    let unread = r#""1", x: 1..=5; "2"; "3" } } ?"#;
    check(
        [
            (
                "print the top element.",
                "the stack is not empty for queries of types 2 and 3",
                needing,
            ),
            (
                "print the top element.",
                "for each query of type 2 or 3, the tower is not empty",
                needing,
            ),
            ("clear the stack.", "the stack is not empty for queries of type 2", unread),
            (
                "print the size.",
                "the stack has at least two elements before a query of type 2",
                unread,
            ),
        ]
        .map(|(third, promise, wanted)| {
            let input = format!("{input}{third}\n\nIt is guaranteed that {promise}.");
            let found =
                contest("Solve it.", &input, "All values are integers.", "3 / 1 4 / 2 / 1 2");
            (promise, found, format!("q: 1..=9; repeat q {{ choice {{ {wanted}"))
        }),
    );
}

#[test]
fn a_story_that_says_what_all_elements_but_one_are_is_not_passed_over() {
    let input = r"The first line contains $n$ ($3 \le n \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).";
    let read = |story: &str| contest(story, input, "All values are integers.", "3 / 1 1 2");
    assert!(
        read("You are given an array in which all elements are equal except one.").ends_with('?')
    );
    assert!(read("It is known that all its elements are equal except one.").ends_with('?'));
    assert!(
        !read("You are given an array. Find the sum of all elements except one.").ends_with('?')
    );
}
