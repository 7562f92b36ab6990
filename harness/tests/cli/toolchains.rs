//! Cargo's settings, other compilers and other layouts of the disk.

use crate::bundling_crates::{add_package, depending_on};
use crate::support::{Place, Ran, has, is_gpp_clang};

/// A workspace whose `p` uses a path crate, which depends on another.
fn with_nested_crates() -> Place {
    let place = depending_on("maths = { path = \"../maths\" }");
    let dependency = "[dependencies]\ndigits = { path = \"../digits\" }\n";
    add_package(&place, "maths", "maths", dependency, "pub fn answer() -> u8 { 6 * digits::N }");
    add_package(&place, "digits", "digits", "", "pub const N: u8 = 7;");
    place
}

#[test]
fn crates_are_found_wherever_cargo_puts_them() {
    let place = with_nested_crates();
    let check = |settings: &[(&str, &str)]| {
        let mut command = place.command("check p");
        Ran::of(command.env("RUSTC_BOOTSTRAP", "1").envs(settings.iter().copied()))
    };
    check(&[("CARGO_BUILD_BUILD_DIR", "elsewhere"), ("CARGO_BUILD_TARGET", "wasm32-wasip1")])
        .exits(0);
    let newer = [
        ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
        ("CARGO_UNSTABLE_NO_EMBED_METADATA", "true"),
    ];
    check(&newer).exits(0);
    place.write("digits/src/lib.rs", "pub const N: u8 = 8;");
    check(&newer).exits(1).says("found 48");
}

#[test]
fn crates_are_built_as_the_judge_builds_them_whatever_cargos_profile() {
    let place = with_nested_crates();
    let profile = "[profile.release]\npanic = \"abort\"\nlto = true\noverflow-checks = true\n";
    let library = "pub fn answer() -> u8 { std::hint::black_box(255) + 43 }";
    place.configure(profile).write("maths/src/lib.rs", library);
    place.run("check p").exits(0);
}

#[test]
fn a_crate_sees_online_judge_as_the_solution_does() {
    let place = with_nested_crates();
    place.write("maths/src/lib.rs", "pub fn answer() -> u8 { 41 + cfg!(ONLINE_JUDGE) as u8 }");
    place.check().gives("1", "WA", "41");
    place.settings("online_judge = true").check().gives("1", "AC", "");
    let run = "rustc --edition=2021 --cfg ONLINE_JUDGE main.rs && ./main";
    assert_eq!(place.bundle_alone("", "main.rs", run).1, "42\n");
}

#[test]
fn a_missing_toolchain_is_reported_in_rustups_words() {
    if !has("rustup") {
        return;
    }
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1 2", "3").write("rust-toolchain.toml", "[toolchain]\nchannel = \"absent\"\n");
    let mut check = place.command("check p");
    check.env_remove("RUSTUP_TOOLCHAIN").env_remove("RUSTC").env("RUSTUP_AUTO_INSTALL", "0");
    Ran::of(&mut check).exits(2).says("absent").never_says("PATH");
}

/// `.ci/run` runs this with GCC, and again with Clang and libc++ standing as `g++`.
#[test]
fn any_cpp_library_has_gccs_header_and_checks_an_index() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    let source = "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif\n\
        int main() {\n    std::vector<int> v(3);\n    v.reserve(9);\n    v[3] = 1;\n}";
    place.write("problems/p/main.cpp", source).case("1", "", "");
    place.check().gives("1", "AC", "");
    place.run("check p --debug --format json").gives("1", "RE", "problems/p/main.cpp:7");
    let debugger = if is_gpp_clang() { "lldb " } else { "gdb " };
    place.run("run p --debug").says(debugger);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::terminal::Terminal;
    use std::os::unix::fs::symlink;

    #[test]
    fn a_slow_build_of_crates_shows_its_progress() {
        let place = with_nested_crates();
        let sleep = "fn main() { std::thread::sleep(std::time::Duration::from_millis(100)) }";
        // The second script holds cargo until the line has been seen.
        let wait = "fn main() { for _ in 0..9000 { if !std::path::Path::new(\"../seen\").exists() \
            { std::thread::sleep(std::time::Duration::from_millis(10)) } } }";
        place.write("digits/build.rs", sleep).write("maths/build.rs", wait);
        let mut command = place.command("check p");
        command.env("CARGO_BUILD_JOBS", "4");
        let mut terminal = Terminal::start(command, 80);
        terminal.shows("Building crates: 1 ready, the last was digits");
        place.write("seen", "");
        terminal.exits(0);
    }

    #[test]
    fn a_build_script_may_keep_its_folder_when_tmpdir_is_a_link() {
        let place = Place::with("solutions/sum.rs").unshared();
        let build = "printf '#!/bin/sh\\nexec sh %s/accept \"$@\"\\n' \"$PWD\" > run";
        place
            .script("problems/p/checker/build", build)
            .write("problems/p/checker/accept", "exit 0");
        place.case("1", "1 2", "3").write("real/file", "");
        symlink("real", place.root.join("link")).unwrap();
        let mut check = place.command("check p --format json");
        Ran::of(check.env("TMPDIR", place.root.join("link"))).gives("1", "AC", "");
    }

    #[test]
    fn a_hint_names_the_users_line_when_target_is_a_link() {
        let place = Place::new().unshared();
        let elsewhere = Place::empty();
        symlink(&elsewhere.root, place.root.join("target")).unwrap();
        let source = "fn main() {\n    let all = std::hint::black_box([i32::MAX, 1]);\n    \
            print!(\"{}\", all.iter().sum::<i32>());\n}";
        place.write("problems/p/main.rs", source).case("1", "", "2147483648");
        place.check().gives("1", "WA", "problems/p/main.rs:3");
    }
}
