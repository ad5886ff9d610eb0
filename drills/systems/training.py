"""A training cluster, whose GPU nodes are tainted while a card is faulty."""

from kubelings.checking import App, Pool, Site, System, oddities_for


def build(site: Site) -> System:
    shared = (Pool("cpu", site.workers[:1]),)
    gpus = (Pool(site.one_of("gpu", "h100", "training"), site.workers[1:], has_gpus=True),)
    checkpoints = App(
        site.one_of("checkpoints", "model-store"),
        shared,
        "Researchers cannot download their saved models.",
        kind="StatefulSet",
        millicores=100,
        mebibytes=128,
        port=9000,
    )
    trainer = App(
        site.one_of("trainer", "pretrain", "finetune"),
        gpus,
        "The training run has stopped making progress.",
        is_on_each_node=True,
        millicores=site.random.choice((200, 300, 500)),
        mebibytes=256,
        gpus=site.random.randint(2, 3),
        calls=checkpoints,
    )
    evaluator = App(
        site.one_of("evaluator", "scorer", "eval-runner"),
        gpus,
        "No evaluation results have been posted since last night.",
        millicores=100,
        gpus=1,
        has_secret=True,
    )
    dashboard = App(
        site.one_of("dashboard", "run-tracker"),
        shared,
        "The page that lists the training runs shows an error.",
        port=8080,
        reads="pods",
    )
    apps = (trainer, evaluator, checkpoints, dashboard)
    oddities = oddities_for(site, "dataset")
    return System(site, "a training cluster", shared + gpus, apps, oddities, focus="gpu")
