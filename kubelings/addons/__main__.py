"""`python -m kubelings.addons PROGRAM`: the entry point of every add-on container."""

import sys
from importlib import import_module

from kubelings.addons.process import BadSetting, log, prepare
from kubelings.addons.programs import MODULES


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1] not in MODULES:
        sys.exit(f"Name one program: {', '.join(MODULES)}.")
    prepare()
    try:
        import_module(MODULES[sys.argv[1]]).main()
    except BadSetting as problem:
        log(f"cannot start: {problem}")
        sys.exit(1)


if __name__ == "__main__":
    main()
