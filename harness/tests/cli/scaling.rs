use crate::support::{Place, fixture};

#[test]
fn a_linear_solution_fits_and_a_hopeless_one_does_not() {
    let place = Place::with("solutions/sum.rs");
    place
        .settings("input = \"n: 1..=5000; a: [1..=9; n]\"")
        .run("scale p")
        .exits(0)
        .says("limit")
        .says("fits: at n = 5000, measured");
    let hopeless = fixture("solutions/sum.rs")
        .replace("println!", "while std::hint::black_box(text.len()) > 1000 {}\nprintln!");
    place
        .write("slow.rs", hopeless)
        .settings("time_limit = \"200ms\"\ninput = \"n: 1..=5000; a: [1..=9; n]\"");
    let report = place.run("scale p --solution slow.rs --format json").exits(1).json();
    let last = report["measured"].as_array().unwrap().last().unwrap();
    assert_eq!((last["size"].as_u64(), last["verdict"].as_str()), (Some(625), Some("TLE")));
}
