//! What all commands share: help, completions, errors, and output that cannot be written.

mod common;

use common::{pipe, run, runepath};

const PRINTING: [&str; 6] = [
    "solve examples/runes.in",
    "route examples/maze.txt",
    "route examples/maze.txt --json",
    "field examples/maze.txt --json",
    "batch examples/maze-queries.txt --map examples/maze.txt",
    "completions bash",
];

#[test]
fn each_command_has_a_summary_and_an_example() {
    let help = run(&mut runepath("--help"));
    let listed = help.exits(0).lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.take_while(|line| !line.is_empty()).collect();
    assert!(commands.len() > 4);
    for line in commands {
        let (name, summary) = line.trim().split_once(' ').expect("a summary");
        if name != "help" {
            let help = run(runepath(name).arg("--help"));
            assert!(help.exits(0).starts_with(summary.trim()), "{}", help.out);
            assert!(help.out.contains(&format!("  runepath {name} ")), "{}", help.out);
        }
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(runepath("completions").arg(shell)).exits(0).contains("closest"), "{shell}");
    }
}

#[test]
fn threads_change_no_result() {
    for command in &PRINTING[..5] {
        let one = run(&mut runepath(&format!("--threads 1 {command}")));
        assert_eq!(run(&mut runepath(&format!("{command} --threads 3"))).exits(0), one.exits(0));
    }
    run(&mut runepath("solve --threads 0")).refuses("--threads");
}

#[test]
fn errors_cannot_command_the_terminal() {
    for arguments in
        [["route", "a\x1b[2Jb"], ["solve", "--problem=a\x1b[2Jb"], ["solve", "--a\x1b[2Jb"]]
    {
        let ran = run(runepath("").args(arguments).env("CLICOLOR_FORCE", "1"));
        ran.refuses("error: ");
        assert!(!ran.err.contains('\x1b'), "{ran:?}");
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_named() {
    for (command, text) in [
        ("solve", "1 1\n1 1 0\n"),
        ("route -", "S.G\n"),
        ("route - --format toml", "grid = 'SG'\n"),
        ("route - --format tiled", "<map/>"),
        ("route examples/maze.txt --rules -", "turn = 1\n"),
        ("batch - --map examples/maze.txt", "1 1 1 1\n"),
        ("validate runes -", "1 1\n1 1 0\n"),
    ] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(order));
            let ran = pipe(bytes, &mut runepath(command));
            ran.exits(if command.starts_with("validate") { 1 } else { 2 });
            assert!((ran.out + &ran.err).contains("UTF-16"), "{command}: {}", ran.err);
        }
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_negative_result() {
    let negative =
        ["route examples/maze.txt --to 0,0", "validate runes examples/runes.in examples/slides.in"];
    for (command, code) in
        PRINTING.map(|command| (command, 0)).into_iter().chain(negative.map(|command| (command, 1)))
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = run(runepath(command).stdout(writer));
        assert_eq!((ran.code, ran.err.as_str()), (Some(code), ""), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in PRINTING.into_iter().chain(["--help"]) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        run(runepath(command).stdout(full)).refuses("cannot write to standard output");
    }
}
