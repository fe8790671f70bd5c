//! Makes a browser's events look like the desktop's.

use egui::Event;

pub fn tidy(events: &mut Vec<Event>) {
    drop_repeated_touches(events);
    put_keys_before_their_text(events);
}

/// A finger is reported as a pointer and again as a touch, which would press a key twice. The pointer's report is
/// the one to keep: the touch's has the first finger's place even when a second comes down.
fn drop_repeated_touches(events: &mut Vec<Event>) {
    let is_repeat = |rest: &[Event]| {
        matches!(
            rest,
            [Event::PointerButton { pressed: true, .. }, Event::Touch { .. }, ..]
                | [Event::PointerButton { pressed: false, .. }, Event::PointerGone, Event::Touch { .. }, ..]
        )
    };
    let kept = (0..events.len()).filter(|&index| !is_repeat(&events[index..]));
    *events = kept.map(|index| events[index].clone()).collect();
}

fn put_keys_before_their_text(events: &mut [Event]) {
    let mut index = 0;
    while index + 1 < events.len() {
        if let [Event::Text(text), Event::Key { key, pressed: true, .. }] = &events[index..index + 2]
            && !edits_text(*key)
            && text.chars().count() == 1
        {
            events.swap(index, index + 1);
            index += 1;
        }
        index += 1;
    }
}

/// These type nothing, so the text before one is another key's and must stay before it.
fn edits_text(key: egui::Key) -> bool {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Enter, Escape, Home, Tab};
    [ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Enter, Escape, Home, Tab].contains(&key)
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers, PointerButton, TouchDeviceId, TouchId, TouchPhase, pos2};

    use super::*;

    fn tidied(mut events: Vec<Event>) -> Vec<Event> {
        tidy(&mut events);
        events
    }

    #[test]
    fn a_finger_presses_once() {
        let pos = pos2(1.0, 2.0);
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        let touch = |phase| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
        let (start, end) = (touch(TouchPhase::Start), touch(TouchPhase::End));
        assert_eq!(tidied(vec![button(true), start.clone(), button(false)]), [start, button(false)]);
        assert_eq!(
            tidied(vec![button(false), Event::PointerGone, end.clone(), button(true)]),
            [Event::PointerGone, end, button(true)]
        );
    }

    #[test]
    fn a_key_comes_before_what_it_typed_and_after_what_another_typed() {
        let key =
            |key| Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers: Modifiers::NONE };
        let text = |text: &str| Event::Text(text.to_owned());
        assert_eq!(
            tidied(vec![text("*"), key(Key::Num8), text("1"), key(Key::Num1), text("я"), key(Key::Enter)]),
            [key(Key::Num8), text("*"), key(Key::Num1), text("1"), text("я"), key(Key::Enter)]
        );
    }
}
