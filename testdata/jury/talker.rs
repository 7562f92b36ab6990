// The other side of doubling_interactor.rs.
use solutions::{Input, Output};

fn main() {
    let (mut input, mut out) = (Input::stdin(), Output::stdout());
    match input.read::<String>().as_str() {
        "crash" => panic!("a bug in the solution"),
        "quit" => {}
        "unflushed" => {
            out.line(42);
            input.read::<String>();
        }
        "wrong-then-die" => {
            println!("7");
            (0..1_000_000).for_each(|_| println!("7"));
            input.read::<String>();
        }
        "wrong-then-crash" => {
            println!("7");
            std::process::abort();
        }
        _ => out.line(42),
    }
}
