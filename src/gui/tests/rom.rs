//! The line about the engine, and the offer of the ROM.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::time::Duration;
use std::{fs, thread};

use super::Window;
use crate::testing::rom_path;

/// Downloads `image` from a server on loopback, as the Download button does from the real one.
fn download(window: &mut Window, image: Vec<u8>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mk61.rom", listener.local_addr().unwrap());
    let (ctx, home) = (window.harness.ctx.clone(), window.app().home.clone());
    window.app().dialogs.start_download(&ctx, url, home);
    window.rest();
    assert!(window.shows("Downloading"), "the window goes on while the server is silent");

    let (mut stream, _) = listener.accept().unwrap();
    BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", image.len()).unwrap();
    stream.write_all(&image).unwrap();
    while window.shows("Downloading") {
        thread::sleep(Duration::from_millis(5));
        window.harness.step();
    }
    window.rest();
}

#[test]
fn the_offer_gives_credit_and_a_wrong_download_changes_nothing() {
    let mut window = Window::new();
    assert!(window.shows("Built-in engine"));
    window.click("Get the ROM…");
    assert!(window.shows("Felix Lazarev") && window.shows(&crate::host::rom::source_url()));
    download(&mut window, vec![0; 100]);
    assert!(window.shows("this is not the MK-61's ROM") && window.shows("Built-in engine"));
    assert!(!window.app().home.rom_file().exists());
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn each_way_of_installing_moves_the_work_to_the_chips() {
    let ways: [fn(&mut Window); 3] = [
        |window| download(window, fs::read(rom_path()).unwrap()),
        |window| window.drop_file(rom_path().into()),
        |window| {
            window.click("From a file…");
            window.enter_text(rom_path().to_str().unwrap());
        },
    ];
    for install in ways {
        let mut window = Window::new();
        window.open_text("ИП1 × С/П");
        window.calculate("6 x→П 1 7 В↑");
        window.frame_after(Duration::from_secs(10));
        window.click("Get the ROM…");
        install(&mut window);
        window.frame_after(Duration::from_secs(10));
        assert!(window.shows("K145 chips") && window.app().home.rom_file().exists());
        assert_eq!(window.calculate("В/О С/П"), "42.");
    }
}

#[test]
fn the_status_line_says_when_a_program_needs_the_chips() {
    let mut window = Window::new();
    assert!(!window.shows("needs the chips"));
    window.calculate("1 ВП 7 0 F × F × F ×");
    assert!(window.shows("needs the chips") && window.shows("Get the ROM"));
}
