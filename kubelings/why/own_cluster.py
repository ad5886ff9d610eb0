"""Reaching a user's own cluster for `why`. Nothing else may read a kubeconfig that is not ours."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

import urllib3
import yaml
from kubernetes.client.configuration import Configuration
from kubernetes.config import ConfigException
from kubernetes.config.kube_config import KubeConfigLoader, KubeConfigMerger

from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, dig

# What the loader raises for a file of the wrong shape, which it does not check.
_MALFORMED = (ConfigException, OSError, ValueError, TypeError, AttributeError, KeyError)
SEE_KUBECTL = "See that `kubectl get nodes` works with the same --kubeconfig and --context."


def connect(kubeconfig: Path | None, context: str | None) -> tuple[Api, str]:
    """The API, and the context's namespace. No file is ever written, even for a renewed token."""
    files = _files(kubeconfig)
    described = f"The kubeconfig {os.pathsep.join(files)}"
    configuration = Configuration(host="")
    try:
        config = KubeConfigMerger(os.pathsep.join(files)).config
        contexts = {each["name"]: each.value for each in config.value["contexts"]}
        chosen = _choose(contexts, context or config.safe_get("current-context"), described)
        with _logged_errors() as errors:
            KubeConfigLoader(config, chosen["name"]).load_and_set(configuration)
    except yaml.YAMLError as error:
        # Its own text quotes the line, which may hold a secret.
        mark = getattr(error, "problem_mark", None)
        line = f" (line {mark.line + 1})" if mark else ""
        raise BadInput(f"{described} is not valid YAML{line}.", SEE_KUBECTL) from error
    except _MALFORMED as error:
        cause = error if isinstance(error, ConfigException | OSError) else "it has the wrong shape"
        raise BadInput(f"{described} cannot be used: {cause}", SEE_KUBECTL) from error
    if errors:
        raise EnvironmentFailed(
            f"The login program of context {chosen['name']} failed: {errors[0].getMessage()}",
            SEE_KUBECTL,
        )
    if not str(configuration.host).startswith(("https://", "http://")):
        raise BadInput(f"{described} gives no server URL for {chosen['name']}.", SEE_KUBECTL)
    if not configuration.verify_ssl:  # The user's own choice, and kubectl does not nag either.
        urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning)
    namespace = dig(chosen, "context", "namespace") or "default"
    return Api.configured(configuration, agent="kubelings-why", timeout=60), str(namespace)


def _files(kubeconfig: Path | None) -> list[str]:
    usual = os.environ.get("KUBECONFIG") or "~/.kube/config"
    named = [str(kubeconfig)] if kubeconfig else usual.split(os.pathsep)
    paths = [Path(each).expanduser() for each in named if each]
    if not (found := [str(path) for path in paths if path.exists()]):
        raise BadInput(
            f"There is no kubeconfig at {' or '.join(named)}.", "Name one with --kubeconfig FILE."
        )
    return found


def _choose(contexts: dict[str, Obj], name: str, described: str) -> Obj:
    if name in contexts:
        return contexts[name]
    raise BadInput(
        f"{described} has no context {name}." if name else f"{described} has no current context.",
        f"Give --context one of: {', '.join(contexts)}." if contexts else SEE_KUBECTL,
    )


@contextmanager
def _logged_errors() -> Iterator[list[logging.LogRecord]]:
    """When a credential plugin fails, the loader logs it and carries on as nobody."""
    handler = BufferingHandler(capacity=100)
    handler.setLevel(logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)
