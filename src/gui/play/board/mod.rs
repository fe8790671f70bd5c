//! The sheet of squared paper, with its named edges and its key.

mod glide;
mod lens;
mod pictures;
pub mod shapes;
mod swipe;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use egui::{Align2, Color32, FontId, Key, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use shapes::{colour, ink_on};

use crate::game::{Placed, View};
use crate::gui::closures::describe;
use crate::gui::theme::Palette;
use crate::gui::translations::Translations;
use crate::package::board::{Board, Colour, Grid, Shape};
use crate::platform::clock::Instant;

/// Room for the names along the left and the top.
const EDGE: Vec2 = vec2(18.0, 13.0);
const LARGEST_SQUARE: f32 = 60.0;
const SMALLEST_SQUARE: f32 = 2.0;
/// How long a blinking mark is seen, and then not seen.
const BLINK_SECONDS: f32 = 0.25;
const ANIMATION_FRAME: Duration = Duration::from_millis(30);
const LONGEST_KEY: usize = 40;

/// What the board keeps between frames.
#[derive(Default)]
pub struct BoardPainter {
    pub lens: lens::Lens,
    /// The cursor that the lens last followed.
    followed: Option<[i32; 2]>,
    glides: glide::Glides,
    swipe: swipe::Swipe,
    pictures: pictures::Textures,
    wall_squares: BTreeMap<Option<Colour>, BTreeSet<[i32; 2]>>,
    wall_outlines: Vec<(Option<Colour>, Vec<Pos2>)>,
    first_stop: Option<Instant>,
    last_stop: Option<Instant>,
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub grid: &'a Grid,
    pub view: &'a View,
    /// The word that the player is laying out.
    pub draft: &'a [Placed],
    /// Its square, and whether it runs down.
    pub cursor: Option<([i32; 2], bool)>,
    pub can_click: &'a dyn Fn([i32; 2]) -> bool,
    /// A paused game stands still.
    pub is_animated: bool,
    /// A tap begins a word, and needs squares that a finger can hit.
    pub is_spelled_by_touch: bool,
    /// The rack is covered, and so are the marks that would give it away.
    pub is_covered: bool,
    pub now: Instant,
}

impl Scene<'_> {
    fn shows(&self, mark: &Placed) -> bool {
        !(mark.is_hidden || (mark.is_private && self.is_covered))
    }
}

pub enum Gesture {
    Click([i32; 2]),
    Swipe(Key),
}

/// Where the squares are on the screen.
struct Sheet {
    area: Rect,
    /// The part that is in view.
    view: Rect,
    square: f32,
    size: Vec2,
    paper: Color32,
}

fn squares(grid: &Grid) -> Vec2 {
    vec2(grid.columns.count() as f32, grid.rows.count() as f32)
}

fn edge(grid: &Grid) -> Vec2 {
    if grid.plain { Vec2::ZERO } else { EDGE }
}

/// The room without its edges.
fn view_in(room: Rect, grid: &Grid) -> Rect {
    Rect::from_min_max(room.min + edge(grid), room.max)
}

fn as_vector([across, down]: [f64; 2]) -> Vec2 {
    vec2(across as f32, down as f32)
}

fn offset_of(grid: &Grid, [column, row]: [i32; 2]) -> Vec2 {
    as_vector([grid.columns.offset(column.into()), grid.rows.offset(row.into())])
}

/// The largest size that is of any use.
pub fn largest(grid: &Grid) -> Vec2 {
    (squares(grid) + edge(grid) / 20.0) * LARGEST_SQUARE
}

