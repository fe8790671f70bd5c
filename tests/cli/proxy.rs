//! The ROM's download goes through the proxy that the environment names.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::thread;

/// Answers one request as a SOCKS 5 proxy and the server behind it, and gives the request's first line.
fn serve(proxy: &TcpListener) -> io::Result<String> {
    let (mut stream, _) = proxy.accept()?;
    let mut greeting = [0; 2];
    stream.read_exact(&mut greeting)?;
    assert_eq!(greeting[0], 5);
    stream.read_exact(&mut vec![0; greeting[1].into()])?;
    stream.write_all(&[5, 0])?;
    let mut connect_to_ipv4 = [0; 10];
    stream.read_exact(&mut connect_to_ipv4)?;
    stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
    let head: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    stream.write_all(b"HTTP/1.1 418 Through the proxy\r\nContent-Length: 0\r\n\r\n")?;
    Ok(head[0].clone())
}

#[test]
fn a_socks_proxy_is_used() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    // This one never answers, so only the proxy can.
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_mk61"));
    command.args(["rom", "fetch", "--from", &format!("http://{}/mk61.rom?raw=true", server.local_addr().unwrap())]);
    command.env("MK61_HOME", home.path()).env_remove("NO_PROXY").env_remove("no_proxy");
    command.env("ALL_PROXY", format!("socks5://{}", proxy.local_addr().unwrap()));
    let serving = thread::spawn(move || serve(&proxy));

    let report = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(report.contains("status 418"), "{report}");
    assert_eq!(serving.join().unwrap().unwrap(), "GET /mk61.rom?raw=true HTTP/1.1");
}
