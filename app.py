"""Boundary Explorer. Start it with `streamlit run app.py`."""

from explorer.ui import navigation

navigation.run()
