"""`addon`: installing and removing what exercises otherwise install for themselves."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from kubelings.cli.common import bring_up, connect, open_workspace, showing_steps
from kubelings.errors import BadInput
from kubelings.ui.plain.output import tell

if TYPE_CHECKING:
    from kubelings.engine.addons.plan import Plan


class Addon(StrEnum):
    READINESS = "readiness"
    GPU = "gpu"


AddonName = Annotated[Addon, typer.Argument(metavar="readiness|gpu")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Install or remove the readiness and GPU add-ons.", no_args_is_help=True
    )
    for command in (install, remove):
        group.command()(command)
    app.add_typer(group, name="addon")


def install(
    ctx: typer.Context,
    name: AddonName,
    upstream: Annotated[
        bool,
        typer.Option(
            "--upstream",
            help="readiness, on kind: upstream's controller in place of ours, in exercises too.",
        ),
    ] = False,
    controller_only: Annotated[
        bool, typer.Option("--controller-only", help="readiness: no agents and no rule.")
    ] = False,
    nvidia: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE", help="gpu: give this node NVIDIA cards. Default: worker-2."),
    ] = None,
    amd: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE", help="gpu: give this node AMD cards. Default: worker-3."),
    ] = None,
) -> None:
    """Install an add-on, and wait until it works. Starting an exercise clears it away again.

    readiness is the controller, two stand-in agents on each worker, and their rule. gpu is the
    controller, fake cards with their exporters and reporters, and a rule for each vendor.
    """
    from kubelings.cluster.backend import BackendName, Step
    from kubelings.engine.addons.installer import installer_for
    from kubelings.engine.addons.node_marks import gpu_nodes
    from kubelings.engine.addons.plan import CRITICAL_RULE, read_plan
    from kubelings.engine.scene_record import scene_lock
    from kubelings.storage import locked

    vendors = {vendor: nodes for vendor, nodes in (("nvidia", nvidia), ("amd", amd)) if nodes}
    if name is Addon.GPU and (upstream or controller_only):
        raise BadInput("--upstream and --controller-only go with `addon install readiness`.")
    if name is Addon.READINESS and vendors:
        raise BadInput("--nvidia and --amd go with `addon install gpu`.")
    options: dict[str, object] = {"name": name.value, **vendors}
    if name is Addon.READINESS and not controller_only:
        options |= {"agents": "all", "rules": CRITICAL_RULE}
    read_plan(options, {})  # A mistake should not cost a cluster's start.
    if upstream and open_workspace(ctx).settings.backend is not BackendName.KIND:
        raise BadInput(
            "Upstream's controller is a container image, which simulated nodes cannot run.",
            "Leave out --upstream, or start Docker or Podman and `kubelings init --backend kind`.",
        )
    with bring_up(ctx) as cluster, locked(scene_lock(cluster.workspace)), showing_steps() as show:
        installer = installer_for(cluster, "addon install")
        plan = read_plan(options, gpu_nodes(cluster.api))
        if upstream:
            show(Step("Installing upstream's controller"))
            installer.use_upstream()
        elif name is Addon.READINESS:
            installer.use_ours()
        show(Step(f"Starting the {name} add-on"))
        installer.install(plan)
    _describe(plan)
    if upstream:
        tell("Exercises use upstream's controller until you install readiness without --upstream.")


def _describe(plan: "Plan") -> None:
    from kubelings.addons.gpu.vendors import CARDS, VENDORS

    tell("The readiness controller is running in namespace nrr-system.")
    if plan.agent_nodes:
        tell(f"Stand-in agents and their reporter run on {', '.join(plan.agent_nodes)}.")
    for node, vendor in plan.gpu_nodes.items():
        tell(f"{node} has {CARDS} simulated {VENDORS[vendor].title} cards.")
    if plan.rules:
        tell(f"Rules: {', '.join(plan.rules)}. See them with `kubelings kubectl get nrr`.")


def remove(ctx: typer.Context, name: AddonName) -> None:
    """Remove an add-on, with its labels, taints and conditions.

    Removing readiness deletes every NodeReadinessRule, your own among them.
    """
    from kubelings.cluster.backend import Step
    from kubelings.engine.addons.installer import installer_for
    from kubelings.engine.scene_record import scene_lock
    from kubelings.storage import locked

    with connect(ctx) as cluster, locked(scene_lock(cluster.workspace)), showing_steps() as show:
        show(Step(f"Removing the {name} add-on"))
        installer = installer_for(cluster, "addon remove")
        installer.remove_gpu() if name is Addon.GPU else installer.remove_readiness()
    tell(f"The {name} add-on is gone.")
