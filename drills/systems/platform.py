"""A platform with two tenants, each with a namespace, a quota and a security level."""

from kubelings.checking import App, Pool, Site, System, oddities_for


def build(site: Site) -> System:
    first, second = site.random.sample(("billing", "search", "maps", "media", "support"), 2)
    shared = (Pool("shared", site.workers[1:]),)
    own = (Pool(second, site.workers[:1], is_dedicated=True),)
    api = App(
        f"{first}-api",
        shared,
        f"The {first} team says that calls to their API fail.",
        namespace=f"team-{first}",
        replicas=site.random.randint(2, 3),
        millicores=site.random.choice((50, 100)),
        port=8080,
        has_secret=True,
    )
    worker = App(
        f"{second}-worker",
        own,
        f"The {second} team's queue is growing, and nothing is taken from it.",
        namespace=f"team-{second}",
        replicas=site.random.randint(1, 2),
        millicores=site.random.choice((100, 200)),
        mebibytes=128,
        reads="configmaps",
    )
    gateway = App(
        site.one_of("gateway", "edge-proxy", "router"),
        shared,
        "Many requests from outside time out, whichever tenant they are for.",
        is_on_each_node=True,
        millicores=100,
        port=8443,
        calls=api,
        reads="services",
    )
    quotas = tuple((app.namespace, site.random.choice((800, 900, 1200))) for app in (api, worker))
    apps, oddities = (gateway, api, worker), oddities_for(site, "portal")
    return System(site, "a multi-tenant platform", shared + own, apps, oddities, quotas)
