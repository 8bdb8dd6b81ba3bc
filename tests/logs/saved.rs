//! Files as people save them give the same run as the clean file.

use std::io::{Cursor, Read, Write};

use arcscope::logs::at_once;
use arcscope::open::{Opener, Options, Progress};
use serde_json::Value;

use crate::writers::{self, Dice, WRITERS, made_up};
use crate::{one, open, read};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A zip with each size after its file, as macOS writes them.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner().into_inner()
}

/// Gives its bytes as a slow download does: a few at a time, and often none yet.
struct Trickle<'a>(&'a [u8], Dice);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        match self.1.below(4) {
            0 => (&mut self.0).take(1).read(into),
            1 => (&mut self.0).take(1 + self.1.below(300) as u64).read(into),
            _ => Err(std::io::ErrorKind::WouldBlock.into()),
        }
    }
}

#[test]
fn every_way_of_saving_gives_the_same_run() {
    for (name, write) in WRITERS {
        let text = write(&made_up(1, 6));
        let windows = text.replace('\n', "\r\n");
        let mut variants: Vec<(&str, Vec<u8>)> = vec![
            ("byte-order mark", format!("\u{feff}{text}").into()),
            ("UTF-16", format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("CRLF", windows.into()),
            ("CR", text.replace('\n', "\r").into()),
            ("blank lines", format!("\n\n{}", text.replace("}\n", "}\n \n\n")).into()),
            ("no last line feed", text.trim_end().into()),
            ("gzip", gzip(text.as_bytes())),
            (
                "zip",
                zip(&[
                    ("r/log.gz", &gzip(text.as_bytes())),
                    ("__MACOSX/r/._log.gz", b"\0\x05"),
                    ("r/.DS_Store", b"\0"),
                ]),
            ),
        ];
        if let Ok(rows) = text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>() {
            variants.push(("pretty", rows.iter().map(|row| format!("{row:#}\n")).collect::<String>().into()));
            variants.push(("pasted", format!("```json\n# a note\n{}```\n", text.replace("}\n", ", }\n")).into()));
            variants.push(("array", serde_json::to_vec(&rows).unwrap()));
            variants.push(("pretty array", serde_json::to_vec_pretty(&rows).unwrap()));
        }
        let clean = read(&text);
        for (how, bytes) in variants {
            let mut run = one(&[("notes.docx", &bytes)]);
            run.source.file = clean.source.file.clone();
            assert!(run == clean, "{name}, {how}");
            let mut opener = Opener::new(&|_| {});
            at_once(opener.add_stream("log", Trickle(&bytes, Dice(bytes.len() as u64))));
            let mut runs = opener.finish(&Options::default()).runs;
            runs.iter_mut().for_each(|run| run.source.file = clean.source.file.clone());
            assert!(runs == [clean.clone()], "{name}, {how}, as a stream");
        }
    }
}

#[test]
fn what_is_not_a_log_is_told_apart() {
    let mut tar = vec![0; 512];
    tar[257..262].copy_from_slice(b"ustar");
    tar.extend(writers::official(&made_up(1, 6)).bytes());
    let cases: [(&[u8], &str); 9] = [
        (&zip(&[("logs.tar", &tar)]), "log/logs.tar: of archives"),
        (&gzip(&tar), "only zip and gzip"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n", "Git LFS"),
        (b"\n<!DOCTYPE html><title>404</title>", "web page"),
        (b"", "empty"),
        (b"\x89PNG\0\0", "not text"),
        (b"{\n\"a\": 1,\n}", "log, line 3: this is not valid JSON"),
        (b"PK\x03\x04 cut", "zip archive is damaged"),
        (b"{\"kind\": \"run_started\", \"seq\": 0}", "not a log"),
    ];
    for (bytes, expected) in cases {
        let problems = open(&[("log", bytes)]).problems;
        assert!(problems.len() == 1 && problems[0].to_string().contains(expected), "{problems:?}");
    }
}

#[test]
fn a_log_that_came_to_nothing_is_named_among_good_ones() {
    let log = writers::official(&made_up(1, 3));
    let empty = ["runs/b.jsonl", "runs/c/logs.txt", "runs/c/activity.jsonl", "runs/__init__.py"];
    let mut files = Vec::from_iter(empty.map(|path| (path, &b""[..])));
    files.push(("runs/a.jsonl", log.as_bytes()));
    let opened = open(&files);
    let named = Vec::from_iter(opened.problems.iter().map(|problem| problem.file.as_str()));
    assert_eq!((opened.runs.len(), &named[..]), (1, &empty[..2]));
}

#[test]
fn the_first_board_comes_long_before_the_end_however_reads_are_cut() {
    let text = writers::official(&made_up(1, 100));
    let (read_so_far, at_first_board) = (std::cell::Cell::new(0), std::cell::Cell::new(None));
    let watch = |progress: Progress| match progress {
        Progress::Read(bytes) => read_so_far.set(bytes),
        Progress::FirstBoard(_) => assert_eq!(at_first_board.replace(Some(read_so_far.get())), None),
        Progress::Replayed(..) => {}
    };
    let mut opener = Opener::new(&watch);
    opener.add("log", Trickle(text.as_bytes(), Dice(1)));
    assert!(opener.finish(&Options::default()).runs == [read(&text)]);
    assert_eq!(read_so_far.get(), text.len() as u64);
    assert!(at_first_board.get().unwrap() < text.len() as u64 / 2);
}
