//! Each bug in `testdata/planted` is found, and shrinks to its `.minimal` input.
//!
//! The programs are compiled into this test, so none has to be built or started. They get a
//! `println!` and an `Input::stdin` that work on strings.

use super::simulation::{STARTUP, Simulation};
use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

thread_local! {
    static INPUT: RefCell<String> = RefCell::default();
    static OUTPUT: RefCell<String> = RefCell::default();
}

/// Stands in for the library that the programs use.
mod solutions {
    pub struct Input(std::vec::IntoIter<String>);

    impl Input {
        pub fn stdin() -> Input {
            let words: Vec<_> = super::INPUT.take().split_whitespace().map(String::from).collect();
            Input(words.into_iter())
        }

        pub fn read<T: Readable>(&mut self) -> T {
            T::read(self)
        }

        pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
            (0..count).map(|_| self.read()).collect()
        }

        pub fn index(&mut self) -> usize {
            self.read::<usize>() - 1
        }

        pub fn bytes(&mut self) -> Vec<u8> {
            self.read::<String>().into_bytes()
        }

        pub fn chars(&mut self) -> Vec<char> {
            self.read::<String>().chars().collect()
        }

        pub fn grid(&mut self, rows: usize) -> Vec<Vec<u8>> {
            (0..rows).map(|_| self.bytes()).collect()
        }
    }

    pub trait Readable {
        fn read(input: &mut Input) -> Self;
    }

    macro_rules! readable_words {
        ($($word:ty),*) => {$(
            impl Readable for $word {
                fn read(input: &mut Input) -> $word {
                    input.0.next().unwrap().parse().unwrap()
                }
            }
        )*};
    }

    readable_words!(usize, i64, String);

    impl<A: Readable, B: Readable> Readable for (A, B) {
        fn read(input: &mut Input) -> (A, B) {
            (input.read(), input.read())
        }
    }
}

macro_rules! println {
    ($($arguments:tt)*) => {
        print_line(format!($($arguments)*))
    };
}

fn print_line(line: String) {
    OUTPUT.with_borrow_mut(|output| *output += &(line + "\n"));
}

/// The `main` of a program of a planted problem.
macro_rules! program {
    ($folder:literal, $name:expr) => {{
        #[allow(clippy::all)]
        mod program {
            use super::{print_line, solutions};
            include!(concat!("../../../../../testdata/planted/", $folder, "/", $name, ".rs"));
            pub const MAIN: fn() = main;
        }
        program::MAIN
    }};
}

macro_rules! planted {
    ($($test:ident: $folder:literal, [$($bug:literal),*];)*) => {$(
        #[test]
        fn $test() {
            let problem = Planted::new($folder, program!($folder, "brute"));
            problem.assert_passes(program!($folder, "main"));
            $(problem.assert_shrinks($bug, program!($folder, concat!("bugs/", $bug)));)*
            problem.assert_has_only(&[$($bug),*]);
        }
    )*};
}

planted! {
    bugs_in_brackets_are_found: "brackets", ["left_open", "only_counts"];
    bugs_in_coins_are_found: "coins", ["greedy", "strict"];
    bugs_in_diameter_are_found: "diameter", ["height", "parent_first"];
    bugs_in_equal_pairs_are_found: "equal-pairs", ["counts_repeats", "not_reset"];
    bugs_in_islands_are_found: "islands", ["diagonals", "never_up"];
    bugs_in_max_subarray_are_found: "max-subarray", ["all_negative", "skips_last"];
    bugs_in_occurrences_are_found: "occurrences", ["misses_end", "no_overlap"];
    bugs_in_palindrome_are_found: "palindrome", ["odd_only"];
    bugs_in_range_sums_are_found: "range-sums", ["open_left"];
    bugs_in_rising_are_found: "rising", ["allows_equal", "greedy"];
    bugs_in_shortest_path_are_found: "shortest-path", ["first_visit", "one_way", "small_infinity"];
}

/// This bug shows only in a build that wraps on overflow, so `tests/cli/stress.rs` tries it.
const NEEDS_JUDGE_BUILD: &str = "overflow";

struct Planted {
    folder: PathBuf,
    brute: fn(),
}

impl Planted {
    fn new(name: &str, brute: fn()) -> Planted {
        let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata/planted");
        Planted { folder: all.join(name), brute }
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.folder.join(path)).unwrap()
    }

    fn simulation(&self, solution: fn()) -> Simulation<'_> {
        let settings: toml_edit::DocumentMut = self.read("problem.toml").parse().unwrap();
        let mut simulation = Simulation::new(
            settings["input"].as_str().unwrap(),
            |input| output_of(self.brute, input),
            move |input| output_of(solution, input),
        );
        simulation.brute_time = cubic_time;
        simulation
    }

    fn assert_passes(&self, solution: fn()) {
        let result = self.simulation(solution).run_rounds(1, 150);
        assert!(result.failure.is_none(), "{}", result.input());
    }

    fn assert_shrinks(&self, bug: &str, solution: fn()) {
        let input = self.simulation(solution).run_rounds(1, 3000).input();
        assert_eq!(input, self.read(&format!("bugs/{bug}.minimal")), "{bug}");
    }

    /// Fails if the folder has a bug that the table above leaves out.
    fn assert_has_only(&self, bugs: &[&str]) {
        for entry in fs::read_dir(self.folder.join("bugs")).unwrap() {
            let path = entry.unwrap().path();
            let bug = path.file_stem().unwrap().to_str().unwrap();
            assert!(bugs.contains(&bug) || bug == NEEDS_JUDGE_BUILD, "{bug} is not tried");
        }
    }
}

fn output_of(main: fn(), input: &str) -> String {
    INPUT.set(input.to_string());
    main();
    OUTPUT.take()
}

/// The slowest of the brute forces are cubic. An input of 1000 bytes takes a second.
fn cubic_time(input: &str) -> Duration {
    STARTUP + Duration::from_nanos((input.len() as u64).saturating_pow(3))
}
