"""Closing the one outside request of Streamlit's that no setting turns off."""

from streamlit import net_util


def stay_offline() -> None:
    """On an open address, or for a foreign Origin, it would look up this machine's public one."""
    vars(net_util)["get_external_ip"] = lambda: None
