import pytest

from kubelings.authoring.scaffold import scaffold
from kubelings.cluster.kind import images
from kubelings.cluster.kind.engine import find_engine
from tests.harness import eventually

IMAGE = "localhost/kubelings-test/course:1"


@pytest.mark.kind
@pytest.mark.timeout(900)
def test_a_course_s_image_is_on_the_nodes_once_its_scene_is_set(kind_learner, tmp_path):
    scaffold(course := tmp_path / "course", "own-image", None)
    (course / "course.yaml").write_text(f"version: 1\nname: own\nimages: [{IMAGE}]\n")
    engine = find_engine()
    engine.run("tag", images.full_name("nginx:1.29-alpine"), IMAGE)
    try:
        kind_learner.run("course", "add", course)
        kind_learner.run("start", "own-image")
    finally:
        engine.run("rmi", IMAGE)
    kubectl = ("kubectl", "--namespace=kubelings")
    kind_learner.run(*kubectl, "run", "own", f"--image={IMAGE}", "--image-pull-policy=Never")
    phase = ("get", "pod", "own", "--output=jsonpath={.status.phase}")
    eventually(lambda: kind_learner.run(*kubectl, *phase).stdout == "Running")
