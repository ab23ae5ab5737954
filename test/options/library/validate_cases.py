"""Replaces each case in a JSON file with what Ansible's validator makes of it, or null if it refuses."""

import json
import re
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator


def under_own_names(specs, values):
    found = {name: values[name] for name in specs if values.get(name) is not None}
    for name in found:
        if "options" in specs[name]:
            found[name] = [under_own_names(specs[name]["options"], entry) for entry in found[name]]
    return found


def outcome(case):
    rules = {re.sub("([A-Z])", r"_\1", name).lower(): rule for name, rule in case["constraints"].items()}
    result = ArgumentSpecValidator(case["specs"], **rules).validate(case["args"])
    return None if result.error_messages else under_own_names(case["specs"], result.validated_parameters)


def main():
    module = AnsibleModule(argument_spec={"path": {"type": "path"}})
    path = Path(module.params["path"])
    path.write_text(json.dumps([outcome(case) for case in json.loads(path.read_text())]))
    module.exit_json()


if __name__ == "__main__":
    main()
