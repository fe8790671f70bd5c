//! The flowchart: one column of shapes in the order of their addresses, with the jumps down its sides.
//!
//! It is laid out for a monospaced font, in points, so that the window and the SVG file draw the same.

use std::ops::RangeInclusive;

use super::block::Block;
use super::wording;
use crate::analysis::flow::Flow;
use crate::analysis::instruction::{Instruction, When};
use crate::analysis::subject::address;
use crate::machine::{Language, Text, text};

pub const FONT_SIZE: f32 = 12.0;
pub const SMALL_FONT_SIZE: f32 = 10.0;
pub const LINE_HEIGHT: f32 = 15.0;
const CHARACTER_WIDTH: f32 = 7.25;
const LONGEST_LINE: usize = 26;
const PADDING: f32 = 6.0;
/// How far a slanted or round end sticks out.
const SLANT: f32 = 9.0;
const GAP: f32 = 22.0;
const LANE_WIDTH: f32 = 7.0;
const MARGIN: f32 = 12.0;
/// Room for `нет` beside the widest shape.
const FIRST_LANE: f32 = 26.0;

pub type Point = [f32; 2];

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub size: Point,
    pub shapes: Vec<Shape>,
    /// Each is a line through its points, with a head at the last.
    pub arrows: Vec<Vec<Point>>,
    /// Small words, each by the middle of its left edge.
    pub captions: Vec<(Point, String)>,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub form: Form,
    pub centre: Point,
    pub size: Point,
    pub lines: Vec<String>,
    /// The steps that it stands for.
    pub steps: Option<RangeInclusive<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Round ends: a start, a return or a jump.
    Terminal,
    Process,
    Decision,
    /// Doubled sides.
    Call,
    /// Slanted sides: the user reads and keys.
    Stop,
}

impl Shape {
    /// Its outline, clockwise.
    pub fn corners(&self) -> Vec<Point> {
        let ([x, y], [width, height]) = (self.centre, self.size);
        let [left, right, top, bottom] = [x - width / 2.0, x + width / 2.0, y - height / 2.0, y + height / 2.0];
        match self.form {
            Form::Process | Form::Call => vec![[left, top], [right, top], [right, bottom], [left, bottom]],
            Form::Stop => vec![[left + SLANT, top], [right, top], [right - SLANT, bottom], [left, bottom]],
            Form::Decision => {
                let [from, to] = [left + 2.0 * SLANT, right - 2.0 * SLANT];
                vec![[from, top], [to, top], [right, y], [to, bottom], [from, bottom], [left, y]]
            }
            Form::Terminal => {
                let end = |x: f32, turn: f32| {
                    (0..=8_u8).map(move |part| {
                        let (sine, cosine) = (turn + f32::from(part) * std::f32::consts::FRAC_PI_8).sin_cos();
                        [x + SLANT * sine, y - height / 2.0 * cosine]
                    })
                };
                end(right - SLANT, 0.0).chain(end(left + SLANT, std::f32::consts::PI)).collect()
            }
        }
    }

    /// The inner sides of a call.
    pub fn bars(&self) -> Vec<[Point; 2]> {
        let ([x, y], [width, height]) = (self.centre, self.size);
        let bar = |side: f32| [-0.5, 0.5].map(|end| [x + side * (width / 2.0 - PADDING), y + end * height]);
        if self.form == Form::Call { vec![bar(-1.0), bar(1.0)] } else { Vec::new() }
    }

    /// The middle of each line's left edge.
    pub fn placed_lines(&self) -> impl Iterator<Item = (Point, &str)> {
        let [x, y] = self.centre;
        let (left, top) = (x - text_width(&self.lines) / 2.0, y - (self.lines.len() - 1) as f32 * LINE_HEIGHT / 2.0);
        self.lines.iter().enumerate().map(move |(row, line)| ([left, top + row as f32 * LINE_HEIGHT], line.as_str()))
    }
}

/// The three corners of an arrow's head.
pub fn head(arrow: &[Point]) -> [Point; 3] {
    let ([from_x, from_y], [x, y]) = (arrow[arrow.len() - 2], arrow[arrow.len() - 1]);
    let length = (x - from_x).hypot(y - from_y);
    let [along_x, along_y] = [(x - from_x) / length, (y - from_y) / length];
    let barb = |side: f32| [x - 6.0 * along_x + side * along_y, y - 6.0 * along_y - side * along_x];
    [[x, y], barb(3.0), barb(-3.0)]
}

fn text_width(lines: &[String]) -> f32 {
    lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f32 * CHARACTER_WIDTH
}

