//! Source files, references, checkers and `runepath mark`. Needs each language's compiler.
#![cfg(unix)]

mod common;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use common::{Ran, run, runepath};
use tempfile::TempDir;

const DOUBLE: &str =
    "#include <stdio.h>\nint main() { int n; OPEN; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";

/// A problem that asks for no route.
const CENSUS: &str = r#"input = ["n m", "grid n m"]
vars = { n = [1, 20], m = [1, 20] }
map.tiles = { "." = {}, x = { wall = true } }"#;

fn c(open: &str) -> String {
    DOUBLE.replace("OPEN", open)
}

/// Two cases of doubling a number in `data`, and these files. One with `#!` is executable.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let cases = [
        ("data/two1.in", "1"),
        ("data/two1.out", "2"),
        ("data/two2.in", "2"),
        ("data/two2.out", "4"),
    ];
    for (name, text) in cases.iter().chain(files) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        if text.starts_with("#!") {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }
    folder
}

fn here(folder: &TempDir, arguments: &str) -> Ran {
    run(runepath(arguments).current_dir(folder))
}

#[test]
fn a_lone_source_file_is_compiled_or_interpreted() {
    let rust = "fn main() { let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap(); println!(\"{}\", 2 * n) }";
    let sources = [
        ("解.CPP", &*c("")),
        ("a.c", &c("")),
        ("a.b.rs", rust),
        ("a.py", "\u{feff}print(2 * int(input()))\r\n"),
        ("script.py", "#!/bin/sh\nread n; echo $((2 * n))"),
    ];
    let folder = folder_with(&sources);
    for (name, _) in sources {
        here(&folder, &format!("judge data --time-limit 10 -- {name}")).exits(0);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), sources.len() + 1);
}

#[test]
fn java_runs_whatever_its_file_is_called() {
    let java = "package work; class Helper {} public class Main { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    here(&folder_with(&[("张三.java", java)]), "judge data --time-limit 10 -- 张三.java").exits(0);
}

#[test]
fn what_does_not_compile_gets_ce_and_a_missing_compiler_is_named() {
    let folder = folder_with(&[("a.c", &c("FLAG")), ("a.py", "def (")]);
    for (command, words) in
        [("judge data -- a.c", "a.c:2:"), ("stress runes -- a.py", "SyntaxError")]
    {
        let ran = here(&folder, command);
        assert!(ran.exits(1).starts_with("CE") && ran.out.contains(words), "{ran:?}");
    }
    let command = |arguments: &[&str]| {
        let mut command = runepath("judge data");
        command.args(arguments).args(["--", "a.c"]).current_dir(&folder);
        command
    };
    run(&mut command(&["--compiler", "c=gcc -DFLAG"])).exits(0);
    run(command(&[]).env("CFLAGS", "-DFLAG")).exits(0);
    run(command(&[]).env("PATH", "/nowhere").env_remove("CC"))
        .refuses("needs `gcc`, which is not installed");
}

#[test]
fn a_reference_answers_whatever_is_asked() {
    let count = "#!/bin/sh\ntr -cd x | wc -c";
    let folder = folder_with(&[
        ("p.toml", CENSUS),
        ("right", count),
        ("wrong", "#!/bin/sh\ngrep -c x; true"),
    ]);
    here(&folder, "stress p.toml -- ./right").refuses("has no start");
    here(&folder, "gen p.toml --reference right --out made").exits(0);
    here(&folder, "judge made --problem p.toml -- ./right").exits(0);
    let ran = here(&folder, "stress p.toml --reference right -- ./wrong");
    assert!(
        ran.exits(1).contains("    1 2\n    xx\n\nRight answer: 2\nYour answer:  1\n"),
        "{ran:?}"
    );
}

#[test]
fn a_checker_decides() {
    let near = "#!/bin/sh\n[ $(cat $2) -gt $(cat $1) -a $(cat $2) -le $(cat $3) ] || { echo too far >&2; exit 1; }";
    let folder = folder_with(&[("near", near), ("next", "#!/bin/sh\nread n; echo $((n + 1))")]);
    here(&folder, "judge data -- ./next").exits(1);
    here(&folder, "judge data --checker near -- ./next").exits(0);
    assert!(here(&folder, "judge data --checker near -- cat").exits(1).contains("  too far\n"));
}

