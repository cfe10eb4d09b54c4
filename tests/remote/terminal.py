"""The console game as a process of its own, which is typed to and read as it goes."""

import os
import re
import subprocess
from threading import Thread

from tests.helpers import COMMAND, eventually


class Terminal:
    def __init__(self, home, *arguments):
        environment = os.environ | {"OTHELLO3D_HOME": str(home), "PYTHONUTF8": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([*COMMAND, *map(str, arguments)], env=environment, bufsize=0, **pipes)
        self.output = ""
        self._read_to = 0
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        while data := self.process.stdout.read(4096):
            self.output += data.decode(errors="replace").replace("\r", "")

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def expect(self, pattern):
        """The next match, after the last one."""
        try:
            found = eventually(lambda: re.compile(pattern).search(self.output, self._read_to))
        except AssertionError:
            raise AssertionError(f"never printed {pattern}:\n{self.output}") from None
        self._read_to = found.end()
        return found

    @property
    def code(self):
        return self.expect(r"Code: (\S+)\n")[1]

    def finish(self):
        """Its input ends. Returns its status."""
        self.process.stdin.close()
        status = self.process.wait(60)
        self._reader.join()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.output and "unexpected error" not in self.output
