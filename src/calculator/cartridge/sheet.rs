//! A cartridge's page as a running program wants it. One step in five is a request, so none is searched for.

use super::contents::Page;
use super::request::Operation;
use crate::machine::Model;

const STEPS: usize = Model::Mk61.steps();

#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    /// With zeros after the page's last step.
    pub cells: [u8; STEPS],
    /// For each step, a position in `operations`, or one past them all.
    positions: [u8; STEPS],
    operations: Vec<Operation>,
}

impl Sheet {
    pub fn of(page: &Page) -> Self {
        let mut sheet = Self { cells: [0; STEPS], positions: [u8::MAX; STEPS], operations: Vec::new() };
        sheet.cells[..page.code.len()].copy_from_slice(&page.code);
        for (&step, request) in page.requests.range(..STEPS) {
            sheet.positions[step] = sheet.operations.len() as u8;
            sheet.operations.push(request.operation.clone());
        }
        sheet
    }

    #[inline]
    pub fn operation(&self, step: usize) -> Option<&Operation> {
        self.operations.get(usize::from(*self.positions.get(step)?))
    }
}
