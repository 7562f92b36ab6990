//! LeetCode's text in Python, C++ and Java.

use crate::support::{Place, has};

/// A language: its extension, the tool that it needs, and a solution in which `BODY` is missing.
struct Language(&'static str, &'static str, &'static str);

const PYTHON: Language = Language(
    "py",
    "python3",
    "class Solution:\n    calls = 0\n    def total(self, nums: List[int]) -> int:\n        BODY\n",
);
const CPP: Language = Language(
    "cpp",
    "g++",
    "int calls;\nclass Solution {\npublic:\n    int total(vector<int>& nums) { BODY }\n};\n",
);
const JAVA: Language = Language(
    "java",
    "javac",
    "class Solution {\n    static int calls;\n\n    public int total(int[] nums) { BODY }\n}\n",
);

const RIGHT: [(Language, &str); 3] = [
    (PYTHON, "print('seen'); return sum(nums)"),
    (CPP, "cout << \"seen\"; return accumulate(nums.begin(), nums.end(), 0);"),
    (JAVA, "System.out.print(\"seen\"); return Arrays.stream(nums).sum();"),
];

const PAGE: &str = "Return the sum of `nums`.\n\nExample 1:\n\nInput: nums = [1,2]\nOutput: 3\n\n\
    Example 2:\n\nInput: nums = [4]\nOutput: 4\n\n\
    Constraints:\n\n`1 <= nums.length <= 50`\n`0 <= nums[i] <= 9`\n";

impl Language {
    /// `BODY` is on line 4 in every language.
    fn text(&self, body: &str) -> String {
        self.2.replace("BODY", body)
    }

    /// A workspace whose problem `p` is made from the page. It is `None` if the tool is missing.
    fn problem(&self, body: &str) -> Option<Place> {
        has(self.1).then(|| {
            let place = Place::new();
            place.write("page.txt", PAGE);
            place.feed("new p --page page.txt --leetcode -", &self.text(body)).exits(0);
            place
        })
    }

    fn main(&self) -> String {
        format!("problems/p/main.{}", self.0)
    }
}

#[test]
fn the_editors_text_is_checked_run_and_given_back_unchanged() {
    for (language, body) in RIGHT {
        let Some(place) = language.problem(body) else { continue };
        assert_eq!(place.read(&language.main()), language.text(body));
        place.run("check p").exits(0).says("2 of 2 accepted").says("seen");
        assert_eq!(place.feed("run p", "nums = [5,6]").exits(0).says("seen").stdout, "11\n");
        assert_eq!(place.run("bundle p").exits(0).stdout, language.text(body));
    }
}

#[test]
fn errors_point_at_the_users_line() {
    for (language, crash, detail, typo) in [
        (PYTHON, "print('seen'); return nums[9]", "IndexError", "return )"),
        (CPP, "cout << \"seen\"; return nums[nums.size()];", "heap-buffer-overflow", "return x;"),
        (JAVA, "System.out.print(\"seen\"); return nums[9];", "ArrayIndexOutOf", "return x;"),
    ] {
        let Some(place) = language.problem(crash) else { continue };
        let is_at_line = |text: String| {
            let places = [":4", "\", line 4"].map(|line| format!("main.{}{line}", language.0));
            assert!(places.iter().any(|place| text.contains(place)), "{text}");
            assert!(!text.to_lowercase().contains("driver"), "{text}");
        };
        is_at_line(place.run("check p").exits(1).says("RE").says(detail).says("seen").text());
        is_at_line(
            place.write(&language.main(), language.text(typo)).run("check p").says("CE").text(),
        );
    }
}

#[test]
fn an_overflow_in_cpp_is_a_runtime_error() {
    let Some(place) = CPP.problem("return nums[0] + INT_MAX;") else { return };
    place.check().gives("example-1", "RE", "signed integer overflow");
}

#[test]
fn cpp_that_only_leetcodes_compiler_accepts_is_built_too() {
    let body = "int n = nums.size(); int memo[n][n + 1]; memset(memo, -1, sizeof(memo)); \
        std::vector<pair<int, int>> none[n];\n\
        auto sum = [&](this auto&& self, int from) -> int {\n\
            if (from == n) return none[0].size();\n\
            return memo[from][n] = memo[from][n] + 1 + nums[from] + self(from + 1);\n\
        };\n\
        return sum(0);";
    let Some(place) = CPP.problem(body) else { return };
    place.run("check p").exits(0);
    assert_eq!(place.run("bundle p").stdout, CPP.text(body));
    place.write(&CPP.main(), CPP.text(&body.replace("+ 1 + nums", "+ INT_MIN + nums")));
    place.check().gives("example-1", "RE", "main.cpp:7");
}

#[test]
fn python_may_recurse_deeply_but_must_return_its_type() {
    let deep = "down = cache(lambda n: n and down(n - 1)); return down(100000) + sum(nums)";
    let Some(place) = PYTHON.problem(deep) else { return };
    place.run("check p").exits(0);
    place.write(&PYTHON.main(), PYTHON.text("pass")).check().gives("example-1", "WA", "null");
    place.write(&PYTHON.main(), PYTHON.text("return sum(nums) / 1"));
    place.check().gives("example-1", "WA", "3.0");
}

#[test]
fn a_value_that_lasts_from_case_to_case_is_found_and_explained() {
    for (language, body) in [
        (PYTHON, "Solution.calls += sum(nums); return Solution.calls"),
        (CPP, "for (int number : nums) calls += number; return calls;"),
        (JAVA, "for (int number : nums) calls += number; return calls;"),
    ] {
        let Some(place) = language.problem(body) else { continue };
        let ran = place.check().exits(1).gives("example-1", "AC", "");
        ran.gives("example-2", "WA", "passes alone, and fails after another");
    }
}

#[test]
fn languages_mix_in_one_search() {
    let wrong = "return Arrays.stream(nums).distinct().sum();";
    let (Some(place), true) = (JAVA.problem(wrong), has("python3")) else { return };
    place.write("problems/p/brute.py", PYTHON.text("return sum(nums)"));
    place.run("stress p --seed 1").exits(1).says("expected 2, found 1");
    assert_eq!(place.read("problems/p/tests/stress-1.in").trim(), "[1,1]");
    place.write(
        "a.rs",
        "impl Solution { pub fn total(nums: Vec<i32>) -> i32 { nums.iter().sum() } }",
    );
    place.run("stress p --solution a.rs --seed 1 --iterations 50").exits(0);
}

#[test]
fn an_answer_that_the_solutions_type_cannot_hold_is_no_failure() {
    let (Some(place), true) = (JAVA.problem("return Arrays.stream(nums).sum();"), has("python3"))
    else {
        return;
    };
    place.settings("input = \"nums: [0..=2e9; 1..=9]\"");
    place.write("problems/p/brute.py", PYTHON.text("return sum(nums)"));
    place.run("stress p --seed 1 --iterations 200").exits(0).says("is no 32-bit integer");
}

#[test]
fn a_search_blames_no_input_for_what_an_earlier_one_left() {
    let Some(place) = PYTHON.problem("return sum(nums)") else { return };
    let keeps = PYTHON.text("Solution.calls += 1; return sum(nums) + Solution.calls // 9");
    let search = "stress p --seed 1 --iterations 60 --jobs 1";
    place.write("problems/p/brute.py", &keeps).run(search).exits(0).never_says("keeps its value");
    place.write("problems/p/brute.py", PYTHON.text("return sum(nums)"));
    place.write(&PYTHON.main(), &keeps).run(search).says("No failure").says("keeps its value");
}

#[test]
fn a_search_finds_a_crash_and_a_loop_in_a_shared_process() {
    for (body, verdict) in [("assert len(nums) < 3", "RE"), ("while len(nums) > 2: pass", "TLE")] {
        let Some(place) = PYTHON.problem(&format!("{body}\n        return sum(nums)")) else {
            return;
        };
        place.write("problems/p/brute.py", PYTHON.text("return sum(nums)"));
        let settings = place.read("problems/p/problem.toml").replace("\"2s\"", "\"500ms\"");
        place.settings(&settings).run("stress p --seed 1").exits(1).says(verdict);
        assert_eq!(place.read("problems/p/tests/stress-1.in").matches(',').count(), 2);
    }
}

#[test]
fn a_brute_force_and_a_checker_start_from_the_signature_in_any_language() {
    let Some(place) = PYTHON.problem("return 3") else { return };
    for (Language(extension, tool, _), name, header) in [
        (PYTHON, "python", "def total(self, nums: List[int]) -> int:"),
        (CPP, "cpp", "total(vector<"),
        (JAVA, "java", "[] nums)"),
    ] {
        if !has(tool) {
            continue;
        }
        let [brute, checker] = ["brute", "checker"].map(|role| {
            place.run(&format!("add p --program {role} --lang {name}")).exits(0);
            format!("problems/p/{role}.{extension}")
        });
        assert!(place.read(&brute).contains(header), "{}", place.read(&brute));
        place.check().gives("example-1", "AC", "").gives("example-2", "WA", "");
        for file in [brute, checker] {
            std::fs::remove_file(place.root.join(file)).unwrap();
        }
    }
}

#[test]
fn a_whole_program_with_a_class_of_that_name_reads_its_own_input() {
    let Some(place) = PYTHON.problem("return 0") else { return };
    let program = PYTHON.text("return 0").replace("List[int]", "list")
        + "print(sum(eval(input().split('=')[-1])))";
    place.write("a.py", &program).run("check p --solution a.py").exits(0);
    place
        .write("a.py", program.replace("sum(", "len("))
        .run("check p --solution a.py")
        .says("ran as a whole program");
    let opens = "import sys\ninput = sys.stdin.readline\nopen('log', 'w')\n".to_string();
    place
        .write("a.py", opens + &PYTHON.text("return sum(nums)"))
        .run("check p --solution a.py")
        .exits(0);
}

#[test]
fn a_runaway_recursion_is_a_stack_overflow() {
    for (language, body) in
        [(PYTHON, "return 1 + self.total(nums)"), (JAVA, "return 1 + total(nums);")]
    {
        let Some(place) = language.problem(body) else { continue };
        let ran = place.run("check p --case example-1 --time-limit 20s --format json");
        ran.gives("example-1", "RE", "stack overflow");
    }
}

#[test]
fn a_class_of_nodes_that_leetcode_supplies_is_left_out() {
    for (Language(extension, tool, _), own, solution) in [
        (
            PYTHON,
            "class ListNode:\n    val = 0\n",
            "class Solution:\n def f(self, a: ListNode) -> ListNode:\n  return a.next\n",
        ),
        (
            CPP,
            "struct ListNode { int val; };\n",
            "class Solution {\npublic:\n ListNode* f(ListNode* a) { return a->next; }\n};\n",
        ),
        (
            JAVA,
            "class ListNode { int val; }\n",
            "class Solution { public ListNode f(ListNode a) { return a.next; } }\n",
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let place = Place::new();
        place.write(&format!("problems/p/main.{extension}"), format!("{own}{solution}"));
        place.case("1", "[1,2]", "[2]").run("bundle p").exits(0).says(solution).never_says("val");
        place.run(&format!("add p --program checker --lang {extension}")).exits(0);
        place.check().gives("1", "WA", "no rules yet");
    }
}

#[test]
fn a_page_of_arguments_says_that_it_needs_the_editors_text() {
    let place = Place::new();
    place.feed("new p --page -", PAGE).exits(2).says("--leetcode FILE");
    assert!(place.list("problems").is_empty());
}
