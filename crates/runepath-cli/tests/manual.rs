//! Runs the examples of the README and the manual.
//!
//! In a `console` block, a line that begins with `$ ` is a shell command, and the lines after it are
//! its standard output. `...` alone on a line stands for any number of lines.

#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::Command;

use common::{files, repository, run, runepath};

struct Example<'a> {
    command: &'a str,
    output: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push(Example { command, output: Vec::new() }),
                None => examples.last_mut().expect("a command first").output.push(line.trim_end()),
            }
        }
    }
    examples
}

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        [line, rest @ ..] => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

/// A stand-in for the repository's root, so that files which examples save do not litter it.
fn scratch_root() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for folder in ["examples", "tests"] {
        std::os::unix::fs::symlink(repository().join(folder), root.path().join(folder)).unwrap();
    }
    root
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_runepath")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut pages = files(&repository(), "md");
    pages.retain(|page| page.file_name().unwrap().to_string_lossy().starts_with("README"));
    pages.extend(files(&repository().join("docs"), "md"));

    let (mut count, mut failures) = (0, Vec::new());
    for page in pages {
        let root = scratch_root();
        for Example { command, output } in examples(&std::fs::read_to_string(&page).unwrap()) {
            let ran =
                run(Command::new("sh").args(["-c", command]).env("PATH", &path).current_dir(&root));
            let lines: Vec<_> = ran.out.lines().map(str::trim_end).collect();
            // An example of an error redirects it, to show it.
            let failed_unseen = !matches!(ran.code, Some(0 | 1)) && !command.contains("2>&1");
            if failed_unseen || !matches(&output, &lines) {
                failures.push(format!("{}\n$ {command}\n{}{}", page.display(), ran.out, ran.err));
            }
            count += 1;
        }
    }
    assert!(count > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_pictures_are_what_their_commands_draw() {
    let page = std::fs::read_to_string(repository().join("docs/pictures.md")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for picture in files(&repository().join("docs/images"), "svg") {
        let name = picture.file_name().unwrap().to_str().unwrap();
        let ending = format!(" --out docs/images/{name}");
        let command = page.lines().find(|line| line.ends_with(&ending)).expect("its command");
        let arguments = &command["runepath".len()..command.len() - ending.len()];
        let fresh = folder.path().join(name);
        run(runepath(arguments).arg("--out").arg(&fresh)).exits(0);
        let [fresh, kept] = [fresh, picture.clone()].map(|path| std::fs::read(path).unwrap());
        assert!(fresh == kept, "{name} is out of date; run `{command}`");
    }
}