#[test]
fn a_broken_helper_is_never_the_solutions_fault() {
    let folder = folder_with(&[
        ("dies", "#!/bin/sh\nkill -SEGV $$"),
        ("throws.py", "raise ValueError"),
        ("broken.c", "int main( {"),
        ("class/a.c", &c("")),
    ]);
    for (command, words) in [
        ("stress runes --reference dies -- cat", "the reference `dies` crashed"),
        ("gen runes --reference broken.c --out made", "the reference `broken.c` does not compile"),
        ("stress runes --checker throws.py -- cat", "the checker `throws.py` crashed"),
        ("judge data --checker dies -- cat", "0 of 2 passed, 2 FAIL"),
        ("mark data class --checker dies", "a: not judged"),
    ] {
        let ran = here(&folder, command);
        let said = ran.exits(2).to_owned() + &ran.err;
        assert!(said.contains(words) && !said.contains("WA"), "{command}: {said}");
    }
    assert!(
        !folder.path().join("made/runes01.in").exists()
            && !folder.path().join("counterexample.in").exists()
    );
}

#[test]
fn a_class_is_marked_as_it_was_handed_in() {
    let files = r#"freopen("two.in", "r", stdin); freopen("two.out", "w", stdout)"#;
    let hidden = format!(
        "#define IO(x) freopen(#x \".in\", \"r\", stdin), freopen(#x \".out\", \"w\", stdout)\n{}",
        c("IO(mine)")
    );
    let folder = folder_with(&[
        ("class/s10.c", &c("")),
        ("class/s2/day 1/two/two.c", &c(files)),
        ("class/s2/day 1/two/a.c", "int main() {}"),
        ("class/张三.c", &hidden),
        ("class/=1+1,\x1b[2J.c", &c("puts(\"4\"); return 0")),
        ("class/loops.c", &c("for (;;)")),
        ("class/broken.c", "int main( {"),
        ("class/nothing/essay.txt", ""),
        ("class/007/a.zip", ""),
        ("class/2024001/a.zip", ""),
        ("class/notes.docx", ""),
        ("class/._s10.c", "\0"),
        ("class/__MACOSX/s2/two.c", "\0"),
    ]);
    let ran = here(&folder, "mark data class --time-limit 0.2 --csv marks.csv");
    assert!(
        ran.exits(0).contains("\n张三              100  AC   AC\n") && !ran.out.contains('\x1b'),
        "{ran:?}"
    );
    for remark in
        ["broken: CE", "only nothing/essay.txt", "s2: judged s2/day 1/two/two.c", "notes.docx"]
    {
        assert!(ran.err.contains(remark), "{remark}: {ran:?}");
    }
    let expected = [
        "\u{feff}student,score,two1,two2",
        "'007,0,none,none",
        "2024001,0,none,none",
        r#""'=1+1,\u{1b}[2J",50,WA,AC"#,
        "broken,0,CE,CE",
        "loops,0,TLE,TLE",
        "nothing,0,none,none",
        "s2,100,AC,AC",
        "s10,100,AC,AC",
        "张三,100,AC,AC",
        "",
    ];
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), expected.join("\r\n"));
}

#[test]
fn a_problem_file_gives_judge_its_limits_and_its_tolerance() {
    let limits = format!("time_limit = 2.5\nmemory_limit = 64\n{CENSUS}");
    let folder = folder_with(&[("p.toml", &limits), ("a.in", "1.0000004"), ("a.out", "1.000000")]);
    assert!(
        here(&folder, "judge a.in --problem p.toml -- cat")
            .exits(0)
            .starts_with("Limits: 2.5 s of CPU (6 s by the clock), 64 MiB")
    );
    here(&folder, "judge a.in -- cat").exits(1);
}
