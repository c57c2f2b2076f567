"""Writes pytest's results as a report in the format of protocol.ts.

--junitxml would replace the owner's own file, and is an error with `-p no:junitxml`. This plugin is found through an
entry point on PYTHONPATH, so a pytest that cannot see it runs as usual.
"""
import json
import os
import sys
import time

import pytest

PYTHON_FOLDER = os.path.dirname(os.path.abspath(__file__))
RUN_FOLDER = os.path.dirname(PYTHON_FOLDER)
# Besides 0 and 1, pytest has exit codes for being interrupted, for its own errors and for finding no test.
NORMAL_EXIT_CODES = (0, 1)


def remove_entry(name, entry):
    entries = os.environ.get(name, "").split(":")
    if entry not in entries:
        return
    os.environ[name] = ":".join(other for other in entries if other != entry)
    if not os.environ[name]:
        del os.environ[name]


def restore_environment():
    """Tests then see the owner's environment, and a runner that a test starts makes no report."""
    sys.path[:] = [entry for entry in sys.path if entry != PYTHON_FOLDER]
    remove_entry("PYTHONPATH", PYTHON_FOLDER)
    remove_entry("PATH", os.path.join(RUN_FOLDER, "bin"))
    preload = os.path.join(RUN_FOLDER, "node_modules", "preload.cjs")
    option = "--require %s" % json.dumps(preload, ensure_ascii=False)
    if option in os.environ.get("NODE_OPTIONS", ""):
        os.environ["NODE_OPTIONS"] = os.environ["NODE_OPTIONS"].replace(option, "").strip()
        if not os.environ["NODE_OPTIONS"]:
            del os.environ["NODE_OPTIONS"]


def name_of(node_id):
    path, bracket, parameters = node_id.partition("[")
    parts = path.split("::")
    parts[-1] += bracket + parameters
    return parts


class Reporter:
    def __init__(self):
        path = os.path.join(RUN_FOLDER, "reports", "pytest.%d-%d.jsonl" % (time.time() * 1e6, os.getpid()))
        # Opened now, because a test may replace `open` or the file system.
        self.file = open(path, "a", 1)
        self.dumps = json.dumps
        self.passing = set()
        self.failed = set()
        self.has_broken_file = False

    def write(self, **line):
        try:
            self.file.write(self.dumps(line) + "\n")
        except (OSError, ValueError):
            # The reader takes a report that lacks its end for a broken run.
            pass

    def pytest_collectreport(self, report):
        if report.failed:
            self.has_broken_file = True
            self.write(event="broken", name=name_of(report.nodeid or "pytest"))

    def pytest_runtest_logreport(self, report):
        """A test has a report for its set-up, its call, each subtest and its teardown. Any of them can fail it."""
        test = report.nodeid
        if report.failed and test not in self.failed:
            self.failed.add(test)
            self.write(event="failed", name=name_of(test))
        if report.when == "call" and report.passed and not hasattr(report, "wasxfail"):
            self.passing.add(test)
        if report.when == "teardown" and test in self.passing and test not in self.failed:
            self.passing.remove(test)
            self.write(event="passed", name=name_of(test))

    def end(self, code):
        if code not in NORMAL_EXIT_CODES and not self.has_broken_file:
            self.write(event="broken", name=["pytest"])
        self.write(event="finished")
        self.write(event="exited", code=code)
        self.file.close()


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    restore_environment()
    # The main process reports for the workers of pytest-xdist.
    if "PYTEST_XDIST_WORKER" in os.environ:
        return
    try:
        early_config.pluginmanager.register(Reporter(), "fileloop-reporter")
    except OSError:
        # Without a report, the results are read from the output.
        pass


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config):
    outcome = yield
    reporter = config.pluginmanager.get_plugin("fileloop-reporter")
    if reporter and not outcome.excinfo:
        reporter.end(int(outcome.get_result() or 0))
