"""A payment service, on nodes that take pods only while their agents are healthy."""

from kubelings.checking import App, Pool, Site, System, oddities_for


def build(site: Site) -> System:
    edge = (Pool(site.one_of("edge", "front", "online"), site.workers[1:], has_agents=True),)
    secure = (Pool(site.one_of("secure", "pci"), site.workers[:1], is_dedicated=True),)
    ledger = App(
        site.one_of("ledger", "journal"),
        secure,
        "Payments are approved, but none reaches a merchant's statement.",
        kind="StatefulSet",
        millicores=site.random.choice((200, 300)),
        mebibytes=256,
        port=7000,
    )
    authoriser = App(
        site.one_of("authoriser", "card-api", "terminal-api"),
        edge,
        "Card terminals in shops are timing out.",
        is_on_each_node=True,
        millicores=site.random.choice((100, 150)),
        port=8443,
        calls=ledger,
        has_secret=True,
    )
    fraud = App(
        site.one_of("fraud-check", "risk-score"),
        edge,
        "Every large payment is being held for a manual review.",
        replicas=site.random.randint(1, 3),
        port=8080,
    )
    apps, oddities = (authoriser, fraud, ledger), oddities_for(site, "refunds")
    return System(site, "a payment service", edge + secure, apps, oddities, focus="readiness")
