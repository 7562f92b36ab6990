use crate::support::{Place, Ran, fixture};
use std::fs;

fn summing() -> Place {
    let place = Place::with("solutions/sum.rs").unshared();
    place.case("1", "1 2", "3");
    place
}

#[test]
fn the_verdict_is_that_of_the_text_whatever_its_modification_time() {
    let place = summing();
    for (solution, code, compiles) in [("sum", 0, true), ("echo", 1, true), ("sum", 0, false)] {
        place.write("problems/p/main.rs", fixture(&format!("solutions/{solution}.rs")));
        fs::File::open(place.root.join("problems/p/main.rs"))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        assert_eq!(place.run("check p").exits(code).stdout.contains("compiled in"), compiles);
    }
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let place = summing();
    let damages: [fn(&mut Vec<u8>); 2] = [
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(100).step_by(97).for_each(|byte| *byte ^= 1),
    ];
    for damage in damages {
        place.check().exits(0);
        for file in walkdir::WalkDir::new(place.root.join("target"))
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            let mut bytes = fs::read(file.path()).unwrap();
            damage(&mut bytes);
            fs::write(file.path(), bytes).unwrap();
        }
        place.run("check p").exits(0).says("compiled in");
    }
}

#[test]
fn checks_at_once_each_get_their_own_verdict() {
    let place = summing();
    place.write("wrong.rs", fixture("solutions/echo.rs"));
    let children = ["check p", "check p", "check p --solution wrong.rs"]
        .map(|arguments| place.command(arguments).spawn().unwrap());
    assert_eq!(
        children.map(|child| Ran::from(child.wait_with_output().unwrap()).code),
        [Some(0), Some(0), Some(1)]
    );
}

#[test]
fn old_programs_make_room_for_new_ones() {
    let place = summing();
    (0..300).for_each(|number| {
        _ = place.write(&format!("target/harness/programs/old-{number}/.seal"), "")
    });
    place.run("check p --judge-build").exits(0);
    assert_eq!(place.list("target/harness/programs").len(), 192);
    place.run("check p").never_says("compiled in");
}

#[test]
fn a_missing_rustc_is_a_clear_error() {
    Ran::of(summing().command("check p").env("PATH", "/nowhere").env_remove("RUSTC"))
        .exits(2)
        .says("`rustc`")
        .says("rustup.rs");
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    Ran::of(summing().command("bundle p").stdout(fs::File::create("/dev/full").unwrap()))
        .exits(2)
        .says("cannot write the output");
}
