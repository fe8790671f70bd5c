//! Shows the Markdown of manuals. Nothing in it acts until it is clicked, and nothing that it names is fetched.

mod actions;
mod parse;
mod picture;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use actions::Clicked;
use egui::cache::{ComputerMut, FrameCache};
use egui::text::LayoutJob;
use egui::{Align, FontId, Frame, Key, Label, Layout, Rect, ScrollArea, Shape, TextFormat, TextStyle, Ui, vec2};
use parse::{Block, Runs, Style};

use super::theme::{self, Palette};
use super::translations::Translations;

const LINE_HEIGHT: f32 = 18.5;
const CELL_PADDING: egui::Vec2 = vec2(6.0, 3.0);
const DEEPEST_INDENT: usize = 3;

/// Keeps what was found in a text for as long as it is on show.
#[derive(Default)]
struct Reader;

impl ComputerMut<&str, Arc<Vec<Block>>> for Reader {
    fn compute(&mut self, text: &str) -> Arc<Vec<Block>> {
        Arc::new(parse::blocks(text))
    }
}

impl ComputerMut<&Runs, Arc<actions::Actions>> for Reader {
    fn compute(&mut self, runs: &Runs) -> Arc<actions::Actions> {
        Arc::new(actions::find(runs))
    }
}

/// Draws text, and notes what is clicked in it.
#[derive(Default)]
struct Page<'a> {
    /// Without them nothing can be clicked.
    words: Option<&'a Translations>,
    clicked: Option<Clicked>,
}

/// Lays `text` out at the width of `ui`. The caller scrolls it.
pub fn show(ui: &mut Ui, text: &str) {
    Page::default().show(ui, text, &BTreeMap::new());
}

/// As [`show`], with keys and links that can be clicked. A picture that is not among these is shown by its description.
pub fn show_manual(
    ui: &mut Ui,
    words: &Translations,
    text: &str,
    pictures: &BTreeMap<String, Vec<u8>>,
) -> Option<Clicked> {
    let mut page = Page { words: Some(words), clicked: None };
    page.show(ui, text, pictures);
    page.clicked
}

/// One wrapped paragraph, with `**bold**` and `` `code` ``.
pub fn line(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add(Label::new(styled(ui, &parse::prompt(text), false)).wrap())
}

/// Call inside a scroll area, for Page Up and Page Down to scroll it.
pub fn scroll_by_keys(ui: &Ui) {
    if ui.is_enabled() && !ui.ctx().text_edit_focused() {
        let pages = ui.input(|input| input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32);
        if pages != 0.0 {
            ui.scroll_with_delta(vec2(0.0, pages * (ui.clip_rect().height() - 2.0 * LINE_HEIGHT)));
        }
    }
}

