use super::*;
use crate::gui::testing::Window;
use crate::gui::{Page, Panel};
use crate::machine::{Device, Language};
use crate::{Engine, Model};

fn at_lesson(window: &mut Window, index: usize) {
    window.request(Request::ShowHelp(Page::Lesson));
    window.app().help.course.go_to(index, 0);
    window.rest();
}

fn press(window: &mut Window, script: &str) {
    for action in keys_in(script) {
        let Action::Key(key) = action else { panic!("{action:?} is no key") };
        window.app().requests.push(Request::Tap(key));
    }
    window.settle();
}

fn place(window: &mut Window) -> usize {
    window.app().help.course.task
}

#[test]
fn each_lesson_is_finished_by_its_own_keys_on_every_model() {
    for (device, language) in
        [(Device::Mk61, Language::English), (Device::Mk52, Language::Russian), (Device::Mk54, Language::English)]
    {
        let mut window = Window::new();
        window.app().settings.language = Some(language);
        window.request(Request::SetModel(device));
        for (index, lesson) in LESSONS.iter().enumerate() {
            at_lesson(&mut window, index);
            for (number, task) in lesson.tasks.iter().enumerate() {
                assert!(
                    place(&mut window) == number && !window.app().settings.lessons.contains(lesson.id),
                    "{}",
                    task.id
                );
                press(&mut window, task.keys);
            }
            assert!(window.app().settings.lessons.contains(lesson.id), "{} on {device:?}", lesson.id);
            window.harness.check_accessibility();
        }
    }
}

fn no_task_is_done_before_its_last_key(engine: &Engine) {
    let mut session = Session::new(Model::Mk61, engine);
    for task in LESSONS.iter().flat_map(|lesson| lesson.tasks) {
        let (keys, mark) = (keys_in(task.keys), session.tape().pressed());
        for count in 1..=keys.len() {
            session.type_actions([keys[count - 1]]);
            assert!(session.finish(PATIENCE));
            let verdict = task.goal.judge(&session, mark);
            assert_eq!(
                verdict == Verdict::Done(mark + count as u64),
                count == keys.len(),
                "{}, key {count}: {verdict:?}",
                task.id
            );
        }
    }
}

#[test]
fn the_built_in_engine_does_each_task_at_its_last_key() {
    no_task_is_done_before_its_last_key(&Engine::Builtin);
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_chips_do_each_task_at_its_last_key() {
    no_task_is_done_before_its_last_key(&crate::testing::chips());
}

#[test]
fn a_slip_is_pointed_out_and_can_be_taken_back() {
    let mut window = Window::new();
    at_lesson(&mut window, 0);
    press(&mut window, "2 В↑ 4 +");
    assert!(window.shows("not the lesson’s") && place(&mut window) == 0);
    window.click("Take back");
    assert_eq!(window.tube(), "2.");
    press(&mut window, "3 +");
    assert_eq!(place(&mut window), 1);
}

#[test]
fn an_exercise_takes_any_right_program_and_says_what_a_wrong_one_gave() {
    let mut window = Window::new();
    at_lesson(&mut window, 2);
    window.app().help.course.go_to(2, 3);
    window.rest();
    assert!(!window.shows("Press them for me"));
    press(&mut window, "212 В/О F ПРГ В↑ 1.8 × С/П F АВТ");
    assert!(window.shows("Given 100, your program gives 180, and should give 212"));
    press(&mut window, "В/О F ПРГ БП 00 F АВТ");
    assert!(window.shows("does not stop"));
    press(&mut window, "В/О F ПРГ В↑ 9 × 5 ÷ 32 + С/П F АВТ");
    assert!(window.shows("Next: A loop"));

    window.app().save_now().unwrap();
    let mut window = Window::launch(window.folder, [1024.0, 700.0], Engine::Builtin, None);
    assert!(window.shows("✓ A first program") && window.app().settings.lessons.len() == 1);
}

#[test]
fn typing_the_answer_is_not_enough_and_keys_typed_ahead_all_count() {
    let mut window = Window::new();
    at_lesson(&mut window, 0);
    press(&mut window, "5 В↑");
    assert_eq!(place(&mut window), 0);
    press(&mut window, "2 В↑ 3 + 2 В↑ 3 + 7 В↑ 4 − × 4");
    assert!(place(&mut window) == 2 && !window.shows("not the lesson’s"));
}

#[test]
fn keys_pressed_for_the_learner_work_from_any_state_and_lose_nothing() {
    for (own, lesson, task) in [("F ВП 7 8 9", 0, 0), ("5 x→П 1 7 F", 1, 0), ("F ВП 7 8 9 F /-/", 2, 0), ("7", 2, 1)]
    {
        let mut window = Window::new();
        press(&mut window, own);
        let before = window.session().calculator().memory();
        window.app().help.course.go_to(lesson, task);
        window.request(Request::Show(Panel::Help));
        window.click("Press them for me");
        window.settle();
        assert_eq!(place(&mut window), task + 1, "{own}");
        window.request(Request::UndoLoad);
        assert!(loses_nothing(&before, &window.session().calculator().memory()), "{own}");
    }
}

#[test]
fn on_a_phone_the_task_stays_above_the_keys() {
    let mut window = Window::with_size(390.0, 844.0);
    at_lesson(&mut window, 0);
    window.click("To the keys");
    assert!(window.shows("There is no “=” key"));
    window.calculate("2 В↑ 3 +");
    assert!(window.shows("Nor any brackets"));
}
