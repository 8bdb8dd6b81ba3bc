//! `arcscope link` and `arcscope picture`, and links as input to the other commands.

use std::path::Path;
use std::process::Command;

use arcscope::link;
use arcscope::logs::write_recording;
use arcscope::open::{Options, open_bytes};

use crate::walk;

/// Standard output, or else standard error.
fn arcscope(arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcscope"));
    let output = command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().into();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn file(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn write_walk(name: &str, moves: usize) {
    let mut run = walk(moves);
    run.moves[0].reasoning = Some("my own thoughts".into());
    write_recording(&run, std::fs::File::create(file(name)).unwrap()).unwrap();
}

#[test]
fn a_link_converts_back_to_its_recording() {
    write_walk("whole.jsonl", 6);
    let text = arcscope("link whole.jsonl --move 4 --base https://example.org/run1-2-a/").unwrap();
    assert!(text.starts_with("https://example.org/run1-2-a/#/link/run2-"));
    assert_eq!(link::open(&text).unwrap().landing.at, 4);
    let recording = arcscope(&format!("convert {text}")).unwrap();
    assert!(recording.contains("my own thoughts"));
    assert_eq!(open_bytes("a", recording.as_bytes(), &Options::default()).runs[0].boards, walk(6).boards);

    std::fs::write(file("saved.arcscope"), format!("\u{feff}{text}\r\n")).unwrap();
    assert_eq!(arcscope("grade saved.arcscope").unwrap(), arcscope("grade whole.jsonl").unwrap());
    assert!(arcscope(&format!("convert {}", &text[..text.len() - 3])).unwrap_err().contains("cut off"));
}

#[test]
fn options_choose_what_goes_in() {
    write_walk("chosen.jsonl", 45);
    let text = arcscope("link chosen.jsonl --level 2 --move 42 --settled --no-reasoning").unwrap();
    let link::Shared { run, landing } = link::open(&text).unwrap();
    assert_eq!((run.number_in_whole(1), run.number_in_whole(landing.at), run.boards.len()), (41, 42, 6));
    assert!(
        !arcscope(&format!("convert {}", arcscope("link chosen.jsonl --moves 1-2 --no-reasoning").unwrap()))
            .unwrap()
            .contains("thoughts")
    );
    assert!(arcscope(&format!("link {text} --move 3")).unwrap_err().contains("moves 40 to 45"));
    assert!(arcscope("link chosen.jsonl --level 3").unwrap_err().contains("no moves on level 3"));
}

#[test]
fn a_pictures_name_chooses_its_format() {
    write_walk("drawn.jsonl", 3);
    for (name, signature) in [("drawn.png", &b"\x89PNG"[..]), ("drawn.GIF", b"GIF89a")] {
        arcscope(&format!("picture drawn.jsonl --grades --out {name}")).unwrap();
        assert!(std::fs::read(file(name)).unwrap().starts_with(signature));
    }
    assert!(arcscope("picture drawn.jsonl --out drawn.jpg").unwrap_err().contains(".png or .gif"));
}