impl BoardPainter {
    /// Call when the marks have changed.
    pub fn follow(&mut self, marks: &[Placed], now: Instant) {
        self.first_stop.get_or_insert(now);
        self.last_stop = Some(now);
        let gliding = marks.iter().filter_map(|mark| {
            let (marker, seconds) = mark.glide?;
            Some((marker, as_vector(mark.offset), Duration::from_secs_f32(seconds)))
        });
        self.glides.head_for(gliding, now);

        let mut squares: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for wall in marks.iter().filter(|mark| mark.shape == Shape::Wall && !mark.is_hidden) {
            squares.entry(wall.colour).or_default().insert(wall.offset.map(|at| at.clamp(-1.0, 64.0) as i32));
        }
        if squares != self.wall_squares {
            let outlines = |(&colour, squares)| walls::outlines(squares).into_iter().map(move |path| (colour, path));
            self.wall_outlines = squares.iter().flat_map(outlines).collect();
            self.wall_squares = squares;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, words: &Translations, room: Rect, scene: &Scene<'_>) -> Option<Gesture> {
        self.lens.is_enlarged = super::layout::is_enlarged(ui);
        self.follow_cursor(room, scene);
        let sheet = Sheet::within(ui, room, scene.grid, &mut self.lens);
        let is_dragged = scene.view.takes_swipes() || self.lens.is_on();
        let sense = if is_dragged { Sense::CLICK | Sense::DRAG } else { Sense::CLICK };
        let response = ui.interact(sheet.view, ui.scope_id().with("board"), sense);
        describe(&response, &|| WidgetInfo::labeled(Role::Image, true, words.get("game-board")));
        if !scene.view.takes_swipes() {
            self.lens.follow_fingers(&response);
        }
        sheet.draw_edges(ui, scene.grid);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
        if self.lens.is_on() {
            ui.shrink_clip_rect(sheet.view);
        }
        sheet.draw_paper(ui, scene.grid);
        self.draw_marks(ui, &sheet, scene);
        if let Some((square, is_down)) = scene.cursor {
            shapes::cursor(ui.painter(), sheet.place(offset_of(scene.grid, square)), is_down, ink_on(sheet.paper));
        }
        if let Some(arrow) = self.swipe.read(&response).filter(|_| !self.lens.is_on()) {
            return Some(Gesture::Swipe(arrow));
        }

        let [across, down] = sheet.square_at(response.hover_pos().or(response.interact_pointer_pos())?)?;
        let square = [scene.grid.columns.numbers().nth(across)?, scene.grid.rows.numbers().nth(down)?];
        let offset = [across as f64, down as f64];
        if (scene.can_click)(square) {
            let outline = Stroke::new(2.0, Palette::of(ui).accent);
            ui.painter().rect_stroke(sheet.place(as_vector(offset)), 2, outline, StrokeKind::Middle);
        }
        let gesture = response.clicked().then_some(Gesture::Click(square));
        if gesture.is_some() && scene.is_spelled_by_touch {
            let from_middle = sheet.centre(as_vector(offset)) - view_in(room, scene.grid).center();
            self.lens.open_for_word(as_vector(offset) + Vec2::splat(0.5), from_middle);
        }
        if !scene.grid.plain && scene.cursor.is_none() {
            let (column, row) = (scene.grid.column_name(across), scene.grid.row_name(down));
            let mut lines = vec![words.with("game-square", &[("column", column.into()), ("row", row.into())])];
            let here = scene.view.marks.iter().filter(|mark| mark.offset == offset && scene.shows(mark));
            lines.extend(here.filter_map(|mark| mark.name.clone()).take(LONGEST_KEY));
            response.on_hover_text_at_pointer(lines.join("\n"));
        }
        gesture
    }

    fn follow_cursor(&mut self, room: Rect, scene: &Scene<'_>) {
        let cursor = scene.cursor.map(|(square, _)| square);
        match (std::mem::replace(&mut self.followed, cursor), cursor) {
            (Some(_), None) => self.lens.close_after_word(),
            (Some(old), Some(new)) if old != new => {
                self.lens.bring_into(view_in(room, scene.grid), offset_of(scene.grid, new) + Vec2::splat(0.5));
            }
            _ => {}
        }
    }

    fn draw_marks(&mut self, ui: &Ui, sheet: &Sheet, scene: &Scene<'_>) {
        let (painter, usual) = (ui.painter(), Palette::of(ui).accent);
        let on_sheet = painter.with_clip_rect(sheet.area.intersect(painter.clip_rect()));
        for (ink, path) in &self.wall_outlines {
            let points = path.iter().map(|point| sheet.area.min + point.to_vec2() * sheet.square).collect();
            let pen = Stroke::new((sheet.square * 0.11).max(1.0), ink.map_or(usual, colour));
            on_sheet.add(egui::Shape::closed_line(points, pen));
        }
        let seconds_since =
            |then: Option<Instant>| then.map_or(0.0, |then| (scene.now - then.min(scene.now)).as_secs_f32());
        let clock = if scene.is_animated { seconds_since(self.first_stop) } else { 0.0 };
        let mut will_change = false;
        self.pictures.begin_frame();
        for mark in scene.view.marks.iter().chain(scene.draft).filter(|mark| scene.shows(mark)) {
            will_change |= mark.blinks && scene.is_animated;
            if mark.blinks && (clock / BLINK_SECONDS) as u32 % 2 == 1 {
                continue;
            }
            let sliding = mark.glide.and_then(|(marker, _)| self.glides.position(marker, scene.now));
            let offset = sliding.unwrap_or(as_vector(mark.offset));
            let place = sheet.place(offset);
            let place = Rect::from_center_size(place.center(), place.size() * mark.size);
            if let Some(index) = mark.picture {
                let picture = &scene.board.pictures.0[index].1;
                let frame = picture.frame_at(if picture.once { seconds_since(self.last_stop) } else { clock });
                let has_more = if picture.once { frame + 1 < picture.frames.len() } else { scene.is_animated };
                will_change |= has_more && picture.frames.len() > 1 && picture.rate > 0.0;
                self.pictures.draw(ui, place, (index, picture), frame, mark);
            } else if let (Shape::Line, Some(to)) = (mark.shape, mark.to) {
                let ends = [sheet.centre(offset), sheet.centre(as_vector(to))];
                on_sheet.line_segment(ends, shapes::thin_pen(sheet.square, mark.colour.map_or(usual, colour)));
            } else if mark.shape == Shape::Circle {
                let pen = shapes::thin_pen(sheet.square, mark.colour.map_or(usual, colour));
                on_sheet.circle_stroke(sheet.centre(offset), sheet.square * mark.size / 2.0, pen);
            } else if mark.shape != Shape::Wall {
                shapes::draw(painter, place, mark, usual);
            }
            shapes::write(painter, place, mark, sheet.paper, usual);
        }
        if self.glides.is_moving(scene.now) {
            ui.ctx().request_repaint();
        } else if will_change {
            ui.ctx().request_repaint_after(ANIMATION_FRAME);
        }
    }

    /// Names each kind of mark that is on the sheet.
    pub fn show_key(&mut self, ui: &mut Ui, board: &Board, grid: &Grid, marks: &[Placed]) {
        let mut seen = BTreeSet::new();
        let named = marks.iter().filter(|mark| !mark.is_hidden).filter_map(|mark| Some((mark, mark.name.as_ref()?)));
        let paper = grid.background.map_or(Palette::of(ui).card, colour);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(9.0, 1.0);
            ui.spacing_mut().interact_size.y = 14.0;
            for (mark, name) in named.filter(|(_, name)| seen.insert(*name)).take(LONGEST_KEY) {
                let ink = ui.visuals().weak_text_color();
                let text =
                    ui.painter().layout(name.clone(), FontId::proportional(11.0), ink, ui.max_rect().width() - 18.0);
                let (place, entry) =
                    ui.allocate_exact_size(vec2(17.0 + text.size().x, text.size().y.max(14.0)), Sense::hover());
                describe(&entry, &|| WidgetInfo::labeled(Role::Label, true, name));
                let swatch = Rect::from_min_size(place.min, Vec2::splat(14.0));
                ui.painter().rect_filled(swatch, 2, paper);
                match mark.picture {
                    Some(index) => self.pictures.draw(ui, swatch, (index, &board.pictures.0[index].1), 0, mark),
                    None => shapes::draw(ui.painter(), swatch, mark, Palette::of(ui).accent),
                }
                ui.painter().galley(place.min + vec2(17.0, 0.5), text, Color32::PLACEHOLDER);
            }
        });
    }
}

