//! For tests: puts a [`Window`] on each phone's screen, and finds what is cut off or out of reach there.

use std::collections::{BTreeMap, HashMap};

use egui::accesskit::Role;
use egui::{
    Event, Id, LayerId, Order, Pos2, Rangef, Rect, Shape, TouchDeviceId, TouchId, TouchPhase, Vec2, WidgetRect,
};
use egui_kittest::kittest::NodeT;

use super::testing::Window;
use crate::machine::Language;

/// In pixels. Text at 200% leaves half as many points.
const SCREENS: [Vec2; 3] = [Vec2::new(360.0, 600.0), Vec2::new(390.0, 720.0), Vec2::new(844.0, 340.0)];
const ZOOMS: [f32; 2] = [1.0, 2.0];
/// Rounding, and the blank edges of a widget.
const SLACK: f32 = 2.5;
/// A part that scrolls is of no use if it is smaller.
const LEAST_VIEW: f32 = 20.0;

/// Something that a screen reader would be told of.
struct Thing {
    name: String,
    role: Role,
    widget: WidgetRect,
}

/// The last frame's topmost layer: a menu, a dialog, or else the window itself.
pub struct Screen {
    rect: Rect,
    widgets: HashMap<Id, WidgetRect>,
    things: Vec<Thing>,
    /// The texts that end in an ellipsis for want of room.
    shortened: Vec<String>,
}

impl Window {
    /// Gives what `look` finds on each phone, in each language and at each size of text.
    pub fn on_every_phone(&mut self, mut look: impl FnMut(&mut Self) -> Vec<String>) -> Vec<String> {
        let (size, language) = (self.harness.ctx.content_rect().size(), self.app().settings.language);
        self.harness.ctx.all_styles_mut(|style| style.animation_time = 0.0);
        self.touch(TouchPhase::Start, Pos2::ZERO);
        self.touch(TouchPhase::Cancel, Pos2::ZERO);
        let mut found = BTreeMap::<String, Vec<String>>::new();
        for language in [Language::Russian, Language::English] {
            self.app().settings.language = Some(language);
            for (screen, zoom) in ZOOMS.into_iter().flat_map(|zoom| SCREENS.map(|screen| (screen, zoom))) {
                self.harness.set_size(screen / zoom);
                self.rest();
                for fault in look(self) {
                    found.entry(fault).or_default().push(format!("{}×{} at {zoom}00%", screen.x, screen.y));
                }
            }
        }
        self.app().settings.language = language;
        self.harness.set_size(size);
        self.rest();
        found.into_iter().map(|(fault, screens)| format!("{fault} ({})", screens.join(", "))).collect()
    }

    /// What is wrong with the panel or the dialog that is on show, on any phone.
    pub fn misfits_on_phones(&mut self) -> Vec<String> {
        self.on_every_phone(|window| window.screen().misfits())
    }

    /// Only the touch itself, without the pointer's events that come with it.
    pub fn touch(&mut self, phase: TouchPhase, pos: Pos2) {
        let event = Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
        self.harness.input_mut().events.push(event);
    }

    pub fn screen(&self) -> Screen {
        let ctx = &self.harness.ctx;
        let layers: HashMap<LayerId, Vec<WidgetRect>> = ctx.viewport(|viewport| {
            viewport.prev_pass.widgets.layers().map(|(layer, widgets)| (*layer, widgets.to_vec())).collect()
        });
        let is_on_show = |layer: &LayerId| layers.get(layer).is_some_and(|widgets| !widgets.is_empty());
        let top = ctx.memory(|memory| {
            memory.layer_ids().filter(|layer| layer.order == Order::Foreground && is_on_show(layer)).last()
        });
        let widgets = &layers[&top.unwrap_or(LayerId::background())];
        let by_node: HashMap<_, _> = widgets.iter().map(|widget| (widget.id.accesskit_id(), *widget)).collect();
        let root = self.harness.root();
        let things = root.children_recursive().filter_map(|node| {
            let node = node.accesskit_node();
            let name = node.label().or(node.value()).unwrap_or_default();
            let is_told = !name.trim().is_empty() || node.role() == Role::ScrollBar;
            Some(Thing { name, role: node.role(), widget: *by_node.get(&node.locate().0).filter(|_| is_told)? })
        });
        let mut shortened = Vec::new();
        self.harness.output().shapes.iter().for_each(|clipped| add_shortened(&clipped.shape, &mut shortened));
        Screen {
            rect: ctx.content_rect(),
            widgets: widgets.iter().map(|widget| (widget.id, *widget)).collect(),
            things: things.collect(),
            shortened,
        }
    }
}

