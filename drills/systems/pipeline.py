"""A data pipeline, with a pool for batch work and a log shipper on every worker."""

from kubelings.checking import App, Pool, Site, System, oddities_for


def build(site: Site) -> System:
    size = site.random.randint(1, 2)
    shared = (Pool("services", site.workers[size:]),)
    batch = (Pool(site.one_of("batch", "compute", "etl"), site.workers[:size], is_dedicated=True),)
    broker = App(
        site.one_of("broker", "event-log", "queue"),
        shared,
        "Yesterday's events cannot be replayed, and today's are missing.",
        kind="StatefulSet",
        millicores=150,
        mebibytes=128,
        port=9092,
    )
    ingest = App(
        site.one_of("ingest", "collector", "intake"),
        shared,
        "Devices in the field report that their uploads are rejected.",
        replicas=site.random.randint(2, 3),
        port=8080,
        calls=broker,
        has_secret=True,
    )
    transform = App(
        site.one_of("transform", "aggregator", "enricher"),
        batch,
        "This morning's reports are hours out of date.",
        is_on_each_node=size > 1,
        replicas=2,
        millicores=site.random.choice((200, 250, 300)),
        mebibytes=256,
        calls=broker,
        reads="configmaps",
    )
    shipper = App(
        site.one_of("log-shipper", "log-agent"),
        shared + batch,
        "Searches of the logs come back with gaps.",
        kind="DaemonSet",
        millicores=25,
        mebibytes=32,
    )
    apps = (ingest, broker, transform, shipper)
    return System(site, "a data pipeline", shared + batch, apps, oddities_for(site, "export"))
