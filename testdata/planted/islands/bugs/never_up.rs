// Never looks up.
use solutions::Input;

fn sink(map: &mut [Vec<u8>], row: usize, column: usize) -> bool {
    if map.get(row).and_then(|cells| cells.get(column)) != Some(&b'#') {
        return false;
    }
    map[row][column] = b'.';
    for (down, right) in [(0, 1), (1, 0), (0, -1)] {
        sink(map, row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    }
    true
}

fn main() {
    let mut input = Input::stdin();

    let (rows, columns): (usize, usize) = input.read();
    let mut map = input.grid(rows);
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    println!("{}", cells.filter(|&(row, column)| sink(&mut map, row, column)).count());
}
