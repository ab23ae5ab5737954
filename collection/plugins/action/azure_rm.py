"""The one action plugin behind every Lazuli module."""

from __future__ import annotations

import json
import os
from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.node import BridgeError
from ..plugin_utils import internals, worker
from ..plugin_utils.request import encode_request, simulator_variables

RUNNER = "lazuli.azure.lazuli_runner"


class ActionModule(ActionBase):
    """Hands a task to the controller's worker, or to a worker of its own where the task must run elsewhere."""

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        task = internals.Task(self)
        super().run(tmp, task_vars)
        try:
            if task.is_async or not task.runs_as_controller:
                return self._run_apart(task, task_vars or {})
            environment = {**os.environ, **task.environment(), **simulator_variables()}
            request = encode_request({**task.request(), "environment": environment, "directory": task.directory})
            return worker.call(request, (lambda _line: None) if task.no_log else Display().display)
        except BridgeError as error:
            return {"failed": True, "changed": False, "msg": str(error)}

    def _run_apart(self, task: internals.Task, task_vars: dict[str, Any]) -> dict[str, Any]:
        """The runner adds its own machine's environment, so none of the controller's credentials travel."""
        arguments = {"request": encode_request(task.request()), "overrides": json.dumps(simulator_variables())}
        try:
            bundle = str(worker.BUNDLE) if task.runs_as_controller else task.transfer(worker.BUNDLE)
            return task.execute(RUNNER, {**arguments, "bundle": bundle}, task_vars)
        finally:
            task.clean_up()
