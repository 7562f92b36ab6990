use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let s = input.bytes();
    println!(
        "{}",
        (1..=s.len())
            .rfind(|&length| s.windows(length).any(|part| part.iter().eq(part.iter().rev())))
            .unwrap()
    );
}
