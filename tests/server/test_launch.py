import os
import socket
import subprocess
import sys

import pytest
from websockets.sync.client import connect

from explorer import launch
from explorer.cli import main
from explorer.ui import internals
from tests.browser.driver import ROOT


@pytest.fixture
def options(monkeypatch):
    """What the command would pass to Streamlit."""
    passed = []
    monkeypatch.setattr(internals, "run_server", lambda script, given: passed.extend(given))
    monkeypatch.delenv("STREAMLIT_SERVER_ALLOWED_HOSTS", raising=False)
    return passed


def values(options, name):
    return {option.split("=")[1] for option in options if option.startswith(f"--server.{name}=")}


LOCAL = {"127.0.0.1", "localhost"}


@pytest.mark.parametrize(
    ("words", "address", "hosts"),
    [
        ("", "127.0.0.1", LOCAL),
        ("--allow-host a.test --allow-host *.b.test", "127.0.0.1", {"a.test", "*.b.test", *LOCAL}),
        ("--host [::1]", "::1", {"::1", *LOCAL}),
        ("--host 0.0.0.0", "0.0.0.0", {"*"}),
        ("--host 0.0.0.0 --allow-host a.test", "0.0.0.0", {"a.test", "0.0.0.0", *LOCAL}),
    ],
)
def test_addresses_and_names(options, words, address, hosts):
    assert main(words.split()) == 0
    assert (values(options, "address"), values(options, "allowedHosts")) == ({address}, hosts)


def test_streamlits_own_variable_adds_names(options, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_ALLOWED_HOSTS", "a.test, b.test")
    main([])
    assert values(options, "allowedHosts") == {"a.test", "b.test", *LOCAL}


@pytest.mark.parametrize(
    "words",
    [
        ["--allow-host", "https://a.test"],
        ["--allow-host", "a.test:8080"],
        ["--allow-host", ""],
        ["--base-path", "http://a.test/explorer"],
        ["--base-path", "/a/../b"],
        ["--base-path", "/{page}"],
    ],
)
def test_a_name_or_path_that_could_never_match_is_refused(options, words, capsys):
    assert main(words) == 2 and not options
    assert "such as" in capsys.readouterr().err


def test_every_interface_is_listed_by_real_addresses():
    urls = launch.addresses("0.0.0.0", 80, "")
    assert urls[0] == "http://127.0.0.1:80" and not any("0.0.0.0:" in url[:15] for url in urls)


def test_the_address_printed_for_ipv6_loopback_works():
    try:
        with socket.create_server(("::1", 0), family=socket.AF_INET6) as probe:
            port = probe.getsockname()[1]
    except OSError:
        pytest.skip("This machine has no IPv6 loopback.")
    command = [sys.executable, "-m", "explorer", "--no-browser", "--host", "::1", f"--port={port}"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stdout if "http" in line).split()[-1]
            assert url == f"http://[::1]:{port}"
            with connect(f"ws://[::1]:{port}/_stcore/stream", origin=url, proxy=None) as page:
                assert page.response.status_code == 101
        finally:
            server.kill()


def blas_threads(code, **variables):
    """The threads of NumPy's and SciPy's libraries after `code`, in a fresh process."""
    report = "import scipy.linalg, threadpoolctl as t"
    report += "; print({pool['num_threads'] for pool in t.threadpool_info()})"
    environment = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command = [sys.executable, "-c", f"{code}; {report}"]
    return subprocess.check_output(command, cwd=ROOT, env=environment | variables, text=True)


def test_only_the_command_limits_threads():
    command, free = (
        "from explorer.cli import main; main(['--port=0'])",
        blas_threads("import numpy"),
    )
    assert blas_threads(command) == "{1}\n"
    assert blas_threads("import explorer; explorer.fullcp([(0, 0), (1, 1)])") == free
    assert blas_threads(command, OPENBLAS_NUM_THREADS=str(os.cpu_count())) == free


def test_the_report_is_readable_in_windows_1252(tmp_path):
    (tmp_path / "few.csv").write_text("Größe,Δt\n1,3\n2,2\n3,1\n1,1\n", encoding="utf-8")
    command = [sys.executable, "-m", "explorer", "report", tmp_path / "few.csv"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    text = subprocess.check_output(command, cwd=ROOT, env=environment).decode("cp1252")
    assert "epsilon = 0.1" in text and "infinity" in text and "Größe" in text
    assert "\\u" not in text and "<U+" not in text


def test_the_first_page_loads_no_table_library():
    code = "import sys, explorer.ui.navigation, explorer.ui.explore.view"
    code += "; sys.exit(bool({'pyarrow', 'pandas'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
