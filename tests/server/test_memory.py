import gc
import sys
import time
import weakref
from dataclasses import replace

import numpy as np
import psutil
import pytest

from benchmarks.visitor import Visitor
from explorer.io.draft import Draft
from explorer.scene.cloud import Recipe
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.ui import memory, state, work
from tests.browser.driver import Server
from tests.visiting import Page


@pytest.fixture
def in_use(monkeypatch):
    """A budget of 1,000 MB, and a way to say how many megabytes the server holds."""
    monkeypatch.setattr(memory, "BUDGET", memory.Budget(1000))
    return lambda megabytes: monkeypatch.setattr(memory, "resident_bytes", lambda: megabytes * 1e6)


def test_a_full_server_refuses_a_large_cloud_and_keeps_the_scene(in_use):
    in_use(999)
    page = Page("explore.view").set("size", 2000)
    kept = page.scene
    assert page.set("size", 50_000).scene is kept and len(kept.points) == 2000
    assert "no room for a cloud of 50,000 points" in page.visit.problem
    assert "1,000 MB" in page.visit.problem
    in_use(500)
    assert len(page.set("size", 50_000).scene.points) == 50_000


def test_work_on_a_large_cloud_goes_on_when_the_server_is_full(in_use):
    in_use(5000)
    scene = Scene(Recipe(size=50_000).cloud())
    with state.using(state.Visit(state.Workspace(scene))) as visit:
        state.change({"epsilon": 0.2})
        state.commit(visit.scene.with_cloud(scene.cloud.with_added([(2, 2)])))
        state.commit(visit.scene.with_cloud(replace(scene.cloud.recipe, seed=1).cloud()))
        assert not visit.problem and visit.scene["epsilon"] == 0.2


def test_visitors_who_arrive_together_are_all_counted(in_use):
    in_use(800)
    memory.BUDGET.admit_cloud(200_000)
    memory.BUDGET.admit_cloud(200_000)
    with pytest.raises(memory.NoRoomError):
        memory.BUDGET.admit_cloud(200_000)


def test_a_file_holds_its_room_only_while_it_is_read(in_use):
    in_use(700)
    for _ in range(2):
        with memory.BUDGET.reading(49_000_000), pytest.raises(memory.NoRoomError, match="49 MB"):
            memory.BUDGET.reading(49_000_000).__enter__()


@pytest.mark.parametrize(("size", "kept"), [(200, 3), (30_000, 1)])
def test_old_results_are_kept_only_for_a_small_cloud(size, kept):
    with state.using(state.Visit(state.Workspace(Scene(Recipe(size=size).cloud())))) as visit:
        for epsilon in 0.1, 0.2, 0.3:
            state.change({"epsilon": epsilon})
            latest = work.cached(Summary, visit.scene)
            work.forget_unused()
        assert len(visit.results[Summary]) == kept
        assert work.cached(Summary, visit.scene) is latest


@pytest.mark.filterwarnings("ignore:connect")
@pytest.mark.skipif(sys.platform != "linux", reason="Other systems count memory differently.")
def test_memory_comes_back_after_the_last_visitor(monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "1")
    with Server() as server:
        resident = psutil.Process(server.process.pid).memory_info
        Visitor(server).rerun()
        start = resident().rss
        visitors = [Visitor(server, f"v=2&size=200000&seed={seed}") for seed in range(3)]
        for visitor in visitors:
            visitor.rerun()
        target = start + (resident().rss - start) / 2
        for visitor in visitors:
            visitor.socket.close()
        deadline = time.monotonic() + 40
        while resident().rss > target and time.monotonic() < deadline:
            time.sleep(0.2)
        assert resident().rss <= target


def large_file(seed):
    rows = np.random.default_rng(seed).random((1000, 3)).tolist()
    return "".join(["a,b,c,remark\n", *(f"{a},{b},{c},{'word ' * 450}\n" for a, b, c in rows)])


def test_a_file_that_rested_gives_the_same_columns(monkeypatch):
    monkeypatch.setattr(memory, "_IDLE_SECONDS", 0)
    first, second = (Draft("a.csv", large_file(seed).encode()) for seed in (1, 2))
    for draft in first, second:
        memory.rest_when_idle(draft.upload)
        draft.read()
    expected, tables = first.found.numbers("c"), [weakref.ref(d.table) for d in (first, second)]
    assert memory.rest_idle_uploads() and not memory.rest_idle_uploads()
    gc.collect()
    assert [table() is None for table in tables] == [True, False]
    assert np.array_equal(first.found.numbers("c"), expected)
    assert np.array_equal(first.with_columns(["c", "a"]).read().points[:, 0], expected)


def test_a_large_upload_is_not_kept_twice_and_a_full_server_refuses_it(in_use):
    def upload(page):
        (uploader,) = page.app.file_uploader
        uploader.set_value(("a.csv", large_file(0).encode(), "text/csv"))
        return page.run()

    in_use(999)
    page = upload(Page("data.your_data"))
    assert "no room for a file of 2 MB" in page.visit.problem and len(page.scene.points) == 20
    in_use(500)
    assert len(upload(page).scene.points) == 1000
    assert page.app.file_uploader[0].value is None
