import tomllib

from explorer.paths import APP_ROOT


def test_streamlit_run_listens_on_loopback_and_reports_nothing():
    settings = tomllib.loads((APP_ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert settings["server"]["address"] == "127.0.0.1"
    assert settings["browser"]["gatherUsageStats"] is False
