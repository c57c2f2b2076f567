"""Puts the pytest plugin on the PYTHONPATH of tox's commands, which get only a few of tox's own variables."""
import os

import pluggy

PYTHON_FOLDER = os.path.dirname(os.path.abspath(__file__))


# Before version 4, tox does not have this hook.
@pluggy.HookimplMarker("tox")(optionalhook=True)
def tox_before_run_commands(tox_env):
    variables = getattr(tox_env, "environment_variables", {})
    entries = [variables.get("PYTHONPATH"), PYTHON_FOLDER]
    variables["PYTHONPATH"] = ":".join(entry for entry in entries if entry)