impl Sheet {
    fn within(ui: &Ui, room: Rect, grid: &Grid, lens: &mut lens::Lens) -> Self {
        let (size, edge, pixels) = (squares(grid), edge(grid), ui.pixels_per_point());
        let fitting = ((room.size() - edge) / size).min_elem().clamp(SMALLEST_SQUARE, LARGEST_SQUARE);
        // Rules are crisp only if a square is a whole number of pixels.
        let square = if grid.plain { fitting } else { (fitting * pixels).floor() / pixels };
        let left = (room.center().x - square * size.x / 2.0).max(room.left() + edge.x);
        let corner = (Pos2::new(left, room.top() + edge.y) * pixels).round() / pixels;
        let paper = grid.background.map_or(Palette::of(ui).card, colour);
        let area = lens.place(view_in(room, grid), size, square);
        let view = area.map_or(Rect::from_min_size(corner, size * square), |area| area.intersect(view_in(room, grid)));
        let area = area.unwrap_or(view);
        Self { area, view, square: area.width() / size.x, size, paper }
    }

    fn centre(&self, offset: Vec2) -> Pos2 {
        self.area.min + (offset.clamp(Vec2::splat(-1e3), Vec2::splat(1e3)) + Vec2::splat(0.5)) * self.square
    }

    /// A marker beyond the sheet is drawn small, on the edge nearest to it.
    fn place(&self, offset: Vec2) -> Rect {
        let kept = offset.clamp(Vec2::splat(-0.5), self.size - Vec2::splat(0.5));
        Rect::from_center_size(self.centre(kept), Vec2::splat(self.square * if kept == offset { 1.0 } else { 0.55 }))
    }

