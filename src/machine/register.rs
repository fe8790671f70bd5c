use std::fmt;

/// A data register: 0 to 9, then a to e.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(u8);

impl Register {
    /// The register with this number, if it is below 15.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 15 { Some(Self(index as u8)) } else { None }
    }

    /// The registers that a model has, in order.
    pub fn all(model: super::Model) -> impl Iterator<Item = Self> {
        (0..model.registers() as u8).map(Self)
    }

    /// Reads a name as people write it: `2`, `R2`, `a`, `RA`, or Cyrillic `А`, `РВ`, `Д`.
    ///
    /// Cyrillic letters go by shape, so `В` is b. `Б` is b too, and `Г` is the tube's d.
    pub fn from_name(name: &str) -> Option<Self> {
        let letters: Vec<char> = name.trim().to_lowercase().chars().filter(|c| !c.is_whitespace()).collect();
        let (&[letter] | &['r' | 'р' | 'p' | 'п', letter]) = letters.as_slice() else {
            return None;
        };
        let index = match letter {
            'а' => 10,
            'в' | 'б' => 11,
            'с' => 12,
            'д' | 'г' => 13,
            'е' => 14,
            other => other.to_digit(15)?,
        };
        Self::new(index as usize)
    }

    /// The register's number, 0 to 14.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

/// One of the four stack registers, or X1, which keeps the last X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)] // The machine's own names.
pub enum StackRegister {
    X,
    Y,
    Z,
    T,
    X1,
}

impl StackRegister {
    /// X, Y, Z, T, then X1.
    pub const ALL: [Self; 5] = [Self::X, Self::Y, Self::Z, Self::T, Self::X1];

    /// `x`, `y`, `z`, `t` or `x1`.
    pub const fn name(self) -> &'static str {
        ["x", "y", "z", "t", "x1"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_either_alphabet_and_case() {
        let index = |name| Register::from_name(name).map(Register::index);
        for (name, expected) in
            [("2", 2), ("R2", 2), ("Р2", 2), ("a", 10), ("А", 10), ("RВ", 11), ("Д", 13), (" e ", 14)]
        {
            assert_eq!(index(name), Some(expected), "{name}");
        }
        for name in ["", "f", "R", "10", "x"] {
            assert_eq!(index(name), None, "{name}");
        }
    }
}
