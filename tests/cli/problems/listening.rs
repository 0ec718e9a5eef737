//! `listen`, spoken to as the browser extension does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use super::desk;

struct Listening(Child, String);

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Listening {
    fn status(&self, headers: &str, length: usize, body: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.1).unwrap(), String::new());
        write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    }
}

#[test]
fn problems_from_the_extension_become_folders_and_nothing_else_does() {
    const JSON: &str = "Content-Type: application/json";
    let desk = desk();
    let mut child = desk
        .command(["listen", "round", "--port", "0"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let listening = Listening(
        child,
        said.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap().to_owned(),
    );
    let send = |headers: &str, name: &str| {
        let body = format!(
            r#"{{"name":"{name}","timeLimit":1500,"memoryLimit":64,"tests":[{{"input":"2 3\n","output":"5\n"}}],"input":{{"type":"stdin"}},"output":{{"type":"stdout"}},"batch":{{"id":"x","size":2}}}}"#
        );
        listening.status(headers, body.len(), &body)
    };
    let extension = format!("{JSON}\r\nOrigin: chrome-extension://abc");
    desk.write("round/B/tests/sample-1.in", "mine");
    for name in ["A. Sum", "A. Sum", "B", "../../C"] {
        assert_eq!(send(&extension, name), "200");
    }
    assert_eq!(send(&format!("{JSON}\r\nOrigin: https://example.com"), "D"), "403");
    assert_eq!(send("Content-Type: text/plain\r\nOrigin: null", "D"), "415");
    assert_eq!(
        [listening.status(JSON, 1 << 50, ""), listening.status(JSON, 2, "{}")],
        ["413", "400"]
    );
    let mut folders: Vec<_> = std::fs::read_dir(desk.path("round"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    folders.sort();
    assert_eq!(folders, ["A-Sum", "B", "B-2", "C"]);
    assert_eq!(desk.read("round/B/tests/sample-1.in"), "mine");
    desk.run("check round/A-Sum add").exits(0).prints("1.5 s, 64 MiB");
    desk.script("round/C/c.sh", super::SUBTRACT).run("check round/C/c.sh").exits(1).prints("1.5 s");
}