/// Breaks at spaces, and indents what is carried over.
fn wrapped(words: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LONGEST_LINE => *line += &format!(" {word}"),
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A way from a shape to the first shape of the block at a step.
struct Link {
    from: usize,
    to: usize,
    is_jump: bool,
}

struct Builder<'a> {
    flow: &'a Flow,
    language: Language,
    chart: Chart,
    /// Each block's first step, with its first shape.
    entrances: Vec<(usize, usize)>,
    links: Vec<Link>,
}

impl Chart {
    pub fn of(flow: &Flow, blocks: &[Block], language: Language) -> Self {
        let mut builder = Builder { flow, language, chart: Self::default(), entrances: Vec::new(), links: Vec::new() };
        for block in blocks {
            builder.add_block(block);
        }
        builder.connect();
        builder.chart.fitted()
    }

    /// Moves it all right of the left edge.
    fn fitted(mut self) -> Self {
        let sides = self.shapes.iter().flat_map(|shape| [-0.5, 0.5].map(|side| side * shape.size[0]));
        let across: Vec<f32> = sides.chain(self.arrows.iter().flatten().map(|point| point[0])).collect();
        let [left, right] = [f32::min, f32::max].map(|extreme| across.iter().copied().fold(0.0, extreme));
        let centres = self.shapes.iter_mut().map(|shape| &mut shape.centre);
        let points = centres.chain(self.arrows.iter_mut().flatten()).chain(self.captions.iter_mut().map(|(at, _)| at));
        points.for_each(|point| point[0] += MARGIN - left);
        self.size = [right - left + 2.0 * MARGIN, self.bottom() + MARGIN];
        self
    }

    fn bottom(&self) -> f32 {
        self.shapes.last().map_or(MARGIN - GAP, |shape| shape.centre[1] + shape.size[1] / 2.0)
    }
}

