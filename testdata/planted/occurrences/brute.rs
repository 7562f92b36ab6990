use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (text, word) = (input.bytes(), input.bytes());
    println!("{}", text.windows(word.len()).filter(|part| *part == word).count());
}
