//! Names the growth that some measurements follow.

/// With fewer points clear of the noise, any curve fits.
const MIN_POINTS: usize = 3;
/// Only the largest sizes count: small ones say little about large ones.
const MAX_POINTS: usize = 6;
/// The largest scatter, as a standard deviation of logarithms, that still counts as a fit.
const MAX_SCATTER: f64 = 0.3;

/// The name of a function, and its logarithm. The function itself could overflow.
type Growth = (&'static str, fn(f64) -> f64);

const GROWTHS: [Growth; 8] = [
    ("log n", |n| (n + 1.0).ln().ln()),
    ("sqrt n", |n| n.ln() / 2.0),
    ("n", f64::ln),
    ("n log n", |n| n.ln() + (n + 1.0).ln().ln()),
    ("n sqrt n", |n| n.ln() * 1.5),
    ("n squared", |n| n.ln() * 2.0),
    ("n cubed", |n| n.ln() * 3.0),
    ("2^n", |n| n * std::f64::consts::LN_2),
];

#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Fit {
    pub name: &'static str,
    /// Another growth that fits nearly as well.
    #[serde(skip)]
    pub rival: Option<&'static str>,
    #[serde(skip)]
    log_growth: fn(f64) -> f64,
    #[serde(skip)]
    base: f64,
    #[serde(skip)]
    log_factor: f64,
}

impl Fit {
    /// Fits `base + factor * growth(size)` to points of size and cost, in rising order of size.
    /// Costs within `noise` of the base are left out. `None` if it cannot tell.
    pub fn of(points: &[(f64, f64)], noise: f64) -> Option<Fit> {
        let base = overhead(points)?;
        let clear = points.iter().rev().take_while(|point| point.1 - base > noise.max(base));
        let clear: Vec<(f64, f64)> =
            clear.take(MAX_POINTS).map(|&(size, cost)| (size, (cost - base).ln())).collect();
        if clear.len() < MIN_POINTS {
            return None;
        }
        let mut fits = GROWTHS.map(|(name, log_growth)| {
            let logs: Vec<f64> =
                clear.iter().map(|&(size, log_cost)| log_cost - log_growth(size)).collect();
            let mean = logs.iter().sum::<f64>() / logs.len() as f64;
            let scatter = (logs.iter().map(|log| (log - mean).powi(2)).sum::<f64>()
                / logs.len() as f64)
                .sqrt();
            // The curve goes through the largest size, since extrapolation starts there.
            (scatter, Fit { name, rival: None, log_growth, base, log_factor: logs[0] })
        });
        fits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(scatter, best), (next_scatter, next), ..] = fits;
        (scatter <= MAX_SCATTER).then_some(Fit {
            rival: (next_scatter < 1.5 * scatter + 0.01).then_some(next.name),
            ..best
        })
    }

    /// The cost that the curve gives at `size`.
    pub fn at(&self, size: f64) -> f64 {
        self.base + (self.log_factor + (self.log_growth)(size)).exp()
    }
}

/// The cost that does not depend on the size: the median of the costs near the lowest. It is zero
/// if the costs rise from the start.
fn overhead(points: &[(f64, f64)]) -> Option<f64> {
    let costs = points.iter().map(|&(_, cost)| cost);
    let lowest = costs.clone().reduce(f64::min)?;
    let mut flat: Vec<f64> = costs.filter(|&cost| cost < lowest * 1.8).collect();
    flat.sort_by(f64::total_cmp);
    Some(if flat.len() > 1 { flat[flat.len() / 2] } else { 0.0 })
}
