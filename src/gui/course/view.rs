//! Draws the course in the Guide, and on a phone its task above the keys.

use egui::{Button, Frame, Label, Margin, RichText, Ui};

use super::goal::{Progress, Verdict, keys_in};
use super::lessons::{LESSONS, Task};
use super::{Course, Finished};
use crate::gui::dock::pages;
use crate::gui::tape::chips_of;
use crate::gui::theme::{self, Palette};
use crate::gui::{Page, Panel, Request, WindowContext, markdown};

impl Course {
    pub fn show(&mut self, ui: &mut Ui, window: &mut WindowContext, finished: &Finished) {
        let words = window.words;
        if !self.is_begun {
            self.go_to(LESSONS.iter().position(|lesson| !finished.contains(lesson.id)).unwrap_or(0), 0);
            ui.ctx().request_repaint();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (index, lesson) in LESSONS.iter().enumerate() {
                let mark = if finished.contains(lesson.id) { "✓".to_owned() } else { format!("{}.", index + 1) };
                let name = format!("{mark} {}", words.get(&format!("lesson-{}", lesson.id)));
                if ui.add(Button::new(name).selected(index == self.lesson)).clicked() {
                    self.go_to(index, 0);
                }
            }
        });
        ui.add_space(6.0);
        let scrolled_to = ui.scope_id().with("task");
        let is_new = ui.data_mut(|data| {
            let place = (self.lesson, self.task);
            std::mem::replace(data.get_temp_mut_or(scrolled_to, place), place) != place
        });
        for task in &self.lesson().tasks[..self.task] {
            markdown::show(ui, &words.get(&format!("task-{}", task.id)));
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(Palette::of(ui).good, "✓");
                chips(ui, window, task, Progress { right: usize::MAX, astray: 0 });
            });
            ui.add_space(8.0);
        }
        let present = ui.scope(|ui| match self.task() {
            Some(task) => {
                markdown::show(ui, &words.get(&format!("task-{}", task.id)));
                card(ui, |ui| {
                    self.show_task(ui, window, task);
                    ui.horizontal_wrapped(|ui| self.show_buttons(ui, window, task));
                });
            }
            None => self.show_end(ui, window),
        });
        if is_new && self.task > 0 {
            present.response.scroll_to_me(None);
        }
    }

    /// Call while a phone shows the keys.
    pub fn show_pinned(&mut self, ui: &mut Ui, window: &mut WindowContext) {
        if !self.is_pinned {
            return;
        }
        let words = window.words;
        let frame = Frame::new().fill(Palette::of(ui).card).inner_margin(Margin::symmetric(8, 4));
        // One height for every task, or the keys would move under the finger.
        let height: f32 = if ui.available_width() > ui.available_height() { 58.0 } else { 104.0 };
        let height = height.min((ui.available_height() * 0.25).round());
        egui::Panel::top("lesson").exact_size(height).resizable(false).frame(frame).show(ui, |ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
                self.is_pinned &= !ui.button("×").accessible_name(words.get("lesson-unpin")).clicked();
                if ui.button("?").accessible_name(words.get("lesson-read")).clicked() {
                    window.requests.push(Request::ShowHelp(Page::Lesson));
                }
                egui::ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
                    ui.vertical(|ui| match self.task() {
                        Some(task) => {
                            if self.is_exercise() || self.keyed(window.session).is_empty() {
                                markdown::line(ui, &self.summary(window, task));
                            }
                            self.show_task(ui, window, task);
                        }
                        None => _ = ui.colored_label(Palette::of(ui).good, words.get("lesson-over")),
                    });
                });
            });
        });
    }

    /// An exercise is set in its first paragraph, and any other task has a heading.
    fn summary(&self, window: &WindowContext, task: &Task) -> String {
        let text = window.words.get(&format!("task-{}", task.id));
        text.lines().nth(self.is_exercise().into()).unwrap_or_default().trim_start_matches(['#', ' ']).to_owned()
    }

    fn show_task(&mut self, ui: &mut Ui, window: &mut WindowContext, task: &'static Task) {
        let (words, session, palette) = (window.words, window.session, Palette::of(ui));
        let (progress, shows_keys) = (self.progress(session, task), !self.is_exercise() || self.shows_solution);
        if shows_keys {
            ui.horizontal_wrapped(|ui| chips(ui, window, task, progress));
        }
        let has_all_keys = progress.right == keys_in(task.keys).len() && progress.astray == 0;
        let trouble = match &self.verdict {
            _ if !session.is_on() => Some(words.get("lesson-off")),
            _ if session.is_working() => None,
            Verdict::WrongRun { given, wanted, found } => {
                let id = if found.is_some() { "lesson-wrong-run" } else { "lesson-endless" };
                let found = found.as_deref().unwrap_or_default();
                Some(
                    words
                        .with(id, &[("given", (*given).into()), ("wanted", (*wanted).into()), ("found", found.into())]),
                )
            }
            Verdict::Lacks(name) => Some(words.with("lesson-lacks", &[("key", (*name).into())])),
            _ if has_all_keys => Some(words.get("lesson-left-over")),
            _ => None,
        };
        if let Some(trouble) = trouble {
            ui.colored_label(palette.warning, trouble);
        } else if progress.astray > 0 && !self.is_exercise() {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(palette.warning, words.get("lesson-astray"));
                if ui.link(words.get("lesson-take-back")).clicked() {
                    self.take_back(window, task);
                }
            });
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, window: &mut WindowContext, task: &Task) {
        let words = window.words;
        if pages::are_in_use(ui.ctx()) && ui.button(words.get("lesson-to-keys")).clicked() {
            self.is_pinned = true;
            window.requests.extend(Panel::ALL.map(Request::Hide));
        }
        if self.is_exercise() {
            self.shows_solution |= !self.shows_solution && ui.button(words.get("lesson-solution")).clicked();
        } else if ui.button(words.get("lesson-try")).clicked() && window.session.waiting_keys() == 0 {
            self.demonstrate(window, task);
        }
        if ui.button(words.get("lesson-again")).on_hover_text(words.get("lesson-again-tip")).clicked() {
            self.start_afresh(window, Vec::new());
        }
    }

    fn show_end(&mut self, ui: &mut Ui, window: &WindowContext) {
        let words = window.words;
        card(ui, |ui| {
            ui.label(RichText::new(words.get("lesson-over")).font(theme::bold(13.0)).color(Palette::of(ui).good));
            match LESSONS.get(self.lesson + 1) {
                Some(next) => {
                    let name = words.get(&format!("lesson-{}", next.id));
                    if ui.button(words.with("lesson-next", &[("name", name.into())])).clicked() {
                        self.go_to(self.lesson + 1, 0);
                    }
                }
                None => markdown::show(ui, &words.get("lesson-last")),
            }
        });
    }
}

fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(Palette::of(ui).card).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// Those that have been pressed are green, and the next is lit.
fn chips(ui: &mut Ui, window: &WindowContext, task: &Task, progress: Progress) {
    let (palette, mut before) = (Palette::of(ui), 0);
    ui.spacing_mut().item_spacing.x = 4.0;
    for (name, keys) in chips_of(&keys_in(task.keys), window.session.calculator().model()) {
        let plain = ui.visuals().widgets.inactive.bg_fill;
        let (ink, fill) = match progress {
            Progress { right, .. } if right >= before + keys => (palette.good, plain),
            Progress { right, astray: 0 } if right >= before => (ui.visuals().panel_fill, palette.accent),
            Progress { right, .. } if right >= before => (ui.visuals().panel_fill, palette.warning),
            _ => (ui.visuals().text_color(), plain),
        };
        before += keys;
        // A frame would not move to the next line.
        let text = RichText::new(name).monospace().color(ink);
        let size = egui::WidgetText::from(text.clone())
            .into_galley(ui, Some(egui::TextWrapMode::Extend), 0.0, egui::TextStyle::Monospace)
            .size();
        let (_, rect) = ui.allocate_space(size + egui::vec2(12.0, 5.0));
        ui.painter().rect_filled(rect, 4, fill);
        ui.place(rect, Label::new(text).extend());
    }
}
