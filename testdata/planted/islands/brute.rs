use solutions::Input;

fn main() {
    let mut input = Input::stdin();

    let (rows, columns): (usize, usize) = input.read();
    let map = input.grid(rows);
    let is_land = |cell: usize| map[cell / columns][cell % columns] == b'#';
    let mut labels: Vec<usize> = (0..rows * columns).collect();
    for cell in (0..rows * columns).filter(|&cell| is_land(cell)) {
        let earlier = [(cell % columns > 0).then(|| cell - 1), cell.checked_sub(columns)];
        for other in earlier.into_iter().flatten().filter(|&other| is_land(other)) {
            let (old, new) = (labels[cell], labels[other]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
    }
    println!(
        "{}",
        (0..rows * columns).filter(|&cell| is_land(cell) && labels[cell] == cell).count()
    );
}
