//! The formats that can be written.

use crate::machine::{Text, text};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Export {
    Listing,
    ListingB334,
    ListingAscii,
    Table,
    Magazine,
    Hex,
    Assembler,
    Package,
    Zip,
    Android,
    AndroidText,
    Mk61sScript,
    Keys,
}

impl Export {
    pub(crate) const ALL: [Self; 13] = [
        Self::Listing,
        Self::ListingB334,
        Self::ListingAscii,
        Self::Table,
        Self::Magazine,
        Self::Hex,
        Self::Assembler,
        Self::Package,
        Self::Zip,
        Self::Android,
        Self::AndroidText,
        Self::Mk61sScript,
        Self::Keys,
    ];

    /// What `--to` calls it.
    pub(crate) const fn name(self) -> &'static str {
        [
            "mk61",
            "b3-34",
            "ascii",
            "table",
            "magazine",
            "hex",
            "assembler",
            "package",
            "zip",
            "android",
            "android-text",
            "m61",
            "keys",
        ][self as usize]
    }

    /// Without the dot.
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Listing | Self::Assembler | Self::AndroidText => "mk61",
            Self::Mk61sScript => "m61",
            Self::Package => "json",
            Self::Zip => "zip",
            Self::Android => "pmk",
            _ => "txt",
        }
    }

    pub(crate) fn title(self) -> Text {
        match self {
            Self::Listing => text!("Numbered listing, MK-61 notation", "Листинг с адресами, запись МК-61"),
            Self::ListingB334 => text!("Numbered listing, Б3-34 notation", "Листинг с адресами, запись Б3-34"),
            Self::ListingAscii => text!("Numbered listing, ASCII notation", "Листинг с адресами, запись ASCII"),
            Self::Table => text!("Table, ten steps to a row", "Таблица по десять шагов в строке"),
            Self::Magazine => text!("Magazine table, with codes", "Журнальная таблица с кодами"),
            Self::Hex => text!("Hex dump", "Шестнадцатеричный дамп"),
            Self::Assembler => text!("Assembler with labels", "Ассемблер с метками"),
            Self::Package => text!("Package with the registers", "Пакет с регистрами"),
            Self::Zip => text!("Zip with all of its files", "Архив со всеми файлами программы"),
            Self::Android => text!("Snapshot for the Android app", "Снимок для Android-приложения"),
            Self::AndroidText => text!("Listing for the Android app", "Листинг для Android-приложения"),
            Self::Mk61sScript => text!("Script for the MK61s", "Сценарий для MK61s"),
            Self::Keys => text!("Keys to enter it by hand", "Клавиши для ввода вручную"),
        }
    }

    pub(crate) const fn is_binary(self) -> bool {
        matches!(self, Self::Zip | Self::Android)
    }

    /// Whether the file holds the registers and the angle switch, and not only the program.
    pub(crate) const fn keeps_registers(self) -> bool {
        matches!(self, Self::Assembler | Self::Package | Self::Zip | Self::Android | Self::Mk61sScript | Self::Keys)
    }
}
