//! Shows the Markdown of manuals: headings, lists, tables, `**bold**` and code. Nothing in it acts.

use egui::text::LayoutJob;
use egui::{Align, FontId, Frame, Label, Layout, Rect, RichText, ScrollArea, Shape, TextFormat, TextStyle, Ui, vec2};

use super::theme::{self, Palette};

const LINE_HEIGHT: f32 = 18.5;
const CELL_PADDING: egui::Vec2 = vec2(6.0, 3.0);

#[derive(Debug, PartialEq)]
enum Block<'a> {
    Heading(usize, &'a str),
    Paragraph(String),
    Item { depth: usize, marker: &'a str, text: String },
    Code(Vec<&'a str>),
    Table(Vec<Vec<String>>),
}

/// Lays `text` out at the width of `ui`. The caller scrolls it.
pub fn show(ui: &mut Ui, text: &str) {
    for (index, block) in blocks(text).iter().enumerate() {
        match block {
            Block::Heading(level, title) => {
                ui.add_space(if index == 0 { 0.0 } else { 8.0 });
                let font = theme::bold([17.0, 14.5, 13.0][(level - 1).min(2)]);
                ui.add(Label::new(RichText::new(title.replace(['`', '*'], "")).font(font).strong()).wrap());
            }
            Block::Paragraph(text) => {
                line(ui, text);
                ui.add_space(2.0);
            }
            Block::Item { depth, marker, text } => item(ui, *depth, marker, text),
            Block::Code(lines) => {
                Frame::new().fill(Palette::of(ui).card).corner_radius(5).inner_margin(8).show(ui, |ui| {
                    let label = Label::new(RichText::new(lines.join("\n")).monospace()).extend().selectable(true);
                    ScrollArea::horizontal().id_salt(index).auto_shrink([false, true]).show(ui, |ui| ui.add(label));
                });
            }
            Block::Table(rows) => table(ui, rows),
        }
    }
}

/// One wrapped paragraph, with `**bold**` and `` `code` ``.
pub fn line(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add(Label::new(styled(ui, text, false)).wrap())
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut lines = text.lines();
    let mut joined = false;
    while let Some(whole) = lines.next() {
        let line = whole.trim();
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let numbered = first.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
        match blocks.last_mut().filter(|_| joined) {
            _ if line.is_empty() => {}
            _ if line.starts_with("```") => {
                blocks.push(Block::Code(lines.by_ref().take_while(|line| !line.trim().starts_with("```")).collect()));
            }
            _ if first.len() <= 6 && first.bytes().all(|byte| byte == b'#') => {
                blocks.push(Block::Heading(first.len(), rest.trim()));
            }
            Some(Block::Table(_)) if line.chars().all(|letter| "|-: ".contains(letter)) && line.contains("--") => {}
            Some(Block::Table(rows)) if line.starts_with('|') => rows.push(cells(line)),
            _ if line.starts_with('|') => blocks.push(Block::Table(vec![cells(line)])),
            _ if !rest.is_empty() && (numbered || matches!(first, "-" | "*")) => {
                let depth = ((whole.len() - whole.trim_start().len()) / 2).min(3);
                blocks.push(Block::Item { depth, marker: if numbered { first } else { "•" }, text: rest.to_owned() });
            }
            Some(Block::Paragraph(text) | Block::Item { text, .. }) => text.extend([" ", line]),
            Some(Block::Code(code)) if whole.starts_with("    ") => code.push(&whole[4..]),
            _ if whole.starts_with("    ") => blocks.push(Block::Code(vec![&whole[4..]])),
            _ => blocks.push(Block::Paragraph(line.to_owned())),
        }
        joined = !line.is_empty();
    }
    blocks
}

/// A bar inside code or after a backslash belongs to its cell.
fn cells(row: &str) -> Vec<String> {
    let mut cells = vec![String::new()];
    let mut in_code = false;
    for letter in row.chars().skip(1) {
        in_code ^= letter == '`';
        let last = cells.len() - 1;
        match letter {
            '|' if cells[last].ends_with('\\') => {
                cells[last].pop();
                cells[last].push('|');
            }
            '|' if !in_code => cells.push(String::new()),
            _ => cells[last].push(letter),
        }
    }
    cells.pop_if(|cell| cell.is_empty());
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Splits a line into runs of `(text, bold, code)`. A mark with no partner is plain text.
fn runs(mut text: &str) -> Vec<(&str, bool, bool)> {
    let (mut runs, mut bold, mut searched) = (Vec::new(), false, 0);
    while let Some(start) = text[searched..].find(['`', '*']).map(|found| searched + found) {
        let (before, marked) = text.split_at(start);
        if let Some((code, after)) = marked.strip_prefix('`').and_then(|rest| rest.split_once('`')) {
            runs.extend([(before, bold, false), (code, bold, true)]);
            (text, searched) = (after, 0);
        } else if let Some(after) = marked.strip_prefix("**").filter(|after| bold || after.contains("**")) {
            runs.push((before, bold, false));
            (text, searched, bold) = (after, 0, !bold);
        } else {
            searched = start + 1;
        }
    }
    runs.push((text, bold, false));
    runs.retain(|run| !run.0.is_empty());
    runs
}

fn styled(ui: &Ui, text: &str, all_bold: bool) -> LayoutJob {
    let body = TextStyle::Body.resolve(ui.style());
    let mut job = LayoutJob::default();
    for (text, bold, code) in runs(text) {
        let (font, colour) = match (code, bold || all_bold) {
            (true, _) => (FontId::monospace(body.size), Palette::of(ui).accent),
            (false, true) => (theme::bold(body.size), ui.visuals().text_color()),
            (false, false) => (body.clone(), ui.visuals().text_color()),
        };
        job.append(text, 0.0, TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(font, colour) });
    }
    job
}

fn item(ui: &mut Ui, depth: usize, marker: &str, text: &str) {
    ui.horizontal_top(|ui| {
        let gutter = vec2(16.0 * (depth + 1) as f32, LINE_HEIGHT);
        ui.allocate_ui_with_layout(gutter, Layout::right_to_left(Align::Min), |ui| ui.label(styled(ui, marker, false)));
        line(ui, text);
    });
}

fn table(ui: &mut Ui, rows: &[Vec<String>]) {
    let widths = column_widths(ui, rows);
    let header_is_blank = rows[0].iter().all(String::is_empty);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, row) in rows.iter().enumerate().skip(header_is_blank.into()) {
            let stripe = ui.painter().add(Shape::Noop);
            let corner = ui.cursor().min;
            let (mut left, mut height) = (0.0, LINE_HEIGHT);
            for (cell, width) in row.iter().zip(&widths) {
                let room = vec2(width - 2.0 * CELL_PADDING.x + 1.0, f32::INFINITY);
                let place = Rect::from_min_size(corner + vec2(left, 0.0) + CELL_PADDING, room);
                let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Min)));
                height = height.max(ui.add(Label::new(styled(&ui, cell, number == 0)).wrap()).rect.height());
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

/// Narrow columns get what they need, and the wide ones share the rest.
fn column_widths(ui: &Ui, rows: &[Vec<String>]) -> Vec<f32> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manual_is_split_into_blocks() {
        let text =
            "# Title\nOne\ntwo.\n\n- first\n  more\n  2. inner\n\n| a | `|x|` |\n|---|---|\n| \\| | |\n```\n# 1\n```";
        let row = |cells: [&str; 2]| cells.map(String::from).to_vec();
        let expected = [
            Block::Heading(1, "Title"),
            Block::Paragraph("One two.".into()),
            Block::Item { depth: 0, marker: "•", text: "first more".into() },
            Block::Item { depth: 1, marker: "2.", text: "inner".into() },
            Block::Table(vec![row(["a", "`|x|`"]), row(["|", ""])]),
            Block::Code(vec!["# 1"]),
        ];
        assert_eq!(blocks(text), expected);
    }

    #[test]
    fn marks_pair_up_or_stay_as_text() {
        let expected = [("a ", false, false), ("b ", true, false), ("2**3", true, true), (" * c ` **", false, false)];
        assert_eq!(runs("a **b `2**3`** * c ` **"), expected);
        assert_eq!(runs("[link](file:///x) <b>"), [("[link](file:///x) <b>", false, false)]);
    }
}
