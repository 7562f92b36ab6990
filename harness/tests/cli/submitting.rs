//! `bundle --copy` and `submit`.

use crate::support::{Place, Ran};

/// With only the workspace's stand-ins for the desktop's programs, and no terminal.
fn run(place: &Place, arguments: &str, is_remote: bool) -> Ran {
    let mut command = place.command(arguments);
    place.on_a_desktop(&mut command);
    command.envs(is_remote.then_some(("SSH_CONNECTION", "1")));
    Ran::of(crate::terminal::without_a_terminal(&mut command))
}

fn solved() -> Place {
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1 2", "3").settings("source = 'https://example.com/a?b=$(c) {file}'");
    place
}

#[test]
fn the_first_copier_that_works_gets_the_bundle_or_it_says_that_none_did() {
    let place = solved();
    let bundle = place.run("bundle p").stdout;
    run(&place, "bundle p --copy", false).exits(2).says("could not copy");
    place.stand_in("xclip");
    run(&place, "bundle p --copy", true).exits(2).says("over SSH");
    run(&place, "bundle p --copy", false).exits(0).says("Copied p").never_says("fn main");
    assert_eq!(
        [place.read("xclip.stdin"), place.read("xclip.arguments")],
        [bundle, "-selection\nclipboard\n".into()]
    );

    place.write("problems/p/main.rs", "// é").stand_in("clip.exe");
    assert_eq!(run(&place, "bundle p --copy --format json", false).json()["copied"], "clipboard");
    assert_eq!(std::fs::read(place.root.join("clip.exe.stdin")).unwrap(), b"/\0/\0 \0\xe9\0");
}

#[test]
fn with_no_command_it_copies_and_opens_the_link_unless_a_case_fails() {
    let place = solved();
    place.stand_in("xclip").stand_in("xdg-open").case("2", "1 2", "4");
    run(&place, "submit p", false).exits(1).says("expected 4").says("Not submitted");
    assert!(run(&place, "submit p --format json", false).json()["sent"].is_null());
    assert!(
        !place.root.join("xclip.stdin").exists() && !place.root.join("xdg-open.stdin").exists()
    );
    run(&place, "submit --force", false).exits(0).says("Opened https://example.com");
    assert_eq!(place.read("xclip.stdin"), place.run("bundle p").stdout);
    assert_eq!(place.read("xdg-open.arguments"), "https://example.com/a?b=$(c) {file}\n");
    place.settings("source = '--help'");
    run(&place, "submit --force", false).exits(0).says("no link");
    std::fs::remove_dir_all(place.root.join("problems/p/tests")).unwrap();
    run(&place, "submit p", false).exits(2).says("--force");
}

#[test]
fn the_workspaces_command_gets_the_file_and_the_link_as_words() {
    let place = solved();
    place.script("send", "echo sent; cp \"$1\" got; printf %s \"$2\" > link; test ! -e broken");
    place.write(
        "Cargo.toml",
        place.read("Cargo.toml") + "submit = ['./send', '{file}', '--to={url}']\n",
    );
    let sent =
        Ran::of(place.command("submit --format json").current_dir(place.root.join("problems/p")))
            .exits(0);
    assert!(sent.json()["verdict"] == "AC" && sent.stderr.contains("sent"));
    assert_eq!(place.read("got"), place.run("bundle p").stdout);
    assert_eq!(place.read("link"), "--to=https://example.com/a?b=$(c) {file}");
    place.write("broken", "").run("submit p").exits(2).says("exit status: 1");
    place.settings("").run("submit p").exits(2).says("has no link");
}

#[test]
fn over_ssh_the_terminal_is_asked_to_copy_and_nothing_more_is_claimed() {
    let place = solved();
    place.write("problems/p/main.rs", "fn main(){}\n").stand_in("xclip");
    let mut command = place.command("bundle p --copy");
    place.on_a_desktop(&mut command);
    command.env("SSH_TTY", "/dev/pts/0");
    let mut terminal = crate::terminal::Terminal::start(command, 80);
    terminal.shows("Asked the terminal to copy p");
    assert!(
        terminal.bytes().contains("\x1b]52;c;Zm4gbWFpbigpe30K")
            && !place.root.join("xclip.stdin").exists()
    );
    terminal.exits(0);
}
