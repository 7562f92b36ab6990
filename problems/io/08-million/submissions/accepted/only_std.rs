fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let payments = text.split_ascii_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap());
    let (balance, lowest) = payments.fold((0, 0), |(balance, lowest): (i64, i64), payment| {
        (balance + payment, lowest.min(balance + payment))
    });
    println!("{balance} {lowest}");
}
