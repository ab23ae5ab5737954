class ModuleDocFragment:
    DOCUMENTATION: str = """
options:
  fail_on_template_errors:
    description: Whether an expression that cannot be evaluated fails the source. When omitted, I(strict) decides if it is set.
    type: bool
    default: true
  hostnames:
    description:
      - Expressions for a host's name. The first that is not empty wins.
      - C(default) stands for the variable C(default_inventory_hostname).
    type: list
    elements: str
    default: [default]
"""
