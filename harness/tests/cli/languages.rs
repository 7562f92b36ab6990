use crate::support::{Place, Ran, fixture, has, repository};

fn polyglot() -> Place {
    let place = Place::with("solutions/sum.rs");
    place.copy(&repository("testdata/languages"), "problems/p");
    place.case("1", "1 2", "3");
    place
}

#[test]
fn c_and_python_are_judged_by_their_extension() {
    let place = polyglot();
    for (_, file) in
        [("gcc", "sum.c"), ("python3", "sum.py")].into_iter().filter(|(tool, _)| has(tool))
    {
        place.run(&format!("check p --solution {file}")).exits(0);
        place
            .write(&format!("broken-{file}"), "int main( {")
            .run(&format!("check p --solution broken-{file}"))
            .exits(1)
            .says("CE")
            .says(&format!("broken-{file}"));
    }
}

#[test]
fn cpp_headers_are_bundled_and_overflows_in_them_named() {
    if has("g++") {
        let place = polyglot();
        place.run("bundle p --solution sum.cpp").says("inline int add").never_says("add.h");
        place
            .case("wide", "2147483647 1", "2147483648")
            .run("check p --solution sum.cpp --format json")
            .gives("1", "AC", "")
            .gives("wide", "WA", "add.h:2");
    }
}

#[test]
fn the_memory_limit_holds_for_java() {
    if has("javac") {
        let place = polyglot();
        place
            .settings("memory_limit = \"64MiB\"\ntime_limit = \"10s\"")
            .case("fits", "45 0", "45")
            .case("over", "100 0", "100");
        place
            .run("check p --solution Sum.java --format json")
            .gives("1", "AC", "")
            .gives("fits", "AC", "")
            .gives("over", "MLE", "");
    }
}

#[test]
fn a_python_checker_that_crashes_is_no_wrong_answer() {
    if has("python3") {
        polyglot()
            .write("problems/p/checker.py", "raise ValueError('oops')")
            .check()
            .gives("1", "JE", "oops");
    }
}

#[test]
fn users_add_a_language_and_a_missing_tool_is_one_message_or_a_visible_skip() {
    let place = polyglot();
    let languages = "\n[workspace.metadata.harness.languages]\nshell = { extensions = [\"sh\"], \
                     run = [\"sh\", \"{source}\"] }\nrare = { extensions = [\"rare\"], run = \
                     [\"no-such-tool\"] }\n";
    place
        .write("Cargo.toml", place.read("Cargo.toml") + languages)
        .write("sum.sh", "read a b; echo $((a + b))");
    if has("sh") {
        place.run("check p --solution sum.sh").exits(0);
    }
    place
        .write("problems/p/submissions/accepted/a.rare", "")
        .run("check p --solution submissions/accepted/a.rare")
        .exits(2)
        .says("`no-such-tool`");
    place.run("verify p").exits(0).says("skipped accepted/a.rare");
    Ran::of(&mut place.command("verify p --strict")).exits(1);
    place
        .write("problems/p/checker.kt", fixture("languages/sum.py"))
        .run("check p")
        .exits(2)
        .says("checker.kt");
}
