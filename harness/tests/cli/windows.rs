//! What only Windows has.

use crate::running::obeying;
use crate::support::{Place, Ran, fixture, has};
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::process::Command;
use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

fn solving(source: &str) -> Place {
    let place = Place::new();
    place.write("problems/p/main.rs", source);
    place
}

#[test]
fn an_exception_is_named_and_a_negative_exit_code_is_none() {
    let source = "fn main() { match solutions::Input::stdin().read() {
        0 => unsafe { (16 as *mut u8).write_volatile(1) }, code => std::process::exit(code) } }";
    let ran = solving(source).case("wild", "0", "").case("negative", "-1", "").check();
    ran.gives("wild", "RE", "STATUS_ACCESS_VIOLATION").gives("negative", "RE", "code -1");
}

#[test]
fn the_stack_follows_the_memory_limit() {
    let place = obeying(&["recurse 1000000"]);
    place.run("check p --memory-limit 32MiB").exits(1);
    place.check().exits(0);
}

#[test]
fn a_programs_crlf_is_a_line_feed_in_its_output_and_its_files() {
    let source =
        r#"fn main() { print!("1\r\n2\r\n"); std::fs::write("a.out", "1\r\n2\r\n").unwrap() }"#;
    let place = solving(source);
    place.case("1", "", "1\n2\n").settings("[compare]\nmode = 'exact'").check().exits(0);
    place.settings("output_file = 'a.out'\n[compare]\nmode = 'exact'").check().exits(0);
}

#[test]
fn backslashes_and_drive_letters_are_taken_and_slashes_are_shown() {
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1 2", "4").run(r"check .\problems\p\").exits(1).says("problems/p/tests/1.in");
    let whole = place.root.join(r"problems\p\main.rs");
    Ran::of(place.command("check").arg(whole)).exits(1).says("expected 4");
    place.run(r"new round\a").exits(0);
    assert!(place.read("solutions/Cargo.toml").contains("../problems/round/a/main.rs"));
    place.run(r"check round\a --format json").says("\"round/a\"");
}

#[test]
fn a_name_that_windows_reserves_is_refused_when_typed_and_changed_when_imported() {
    let place = Place::new();
    place.run("new con").exits(2).says("a device");
    place.run("new round/COM1.x").exits(2).says("a device");
    place.run("new what?").exits(2).says("allows none of");
    place.run("new dot.").exits(2).says("drops a dot");
    place.write("page.json", r#"{"name": "Aux", "tests": [{"input": "1", "output": "1"}]}"#);
    place.run("import page.json").exits(0);
    assert_eq!(place.list("problems"), ["aux-problem"]);
}

#[test]
fn a_new_problem_never_takes_the_place_of_a_file() {
    let place = Place::new();
    place.write("problems/notes", "mine").run("new notes").exits(2).says("already exists");
    assert_eq!(place.read("problems/notes"), "mine");
}

#[test]
fn a_file_that_is_held_open_is_replaced_or_else_left_whole() {
    let place = Place::new();
    let path = place.root.join("solutions/Cargo.toml");
    let before = place.read("solutions/Cargo.toml");
    let jealous = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
    place.run("new first").exits(0).says("solutions/Cargo.toml");
    assert_eq!(place.read("solutions/Cargo.toml"), before);
    assert!(place.list("solutions").iter().all(|name| !name.starts_with('.')));
    drop(jealous);
    place.run("new second").exits(0);
    assert!(place.read("solutions/Cargo.toml").contains("first"));
}

#[test]
fn a_file_that_another_program_only_reads_is_replaced() {
    let place = Place::new();
    let _reader = File::open(place.root.join("solutions/Cargo.toml")).unwrap();
    place.run("new first").exits(0);
    assert!(place.read("solutions/Cargo.toml").contains("first"));
}

#[test]
fn python_is_found_under_its_other_names_and_behind_the_stores_stand_in() {
    if !has("python") {
        return;
    }
    let ask = ["-c", "import sys; print(sys.executable)"];
    let python = Ran::of(Command::new("python").args(ask)).stdout;
    let place = Place::new();
    let launch = format!(
        "let status = std::process::Command::new({:?}).args(arguments).status().unwrap();
        std::process::exit(status.code().unwrap())",
        python.trim()
    );
    place.program("WindowsApps/python3", "std::process::exit(9009)").program("bin/py", &launch);
    place.write("problems/p/main.py", fixture("languages/sum.py")).case("1", "1 2", "3");
    let check = |folders: &[&str]| {
        let path = std::env::join_paths(folders.iter().map(|name| place.root.join(name))).unwrap();
        Ran::of(place.command("check p").env("PATH", path))
    };
    check(&["WindowsApps"]).exits(2).says("install it");
    check(&["WindowsApps", "bin"]).exits(0);
}

#[test]
fn submit_runs_a_batch_file_by_its_bare_name() {
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1 2", "3").configure("submit = ['send', '{file}']\n");
    place.write("bin/send.cmd", "@copy %1 got\r\n");
    let path = crate::support::path_with(&place.root.join("bin"));
    Ran::of(place.command("submit p").env("PATH", path)).exits(0);
    assert_eq!(place.read("got"), place.run("bundle p").stdout);
}
