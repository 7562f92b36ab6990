//! The curve fit names the growth of fixed data.

use harness::jobs::scale::Fit;

/// Half a millisecond of start-up, and up to 4% of noise.
fn measured(cost: fn(f64) -> f64) -> Vec<(f64, f64)> {
    let noise = [1.02, 0.97, 1.0, 1.04, 0.99];
    (0..18)
        .map(|step| (f64::from(1 << step), (0.0005 + cost(f64::from(1 << step))) * noise[step % 5]))
        .collect()
}

#[test]
fn each_growth_is_named() {
    let name = |cost| Fit::of(&measured(cost), 0.0005).unwrap().name;
    assert_eq!(name(|n| n * 1e-6), "n");
    assert_eq!(name(|n| n * n.log2() * 1e-7), "n log n");
    assert_eq!(name(|n| n * n.sqrt() * 1e-8), "n sqrt n");
    assert_eq!(name(|n| n * n * 1e-10), "n squared");
    assert_eq!(name(|n| n * n * n * 1e-15), "n cubed");
}

#[test]
fn a_fit_extrapolates() {
    let at_a_million = Fit::of(&measured(|n| n * n * 1e-10), 0.0005).unwrap().at(1e6);
    assert!((90.0..110.0).contains(&at_a_million), "{at_a_million}");
}

#[test]
fn flat_scattered_or_scarce_points_cannot_be_told() {
    assert!(Fit::of(&measured(|_| 0.0), 0.0005).is_none());
    assert!(
        Fit::of(&measured(|n| if n.log2() % 2.0 == 0.0 { n * 1e-4 } else { n * 1e-6 }), 0.0005)
            .is_none()
    );
    assert!(Fit::of(&[(1.0, 0.1), (2.0, 0.4)], 0.0005).is_none());
}
