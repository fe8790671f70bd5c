//! The one table of mnemonics: what we write in each notation, and what else we read.

use serde::{Deserialize, Serialize};

use crate::machine::{Key, Opcode};

/// A way of writing instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Notation {
    /// As on the MK-61's keys: `П→x 1`, `F √`.
    #[default]
    Mk61,
    /// As in the magazines of the Б3-34: `ИП1`, `XY`.
    B334,
    /// For any keyboard: `RCL 1`, `F SQRT`.
    Ascii,
}

impl Notation {
    pub(crate) const ALL: [Self; 3] = [Self::Mk61, Self::B334, Self::Ascii];
}

/// A code, its name in each of [`Notation::ALL`], and other spellings with spaces between them.
///
/// Case, look-alike letters and the forms of arrows and dashes need no entries: see `spelling::fold`.
pub(super) type Row = (u8, [&'static str; 3], &'static str);

/// Instructions that name no register. A bare spelling of an `F` or `K` function may also be written with the prefix.
#[rustfmt::skip]
pub(super) const PLAIN: &[Row] = &[
    (0x0A, [".", ",", "."], "• dot"),
    (0x0B, ["/-/", "/-/", "+/-"], "± neg chs"),
    (0x0C, ["ВП", "ВП", "EEX"], "EE pow10"),
    (0x0D, ["Cx", "Сх", "CX"], "clr clx"),
    (0x0E, ["В↑", "↑", "ENT"], "push enter"),
    (0x0F, ["F Вx", "F Вх", "F ANS"], "Вx ans preX lastx"),
    (0x10, ["+", "+", "+"], "add"),
    (0x11, ["-", "-", "-"], "sub"),
    (0x12, ["×", "×", "*"], "mul"),
    (0x13, ["÷", "÷", "/"], ": div"),
    (0x14, ["↔", "XY", "<->"], "X↔Y swap X<>Y ←→"),
    (0x15, ["F 10ˣ", "F 10^x", "F 10^X"], "10^x 10x 10**x e10 F10"),
    (0x16, ["F eˣ", "F e^x", "F EXP"], "e^x ex e**x exp"),
    (0x17, ["F lg", "F lg", "F LG"], "lg"),
    (0x18, ["F ln", "F ln", "F LN"], "ln"),
    (0x19, ["F sin⁻¹", "F arcsin", "F ARCSIN"], "arcsin sin^-1 sin-1 asin"),
    (0x1A, ["F cos⁻¹", "F arccos", "F ARCCOS"], "arccos cos^-1 cos-1 acos"),
    (0x1B, ["F tg⁻¹", "F arctg", "F ARCTG"], "arctg tg^-1 tg-1 atg arctan atan"),
    (0x1C, ["F sin", "F sin", "F SIN"], "sin"),
    (0x1D, ["F cos", "F cos", "F COS"], "cos"),
    (0x1E, ["F tg", "F tg", "F TG"], "tg tan"),
    (0x20, ["F π", "F π", "F PI"], "pi пи @ FП"),
    (0x21, ["F √", "F √", "F SQRT"], "√ √x sqrt КвКор КвКорень корень"),
    (0x22, ["F x²", "F x^2", "F X^2"], "x^2 x2 x**2 sqr"),
    (0x23, ["F 1/x", "F 1/x", "F 1/X"], "1/x rec recip Finv"),
    (0x24, ["F xʸ", "F x^y", "F X^Y"], "x^y x**y Fxy pow"),
    (0x25, ["F ↻", "F ↻", "F R"], "↻ → O круг rot roll"),
    (0x26, ["К М→Г", "К МГ", "K M->D"], "М→Г МГ M->D °→′ →°′ toM K+"),
    (0x27, ["К -", "К -", "K -"], "K√"),
    (0x28, ["К ×", "К ×", "K *"], "Kx^2"),
    (0x29, ["К ÷", "К ÷", "K /"], "K: K1/x"),
    (0x2A, ["К М→Ч", "К МЧ", "K MS->D"], "М→Ч МЧ МС→Г МСГ МС→Ч MS->D °→′″ →°′″ toMS K↔"),
    (0x30, ["К Ч→М", "К ЧМ", "K D->MS"], "Ч→М ЧМ Г→МС ГМС Ч→МС D->MS °←′″ ←°′″ inMS K3"),
    (0x31, ["К |x|", "К |x|", "K ABS"], "|x| abs mod K4 K||"),
    (0x32, ["К ЗН", "К ЗН", "K SGN"], "ЗН sgn sign K5"),
    (0x33, ["К Г→М", "К ГМ", "K D->M"], "Г→М ГМ D->M °←′ ←°′ inM K6"),
    (0x34, ["К [x]", "К [x]", "K INT"], "[x] [] int K7"),
    (0x35, ["К {x}", "К {x}", "K FRAC"], "{x} {} (x) frac frc K8"),
    (0x36, ["К max", "К max", "K MAX"], "max K9"),
    (0x37, ["К ∧", "К ∧", "K AND"], r"∧ /\ and K^ КЛ K. K, KA"),
    (0x38, ["К ∨", "К ∨", "K OR"], r"∨ \/ or KV K/-/ KB"),
    (0x39, ["К ⊕", "К ⊕", "K XOR"], "⊕ (+) xor KВП KC"),
    (0x3A, ["К ИНВ", "К ИНВ", "K NOT"], "ИНВ not inv KCx KD"),
    (0x3B, ["К СЧ", "К СЧ", "K RAN"], "СЧ ran rnd KE"),
    (0x3E, ["3E", "3E", "3E"], "x←y"),
    (0x50, ["С/П", "С/П", "R/S"], r"СП С\П hlt stop"),
    (0x51, ["БП", "БП", "GOTO"], "Б/П jmp gto"),
    (0x52, ["В/О", "В/О", "RTN"], r"В/0 ВО В\О ret"),
    (0x53, ["ПП", "ПП", "GSB"], "П/П call gosub"),
    (0x54, ["К НОП", "К НОП", "K NOP"], "НОП nop K0"),
    (0x55, ["К 1", "К 1", "K 1"], ""),
    (0x56, ["К 2", "К 2", "K 2"], ""),
    // MK61s names a jump by when it is taken, which is the opposite of the key's legend.
    (0x57, ["F x≠0", "F x≠0", "F X!=0"], "x≠0 jz"),
    (0x58, ["F L2", "F L2", "F L2"], "L2 rpt2"),
    (0x59, ["F x≥0", "F x≥0", "F X>=0"], "x≥0 Fx>0 jl"),
    (0x5A, ["F L3", "F L3", "F L3"], "L3 rpt3"),
    (0x5B, ["F L1", "F L1", "F L1"], "L1 rpt1"),
    (0x5C, ["F x<0", "F x<0", "F X<0"], "x<0 jme"),
    (0x5D, ["F L0", "F L0", "F L0"], "L0 rpt0"),
    (0x5E, ["F x=0", "F x=0", "F X=0"], "x=0 jnz"),
];

/// Instructions that a register follows. The code is that for register 0.
#[rustfmt::skip]
pub(super) const STEMS: &[Row] = &[
    (0x40, ["x→П", "П", "STO"], "хП х-П х>П M"),
    (0x60, ["П→x", "ИП", "RCL"], "Пх П-х П>х RM ld"),
    (0x70, ["К x≠0", "Кx≠0", "K X!=0"], "jz["),
    (0x80, ["К БП", "КБП", "K GOTO"], "КБ/П Kgto jmp["),
    (0x90, ["К x≥0", "Кx≥0", "K X>=0"], "jlz[ jl["),
    (0xA0, ["К ПП", "КПП", "K GSB"], "КП/П Kgosub call["),
    (0xB0, ["К x→П", "КП", "K STO"], "КхП Кх-П Кх>П KM sto["),
    (0xC0, ["К x<0", "Кx<0", "K X<0"], "jme["),
    (0xD0, ["К П→x", "КИП", "K RCL"], "КПх КП-х КП>х KRM ld["),
    (0xE0, ["К x=0", "Кx=0", "K X=0"], "jnz["),
];

/// An instruction's name, with a space after its prefix. A code that has no name is two hex digits.
pub(crate) fn mnemonic(opcode: Opcode, notation: Notation) -> String {
    let name = |rows: &[Row], code| rows.iter().find(|row| row.0 == code).map(|row| row.1[notation as usize]);
    let register = opcode.0 & 0xF;
    match (name(PLAIN, opcode.0), name(STEMS, opcode.0 & 0xF0)) {
        _ if opcode.0 <= 9 => opcode.0.to_string(),
        (Some(name), _) => name.to_owned(),
        (_, Some(stem)) if Key::for_nibble(register).is_some() => match notation {
            Notation::Mk61 => format!("{stem} {register:x}"),
            Notation::B334 => format!("{stem}{register:X}"),
            Notation::Ascii => format!("{stem} {register:X}"),
        },
        _ => opcode.to_string(),
    }
}
