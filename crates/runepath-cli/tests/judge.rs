//! `runepath judge`, on solutions that are shell scripts.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use common::{Ran, data, run, runepath};
use tempfile::TempDir;

const RUNEPATH: &str = env!("CARGO_BIN_EXE_runepath");

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn one_case() -> TempDir {
    folder_with(&[("a.in", b"1 1\n1 1 0\n"), ("a.out", b"0\n")])
}

fn judge_command(folder: &TempDir, options: &str, script: &str) -> Command {
    let mut command = runepath(&format!("judge . {options} -- sh -c"));
    command.arg(script).env("HERE", folder.path()).current_dir(folder);
    command
}

fn judge(folder: &TempDir, options: &str, script: &str) -> Ran {
    run(&mut judge_command(folder, options, script))
}

/// Compiles a C program as `sol`.
fn compile(folder: &TempDir, flags: &str, source: &str) {
    let source = format!("#include <stdio.h>\n#include <time.h>\n{source}\n");
    fs::write(folder.path().join("sol.c"), source).unwrap();
    let mut compiler = Command::new("cc");
    compiler.args(flags.split_whitespace()).args(["-w", "-o", "sol", "sol.c"]);
    run(compiler.current_dir(folder)).exits(0);
}

/// The name and verdict of each case.
fn verdicts(out: &str) -> Vec<String> {
    let cases = out.lines().filter(|line| line.contains(" ms "));
    cases.map(|line| Vec::from_iter(line.split_whitespace().take(2)).join(" ")).collect()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

/// Whether the process whose number is in `file` ends. Nobody may be there to reap it.
fn ends(file: &Path) -> bool {
    let pid = fs::read_to_string(file).unwrap();
    eventually(|| {
        let state = run(Command::new("ps").args(["-o", "stat=", "-p", pid.trim()])).out;
        state.trim().is_empty() || state.contains('Z')
    })
}

#[test]
fn each_way_to_end_has_its_verdict() {
    let folder = one_case();
    for (options, script, verdict) in [
        ("", r"printf '0 \r\n\n'", "AC"),
        ("", "head -c 40000000 /dev/zero >&2; echo 0", "AC"),
        ("", "echo 1", "WA"),
        ("", r"printf '0\302\240\n'", "WA"),
        ("", "true", "WA"),
        ("", "echo 0; exit 3", "RE"),
        ("", "echo 0; kill -SEGV $$", "RE"),
        ("--time-limit 0.1", "echo 0; while :; do :; done", "TLE"),
        ("--time-limit 0.01", "echo 0; sleep 100", "TLE"),
        ("--memory-limit 40 --time-limit 20", "dd if=/dev/zero of=/dev/null bs=80000000", "MLE"),
        ("--time-limit 20", "yes", "OLE"),
    ] {
        let ran = judge(&folder, options, script);
        let out = ran.exits((verdict != "AC").into());
        assert_eq!(verdicts(out), [format!("a {verdict}")], "{script}");
    }
}

#[test]
fn waiting_is_not_cpu_time() {
    judge(&one_case(), "--time-limit 0.2", "sleep 0.3; echo 0").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_the_solutions_time() {
    // On one core with a loop of higher priority, 50 ms of work take three seconds.
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
    let core = cores.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let folder = one_case();
    let work = "int main() { while (clock() < CLOCKS_PER_SEC / 20); puts(\"0\"); }";
    compile(&folder, "", work);
    let hog = ["-c", core, "timeout", "3", "sh", "-c", "while :; do :; done"];
    let mut hog = Command::new("taskset").args(hog).spawn().unwrap();
    let command = format!("judge . --time-limit 0.1 -- nice -n 19 taskset -c {core} ./sol");
    let ran = run(runepath(&command).current_dir(&folder));
    hog.wait().unwrap();
    ran.exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_detached_childs_time_counts() {
    let script = "(setsid sh -c 'while :; do :; done' &); sleep 100";
    assert!(judge(&one_case(), "--time-limit 0.2", script).exits(1).contains("of CPU\n"));
}

#[test]
fn static_data_counts_untouched() {
    let folder = one_case();
    compile(&folder, "", "int a[250000000]; int main(int n) { a[n] = 0; printf(\"%d\", a[1]); }");
    for command in ["./sol", "env ./sol"] {
        let ran = run(runepath(&format!("judge . -- {command}")).current_dir(&folder));
        assert!(ran.exits(1).contains("953 MiB of static data"), "{ran:?}");
    }
    run(runepath("judge . --memory-limit 1024 -- ./sol").current_dir(&folder)).exits(0);
}

#[test]
fn sanitizers_run_and_their_findings_are_failures() {
    let source = "int a[2]; int main(int n) { int *p = a; \
                  if (n == 2) p[n] = 1; if (n == 3) a[0] = n + 2147483647; puts(\"0\"); }";
    let folder = one_case();
    compile(&folder, "-g -fsanitize=address,undefined", source);
    let judge = |words| run(runepath(&format!("judge . -- ./sol {words}")).current_dir(&folder));
    judge("").exits(0);
    for (words, cause) in [("x", "SUMMARY: AddressSanitizer"), ("x x", "signed integer overflow")] {
        let ran = judge(words);
        assert!(ran.exits(1).contains(" RE ") && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_second_solution_is_pointed_out() {
    let folder = one_case();
    compile(&folder, "", "int main() { puts(\"0\"); }");
    fs::copy(folder.path().join("sol"), folder.path().join("other")).unwrap();
    let notes = |command| run(runepath(&format!("judge . -- {command}")).current_dir(&folder)).err;
    assert!(notes("./sol ./other").contains("only ./sol is judged; ./other looks like"));
    assert_eq!(notes("/usr/bin/env ./sol a.in"), "");
}

#[test]
fn signals_that_the_parent_ignores_do_no_harm() {
    let folder = one_case();
    for (signal, script) in [("HUP", "kill -HUP $PPID; sleep 0.1; echo 0"), ("CHLD", "echo 0")] {
        let ignore = format!("trap '' {signal}; exec \"$@\"");
        let mut command = Command::new("bash");
        command.args(["-c", &ignore, "-", RUNEPATH, "judge", ".", "--", "sh", "-c", script]);
        run(command.current_dir(&folder)).exits(0);
    }
}

#[test]
fn cases_come_in_natural_order_between_limits_and_summary() {
    let folder = folder_with(&[
        ("t10.in", b"1\n"),
        ("t10.out", b"1\n"),
        ("t2.IN", b"2\n"),
        ("t2.ANS", b"2\n"),
        ("t2.out", b"left by a solution\n"),
        ("t1.in", b"3\n"),
        ("t1.ans", b"4\n"),
        ("._t1.in", b"\0"),
    ]);
    let ran = judge(&folder, "--time-limit 2.5 --memory-limit 64", "cat");
    let out = ran.exits(1);
    assert!(out.starts_with("Limits: 2.5 s of CPU (6 s by the clock), 64 MiB"), "{out}");
    assert_eq!(verdicts(out), ["t1 WA", "t2 AC", "t10 AC"]);
    assert!(out.contains("expected 4, got 3\n") && out.ends_with("2 of 3 passed, 1 WA\n"), "{out}");
}

#[test]
fn the_input_is_plain_however_it_was_saved() {
    let utf16: Vec<_> = "\u{feff}1 2\r\n3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = "\u{feff}1\u{a0}2\r\n3".as_bytes();
    let littered = "\u{200b}1\u{2003}2\n3\n\u{1a}".as_bytes();
    for saved in [&utf16[..], pasted, littered, b"1 2\r3\r"] {
        let folder = folder_with(&[("a.in", saved), ("a.out", &utf16), ("plain", b"1 2\n3\n")]);
        judge(&folder, "", r#"cmp - "$HERE/plain" && cat "$HERE/plain""#).exits(0);
    }
}

#[test]
fn a_solution_is_not_blamed_for_an_input_that_is_not_text() {
    let ran = judge(&folder_with(&[("a.in", b"1\0\n\0"), ("a.out", b"1\n")]), "", "cat");
    ran.refuses("a.in:1:2: found a NUL character");
}

#[test]
fn a_large_input_need_not_be_read_and_is_not_charged_as_memory() {
    let folder = folder_with(&[("a.in", &vec![b'x'; 40 << 20]), ("a.out", b"0\n")]);
    judge(&folder, "--memory-limit 20", "echo 0").exits(0);
}

#[test]
fn a_time_out_beside_other_runs_is_tried_again() {
    let folder = folder_with(&[("1.in", b"1"), ("1.out", b"1"), ("2.in", b"2"), ("2.out", b"2")]);
    let slow_once = r#"mkdir "$HERE/once" && while :; do :; done; cat"#;
    judge(&folder, "--threads 2 --time-limit 0.2", slow_once).exits(0);
}

#[test]
fn a_run_has_an_empty_folder_and_still_finds_its_files() {
    let folder = one_case();
    fs::write(folder.path().join("my sol.sh"), "ls | wc -l | tr -d ' '; touch litter").unwrap();
    std::os::unix::fs::symlink(RUNEPATH, folder.path().join("sol")).unwrap();
    run(runepath("judge . -- sh").arg("my sol.sh").current_dir(&folder)).exits(0);
    run(runepath("judge a.in -- ./sol solve").current_dir(&folder)).exits(0);
    assert!(!folder.path().join("litter").exists());
}

#[test]
fn no_shell_reads_the_command() {
    let folder = folder_with(&[("a.in", b""), ("a.out", b"$HOME *;\n")]);
    run(runepath("judge . -- echo $HOME *;").current_dir(&folder)).exits(0);
}

#[test]
fn file_io_is_served_and_suggested() {
    let (folder, script) = (one_case(), "tail -c 2 > chess.out < chess.in");
    judge(&folder, "--file-io chess", script).exits(0);
    for script in [script, "cat chess.in"] {
        assert!(judge(&folder, "", script).err.contains("try --file-io chess"), "{script}");
    }
    assert!(judge(&folder, "--file-io chess", "echo 0").exits(1).contains("wrote no chess.out"));
    judge(&folder, "--file-io ../chess", script).refuses("takes a name like `chess`");
}

#[test]
fn what_a_solution_prints_stays_text() {
    let ran = judge(&one_case(), "", r"printf '\033[2J'; printf '\033[2J' >&2");
    assert!(ran.exits(1).contains(r"\u{1b}[2J") && ran.err.contains(r"\u{1b}[2J"), "{ran:?}");
    assert!(!(ran.out + &ran.err).contains('\x1b'));
}

#[test]
fn children_end_with_the_solution() {
    let folder = one_case();
    judge(&folder, "", r#"sleep 100 & echo $! > "$HERE/pid"; echo 0"#).exits(0);
    assert!(ends(&folder.path().join("pid")));
}

#[test]
fn ctrl_c_leaves_nothing_behind() {
    let (folder, scratch) = (one_case(), TempDir::new().unwrap());
    let script = r#"sleep 100 & echo $! > pid; mv pid "$HERE"; wait"#;
    let mut command = judge_command(&folder, "--time-limit 60", script);
    command.env("TMPDIR", scratch.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    let pid = folder.path().join("pid");
    assert!(eventually(|| pid.exists()));
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);

    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert!(ends(&pid));
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}

#[test]
fn slips_are_explained() {
    judge(&folder_with(&[]), "", "true").refuses("no .in files");
    judge(&folder_with(&[("a.in", b"")]), "", "true").refuses("a.in has no .out or .ans");
    judge(&one_case(), "--time-limit nan", "true").refuses("expected seconds");
    run(&mut runepath("judge README.md -- true")).refuses("folder or zip");

    let folder = one_case();
    for (command, advice) in [
        ("sol.pas", "compile it first"),
        ("python3 sol.py", "leave out the quotes"),
        ("a.out", "write `./a.out`"),
    ] {
        let ran = run(runepath("judge . --").arg(command).current_dir(&folder));
        assert!(ran.code == Some(2) && ran.err.contains(advice), "{ran:?}");
    }
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn the_official_cases_pass_a_right_solution() {
    let ran = run(runepath("judge").arg(data("noip2017-chess")).args(["--", RUNEPATH, "solve"]));
    assert!(ran.exits(0).ends_with("22 of 22 passed\n"));
}
