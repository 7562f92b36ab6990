// Reads one input. Assert each of the statement's constraints: a panic rejects the input.
fn main() {
    let mut input = solutions::Input::stdin();
    let tokens: Vec<String> = input.rest();
    assert!(!tokens.is_empty(), "the input is empty");
}
