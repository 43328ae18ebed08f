"""What shows only in a process of its own."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "movenext", "run"]


def test_a_console_that_is_not_utf8():
    source = 'Console.Write("é ğ");'.encode()
    result = subprocess.run(COMMAND, input=source, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert (result.returncode, result.stdout) == (0, b"\x82 \\u011f")


def test_a_reader_that_goes_away():
    pipe = subprocess.PIPE
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(b"Console.WriteLine(1);")
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_lowering_needs_no_thread_and_nothing_that_a_browser_lacks():
    script = """
import sys, threading
sys.modules.update(greenlet=None, psutil=None, regex=None)
threading.Thread.start = None
import movenext
print(movenext.lower('await Task.Run(() => Regex.IsMatch("a", "b")); lock (AppDomain.CurrentDomain) { }').text)
"""
    assert b"MoveNext" in subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
