"""Every use of Ansible's private interface. Tested on ansible-core 2.14 and 2.20."""

from __future__ import annotations

from pathlib import Path
from typing import Any


class Task:
    """The task that an action plugin is running."""

    def __init__(self, action: Any) -> None:
        self._action = action
        self._task = action._task
        # ActionBase.__init__ resets these, so they cannot be class attributes.
        action._supports_async = True
        action._supports_check_mode = True

    @property
    def is_async(self) -> bool:
        return bool(self._task.async_val)

    @property
    def no_log(self) -> bool:
        return bool(self._task.no_log)

    @property
    def runs_as_controller(self) -> bool:
        """On this machine and as this user."""
        connection = self._action._connection
        return connection.transport == "local" and connection.become is None

    @property
    def directory(self) -> str:
        """Where Ansible runs a local module."""
        return str(Path(self._action._loader.get_basedir()).resolve())

    def request(self) -> dict[str, Any]:
        # resolved_action is None under local_action.
        name = self._task.resolved_action or self._task.action
        return {
            "module": name.rpartition(".")[2],
            "args": self._task.args,
            "checkMode": bool(self._task.check_mode),
            "diff": bool(self._task.diff),
        }

    def environment(self) -> dict[str, str]:
        """The task's `environment:`, which never reaches os.environ."""
        variables: dict[str, Any] = {}
        self._action._compute_environment_string(variables)
        return {str(name): str(value) for name, value in variables.items()}

    def transfer(self, file: Path) -> str:
        """Copies a file to the task's temporary directory on its host, and returns its path there."""
        shell = self._action._connection._shell
        folder = shell.tmpdir or self._action._make_tmp_path()
        copy = str(shell.join_path(folder, file.name))
        self._action._transfer_file(str(file), copy)
        self._action._fixup_perms2((folder, copy), execute=False)
        return copy

    def execute(self, module: str, arguments: dict[str, str], task_vars: dict[str, Any]) -> dict[str, Any]:
        return dict(
            self._action._execute_module(module_name=module, module_args=arguments, task_vars=task_vars, wrap_async=self.is_async)
        )

    def clean_up(self) -> None:
        # An async job still needs the directory, and removes it when it ends.
        if not self.is_async:
            self._action._remove_tmp_path(self._action._connection._shell.tmpdir)
