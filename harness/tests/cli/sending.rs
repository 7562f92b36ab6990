//! The file that is sent behaves as the solution that was judged, or the user is told.

use crate::support::{Place, Ran, has};

const CODEFORCES: &str = "source = 'https://codeforces.com/contest/1/problem/A'\n";
const RUN_RUST: &str = "rustc --edition=2024 main.rs && ./main";

fn solving(file: &str, source: &str, answer: &str) -> Place {
    let place = Place::new();
    place.write(&format!("problems/p/{file}"), source).case("1", "", answer);
    place
}

/// Adds the path crate `name`. `rest` ends the table of its package.
fn add_crate(place: &Place, name: &str, rest: &str, library: &str) {
    let package = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    place.write(&format!("{name}/Cargo.toml"), package + rest);
    place.write(&format!("{name}/src/lib.rs"), library);
    let dependency = format!("[dependencies]\n{name}.path = '../{name}'");
    let manifest = place.read("solutions/Cargo.toml").replace("[dependencies]", &dependency);
    place.write("solutions/Cargo.toml", manifest);
}

#[test]
fn a_file_that_behaves_differently_is_refused_with_the_case() {
    let source = "fn main() { println!(\"{}\", if cfg!(ONLINE_JUDGE) { 2 } else { 1 }) }";
    let place = solving("main.rs", source, "1");
    place.settings(CODEFORCES).check().exits(0);
    let refused = place.run("bundle p").exits(1).says("case `1`").says("gets WA");
    refused.says("online_judge = true");
    place.configure("submit = ['no-such-command']\n");
    place.run("submit p").exits(1).says("Not submitted: the file to send behaves differently");

    std::fs::remove_file(place.root.join("problems/p/tests/1.out")).unwrap();
    place.run("bundle p").exits(1).says("prints something else");
    // It is no fault if only the file for the judge is right.
    place.case("1", "", "2").run("bundle p").exits(0);
}

#[test]
fn a_solution_that_differs_from_itself_is_not_blamed_on_the_bundle() {
    let source = "fn main() { solutions::Output::stdout().line(std::process::id()) }";
    solving("main.rs", source, "0").run("bundle p").exits(0).never_says("warning:");
}

#[test]
fn stripping_is_given_up_if_it_changes_the_output() {
    let source =
        format!("// {}\n\nfn main() {{ println!(\"{{}}\", line!()) }}", "x".repeat(60_000));
    let place = solving("main.rs", &source, "3");
    let bundled = place.run("bundle p").exits(0).says("keeps its comments and spaces");
    assert_eq!(bundled.says("over CodeChef's limit").stdout.trim_end(), source);
}

#[test]
fn leetcodes_text_is_run_too() {
    let source = "impl Solution { pub fn f(n: i32) -> i32 { n + cfg!(ONLINE_JUDGE) as i32 } }";
    let place = solving("main.rs", source, "");
    place.case("1", "1", "1").run("bundle p").exits(0).never_says("warning:");
    place
        .configure("judges.LeetCode.online_judge = true\n")
        .run("bundle p")
        .exits(1)
        .says("gets WA");
}

#[test]
fn the_limit_on_size_is_for_the_stripped_file() {
    let source = format!("// {}\nfn main() {{ println!(\"1\") }}", "x".repeat(150));
    solving("main.rs", &source, "1").settings("source_limit = '120B'").check().exits(0);
}

