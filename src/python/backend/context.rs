//! What is settled before any instruction is chosen.

use super::allocate::Homes;
use super::names::Names;
use crate::python::flow::Calls;
use crate::python::ir::{Program, Target};
use crate::python::options::Options;

pub struct Context<'a> {
    pub program: &'a Program,
    pub calls: &'a Calls,
    pub homes: &'a Homes,
    pub names: &'a Names,
    pub target: Target,
    pub options: &'a Options,
}
