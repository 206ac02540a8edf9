"""A reference is sent only for a message that the browser cannot have dropped."""

from streamlit.testing.v1 import AppTest


def script():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from explorer.ui.internals import resend_expiring_messages

    context, seen = get_script_run_ctx(), st.session_state.setdefault("seen", set())
    context.cached_message_hashes = frozenset(seen)  # A browser that lists all it ever got.
    resend_expiring_messages()
    sent, enqueue = [], context._enqueue
    context._enqueue = sent.append
    st.text(st.session_state["letter"] * 20_000)
    context._enqueue = enqueue
    seen.add(sent[0].hash)
    st.session_state["referred"] = bool(sent[0].ref_hash)


def test_only_what_the_last_two_runs_used_is_referred_to():
    app, referred = AppTest.from_function(script), []
    for letter in "aababcca":
        app.session_state["letter"] = letter
        referred.append(app.run().session_state["referred"])
    assert referred == [False, True, False, True, True, False, True, False]