#[test]
fn fastout_buffers_what_the_users_own_macros_print() {
    let source = "use proconio::fastout;
        macro_rules! yes { () => { println!(\"Yes\") } }
        #[fastout]
        fn main() { println!(\"1\"); yes!(); print!(\"2\"); println!(); }";
    let place = solving("main.rs", source, "1 Yes 2");
    // This stands in for the attribute, which without a buffer prints in the same order.
    let attribute = "use proc_macro::TokenStream;
        #[proc_macro_attribute] pub fn fastout(_: TokenStream, f: TokenStream) -> TokenStream { f }";
    place.write("derive/src/lib.rs", attribute).write(
        "derive/Cargo.toml",
        "[package]\nname = 'proconio-derive'\nedition = '2021'\n[lib]\nproc-macro = true",
    );
    let needs = "[dependencies]\nproconio-derive.path = '../derive'";
    add_crate(&place, "proconio", needs, "pub use proconio_derive::fastout;");
    assert_eq!(place.settings(CODEFORCES).bundle_alone("", "main.rs", RUN_RUST).1, "1\nYes\n2\n");
}

#[test]
fn an_exported_macro_has_the_features_and_the_root_of_its_caller() {
    let source = "const N: u8 = 1; fn main() { mine::show!(); mine::own(); }";
    let place = solving("main.rs", source, "1 local");
    // With no case, nothing but the bundler itself keeps the file right.
    std::fs::remove_dir_all(place.root.join("problems/p/tests")).unwrap();
    let library = "pub const N: u8 = 2;
        #[macro_export] macro_rules! show { () => { $crate::debug!(); println!(\"{}\", crate::N) } }
        #[macro_export] macro_rules! debug { () => {
            if cfg!(feature = \"local\") { println!(\"debug\") }
            #[cfg(feature = \"local\")] println!(\"more\");
        } }
        pub fn own() { if cfg!(feature = \"local\") { println!(\"local\") } }";
    add_crate(&place, "mine", "[features]\ndefault = ['local']\nlocal = []", library);
    assert_eq!(place.run("run p").exits(0).stdout, "1\nlocal\n");
    assert_eq!(place.bundle_alone("", "main.rs", RUN_RUST).1, "1\nlocal\n");

    place.write("mine/src/lib.rs", library.replace("own() {", "own() { debug!();"));
    place.run("bundle p").exits(2).says("mine/src/lib.rs:4").says("`debug`");
}

#[test]
fn an_impl_stays_under_any_name_for_its_type() {
    let library = "pub mod io { pub struct Buf(pub u8); pub type B = Buf; pub use self::Buf as C; }
        mod flush { IMPL }
        pub fn unused() {}";
    let body = "{ fn drop(&mut self) { println!(\"{}\", self.0) } }";
    for written in [
        format!("impl Drop for super::io::B {body}"),
        format!("use super::io::C as D; impl Drop for D {body}"),
        format!("struct Buf; impl Drop for super::io::Buf {body}"),
        format!("const _: () = {{ impl Drop for super::io::Buf {body} }};"),
    ] {
        let place = solving("main.rs", "fn main() { let _out = solutions::io::Buf(7); }", "7");
        place.write("solutions/src/lib.rs", library.replace("IMPL", &written)).check().exits(0);
        let (text, printed) = place.bundle_alone("", "main.rs", RUN_RUST);
        assert_eq!((printed.as_str(), text.contains("unused")), ("7\n", false), "{text}");
    }
}

#[test]
fn a_header_from_this_machines_search_path_is_joined_unless_the_judge_has_it() {
    if !has("g++") {
        return;
    }
    let source = "#include <cstdio>\n#include \"mine/five.hpp\"\n#include <atcoder/one>\n\
        int main() { printf(\"%d\", FIVE + ONE); }";
    let place = solving("main.cpp", source, "6");
    place.write("far/mine/five.hpp", "#define FIVE 5").write("far/atcoder/one", "#define ONE 1");
    let run = |arguments: &str| {
        Ran::of(place.command(arguments).env("CPLUS_INCLUDE_PATH", place.root.join("far")))
    };
    run("check p").exits(0);
    run("bundle p").exits(0).says("define FIVE").says("define ONE");
    place.settings("source = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'");
    run("bundle p").exits(0).says("define FIVE").says("#include <atcoder/one>");

    // The bundler cannot follow a macro, and building alone shows that.
    let hidden = "#define NAME <mine/five.hpp>\n#include NAME\nint main() { return FIVE - 5; }";
    place.write("problems/p/main.cpp", hidden);
    run("bundle p").exits(1).says("not as one file");
}

#[test]
fn a_file_beside_the_source_never_hides_a_standard_header() {
    if has("g++") {
        let source = "#include <queue>\n#include <stdio.h>\n\
            int main() { printf(\"%d\", int(std::queue<int>().size())); }";
        let place = solving("main.cpp", source, "0");
        place.write("problems/p/queue", b"\x7fELF\0\0").write("problems/p/stdio.h", "#error no");
        place.check().exits(0);
    }
}

#[test]
fn a_python_module_from_this_machines_folders_is_never_sent_in_silence() {
    if !has("python3") {
        return;
    }
    let source = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/../../lib')\n\
        import five\nprint(five.FIVE)";
    let place = solving("main.py", source, "5");
    place.write("lib/five.py", "FIVE = 5").check().gives("1", "RE", "`include`");

    place.write("problems/p/main.py", "import five\nprint(five.FIVE)");
    let run = |arguments: &str| {
        Ran::of(place.command(arguments).env("PYTHONPATH", place.root.join("lib")))
    };
    run("check p").exits(0);
    run("bundle p").exits(1).says("gets RE");
    place.configure("include = ['lib']\n");
    run("bundle p").exits(0).says("FIVE = 5");
}

#[test]
#[cfg(unix)]
fn a_save_while_submitting_leaves_one_text_for_the_check_and_the_judge() {
    for saved in ["main.rs", "value.rs"] {
        let main = "mod value; fn main() { println!(\"{}\", value::N + 0) }";
        let place = solving("main.rs", main, "1").unshared();
        place.write("problems/p/value.rs", "pub const N: u8 = 0 + 0;");
        let file = place.root.join("problems/p").join(saved);
        place.write("next", std::fs::read_to_string(&file).unwrap().replace("+ 0", "+ 1"));
        // The compiler saves the right text over the wrong one, when it first gets the solution.
        let save = format!("mv '{}' '{}'", place.root.join("next").display(), file.display());
        place.script(
            "saving-rustc",
            &format!("case $* in *main.rs*) {save} 2>&-;; esac\nexec rustc \"$@\""),
        );
        place.configure("submit = ['cp', '{file}', 'sent.rs']\n");
        Ran::of(place.command("submit p").env("RUSTC", place.root.join("saving-rustc"))).exits(0);
        assert!(place.read("sent.rs").contains("+ 1"), "{}", place.read("sent.rs"));
    }
}

#[test]
fn the_solutions_macros_reach_neither_its_libraries_nor_its_earlier_modules() {
    let source = "mod early;
        macro_rules! println { ($($all:tt)*) => { std::println!(\"mine\") } }
        macro_rules! vec { ($($all:tt)*) => { [0; 9] } }
        fn main() { early::show(); solutions::show(); println!(); }";
    let show = "pub fn show() { println!(\"{}\", vec![0; 3].len()); }";
    let place = solving("main.rs", source, "3 3 mine");
    place.write("problems/p/early.rs", show).write("solutions/src/lib.rs", show).check().exits(0);
    assert_eq!(place.bundle_alone("", "main.rs", RUN_RUST).1, "3\n3\nmine\n");
}

#[test]
fn a_bundled_python_module_keeps_its_own_future_and_has_a_file_name() {
    if has("python3") {
        let source = "from __future__ import annotations\n# sys.path.append('..')\n\
            import shapes\nprint(shapes.Box.__annotations__['n']('3') + 1)";
        let place = solving("main.py", source, "4");
        place.write("problems/p/shapes.py", "HERE = __file__\nclass Box: n: int");
        place.run("bundle p").exits(0).never_says("warning:");
    }
}

#[test]
fn each_java_file_keeps_the_meaning_that_its_own_imports_give() {
    if has("javac") {
        let source = "import static java.lang.Long.*; import java.util.Stack;
            public class Main { public static void main(String[] a) {
                System.out.print(MAX_VALUE + \" \" + Small.most() + new Stack<>()); } }";
        let place = solving("Main.java", source, "");
        let helper = "import static java.lang.Integer.MAX_VALUE;
            public class Small { static int most() { return MAX_VALUE; } }";
        place
            .write("problems/p/Small.java", helper)
            .write("problems/p/Stack.java", "class Stack {}");
        let printed = place.bundle_alone("", "Main.java", "javac Main.java && java Main").1;
        assert_eq!(printed, "9223372036854775807 2147483647[]");
    }
}
