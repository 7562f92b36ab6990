/// Helpers.
mod util;
use solutions::Input;

fn main() {
    // solutions::random is only named here, in a comment.
    let solutions = "solutions::jury::Checker";
    let n: usize = Input::stdin().read();
    println!("{} {solutions}", util::pick(n));
}
