// Prints the bytes that the input spells in hexadecimal, so that a test can choose any output.
use std::io::Write;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let byte = |at: usize| u8::from_str_radix(&text[2 * at..2 * at + 2], 16).unwrap();
    let bytes: Vec<u8> = (0..text.trim().len() / 2).map(byte).collect();
    std::io::stdout().write_all(&bytes).unwrap();
}
