//! A web server on loopback, which stands in for the collections' host.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

pub enum Answer {
    File(Vec<u8>),
    Status(u16),
}

pub struct Server {
    pub url: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` is given the path that was asked for, without its first slash.
    pub fn new(mut answer: impl FnMut(&str) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), asked: Arc::default() };
        let asked = Arc::clone(&server.asked);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let Some(path) = request.first().and_then(|line| line.split(' ').nth(1)) else { continue };
                asked.lock().unwrap().push(path.rsplit('/').next().unwrap().to_owned());
                let (status, body) = match answer(&path[1..]) {
                    Answer::File(body) => (200, body),
                    Answer::Status(status) => (status, b"<html>Sorry</html>".to_vec()),
                };
                let head =
                    format!("HTTP/1.1 {status} X\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
                _ = stream.write_all(&[head.as_bytes(), &body].concat());
            }
        });
        server
    }

    /// Serves files by the ends of their paths.
    pub fn of_files(files: &[(&'static str, &str)]) -> Self {
        let files: Vec<_> = files.iter().map(|&(name, text)| (name, text.to_owned())).collect();
        Self::new(move |path| match files.iter().find(|(name, _)| path.ends_with(name)) {
            Some((_, text)) => Answer::File(text.clone().into()),
            None => Answer::Status(404),
        })
    }

    /// Serves the copy of the collections. Mark a test that calls it with `has_collections`.
    pub fn of_collections() -> Self {
        let folder = Path::new(env!("MK61_TEST_COLLECTIONS"));
        Self::new(|path| fs::read(folder.join(path)).map_or(Answer::Status(404), Answer::File))
    }

    /// The names of the files that have been asked for.
    pub fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}
