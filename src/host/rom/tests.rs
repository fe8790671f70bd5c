use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{fs, thread};

use super::tables::{CHIPS, TABLES};
use super::*;
use crate::testing::rom_path;

const EARLIER: &[u8] = b"what was installed before";

/// Writes one header as upstream lays it out.
fn header(image: &[u8], file: &str) -> String {
    let position = TABLES.iter().position(|table| table.file == file).unwrap();
    let skipped: usize = TABLES[..position].iter().map(|table| table.values * table.bytes_each).sum();
    let table = &TABLES[position];
    let mut text = "/* 0x99 = {1}; */\r\n#ifndef GUARD\n#define GUARD\n".to_owned();
    for (chip, part) in CHIPS.iter().zip(image.chunks(Rom::BYTES / 3)) {
        write!(text, "const unsigned {chip}_{}[{}] =\n{{\n", table.array, table.values).unwrap();
        for bytes in part[skipped..].chunks(table.bytes_each).take(table.values) {
            let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
            writeln!(text, "{{0x{value:X}}}, // 0x12, 7;").unwrap();
        }
        text += "};\n";
    }
    text + "#endif\n"
}

fn made_up_image() -> Vec<u8> {
    (0..Rom::BYTES).map(|index| (index * 7 % 251) as u8).collect()
}

/// A server on loopback. `answer` is given the name of the file that was asked for.
fn serve(answer: impl Fn(&str, &mut TcpStream) -> std::io::Result<()> + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/tables", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap();
            let _ = answer(path.strip_prefix("/tables/").unwrap(), &mut stream);
        }
    });
    url
}

fn send(stream: &mut TcpStream, body: &str, promised: usize) -> std::io::Result<()> {
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {promised}\r\nConnection: close\r\n\r\n{body}")
}

fn serve_tables(image: Vec<u8>, spoil: fn(String) -> String) -> String {
    serve(move |file, stream| {
        let body = spoil(header(&image, file));
        send(stream, &body, body.len())
    })
}

#[test]
fn the_tables_assemble_into_the_image() {
    let image = made_up_image();
    let headers = TABLES.iter().map(|table| Ok((table.file.to_owned(), header(&image, table.file))));
    assert_eq!(tables::assemble(headers).unwrap(), image);
}

#[test]
fn an_address_is_judged_by_its_path_and_keeps_its_query() {
    assert_eq!(file_urls("http://a/mk61.rom?raw=true"), ["http://a/mk61.rom?raw=true"]);
    assert_eq!(file_urls(" http://a/MK61.ROM#top "), ["http://a/MK61.ROM"]);
    for folder in ["http://a/b?raw=a.rom", "http://a/b/?raw=a.rom#c", "http://a/b/synchro.h?raw=a.rom"] {
        assert_eq!(file_urls(folder), TABLES.map(|table| format!("http://a/b/{}?raw=a.rom", table.file)));
    }
}

#[test]
fn a_bad_download_names_its_cause_and_leaves_what_was_installed() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let endless = serve(|_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        std::io::copy(&mut std::io::repeat(b' '), stream).map(drop)
    });
    let silent = serve(|_, stream| stream.read(&mut [0]).map(drop));
    for (url, cause) in [
        (serve_tables(made_up_image(), |text| text), "SHA-256"),
        (serve_tables(made_up_image(), |text| text[..text.len() / 2].to_owned()), "cut short"),
        (serve_tables(made_up_image(), |_| "<html>Sign in</html>".to_owned()), "no table ik1302_urom"),
        (serve(|_, stream| send(stream, "const", 4_000)), "cut short"),
        (serve(|_, stream| stream.write_all(b"HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n")), "404"),
        (endless, "larger than"),
        (silent, "timed out"),
        (format!("http://{closed}"), "cannot download"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        fs::write(home.rom_file(), EARLIER).unwrap();
        let timeout = if cause == "timed out" { Duration::from_millis(200) } else { TIMEOUT };
        let error = fetch_within(&url, &home, timeout).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(&url), "{cause}: {error}");
        assert_eq!(fs::read(home.rom_file()).unwrap(), EARLIER);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
#[cfg_attr(not(has_rom), ignore = "needs the ROM")]
fn the_rom_is_installed_from_a_server_a_folder_or_an_image() {
    let image = fs::read(rom_path()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for table in &TABLES {
        fs::write(folder.path().join(table.file), header(&image, table.file)).unwrap();
    }
    let [fetched, assembled, copied] = ["a", "b", "c"].map(|name| Home::at(folder.path().join(name)));
    fetch(&serve_tables(image.clone(), |text| text), &fetched).unwrap();
    install(folder.path(), &assembled).unwrap();
    install(rom_path(), &copied).unwrap();
    for home in [fetched, assembled, copied] {
        assert_eq!(fs::read(home.rom_file()).unwrap(), image);
    }
}
