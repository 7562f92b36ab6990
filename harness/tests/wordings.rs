//! Sentences about the output, each with the settings that it gives.

use harness::page::Page;

/// The keys that are set, and the tolerances.
fn settings(page: &str, is_function: bool) -> String {
    let judging = Page::read(page, is_function).unwrap().judging;
    let keys = judging.reasons.iter().map(|reason| reason.key).filter(|key| *key != "tolerance");
    let errors =
        [("absolute", judging.absolute_tolerance), ("relative", judging.relative_tolerance)];
    let errors =
        errors.into_iter().filter_map(|(kind, error)| Some(format!("{kind} {:e}", error?)));
    keys.map(str::to_string).chain(errors).collect::<Vec<_>>().join(" ")
}

/// In each row, `/` parts the lines of the sample's answer.
fn check(rows: &[(&str, &str, &str, &str)]) {
    let wrong = rows.iter().filter_map(|(story, output, answer, wanted)| {
        let answer = answer.replace(" / ", "\n");
        let page = format!(
            "# A\n\nHere is the task. {story}\n\n## Input\n\nThe only line contains $n$.\n\n\
             ## Output\n\n{output}\n\n```input1\n1\n```\n\n```output1\n{answer}\n```\n"
        );
        let found = settings(&page, false);
        (found != *wanted).then(|| format!("{story} {output}\n   gives {found}\n     not {wanted}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn order() {
    const BOTH: &str = "any_order any_inner_order";
    check(&[
        ("", "Print the divisors in any order.", "1 2 4", BOTH),
        ("", "Print the divisors. Their order does not matter.", "1 2 4", BOTH),
        (
            "",
            "Print the names, one per line. They can be printed in any order.",
            "a / b",
            "any_order",
        ),
        ("", "Print $k$, and then the pairs in any order.", "2 / 1 2 / 3 4", "several_answers"),
        (
            "",
            "For each test case, print the divisors in any order.",
            "1 2 / 1 3",
            "several_answers",
        ),
        ("", "Print YES, and then the indices in any order.", "YES / 1 2", "several_answers"),
        ("", "Print the pairs in any order.", "1 2 / 3 4", "any_order several_answers"),
        ("", "Print the teams sorted by score. Print ties in any order.", "3 1", "several_answers"),
        ("", "Print the even numbers in any order, and then the others.", "2 1", "several_answers"),
        ("You can print the pages in any order.", "Print the time of each page.", "3 7", ""),
        ("You can do the moves in any order.", "Print the two scores.", "3 7", ""),
        ("The cards are given in any order.", "Print the two scores.", "3 7", ""),
        ("", "Print the two scores after playing the cards in any order.", "3 7", ""),
        ("", "Print the two scores that you get by playing the cards in any order.", "3 7", ""),
        ("", "Print the scores of the two players, who move in any order.", "3 7", ""),
        ("", "Print the scores of the two players. The moves may be made in any order.", "3 7", ""),
        ("", "Print the two scores. The order of the moves does not matter.", "3 7", ""),
        ("", "Do not print them in any order other than the given one.", "3 7", ""),
    ]);
}

#[test]
fn letter_case() {
    check(&[
        ("", "Print YES or NO (case insensitive).", "YES", "ignore_case"),
        ("", "You may print each letter in any case (upper or lower).", "YES", "ignore_case"),
        ("", "Each character may be either uppercase or lowercase.", "YES", "ignore_case"),
        ("", "The output is not case-sensitive.", "YES", "ignore_case"),
        ("", "The judge is case-sensitive.", "YES", ""),
        ("", "YES and NO are case-insensitive. However, the word is case-sensitive.", "YES", ""),
        ("", "Letter case is ignored.", "YES", "ignore_case"),
        ("", "You can print each letter either upper- or lowercase.", "YES", "ignore_case"),
        ("You can print `YES` and `NO` in any case.", "Print the answer.", "YES", "ignore_case"),
        ("", "The case of the letters in `YES` and `NO` does not matter.", "YES", "ignore_case"),
        ("", "You may print the first line of each test case in any case.", "YES", "ignore_case"),
        ("", "You can choose the case of each letter.", "YES", "ignore_case"),
        ("Vasya can write each letter in any case.", "Print his word.", "Bob", ""),
        ("", "Print the matching names. The search is case-insensitive.", "Bob", ""),
        ("He wins in any case.", "Print his name.", "Bob", ""),
        ("", "Print the name of the player who wins in any case.", "Bob", ""),
        ("The names are case-insensitive.", "Print the name.", "Bob", ""),
        ("", "Print the word, which is written in uppercase or lowercase letters.", "Bob", ""),
    ]);
}

#[test]
fn tolerance() {
    const BOTH: &str = "absolute 1e-6 relative 1e-6";
    check(&[
        (
            "",
            "Your answer is correct if its absolute or relative error is at most $10^{-6}$.",
            "0.5",
            BOTH,
        ),
        ("", "The relative or absolute error must not exceed 1e-6.", "0.5", BOTH),
        ("", r"It is accepted if $\frac{|a - b|}{\max(1, b)} \le 10^{-6}$.", "0.5", BOTH),
        ("", "Print it with a relative error of at most 0.001.", "0.5", "relative 1e-3"),
        ("", "Print the area to within $10^{-4}$.", "0.5", "absolute 1e-4"),
        (
            "",
            "The area printed is judged correct if its absolute error is 1e-4 or less.",
            "0.5",
            "absolute 1e-4",
        ),
        (
            "",
            "Print both chances; the absolute error must not exceed 1e-4.",
            "0.5",
            "absolute 1e-4",
        ),
        (
            "Answers within $10^{-5}$ of ours are accepted.",
            "Print the area.",
            "0.5",
            "absolute 1e-5",
        ),
        (
            "",
            "Print it with an absolute error of $10^{-4}$ or a relative error of $10^{-7}$.",
            "0.5",
            "absolute 1e-4 relative 1e-7",
        ),
        ("We test a part. It is accepted if its error is at most 0.01.", "Print 1.", "1", ""),
        ("Each reading has an error of 0.01.", "Print the total.", "1250", ""),
        ("A part is accepted if its error is at most 0.01.", "Print their number.", "1250", ""),
        ("", "Print the number of parts with an error of at most 0.01.", "1250", ""),
        ("", "Print how many points lie within 0.05 of the line.", "1250", ""),
    ]);
}

#[test]
fn several_answers() {
    const SET: &str = "several_answers";
    check(&[
        ("", "If there are several, print any of them.", "1", SET),
        ("", "If multiple solutions exist, any of them will be accepted.", "1", SET),
        ("", "If the answer is not unique, you may output whichever you like.", "1", SET),
        ("Build a grid with no equal neighbours.", "Print $n$ lines: the grid.", "12 / 21", SET),
        ("", r"Print $k$ ($0 \le k \le 2n$), and then $k$ lines with the swaps.", "1 / 1 2", SET),
        ("", "If it is impossible, print -1. Otherwise, print $n$ integers.", "1 2", SET),
        ("", "Print the parts. Note that `2 1` is also accepted.", "1 2", SET),
        ("", "Print the winner. Ties may be broken arbitrarily.", "Bob", SET),
        ("Show one way to tile the board.", "Print the tiling.", "12 / 21", SET),
        ("He often forgets to flush the output.", "Print the time.", "1", ""),
        ("Construct the lexicographically smallest list.", "Print $n$ integers.", "1 2", ""),
        ("Choose any two cards, and merge them.", "Print the least cost.", "1", ""),
        ("Can you construct a square?", "Print YES or NO.", "YES", ""),
        ("", "If there are several answers, print the smallest one.", "1", ""),
        ("", "Print the largest sum of any valid choice.", "1", ""),
        ("", "Do not print any extra spaces.", "1", ""),
        ("This is an interactive task.", "Print any guess.", "1", "interactive"),
    ]);
}

#[test]
fn functions() {
    for (story, answer, wanted) in [
        ("You may return the answer in any order.", "[1,2]", "any_order"),
        ("Return all the words that match in any order.", "[1,2]", "any_order"),
        (
            "The order of the output and the order of the triplets does not matter.",
            "[[1],[2]]",
            "any_order any_inner_order",
        ),
        ("The numbers within each group can be in any order.", "[[1],[2]]", "any_inner_order"),
        ("Return the answer in any order that satisfies this.", "[1,2]", "several_answers"),
        ("Return the best two scores if you can play the cards in any order.", "[1,2]", ""),
        ("You may do the tasks in any order. Return their times.", "[1,2]", ""),
        (
            "Answers within <code>10<sup>-5</sup></code> will be accepted.",
            "0.5",
            "absolute 1e-5 relative 1e-5",
        ),
        (
            "Return the values sorted by size. Ties may be returned in any order.",
            "[1,2]",
            "several_answers",
        ),
        ("This is an interactive problem. Return the index.", "1", ""),
        ("Return the root.", "[1,2]\nExplanation: [2,1] is also accepted.", "several_answers"),
        (
            "Return the root.",
            "[1,2]\nExplanation: [2,1] is also a valid answer.",
            "several_answers",
        ),
        ("Return all possible subsets, in any order.", "[[1],[]]", "any_order any_inner_order"),
        (
            "Return them in any order.",
            "[1,2]\nExplanation: [2,1] is also a valid answer.",
            "any_order",
        ),
        ("Return all possible subsets.", "[[1],[]]", ""),
        ("Return all possible permutations in any order.", "[[1,2],[2,1]]", "any_order"),
        (
            "Given some words, group the anagrams together. Return them in any order.",
            "[[\"ab\",\"ba\"]]",
            "any_order any_inner_order",
        ),
        ("You may return the rest in any order.", "2, nums = [1,2,_]", "any_order"),
        ("你可以按任意顺序返回答案。", "[1,2]", "any_order"),
    ] {
        let page =
            format!("Here is the task. {story}\n\nExample 1:\n\nInput: n = 1\nOutput: {answer}\n");
        assert_eq!(settings(&page, true), wanted, "{story}");
    }
}