fn add_shortened(shape: &Shape, texts: &mut Vec<String>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| add_shortened(shape, texts)),
        Shape::Text(text) if text.galley.elided => texts.push(text.galley.text().to_owned()),
        _ => {}
    }
}

fn span(rect: Rect, axis: usize) -> Rangef {
    Rangef::new(rect.min[axis], rect.max[axis])
}

fn covers(outer: Rect, inner: Rect, axis: usize) -> bool {
    outer.min[axis] <= inner.min[axis] + SLACK && inner.max[axis] <= outer.max[axis] + SLACK
}

impl Thing {
    fn describe(&self) -> String {
        format!("{:?} “{}”", self.role, self.name.chars().take(40).collect::<String>())
    }
}

impl Screen {
    /// What no scrolling brings wholly into view, what is cut short, and what lies across something else.
    pub fn misfits(&self) -> Vec<String> {
        let things: Vec<_> = self.things.iter().filter(|thing| thing.role != Role::ScrollBar).collect();
        let mut faults = Vec::new();
        for (axis, way) in ["sideways", "up or down"].into_iter().enumerate() {
            let lost: Vec<_> = things.iter().filter(|thing| !self.can_reach(&thing.widget, axis)).collect();
            faults.extend(lost.iter().take(3).map(|thing| format!("{} is out of reach {way}", thing.describe())));
        }
        // Only a path, which can be of any length, may be cut short.
        let shortened = self.shortened.iter().filter(|text| !std::path::Path::new(text).is_absolute());
        faults.extend(shortened.take(3).map(|text| format!("“{text}” is cut short")));
        let seen: Vec<_> = things.iter().filter(|thing| thing.widget.interact_rect.is_positive()).collect();
        for (index, one) in seen.iter().enumerate() {
            let crosses = |other: &&&&Thing| {
                let [a, b] = [one, *other].map(|thing| thing.widget.interact_rect);
                let is_within = |outer, inner| covers(outer, inner, 0) && covers(outer, inner, 1);
                a.intersect(b).size().min_elem() > 2.0 * SLACK && !is_within(a, b) && !is_within(b, a)
            };
            let other = seen[..index].iter().find(crosses);
            faults.extend(other.map(|other| format!("{} lies across {}", one.describe(), other.describe())));
        }
        faults
    }

    /// Where something with these words in its name is, if it is wholly in view with no scrolling.
    pub fn in_view(&self, words: &str) -> Option<Rect> {
        let is_in_view = |widget: &WidgetRect| self.shows(widget, 0) && self.shows(widget, 1);
        let named = self.things.iter().filter(|thing| thing.name.contains(words));
        named.map(|thing| thing.widget).find(is_in_view).map(|widget| widget.rect)
    }

    fn shows(&self, widget: &WidgetRect, axis: usize) -> bool {
        covers(widget.interact_rect.intersect(self.rect), widget.rect, axis)
    }

    /// A scroll bar is as long as the view that it scrolls, so it stands for that view in its turn.
    fn can_reach(&self, widget: &WidgetRect, axis: usize) -> bool {
        let parent = |child: &&WidgetRect| self.widgets.get(&child.parent_id).filter(|parent| parent.id != child.id);
        let scrolled = std::iter::successors(Some(widget), parent)
            .skip(1)
            .find_map(|content| Some((content, self.bar_of(content, axis)?)));
        match scrolled {
            Some((content, bar)) => {
                covers(content.rect, widget.rect, axis)
                    && span(bar.rect, axis).span() >= LEAST_VIEW
                    && self.can_reach(bar, axis)
            }
            None => self.shows(widget, axis),
        }
    }

    /// What scrolls is the sibling of the bar that outruns it.
    fn bar_of(&self, content: &WidgetRect, axis: usize) -> Option<&WidgetRect> {
        let mut bars = self.things.iter().filter(|thing| thing.role == Role::ScrollBar).map(|thing| &thing.widget);
        bars.find(|bar| {
            bar.parent_id == content.parent_id
                && bar.rect.size()[axis] > bar.rect.size()[1 - axis]
                && covers(content.rect, bar.rect, axis)
        })
    }
}
