//! Gets small files over HTTP, within limits of time and size.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::system;
use crate::diagnostic::Diagnostic;
use crate::machine::{Text, text};

/// For each file, from looking up its host to its last byte.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub bytes: u64,
}

/// Each file's contents, or the first failure.
pub type Downloaded = Result<Vec<Vec<u8>>, Diagnostic>;

pub struct Download(Receiver<Downloaded>);

impl Download {
    /// Gets the files one after another, and calls `wake` once [`Self::poll`] has the outcome.
    pub fn start(urls: Vec<String>, limits: Limits, wake: impl FnOnce() + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        system::download(urls, limits, move |outcome| {
            _ = sender.send(outcome.map_err(|(url, failure)| Diagnostic::new(&url, failure.explain(limits))));
            wake();
        });
        Self(receiver)
    }

    pub fn poll(&self) -> Option<Downloaded> {
        self.0.try_recv().ok()
    }

    /// For the command line: a browser cannot wait.
    pub fn wait(self) -> Downloaded {
        self.0.recv().unwrap_or_else(|_| Err(Diagnostic::new("mk61", cut_short())))
    }
}

pub(super) enum Failure {
    Status(u16),
    TimedOut,
    TooLarge,
    CutShort,
    BadAddress,
    /// No connection could be made or trusted.
    Unreachable(String),
}

impl Failure {
    fn explain(self, limits: Limits) -> Text {
        let (seconds, most) = (limits.time.as_secs_f32(), limits.bytes);
        match self {
            Self::Status(status) => text!("the server answered with status {status}", "сервер ответил кодом {status}"),
            Self::TimedOut => text!("the download timed out after {seconds} s", "загрузка не уложилась в {seconds} с"),
            Self::TooLarge => text!("it is larger than {most} bytes", "файл больше {most} байт"),
            Self::CutShort => cut_short(),
            Self::BadAddress => text!("this is not an http or https address", "это не адрес http или https"),
            // The system gives its cause in English.
            Self::Unreachable(cause) => Text::new(
                format!("cannot download it: {cause}"),
                "не удаётся скачать: нет связи с сервером или соединение с ним ненадёжно",
            ),
        }
    }
}

fn cut_short() -> Text {
    text!("the download was cut short", "загрузка оборвалась")
}
