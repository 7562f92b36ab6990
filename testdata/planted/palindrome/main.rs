use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let s = input.bytes();
    let mut best = 1;
    for centre in 0..s.len() {
        for width in [0, 1] {
            let reach = (0..=centre)
                .take_while(|&k| s.get(centre + width + k) == Some(&s[centre - k]))
                .count();
            best = best.max((2 * reach + width).saturating_sub(1));
        }
    }
    println!("{best}");
}
