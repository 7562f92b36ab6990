// Counts the brackets, whatever their order.
use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (mut depth, mut lowest) = (0, 0);
    for bracket in input.chars() {
        depth += if bracket == '(' { 1 } else { -1 };
        lowest = depth.min(lowest);
    }
    println!("{}", depth == 0);
}
