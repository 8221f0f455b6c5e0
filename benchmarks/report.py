"""Printing measurements beside their targets."""

import os
import platform


class Report:
    def __init__(self):
        self.exit_code = 0
        system = f"{platform.system()} {platform.machine()}"
        self.note(f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}")

    def note(self, text):
        print(f"        {text}", flush=True)

    def require(self, text, met):
        print(f"{'ok' if met else 'MISSED':8}{text}", flush=True)
        self.exit_code |= not met

    def below(self, what, value, target, unit):
        self.require(f"{what}: {value:.1f} {unit} (target: under {target})", value < target)

    def above(self, what, value, target):
        self.require(f"{what}: {value:.0f} (target: at least {target})", value >= target)
