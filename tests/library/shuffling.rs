//! The generator that the games share, and a measure of fairness.

/// The generator's state is a count of ten-millionths.
const STATES: u64 = 10_000_000;

pub fn state(fraction: f64) -> u64 {
    (fraction * STATES as f64).round() as u64
}

/// {301s + π}
pub fn next(state: u64) -> u64 {
    (301 * state + 31_415_926) % STATES
}

/// Fails if χ² is more than four standard deviations above its mean.
pub fn assert_fair(counts: &[u32], weights: &[u32]) {
    let scale = f64::from(counts.iter().sum::<u32>()) / f64::from(weights.iter().sum::<u32>());
    let expected = weights.iter().map(|&weight| f64::from(weight) * scale);
    let chi_squared: f64 =
        counts.iter().zip(expected).map(|(&count, mean)| (f64::from(count) - mean).powi(2) / mean).sum();
    let freedom = (counts.len() - 1) as f64;
    assert!(chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(), "χ² is {chi_squared} for {freedom} degrees");
}

#[test]
fn every_seed_lies_on_a_cycle_of_five_million() {
    // Parity never changes, so two such cycles hold every state.
    for start in [0, 1] {
        let later = std::iter::successors(Some(next(start)), |&state| Some(next(state)));
        assert_eq!(later.take(STATES as usize).position(|state| state == start), Some(4_999_999));
    }
}
