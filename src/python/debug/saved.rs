//! Debug information as saved states hold it. Its tables have thousands of rows, so each row is an array.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::calculator::cartridge::Cartridge;
use crate::machine::{Model, Place};

/// A map by places, as rows of a page, a step and a value.
pub mod by_place {
    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(map: &BTreeMap<Place, T>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map.iter().map(|(place, value)| (place.page, place.step, value)))
    }

    pub fn deserialize<'de, T, D>(deserializer: D) -> Result<BTreeMap<Place, T>, D::Error>
    where
        T: Deserialize<'de>,
        D: Deserializer<'de>,
    {
        let rows = Vec::<(usize, usize, T)>::deserialize(deserializer)?;
        Ok(rows.into_iter().map(|(page, step, value)| (Place { page, step }, value)).collect())
    }
}

/// A number for each step of each page, as runs of a number and how often it comes.
pub mod in_runs {
    use super::*;

    pub fn serialize<S: Serializer>(pages: &[Vec<usize>], serializer: S) -> Result<S::Ok, S::Error> {
        let runs = |page: &Vec<usize>| page.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect::<Vec<_>>();
        serializer.collect_seq(pages.iter().map(runs))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<usize>>, D::Error> {
        let pages = Vec::<Vec<(usize, u8)>>::deserialize(deserializer)?;
        let steps = |runs: &Vec<(usize, u8)>| runs.iter().map(|&(_, count)| usize::from(count)).sum::<usize>();
        if pages.len() > Cartridge::MOST_PAGES || pages.iter().any(|runs| steps(runs) > Model::Mk61.steps()) {
            return Err(D::Error::custom("there are more steps than a cartridge holds"));
        }
        let expand = |(number, count): (usize, u8)| std::iter::repeat_n(number, count.into());
        Ok(pages.into_iter().map(|runs| runs.into_iter().flat_map(expand).collect()).collect())
    }
}
