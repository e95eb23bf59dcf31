"""Runs a built-in bot: python launch.py MODULE SETTINGS_AS_JSON."""

import json
import os
import sys
from importlib import import_module, util

if __name__ == "__main__":
    # The sandbox shows the package but not the folder above it, which a plain import would have to list.
    package = os.path.dirname(os.path.dirname(__file__))
    spec = util.spec_from_file_location("arena", f"{package}/__init__.py")
    assert spec and spec.loader
    sys.modules["arena"] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["arena"])
    import_module(sys.argv[1]).create(**json.loads(sys.argv[2])).run()