    fn square_at(&self, pointer: Pos2) -> Option<[usize; 2]> {
        let offset = (pointer - self.area.min) / self.square;
        self.view.contains(pointer).then_some([offset.x as usize, offset.y as usize])
    }

    fn draw_paper(&self, ui: &Ui, grid: &Grid) {
        let painter = ui.painter();
        if grid.plain {
            painter.rect_filled(self.area, 4, self.paper);
            return;
        }
        let rule = Stroke::new(1.0, ink_on(self.paper).gamma_multiply(0.13));
        painter.rect(self.area, 0, self.paper, rule, StrokeKind::Outside);
        for index in 0..grid.columns.count() {
            painter.vline(self.place(vec2(index as f32, 0.0)).right(), self.area.y_range(), rule);
        }
        for index in 0..grid.rows.count() {
            painter.hline(self.area.x_range(), self.place(vec2(0.0, index as f32)).bottom(), rule);
        }
    }

    /// Names the columns and the rows that are in view.
    fn draw_edges(&self, ui: &Ui, grid: &Grid) {
        if grid.plain {
            return;
        }
        let longest =
            [0, grid.columns.count() - 1].map(|end| grid.column_name(end).len()).into_iter().max().unwrap_or(1);
        let every = ((6.0 * longest as f32 + 5.0) / self.square).ceil() as usize;
        let name = |at: Pos2, anchor: Align2, number: i32, name: String| {
            if (number.unsigned_abs() as usize).is_multiple_of(every) && self.view.expand(4.0).contains(at) {
                let font = FontId::proportional((self.square * 0.5).clamp(9.0, 11.0));
                ui.painter().text(at, anchor, name.replace('-', "−"), font, ui.visuals().weak_text_color());
            }
        };
        for (index, column) in grid.columns.numbers().enumerate() {
            let above = Pos2::new(self.centre(vec2(index as f32, 0.0)).x, self.view.top() - 1.0);
            name(above, Align2::CENTER_BOTTOM, column, grid.column_name(index));
        }
        for (index, row) in grid.rows.numbers().enumerate() {
            let beside = Pos2::new(self.view.left() - 3.0, self.centre(vec2(0.0, index as f32)).y);
            name(beside, Align2::RIGHT_CENTER, row, grid.row_name(index));
        }
    }
}