impl Page<'_> {
    fn show(&mut self, ui: &mut Ui, text: &str, pictures: &BTreeMap<String, Vec<u8>>) {
        let joined = |runs: &Runs| runs.iter().map(|(text, _)| text.as_str()).collect::<String>();
        let blocks =
            ui.memory_mut(|memory| memory.caches.cache::<FrameCache<Arc<Vec<Block>>, Reader>>().get(text).clone());
        for (index, block) in blocks.iter().enumerate() {
            match block {
                Block::Heading(level, title) => {
                    ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                    let font = theme::bold([17.0, 14.5, 13.0][(level - 1).min(2)]);
                    let job =
                        LayoutJob::simple(joined(title), font, ui.visuals().strong_text_color(), ui.available_width());
                    self.text(ui, title, job);
                }
                Block::Paragraph(runs) => {
                    self.paragraph(ui, runs, false);
                    ui.add_space(2.0);
                }
                Block::Item { depth, marker, runs } => self.item(ui, DEEPEST_INDENT.min(*depth), marker, runs),
                Block::Code(code) => self.code(ui, index, code),
                Block::Table(rows) => self.table(ui, rows),
                Block::Picture { name, description } => {
                    if !pictures.get(name).is_some_and(|bytes| picture::show(ui, bytes, &joined(description))) {
                        self.paragraph(ui, description, false);
                    }
                }
                Block::Rule => _ = ui.separator(),
            }
        }
    }

    /// `job` is `runs` in its fonts.
    fn text(&mut self, ui: &mut Ui, runs: &Runs, job: LayoutJob) -> egui::Response {
        let galley = ui.painter().layout_job(job);
        let response = ui.add(Label::new(Arc::clone(&galley)).selectable(true));
        if let Some(words) = self.words.filter(|_| ui.is_rect_visible(response.rect)) {
            let found = ui.memory_mut(|memory| {
                memory.caches.cache::<FrameCache<Arc<actions::Actions>, Reader>>().get(runs).clone()
            });
            let clicked = actions::show(ui, words, response.id, response.rect.min, &galley, &found);
            self.clicked = self.clicked.take().or(clicked);
        }
        response
    }

    fn paragraph(&mut self, ui: &mut Ui, runs: &Runs, all_bold: bool) -> egui::Response {
        let mut job = styled(ui, runs, all_bold);
        job.wrap.max_width = ui.available_width();
        self.text(ui, runs, job)
    }

    fn code(&mut self, ui: &mut Ui, index: usize, code: &str) {
        Frame::new().fill(Palette::of(ui).card).corner_radius(5).inner_margin(8).show(ui, |ui| {
            let font = TextStyle::Monospace.resolve(ui.style());
            let job = LayoutJob::simple(code.to_owned(), font, ui.visuals().text_color(), f32::INFINITY);
            let runs = vec![(code.to_owned(), Style::default())];
            ScrollArea::horizontal().id_salt(index).auto_shrink([false, true]).show(ui, |ui| self.text(ui, &runs, job));
        });
    }

    fn item(&mut self, ui: &mut Ui, depth: usize, marker: &str, runs: &Runs) {
        ui.horizontal_top(|ui| {
            let gutter = vec2(16.0 * (depth + 1) as f32, LINE_HEIGHT);
            let marker = styled(ui, &vec![(marker.to_owned(), Style::default())], false);
            ui.allocate_ui_with_layout(gutter, Layout::right_to_left(Align::Min), |ui| ui.label(marker));
            self.paragraph(ui, runs, false);
        });
    }

    fn table(&mut self, ui: &mut Ui, rows: &[Vec<Runs>]) {
        let widths = column_widths(ui, rows);
        let header_is_blank = rows.first().is_some_and(|header| header.iter().all(Vec::is_empty));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (number, row) in rows.iter().enumerate().skip(header_is_blank.into()) {
                let stripe = ui.painter().add(Shape::Noop);
                let corner = ui.cursor().min;
                let (mut left, mut height) = (0.0, LINE_HEIGHT);
                for (cell, width) in row.iter().zip(&widths) {
                    let room = vec2(width - 2.0 * CELL_PADDING.x + 1.0, f32::INFINITY);
                    let place = Rect::from_min_size(corner + vec2(left, 0.0) + CELL_PADDING, room);
                    let mut ui =
                        ui.new_child(egui::UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Min)));
                    height = height.max(self.paragraph(&mut ui, cell, number == 0).rect.height());
                    left += width;
                }
                let (_, whole) = ui.allocate_space(vec2(widths.iter().sum(), height + 2.0 * CELL_PADDING.y));
                if number % 2 == 0 {
                    ui.painter().set(stripe, Shape::rect_filled(whole, 4, Palette::of(ui).card));
                }
            }
        });
        ui.add_space(4.0);
    }
}

fn styled(ui: &Ui, runs: &Runs, all_bold: bool) -> LayoutJob {
    let body = TextStyle::Body.resolve(ui.style());
    let line_height = (!super::dock::pages::is_enlarged(ui.ctx())).then_some(LINE_HEIGHT);
    let mut job = LayoutJob::default();
    for (text, style) in runs {
        let (font, colour) = match (style.code, style.bold || all_bold) {
            (true, _) => (FontId::monospace(body.size), Palette::of(ui).accent),
            (false, false) if style.link.is_some() => (body.clone(), Palette::of(ui).accent),
            (false, true) => (theme::bold(body.size), ui.visuals().text_color()),
            (false, false) => (body.clone(), ui.visuals().text_color()),
        };
        let format = TextFormat::simple(font, colour);
        job.append(text, 0.0, TextFormat { line_height, italics: style.italic, ..format });
    }
    job
}

/// Narrow columns get what they need, and the wide ones share the rest.
fn column_widths(ui: &Ui, rows: &[Vec<Runs>]) -> Vec<f32> {
    let mut widths = vec![0.0_f32; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (number, row) in rows.iter().enumerate() {
        for (cell, width) in row.iter().zip(&mut widths) {
            *width = width.max(ui.painter().layout_job(styled(ui, cell, number == 0)).size().x + 2.0 * CELL_PADDING.x);
        }
    }
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut room = ui.available_width();
    for (done, &column) in order.iter().enumerate() {
        let share = room / (order.len() - done) as f32;
        let widest = done + 1 == order.len();
        widths[column] = if widest { share } else { widths[column].min(share) }.max(3.0 * CELL_PADDING.x);
        room -= widths[column];
    }
    widths
}
