use mk61::Engine;
use mk61::formats::Options;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::player::Player;
use super::shuffling;
use crate::scrabble_set::TILES;

on_both_engines!(
    all_100_tiles_come_out_once,
    exchanges_lose_no_tile,
    an_exchange_needs_seven_tiles_in_the_bag,
    only_a_tile_can_be_given_back,
    the_ends_of_the_bag_can_be_reached,
);

const GENERATOR: usize = 2;
const LEFT: usize = 0xD;

/// The bag by the rules.
struct Model {
    tiles: [u32; 27],
    state: u64,
}

impl Model {
    fn left(&self) -> u32 {
        self.tiles.iter().sum()
    }

    fn draw(&mut self) -> usize {
        self.state = shuffling::next(self.state);
        let reach = self.state * u64::from(self.left()) / 10_000_000;
        let mut in_order = (0..27).flat_map(|tile| std::iter::repeat_n(tile, self.tiles[tile] as usize));
        let tile = in_order.nth(reach as usize).unwrap();
        self.tiles[tile] -= 1;
        tile
    }
}

struct Bag {
    player: Player,
    model: Model,
}

impl Bag {
    fn new(engine: &Engine, seed: u64) -> Self {
        let mut player = Player::with("scrabble-bag", engine, &Options::default().with_seed(seed));
        assert_eq!(player.keys("В/О С/П"), 100.0);
        Self { model: Model { tiles: TILES, state: shuffling::state(player.register(GENERATOR)) }, player }
    }

    /// Asks for tiles, or for an exchange if negative. Gives them, and the display that follows.
    fn request(&mut self, count: i32) -> (Vec<usize>, f64) {
        let mut shown = self.player.keys(&format!("{count} С/П"));
        let tiles: Vec<usize> = (0..count.unsigned_abs().min(self.model.left())).map(|_| self.model.draw()).collect();
        for &tile in &tiles {
            assert_eq!(shown, tile as f64);
            shown = self.player.keys("С/П");
        }
        (tiles, shown)
    }

    fn draw(&mut self, count: i32) -> Vec<usize> {
        let (tiles, left) = self.request(count);
        assert_eq!(left, f64::from(self.model.left()));
        self.check();
        tiles
    }

    fn exchange(&mut self, old: &[usize]) -> Vec<usize> {
        let (tiles, mut shown) = self.request(-(old.len() as i32));
        for &tile in old {
            assert_eq!(shown, -(old.len() as f64));
            shown = self.player.keys(&format!("{tile} С/П"));
            self.model.tiles[tile] += 1;
        }
        assert_eq!(shown, f64::from(self.model.left()));
        self.check();
        tiles
    }

    /// Reads the counts as the board does.
    fn check(&self) {
        let counts: [u32; 27] = std::array::from_fn(|tile| {
            (self.player.register(5 + tile / 4) * 1e6).round() as u32 / 100_u32.pow(3 - tile as u32 % 4) % 100
        });
        assert_eq!(counts, self.model.tiles);
        assert_eq!(self.player.register(LEFT), f64::from(self.model.left()));
    }
}

fn tally(tiles: &[usize]) -> [u32; 27] {
    std::array::from_fn(|kind| tiles.iter().filter(|&&tile| tile == kind).count() as u32)
}

fn all_100_tiles_come_out_once(engine: &Engine) {
    for seed in 0..4 {
        let mut bag = Bag::new(engine, seed);
        assert!(bag.draw(0).is_empty());
        let tiles: Vec<usize> = (0..16).flat_map(|_| bag.draw(7)).collect();
        assert_eq!(tally(&tiles), TILES);
    }
}

fn exchanges_lose_no_tile(engine: &Engine) {
    let mut bag = Bag::new(engine, 1);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut tiles = bag.draw(7);
    while bag.model.left() >= 7 {
        let old: Vec<usize> = tiles.drain(..rng.random_range(1..=7)).collect();
        tiles.extend(bag.exchange(&old));
        tiles.extend(bag.draw(rng.random_range(1..=7)));
    }
    tiles.extend(bag.draw(7));
    assert_eq!(tally(&tiles), TILES);
}

fn an_exchange_needs_seven_tiles_in_the_bag(engine: &Engine) {
    let mut bag = Bag::new(engine, 2);
    let tiles = bag.draw(93);
    bag.exchange(&tiles[..7]);
    bag.draw(1);
    assert_eq!(bag.player.keys("-1 С/П"), 6.0);
    bag.check();
}

fn only_a_tile_can_be_given_back(engine: &Engine) {
    let mut bag = Bag::new(engine, 3);
    let old = bag.draw(1)[0];
    bag.request(-1);
    for keys in ["С/П", "27 С/П", "-3 С/П", "1e20 С/П"] {
        assert_eq!(bag.player.keys(keys), -1.0, "{keys}");
        bag.check();
    }
    assert_eq!(bag.player.keys(&format!("{old} С/П")), 99.0);
}

fn the_ends_of_the_bag_can_be_reached(engine: &Engine) {
    let before = [0, 9_999_999].map(|end| (0..10_000_000).find(|&state| shuffling::next(state) == end).unwrap());
    let mut bag = Bag::new(engine, 4);
    for state in before.into_iter().cycle().take(100) {
        bag.model.state = state;
        bag.player.set_register(GENERATOR, state as f64 / 1e7);
        bag.draw(1);
    }
}

/// The tests above hold the program to the model, which is quick enough to deal thousands of games.
#[test]
fn every_tile_is_as_likely_at_each_draw_whatever_came_before() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut by_draw, mut pairs) = ([[0; 27]; 100], [0; 27 * 27]);
    for _ in 0..5_000 {
        let mut model = Model { tiles: TILES, state: rng.random_range(1..10_000_000) };
        let tiles: [usize; 100] = std::array::from_fn(|_| model.draw());
        by_draw.iter_mut().zip(tiles).for_each(|(counts, tile)| counts[tile] += 1);
        tiles.chunks(2).for_each(|pair| pairs[27 * pair[0] + pair[1]] += 1);
    }
    shuffling::assert_fair(by_draw.as_flattened(), &TILES.repeat(100));
    let ways = (0..27 * 27).map(|pair| TILES[pair / 27] * (TILES[pair % 27] - u32::from(pair / 27 == pair % 27)));
    let (counts, ways): (Vec<u32>, Vec<u32>) = pairs.into_iter().zip(ways).filter(|&(_, ways)| ways > 0).unzip();
    shuffling::assert_fair(&counts, &ways);
}
