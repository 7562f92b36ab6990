//! Tests and finds primes of up to 64 bits.

/// No two neighbouring primes of 64 bits are further apart.
pub const LONGEST_PRIME_GAP: i128 = 1550;
/// With these bases, the Miller-Rabin test is exact for every 64-bit number.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Below this, the first four bases are enough.
const FOUR_BASES_LIMIT: u64 = 3_215_031_751;

/// Returns the largest prime in the range.
pub fn largest_prime(low: i128, high: i128) -> Option<i128> {
    (low.max(2)..=high.min(u64::MAX.into())).rfind(|&number| is_prime(number))
}

pub fn is_prime(number: i128) -> bool {
    let Ok(number @ 2..) = u64::try_from(number) else { return false };
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return factor == number;
    } else if number.isqrt() <= BASES[BASES.len() - 1] {
        return true;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let passes = |&base: &u64| {
        let mut power = base;
        for bit in (0..odd.ilog2()).rev() {
            power = times(power, power);
            if (odd >> bit) & 1 == 1 {
                power = times(power, base);
            }
        }
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    };
    BASES[..if number < FOUR_BASES_LIMIT { 4 } else { BASES.len() }].iter().all(passes)
}

#[cfg(test)]
mod tests {
    use super::{is_prime, largest_prime};

    #[test]
    fn the_test_agrees_with_trial_division() {
        for number in 2..3000 {
            assert_eq!(
                is_prime(number),
                (2..number).all(|divisor| number % divisor != 0),
                "{number}"
            );
        }
        assert!(!is_prime(3_215_031_751));
    }

    #[test]
    fn the_largest_prime_stays_in_its_range() {
        assert_eq!(largest_prime(1, 10i128.pow(12)), Some(999_999_999_989));
        assert_eq!(largest_prime(-9, 10i128.pow(30)), Some(i128::from(u64::MAX) - 58));
        assert_eq!([(24, 28), (-9, 1), (-9, -2)].map(|(a, b)| largest_prime(a, b)), [None; 3]);
    }
}
