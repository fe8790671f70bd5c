//! A microinstruction as the transfers that it makes.

use crate::chips::TICKS;
use crate::chips::microinstruction::{Microinstruction, ToR, ToS, ToS1, ToStack};

/// What `micro` does at a tick, in the order that it does it. `Σ` is the adder's sum, and `K` the key lines.
pub fn transfers(micro: Microinstruction, tick: usize, writes_r: bool) -> Vec<String> {
    let at = |name: &str, ahead: usize| format!("{name}[{}]", (tick + ahead) % TICKS);
    let (r, st, m) = (at("R", 0), at("ST", 0), at("M", 0));
    let to_r = match micro.to_r() {
        ToR::Keep => None,
        ToR::NextDigit => Some(at("R", 3)),
        ToR::Sum => Some("Σ".to_owned()),
        ToR::S => Some("S".to_owned()),
        ToR::ROrSOrSum => Some(format!("{r}∨S∨Σ")),
        ToR::SOrSum => Some("S∨Σ".to_owned()),
        ToR::ROrS => Some(format!("{r}∨S")),
        ToR::ROrSum => Some(format!("{r}∨Σ")),
    };
    let to_s = match micro.to_s() {
        ToS::Keep => None,
        ToS::S1 => Some("S1"),
        ToS::Sum => Some("Σ"),
        ToS::S1OrSum => Some("S1∨Σ"),
    };
    let to_s1 = match micro.to_s1() {
        ToS1::Keep | ToS1::Keys => None,
        ToS1::Sum => Some("Σ"),
        ToS1::KeysOrSum => Some("S1∨Σ"),
    };
    let (q, p) = (at("ST", 1), at("ST", 2));
    let to_stack = match micro.to_stack() {
        ToStack::Keep => None,
        ToStack::Push => Some(format!("Σ,{st},{q}")),
        ToStack::Rotate => Some(format!("{q},{p},{st}")),
        ToStack::Merge => Some(format!("Σ∨{q},{st}∨{p},{st}∨{q}")),
    };
    let moves = [
        (r.clone(), if writes_r { to_r.as_deref() } else { None }),
        (at("R", TICKS - 1), (writes_r && micro.sum_to_r_minus_1()).then_some("Σ")),
        (at("R", TICKS - 2), (writes_r && micro.sum_to_r_minus_2()).then_some("Σ")),
        (m.clone(), micro.s_to_m().then_some("S")),
        ("L".to_owned(), micro.carry_to_l().then_some("Σ>15")),
        ("S".to_owned(), to_s),
        ("S1".to_owned(), to_s1),
        (format!("ST[{tick}…]"), to_stack.as_deref()),
    ];
    let moves: Vec<String> = moves.iter().filter_map(|(to, from)| Some(format!("{to}←{}", (*from)?))).collect();
    let keys = micro.gathers_keys().then(|| "S1←S1∨K".to_owned());
    let sum = moves.iter().any(|transfer| transfer.contains('Σ')).then(|| format!("Σ={}", sum(micro, [&r, &m, &st])));
    keys.into_iter().chain(sum).chain(moves).collect()
}

/// The adder's three inputs, each the OR of its sources.
fn sum(micro: Microinstruction, [r, m, st]: [&str; 3]) -> String {
    let not_r = format!("¬{r}");
    let alpha = [
        (micro.alpha_r(), r),
        (micro.alpha_m(), m),
        (micro.alpha_st(), st),
        (micro.alpha_not_r(), &not_r),
        (micro.alpha_ten_unless_l(), "10·¬L"),
        (micro.alpha_s(), "S"),
        (micro.alpha_four(), "4"),
    ];
    let beta = [
        (micro.beta_s(), "S"),
        (micro.beta_not_s(), "¬S"),
        (micro.beta_s1(), "S1"),
        (micro.beta_six(), "6"),
        (micro.beta_one(), "1"),
    ];
    let gamma = [(micro.gamma_l(), "L"), (micro.gamma_not_l(), "¬L"), (micro.gamma_not_t(), "¬T")];
    let inputs = [&alpha[..], &beta, &gamma].into_iter().filter_map(|sources| {
        match sources.iter().filter(|(used, _)| *used).map(|(_, name)| *name).collect::<Vec<_>>()[..] {
            [] => None,
            [one] => Some(one.to_owned()),
            ref many => Some(format!("({})", many.join("∨"))),
        }
    });
    inputs.reduce(|sum, input| format!("{sum}+{input}")).unwrap_or_else(|| "0".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bits: &[u32], tick: usize, writes_r: bool) -> String {
        transfers(Microinstruction(bits.iter().map(|bit| 1 << bit).sum()), tick, writes_r).join(" ")
    }

    #[test]
    fn fields_read_as_transfers() {
        assert_eq!(read(&[], 0, true), "");
        assert_eq!(read(&[1, 6, 8, 14, 16, 19, 21], 1, true), "Σ=(M[1]∨4)+¬S+¬T R[1]←Σ R[41]←Σ L←Σ>15");
        assert_eq!(read(&[2, 15, 20, 25, 27], 40, true), "S1←S1∨K R[40]←R[1] M[40]←S ST[40…]←ST[41],ST[0],ST[40]");
        assert_eq!(read(&[3, 10, 16, 18, 22], 5, false), "S←S1");
    }
}
