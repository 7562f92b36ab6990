fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!(
        "{}",
        text.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>()
    );
}
