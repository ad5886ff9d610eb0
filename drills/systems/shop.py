"""A shop, with a database on a node of its own."""

from kubelings.checking import App, Pool, Site, System, oddities_for


def build(site: Site) -> System:
    shared = (Pool("shared", site.workers[1:]),)
    data = (Pool(site.one_of("data", "storage", "db"), site.workers[:1], is_dedicated=True),)
    database = App(
        site.one_of("orders-db", "postgres", "stock-db"),
        data,
        "Orders are not being saved, and order histories do not load.",
        kind="StatefulSet",
        millicores=site.random.choice((200, 250, 400)),
        mebibytes=256,
        port=5432,
    )
    checkout = App(
        site.one_of("checkout", "basket", "orders-api"),
        shared,
        "Shoppers get errors when they try to pay.",
        replicas=site.random.randint(2, 3),
        millicores=site.random.choice((50, 100)),
        port=site.random.choice((8080, 3000)),
        calls=database,
        has_secret=True,
    )
    storefront = App(
        site.one_of("storefront", "shop-web", "frontend"),
        shared,
        "The shop's pages are slow, or do not load at all.",
        is_on_each_node=True,
        millicores=100,
        port=8000,
        calls=checkout,
    )
    mailer = App(
        site.one_of("mailer", "receipts", "notifier"),
        shared,
        "Customers say that their order confirmations have not arrived.",
        reads="configmaps",
    )
    apps = (storefront, checkout, database, mailer)
    return System(site, "an online shop", shared + data, apps, oddities_for(site, "catalogue"))
