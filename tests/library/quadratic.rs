use mk61::Engine;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::Player;

on_both_engines!(each_kind_of_equation_is_told_apart, roots_keep_their_digits_at_any_scale);

/// The count of real roots, R1 and R2.
fn solve(player: &mut Player, [a, b, c]: [f64; 3]) -> Option<[f64; 3]> {
    let count = player.attempt(&format!("{a:e} В↑ {b:e} В↑ {c:e} В/О С/П"))?;
    Some([count, player.register(1), player.register(2)])
}

fn each_kind_of_equation_is_told_apart(engine: &Engine) {
    let mut player = Player::new("quadratic", engine);
    for (coefficients, answer) in [
        ([1.0, -5.0, 6.0], Some([2.0, 3.0, 2.0])),
        ([-2.0, -2.0, 12.0], Some([2.0, -3.0, 2.0])),
        ([1.0, 0.0, -4.0], Some([2.0, 2.0, -2.0])),
        ([1.0, 7.0, 0.0], Some([2.0, -7.0, 0.0])),
        ([1.0, 1e8, 1.0], Some([2.0, -1e8, -1e-8])),
        ([4.0, 12.0, 9.0], Some([1.0, -1.5, -1.5])),
        ([3.0, 0.0, 0.0], Some([1.0, 0.0, 0.0])),
        ([0.0, 0.0, 4.0], None),
        ([1.0, 2.0, 5.0], Some([0.0, -1.0, 2.0])),
        ([-1.0, 0.0, -9.0], Some([0.0, 0.0, 3.0])),
        ([0.0, 0.0, 0.0], None),
        ([0.0, 2.0, -5.0], Some([1.0, 2.5, 2.5])),
        ([0.0, 2.0, 0.0], Some([1.0, 0.0, 0.0])),
    ] {
        assert_eq!(solve(&mut player, coefficients), answer, "{coefficients:?}");
    }
    assert_eq!(player.keys("1 В↑ -3 В↑ 2 С/П"), 2.0, "the next equation needs no В/О");
}

fn roots_keep_their_digits_at_any_scale(engine: &Engine) {
    let mut player = Player::new("quadratic", engine);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..400 {
        let reach = if round % 2 == 0 { 1 } else { 45 };
        let [a, b, c] = std::array::from_fn(|_| {
            let digits = rng.random_range(1..10_000) * if rng.random() { 1 } else { -1 };
            format!("{digits}e{}", rng.random_range(-reach..=reach)).parse::<f64>().unwrap()
        });
        let discriminant = b * b - 4.0 * a * c;
        let q = -(b + b.signum() * discriminant.abs().sqrt()) / 2.0;
        let expected = if discriminant > 0.0 {
            [2.0, q / a, c / q]
        } else {
            [0.0, -b / 2.0 / a, (-discriminant).sqrt() / 2.0 / a.abs()]
        };
        // Close roots magnify the rounding of the discriminant.
        let tolerance = 5e-7 * (1.0 + b * b / discriminant.abs());
        let found = solve(&mut player, [a, b, c]).unwrap();
        let close = found.iter().zip(expected).all(|(found, root)| (found - root).abs() <= tolerance * root.abs());
        assert!(close, "{a} {b} {c} gives {found:?}, not {expected:?}");
    }
}
