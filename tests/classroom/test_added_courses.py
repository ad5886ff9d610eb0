from kubelings.authoring.scaffold import scaffold
from kubelings.course.adding import add_course, remove_course
from kubelings.course.catalogue import Course
from kubelings.course.setup import initialise
from kubelings.course.workspace import Workspace
from tests.classroom.room import Room
from tests.harness import quietly


def test_a_learner_who_lacks_the_class_s_course_is_told_how_to_add_it(tmp_path, student):
    scaffold(meshes := tmp_path / "meshes", "sidecars", None)
    initialise(instructor := Workspace(tmp_path / "instructor"), quietly, "embedded")
    add_course(instructor, Course(meshes))
    (plan := tmp_path / "plan.yaml").write_text("title: T\nexercises: [sidecars, first-pod]\n")
    with Room(tmp_path, "--workspace", instructor.root, "--plan", plan) as room:
        join = ("class", "join", room.url, "--code", room.code, "--name", "Seat 01")
        said = student.run(*join).stderr
        assert "lacks sidecars. The class uses the course meshes." in said
        assert "kubelings course add DIR" in said
        room.instruct("point", exercise="sidecars")
        assert "kubelings course add DIR" in student.run("class", "sync").stdout

        add_course(student.workspace, Course(meshes))
        remove_course(student.workspace, "builtin")
        joined = student.run(*join)
        assert "lacks first-pod. Run `kubelings course add builtin`.\n" in joined.stderr
        assert "kubelings watch sidecars" in joined.stdout
        assert room.board()["exercises"][0]["title"] == "Sidecars"