impl Builder<'_> {
    fn add(&mut self, form: Form, lines: Vec<String>, steps: Option<RangeInclusive<usize>>, is_joined: bool) {
        let ends = match form {
            Form::Process => 0.0,
            Form::Decision => 1.5 * SLANT,
            _ => SLANT,
        };
        let size = [text_width(&lines) + 2.0 * (PADDING + ends), lines.len() as f32 * LINE_HEIGHT + PADDING + 2.0];
        let (above, top) = (self.chart.bottom(), self.chart.bottom() + GAP);
        if is_joined {
            self.chart.arrows.push(vec![[0.0, above], [0.0, top]]);
        }
        if let Some(steps) = &steps {
            self.chart.captions.push(([-20.0, top - 6.0], address(*steps.start()).to_string()));
        }
        self.chart.shapes.push(Shape { form, centre: [0.0, top + size[1] / 2.0], size, lines, steps });
    }

    fn add_block(&mut self, block: &Block) {
        let (flow, last) = (self.flow, block.last());
        let entrance = self.chart.shapes.len();
        self.entrances.push((block.first(), entrance));
        if let Some(heading) = wording::heading(flow, block) {
            self.add(Form::Terminal, wrapped(heading.get(self.language)), None, false);
        }
        let statements = wording::statements(flow, block);
        let left =
            Some(wording::leaves(flow, block)).filter(|left| !left.is_empty() && !wording::ends_with_stop(flow, block));
        let end = self.end(block);
        let mut from = block.first();
        if !statements.is_empty() || left.is_some() || end.is_none() {
            let to = match (&end, &left, statements.last()) {
                (None, ..) => last,
                (_, None, Some((steps, _))) => *steps.end(),
                _ => last.saturating_sub(1).max(from),
            };
            let mut lines: Vec<String> =
                statements.iter().map(|(_, words)| words).chain(&left).flat_map(|words| wrapped(words)).collect();
            if lines.is_empty() {
                lines.push("…".to_owned());
            }
            self.add(Form::Process, lines, Some(from..=to), self.chart.shapes.len() > entrance);
            from = (to + 1).min(last);
        }
        if let Some((form, words)) = end {
            let address_cells = usize::from(matches!(flow.instruction(last), Instruction::Jump(_, None)));
            let steps = Some(from..=last + address_cells);
            self.add(form, wrapped(words.get(self.language)), steps, self.chart.shapes.len() > entrance);
        }
        let from = self.chart.shapes.len() - 1;
        self.links.extend(flow.next(last).map(|to| Link { from, to, is_jump: false }));
        if !matches!(flow.instruction(last), Instruction::Jump(When::Call, _)) {
            self.links.extend(flow.targets(last).iter().map(|to| Link { from, to, is_jump: true }));
        }
    }

    /// The shape for a block's last step, unless that is an ordinary one.
    fn end(&self, block: &Block) -> Option<(Form, Text)> {
        let (flow, step) = (self.flow, block.last());
        Some(match flow.instruction(step) {
            _ if wording::ends_with_stop(flow, block) => (Form::Stop, wording::stop(flow, block)),
            Instruction::Stop => (Form::Call, Text::same(&flow.subject.requests[&step].spelled)),
            Instruction::Return => (Form::Terminal, text!("return", "возврат")),
            Instruction::Hang => (Form::Terminal, text!("hang", "зависание")),
            Instruction::Jump(When::Always, _) => (Form::Terminal, wording::go_to(flow, step)),
            Instruction::Jump(When::Call, _) => (Form::Call, wording::call(flow, step)),
            Instruction::Jump(When::Unless(test), _) => {
                let question = Text::same(format!("{}?", wording::condition(flow, block, test)));
                let otherwise = [&question, &text!("If not,", "Если нет,"), &wording::go_to(flow, step)];
                (Form::Decision, if flow.computed.contains(step) { Text::joined(otherwise, " ") } else { question })
            }
            Instruction::Jump(When::Counting(register), _) => {
                let name = flow.subject.name_of(register);
                (Form::Decision, text!("{name} counted down?", "счётчик {name} кончился?"))
            }
            _ => return None,
        })
    }

    /// Jumps forward go down the right side, and jumps back up the left, the shortest nearest.
    fn connect(&mut self) {
        let entrance = |step: usize| self.entrances.iter().find(|(first, _)| *first == step).map(|&(_, shape)| shape);
        let mut links: Vec<Link> =
            self.links.iter().filter_map(|link| Some(Link { to: entrance(link.to)?, ..*link })).collect();
        links.sort_by_key(|link| link.from.abs_diff(link.to));
        let widest = self.chart.shapes.iter().map(|shape| shape.size[0] / 2.0).fold(0.0, f32::max);
        let mut taken: Vec<(bool, usize, RangeInclusive<usize>, usize)> = Vec::new();
        for Link { from, to, is_jump } in links {
            let (source, target) = (&self.chart.shapes[from], &self.chart.shapes[to]);
            let (bottom, top) = (source.centre[1] + source.size[1] / 2.0, target.centre[1] - target.size[1] / 2.0);
            let answer = if is_jump { text!("no", "нет") } else { text!("yes", "да") };
            let answer = (source.form == Form::Decision).then(|| answer.get(self.language).to_owned());
            if to == from + 1 && (!is_jump || answer.is_none()) {
                self.chart.captions.extend(answer.map(|answer| ([5.0, bottom + 6.0], answer)));
                self.chart.arrows.push(vec![[0.0, bottom], [0.0, top]]);
                continue;
            }
            let (is_forward, span) = (to > from, from.min(to)..=from.max(to));
            // Arrows to the same shape share a lane.
            let is_free = |lane: &usize| {
                !taken.iter().any(|(side, used, other, goal)| {
                    (*side, used) == (is_forward, lane)
                        && *goal != to
                        && other.start() <= span.end()
                        && span.start() <= other.end()
                })
            };
            let lane = (0..).find(is_free).unwrap_or_default();
            taken.push((is_forward, lane, span, to));
            let side = if is_forward { 1.0 } else { -1.0 };
            let out = side * (widest + FIRST_LANE + lane as f32 * LANE_WIDTH);
            let edge =
                |shape: &Shape| side * (shape.size[0] - if shape.form == Form::Stop { SLANT } else { 0.0 }) / 2.0;
            // An arrow comes in a little above the middle, where one may leave.
            let ([start, leaving], [end, arriving]) = ([edge(source), source.centre[1]], [edge(target), top + 5.0]);
            let inset = match target.form {
                Form::Decision => 2.0 * SLANT * (1.0 - 10.0 / target.size[1]),
                Form::Terminal => 2.0,
                Form::Stop => -side * SLANT * (0.5 - 5.0 / target.size[1]),
                _ => 0.0,
            };
            let left = if is_forward { start + 3.0 } else { start - 22.0 };
            self.chart.captions.extend(answer.map(|answer| ([left, leaving + 7.0], answer)));
            self.chart.arrows.push(vec![
                [start, leaving],
                [out, leaving],
                [out, arriving],
                [end - side * inset, arriving],
            ]);
        }
    }
}
