//! The lists behind the Library panel, and which of their entries are on show.

use egui::Context;

use crate::diagnostic::Diagnostic;
use crate::host::collections::{Collection, Collections, Fetch, Wanted};
use crate::host::library::{Entry, Shelf, matching};
use crate::machine::Text;
use crate::platform::job::Job;

/// In the order that they are shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Bundled,
    Classics,
    Own,
    Collection(Collection),
}

impl Place {
    pub const ALL: [Self; 6] = [
        Self::Bundled,
        Self::Classics,
        Self::Own,
        Self::Collection(Collection::Mkpro),
        Self::Collection(Collection::Xvadim),
        Self::Collection(Collection::Brp4),
    ];

    fn index(self) -> usize {
        Self::ALL.iter().position(|&place| place == self).unwrap_or_default()
    }
}

/// A shelf is read off the window's thread, because opening a program may compile it.
#[derive(Default)]
struct Scanned {
    shelf: Shelf,
    job: Option<Job<Shelf>>,
}

#[derive(Default)]
pub struct Shelves {
    scanned: [Scanned; Place::ALL.len()],
    /// The download of an index.
    pub fetch: Option<Fetch>,
    pub fetch_failure: Option<Diagnostic>,
}

impl Shelves {
    pub fn get(&self, place: Place) -> &Shelf {
        &self.scanned[place.index()].shelf
    }

    pub fn entry(&self, (place, index): (Place, usize)) -> &Entry {
        &self.get(place).programs[index]
    }

    pub fn scan(&mut self, ctx: &Context, place: Place, read: impl FnOnce() -> Shelf + Send + 'static) {
        let ctx = ctx.clone();
        self.scanned[place.index()].job.get_or_insert_with(|| Job::start(read, move || ctx.request_repaint()));
    }

    /// Reads what is known of a collection with no network.
    pub fn scan_collection(&mut self, ctx: &Context, collections: &Collections, collection: Collection) {
        let collections = collections.clone();
        self.scan(ctx, Place::Collection(collection), move || {
            Shelf::listed(collections.listed(collection).unwrap_or_default())
        });
    }

    pub fn is_scanning(&self) -> bool {
        self.scanned.iter().any(|scanned| scanned.job.is_some())
    }

    pub fn lacks_index(&self, collection: Collection) -> bool {
        let scanned = &self.scanned[Place::Collection(collection).index()];
        scanned.job.is_none() && scanned.shelf.programs.is_empty()
    }

    pub fn fetch_index(&mut self, ctx: &Context, collections: &Collections, collection: Collection) {
        let ctx = ctx.clone();
        (self.fetch, self.fetch_failure) =
            match collections.fetch(Wanted::Index(collection), move || ctx.request_repaint()) {
                Ok(fetch) => (Some(fetch), None),
                Err(failure) => (None, Some(failure)),
            };
    }

    /// Gives whether any shelf has changed.
    pub fn poll(&mut self, ctx: &Context, collections: &Collections) -> bool {
        if let Some(outcome) = self.fetch.as_ref().and_then(Fetch::poll) {
            self.fetch_failure = outcome.err();
            if let Some(Wanted::Index(collection)) = self.fetch.take().map(|fetch| fetch.wanted) {
                self.scan_collection(ctx, collections, collection);
            }
        }
        let mut has_changed = false;
        for scanned in &mut self.scanned {
            if let Some(result) = scanned.job.as_ref().and_then(Job::poll) {
                scanned.shelf = result.unwrap_or_else(|failure| Shelf { failures: vec![failure], ..Shelf::default() });
                scanned.job = None;
                has_changed = true;
            }
        }
        has_changed
    }

    /// The entries of some shelves that a search finds, the best first. An empty search keeps their order.
    pub fn find(&self, places: &[Place], section: Option<&Text>, search: &str) -> Vec<(Place, usize)> {
        let classics = &self.get(Place::Classics).programs;
        let is_repeated = |&(place, index): &(Place, usize)| {
            matches!(place, Place::Collection(_))
                && places.contains(&Place::Classics)
                && classics.iter().any(|classic| classic.name == self.entry((place, index)).name)
        };
        let all = places.iter().flat_map(|&place| (0..self.get(place).programs.len()).map(move |index| (place, index)));
        let is_in_section = |&at: &(Place, usize)| section.is_none_or(|section| self.entry(at).section == *section);
        let all: Vec<_> = all.filter(|at| is_in_section(at) && !is_repeated(at)).collect();
        matching(all.iter().map(|&at| self.entry(at)), search).into_iter().map(|found| all[found]).collect()
    }

    pub fn sections(&self) -> Vec<Text> {
        const MOST: usize = 40;
        let mut sections: Vec<Text> = Vec::new();
        for entry in Collection::ALL.iter().flat_map(|&collection| &self.get(Place::Collection(collection)).programs) {
            if sections.len() < MOST && entry.section != Text::default() && !sections.contains(&entry.section) {
                sections.push(entry.section.clone());
            }
        }
        sections
    }
}
