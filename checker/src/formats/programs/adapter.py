#!/usr/bin/env python3
# Adapted by scramble: the program in SOURCE speaks one protocol, and the judge another.
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# The judge is icpc, hydro or dmoj; the program icpc or testlib; its role checker, interactor or validator.
JUDGE = ""
PROGRAM = ""
ROLE = ""
FLAGS: "list[str]" = []
SOURCE: "list[str]" = []


def run(command: "list[str]", folder: Path) -> "tuple[int, str]":
    """The program's exit status, and what it said."""
    input_file, second, third = sys.argv[1:4]
    answer, output = (second, str(folder / "team.out")) if JUDGE == "icpc" else (third, second)
    if JUDGE == "icpc" and ROLE == "checker":
        with open(output, "wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    command += [input_file, answer, f"{folder}/", *FLAGS] if PROGRAM == "icpc" else [input_file, output, answer]
    said = folder / "said.txt"
    with open(said, "wb") as words:
        if ROLE == "checker":
            with open(output, "rb") as given:
                status = subprocess.call(command, stdin=given, stdout=words, stderr=words)
        else:
            status = subprocess.call(command, stderr=words)
    files = [path for path in (folder / "judgemessage.txt", said) if path.exists()]
    return status, "".join(path.read_text(encoding="utf-8", errors="replace") for path in files)


def report(status: int, message: str) -> int:
    """Tells the judge, and gives the exit status that it expects."""
    accepted = status == (42 if PROGRAM == "icpc" else 0)
    rejected = status == 43 if PROGRAM == "icpc" else status in (1, 2, 8) and '  File "' not in message
    if JUDGE == "icpc":
        Path(sys.argv[3], "judgemessage.txt").write_text(message, encoding="utf-8")
        return 42 if accepted else 43 if rejected else 1
    # Hydro obeys a line that begins `status(1)` or `score(100)`, and a message may quote the contestant.
    line = "checker: " + "".join(letter if " " <= letter <= "~" else " " for letter in message[:1000])
    if accepted or rejected:
        print("ok" if accepted else "wrong answer", line, file=sys.stderr)
        return 0 if accepted else 1
    # It would take FAIL for a wrong answer. A failure with nothing on standard error is a system error.
    print(line)
    return 3


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "scramble-program.py")
        program.write_text("\n".join(SOURCE), encoding="utf-8")
        command = [sys.executable, str(program)]
        if ROLE == "validator":
            return 42 if subprocess.call(command + sys.argv[1:]) in (0, 42) else 43
        return report(*run(command, Path(folder)))


sys.exit(main())
