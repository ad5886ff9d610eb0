"""The GPU reporter: the endpoint reporter, which also reads the metrics in a 2xx answer."""

from functools import lru_cache

from kubelings.addons.gpu import judge, override, scrape
from kubelings.addons.gpu.vendors import VENDORS
from kubelings.addons.pod.informers import follow_config_map
from kubelings.addons.pod.process import StateLog, env_choice
from kubelings.addons.readiness.reporter import ConditionReporter
from kubelings.kube.objects import Obj


@lru_cache(maxsize=1)  # Most scrapes are the same as the one before.
def _fault_in(body: str, tracked: frozenset[str]) -> str:
    return judge.summary(judge.findings(scrape.samples(body), tracked))


def main() -> None:
    vendor = env_choice("GPU_VENDOR", VENDORS)
    reporter = ConditionReporter("gpu-condition-reporter")
    tracked = override.Override().tracked([vendor])
    state = StateLog()

    def configure(config_map: Obj | None) -> None:
        nonlocal tracked
        source = f"override kube-system/{override.CONFIG_MAP}"
        try:
            changes = override.in_config_map(config_map)
        except override.MalformedOverride as error:
            state.log(f"{source} is malformed: {error}; keeping the last good set of metrics")
            return
        tracked = changes.tracked([vendor])
        why = f"{source} {changes}" if config_map else "the defaults"
        state.log(f"tracking {len(tracked)} {vendor.title} metrics: {why}")

    follow_config_map(reporter.client, override.CONFIG_MAP, configure)
    reporter.run(lambda body: _fault_in(body, tracked))
