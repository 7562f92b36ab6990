// Off by one.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (text, word) = (input.bytes(), input.bytes());
    let (mut at, mut count) = (0, 0);
    while at + word.len() < text.len() {
        if text[at..].starts_with(&word) {
            count += 1;
        }
        at += 1;
    }
    println!("{count}");
}
