//! Takes keys and file paths out of text that an agent or its harness wrote.

use crate::logs::without_keys;

/// How providers' keys begin.
const KEY_PREFIXES: [&str; 16] = [
    "sk-",
    "sk_",
    "rk_",
    "gsk_",
    "xai-",
    "hf_",
    "ghp_",
    "gho_",
    "ghs_",
    "github_pat_",
    "glpat-",
    "xox",
    "AIza",
    "AKIA",
    "ASIA",
    "eyJ",
];
/// How the names of secrets end, in lower case. Games have keys too, so the value must also look like a secret.
const SECRET_NAMES: [&str; 6] = ["key", "token", "secret", "password", "bearer", "authorization"];
const SHORTEST_KEY: usize = 16;

/// `text` with `[hidden]` for each key and `[path]` for each absolute path. Since it will leave the machine, this
/// suspects more than [`without_keys`] does.
pub fn redact(text: &str) -> String {
    let text = &*without_keys(text);
    let mut kept = String::with_capacity(text.len());
    let (mut rest, mut previous_word) = (text, "");
    while let Some(next) = rest.chars().next() {
        let word = leading(rest, |c| c.is_ascii_alphanumeric() || "-_".contains(c));
        // In JSON, a line break is an `n` that the next word is stuck to.
        let escape = ["\\n", "\\t", "\\r"].into_iter().find(|escape| rest.starts_with(escape));
        let after_word = kept.ends_with(|c: char| c.is_alphanumeric() || ":/.])".contains(c)) && !kept.ends_with("\\n");
        let (taken, shown) = if let Some(path) = (!after_word).then(|| path_at(rest)).flatten() {
            (path, "[path]")
        } else if is_key(word, previous_word) {
            (leading(rest, |c| c.is_ascii_alphanumeric() || "-_.+/=".contains(c)).trim_end_matches('.'), "[hidden]")
        } else {
            let taken = escape.unwrap_or(if word.is_empty() { &rest[..next.len_utf8()] } else { word });
            (taken, taken)
        };
        if !word.is_empty() {
            previous_word = word;
        }
        kept.push_str(shown);
        rest = &rest[taken.len()..];
    }
    kept
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}

fn is_key(word: &str, previous_word: &str) -> bool {
    let is_named = || SECRET_NAMES.iter().any(|name| previous_word.to_ascii_lowercase().ends_with(name));
    let is_random = || word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic());
    word.len() >= SHORTEST_KEY
        && (KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix)) || is_random() && is_named())
}

/// The path that `text` begins with: `/a/b`, `~/a`, `C:\a` or a `file:` address.
fn path_at(text: &str) -> Option<&str> {
    let belongs = |c: char| !c.is_whitespace() && !"\"'`,;()[]<>|".contains(c);
    let path = match text.as_bytes() {
        [drive, b':', b'\\' | b'/', next, ..] if drive.is_ascii_uppercase() && *next != b'/' => leading(text, belongs),
        [b'~', b'/', ..] | [b'f', b'i', b'l', b'e', b':', b'/', ..] => leading(text, |c| belongs(c) && c != '\\'),
        [b'/', first, ..] if first.is_ascii_alphabetic() => {
            let folder = leading(&text[1..], |c| belongs(c) && !"/\\".contains(c));
            text[1 + folder.len()..].starts_with('/').then(|| leading(text, |c| belongs(c) && c != '\\'))?
        }
        _ => return None,
    };
    Some(path.trim_end_matches(['.', ':', '\\']))
}

#[cfg(test)]
mod tests {
    use super::redact;

    #[test]
    fn keys_and_paths_go() {
        let key = "0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f";
        for (text, expected) in [
            (format!("ARC_API_KEY={key} python"), "ARC_API_KEY=[hidden] python"),
            (format!(r#"{{"X-API-Key": "{key}"}}"#), r#"{"X-API-Key": "[hidden]"}"#),
            (format!("use sk-{}.", "x".repeat(30)), "use [hidden]."),
            (format!(r"then\nsk-{}\nrun", "x".repeat(30)), r"then\n[hidden]\nrun"),
            ("I read /home/ana/logs/run.txt.".into(), "I read [path]."),
            (r#"File "C:\Users\ana\a.py", and ~/x or file:///tmp/a"#.into(), r#"File "[path]", and [path] or [path]"#),
            (r"cwd\n/Users/ana/arc\nnext".into(), r"cwd\n[path]\nnext"),
        ] {
            assert_eq!(redact(&text), expected);
        }
    }

    #[test]
    fn a_long_word_with_slashes_is_read_once() {
        let picture = "iVBOR/".repeat(200_000);
        assert!(redact(&picture) == picture);
    }

    #[test]
    fn talk_of_games_stays() {
        for text in
            ["the key moves up/down/left, 3/4 done", "key: counterclockwise_rotation", "https://arcprize.org/a/b é /"]
        {
            assert_eq!(redact(text), text);
        }
    }
}
