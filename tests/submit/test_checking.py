import multiprocessing

import pytest

from arena.config.roster_file import load_draft
from arena.submit.course.checking import Task, check_all
from tests.packaging.projects import write
from tests.submit.course_systems import ROSTER, script


@pytest.mark.slow
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_checks_that_are_cut_short_end_quietly_and_leave_no_process(tmp_path):
    draft = load_draft(write(tmp_path, {"arena.yml": ROSTER}))
    tasks = [Task(write(tmp_path / str(n), script(n)), str(n), None, False) for n in range(40)]
    before = multiprocessing.active_children()
    checks = check_all(tasks, draft, jobs=2)
    assert next(checks).files
    checks.close()
    assert set(multiprocessing.active_children()) <= set(before)
    assert len(list(tmp_path.glob("*.unpacked"))) < 40
