"""`python -m kubelings.addons PROGRAM`: how simulated nodes start a built-in add-on's program.

A supervisor of an earlier release starts the installed package this way too, so it must stay.
"""

from kubelings.addons.pod.process import run
from kubelings.addons.pod.programs import HOST_PROGRAMS

if __name__ == "__main__":
    run(HOST_PROGRAMS)
