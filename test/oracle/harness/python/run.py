"""Runs each program under each of its schedules. `schedules.ts` describes the fields and the trace."""
import json
import logging
import os
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import confluent_kafka
import scheduler


class Run:
    def __init__(self, schedule):
        self.schedule = schedule.split(",")
        self.faulty_attempts = int(self.schedule[2])
        self.trace, self.idle_polls, self.stop = [], 0, None

    def note(self, kind, offset):
        if not scheduler.is_over:
            self.trace.append(f"{kind}:{offset}")

    def reach(self, moment, record):
        if str(record) == self.schedule[0] and moment == self.schedule[7]:
            self.stop()

    def idle(self):
        """The first empty poll ends while a slow write still runs. The second outlasts it, and stops the program."""
        self.idle_polls += 1
        scheduler.sleep(200 if self.idle_polls == 1 else 100_000)
        if self.idle_polls > 1:
            self.stop()

    def limit(self, seconds):
        return 0.2 if seconds * 1000 == int(self.schedule[8]) else seconds

    def writer(self, kind):
        def write(_key, record):
            victim, faulty_write = self.schedule[:2]
            milliseconds, fails = "10", "false"
            if kind == faulty_write:
                self.reach("write", record)
            if record == victim and kind == "rescue":
                milliseconds, fails = self.schedule[5:7]
            if record == victim and kind == faulty_write and self.faulty_attempts > 0:
                self.faulty_attempts -= 1
                milliseconds, fails = self.schedule[3:5]
            scheduler.sleep(int(milliseconds) / 1000)
            if fails == "true":
                raise OSError("the store is down")
            self.note(kind, record)

        return write

    def to_end(self, program):
        confluent_kafka.run = self
        signal.signal = lambda _signal, stop: setattr(self, "stop", stop)
        sys.modules["acme_storage"] = SimpleNamespace(
            open_store=lambda name: SimpleNamespace(
                save=self.writer("save" if name == "orders" else "rescue"), index=self.writer("index")
            ),
            open_dead_letters=lambda _name: SimpleNamespace(publish=self.writer("rescue")),
        )
        scheduler.run_to_end(lambda: exec(program, {"__name__": "__main__", "limit": self.limit}))
        return " ".join(self.trace)


logging.disable()
scheduler.install()
lines = []
for text, plan in zip(json.loads(Path("programs.json").read_text()), Path("plan.txt").read_text().split("\n")):
    program = compile(text, "main.py", "exec")
    lines.append(";".join(Run(schedule).to_end(program) for schedule in plan.split(";")))
Path("traces.txt").write_text("\n".join(lines))
# The pools of finished runs would be waited for.
os._exit(0)
