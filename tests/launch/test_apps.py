"""The app server's limits, as far as they can be seen without a browser."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.browser.harness import DIRECT, serve


def test_a_crowd_cannot_pass_the_cap_and_share_opens_the_door(tmp_path):
    with serve(tmp_path, "apps", "--max-kernels", "2", "--share") as server:

        def knock(_):
            try:
                with DIRECT.open(f"{server.url}/voila/render/humble.ipynb", timeout=120) as page:
                    return page.status, b"widget-view" in page.read()
            except HTTPError as refusal:
                return refusal.code, b"All the tables are taken" in refusal.read()

        with ThreadPoolExecutor(6) as pool:
            assert sorted(pool.map(knock, range(6))) == [(200, True)] * 2 + [(503, True)] * 4
        kernels = server.kernels()
        assert len(kernels) == 2
        family = [server.process, *server.process.children()]
        assert "0.0.0.0" in [c.laddr.ip for process in family for c in process.net_connections()]
    assert not any(kernel.is_running() for kernel in kernels)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "outcome"), [(1000, "700"), (256, "enough for 7 kernels")])
def test_the_limit_on_open_files_is_raised_or_explained(hard, outcome):
    script = f"""
import resource
from hrcourse.launch.apps.kernels import make_room_for
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
try:
    make_room_for(30)
    print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
except ValueError as error:
    print(error)
"""
    assert outcome in subprocess.check_output([sys.executable, "-c", script], text=True)
