//! Colours the editor's text, underlines its faults and marks what Find has found.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Stroke, Ui};

use super::folding::is_mark;
use crate::gui::theme::Palette;
use crate::gui::workbench::widgets::MONO;
use crate::python::{Token, highlight};

/// What is laid over the syntax's own colours. The spans may be of the text as it was a keystroke ago.
#[derive(Clone, Default)]
pub struct Highlights<'a> {
    pub is_python: bool,
    /// Python's colours suit it.
    pub is_json: bool,
    /// Each with whether it is only a warning.
    pub faults: Vec<(Range<usize>, bool)>,
    /// In order.
    pub found: &'a [Range<usize>],
    pub current_found: usize,
}

pub fn coloured(ui: &Ui, text: &str, highlights: &Highlights) -> LayoutJob {
    let palette = Palette::of(ui);
    let colour_of = |token| match token {
        Token::Keyword => palette.accent,
        Token::Number => palette.warning,
        Token::String => palette.good,
        Token::Comment => ui.visuals().weak_text_color(),
    };
    let tokens = if highlights.is_python || highlights.is_json { highlight(text) } else { listing_tokens(text) };
    let spans = tokens
        .iter()
        .map(|token| &token.0)
        .chain(highlights.found)
        .chain(highlights.faults.iter().map(|fault| &fault.0));
    let ends = spans.flat_map(|span| [span.start, span.end]).chain([0, text.len()]);
    let mut cuts: Vec<usize> = ends.map(|at| text.floor_char_boundary(at)).collect();
    cuts.sort_unstable();
    cuts.dedup();

    let plain = TextFormat::simple(MONO, ui.visuals().strong_text_color());
    let mut job = LayoutJob::default();
    for (&start, &end) in cuts.iter().zip(&cuts[1..]) {
        let mut format = plain.clone();
        let token = tokens.get(tokens.partition_point(|token| token.0.end <= start));
        if let Some((span, token)) = token
            && span.contains(&start)
        {
            format.color = colour_of(*token);
        }
        let found = highlights.found.partition_point(|span| span.end <= start);
        if highlights.found.get(found).is_some_and(|span| span.contains(&start)) {
            let is_current = found == highlights.current_found;
            format.background = if is_current { ui.visuals().selection.bg_fill } else { palette.changed };
        }
        if let Some((_, is_warning)) = highlights.faults.iter().find(|(span, _)| span.contains(&start)) {
            let alarm: Color32 = if *is_warning { palette.warning } else { palette.error };
            format.color = alarm;
            format.underline = Stroke::new(1.0, alarm);
        }
        job.append(&text[start..end].replace(is_mark, "…"), 0.0, format);
    }
    if text.is_empty() {
        job.append("", 0.0, plain);
    }
    job
}

/// A listing's labels take the colour of keywords, and its directives that of strings.
fn listing_tokens(text: &str) -> Vec<(Range<usize>, Token)> {
    let mut tokens = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let mut at = line_start;
        line_start += line.len();
        for word in line.split_inclusive(char::is_whitespace) {
            let comment = if word.starts_with('#') || word.starts_with("//") { Some(0) } else { word.find(';') };
            let code = word[..comment.unwrap_or(word.len())].trim_end();
            if code.len() > 1 && code.ends_with(':') {
                tokens.push((at..at + code.len(), Token::Keyword));
            } else if code.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic)) {
                tokens.push((at..at + code.len(), Token::String));
            }
            if let Some(comment) = comment {
                tokens.push((at + comment..line_start, Token::Comment));
                break;
            }
            at += word.len();
        }
    }
    tokens
}
